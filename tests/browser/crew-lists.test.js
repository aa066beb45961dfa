import assert from "node:assert/strict";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { assertNear, city, download, pageTest, press, results, settled, study, studyAll } from "./support.js";

const areas = city
  .trim()
  .split("\n")
  .slice(1, 301)
  .map((line) => line.split(","));
const THIEF = "=2+2";
areas[0][0] = THIEF;
const assets = [
  "Area ID,Line length (m),Cross-section (mm2)",
  ...areas.map((area) => [area[0], area[3], area[5]]),
].join("\n");

/** Simulated. The first area steals from April, and the second from June. */
function monthly(months) {
  const row = ([id, , , length, , section], area, month) => {
    const stolen = (area === 0 && month >= 4 ? 15 : 0) + (area === 1 && month >= 6 ? 8 : 0);
    const rate =
      2 + Math.sqrt((length || 1000) / (section || 70)) / 2 + ((area * 7 + month * 3) % 5) / 10 + stolen;
    return [
      id,
      area % 2 ? "East" : "West",
      `2025-0${month}`,
      50_000 + area,
      Math.round((50_000 + area) * (1 - rate / 100)),
    ];
  };
  return [
    "Area ID,Unit,Month,Energy supplied (kWh),Energy sold (kWh)",
    ...areas.flatMap((cells, area) => months.map((month) => row(cells, area, month))),
  ].join("\n");
}
const FILES = { "monthly.csv": monthly([1, 2, 3, 4, 5, 6, 7, 8]), "assets.csv": assets };

/** A sheet's rows. A string cell is a string, and a number cell a number. */
function cellsOf(parts, sheet) {
  const strings = [...strFromU8(parts["xl/sharedStrings.xml"]).matchAll(/<t[^>]*>([^<]*)<\/t>/g)].map(
    (match) => match[1],
  );
  const rows = strFromU8(parts[`xl/worksheets/sheet${sheet}.xml`]).split("<row ").slice(1);
  return rows.map((row) =>
    [...row.matchAll(/<c ([^>]*)><v>([^<]*)/g)].map(([, attributes, value]) =>
      attributes.includes('t="s"') ? strings[value] : Number(value),
    ),
  );
}

pageTest("two files give a workbook of lists, and a finding typed into it clears an area", async (open) => {
  const page = await open("#/areas?price=0.2");
  assert.equal(await studyAll(page, FILES), "done");
  const { crew_list: crew } = await results(page);
  const parts = unzipSync(await download(page, "[data-action=download-xlsx]"));
  const names = [...strFromU8(parts["xl/workbook.xml"]).matchAll(/<sheet name="([^"]*)"/g)].map(
    (match) => match[1],
  );
  assert.deepEqual(names.slice(0, 4), ["Summary", "Visit", "Fix at the desk", "Reinforce"]);
  assert.deepEqual(cellsOf(parts, 1).slice(0, 2), [[await page.innerText("h1")], ["Areas", 300]]);

  const [header, ...visits] = cellsOf(parts, 2);
  assert.equal(
    header.join(),
    "Area ID,Unit,Reason,Since,Periods,Measured (%),Expected (%),Excess (points),Excess (kWh),Money,Last period,Finding",
  );
  assert.deepEqual(
    visits.map((row) => row[0]),
    crew.map(({ id }) => id),
  );
  assert.deepEqual(
    visits.slice(0, 2).map((row) => row.slice(0, 5)),
    [
      [THIEF, "West", "Lasting rise", "2025-04", 5],
      ["000003", "East", "Lasting rise", "2025-06", 3],
    ],
  );
  assertNear(visits[0][8], 5 * 0.15 * 50_000, 1500);
  assertNear(visits[0][9], 0.2 * crew[0].excess_kwh, 1e-6);
  const sheet = strFromU8(parts["xl/worksheets/sheet2.xml"]);
  assert.ok(
    !sheet.includes("<f>") &&
      /<xf numFmtId="4"|formatCode="#,##0.00"/.test(strFromU8(parts["xl/styles.xml"])),
  );

  parts["xl/worksheets/sheet2.xml"] = strToU8(
    sheet.replace(/<c r="L2"[^>]*\/>/, '<c r="L2" t="inlineStr"><is><t>Cleared</t></is></c>'),
  );
  assert.equal(await study(page, zipSync(parts), "visits.xlsx"), "done");
  const after = await results(page);
  assert.deepEqual([after.crew_list[0].id, after.visited_list.map(({ id }) => id)], ["000003", [THIEF]]);
});

pageTest("an area's page has its history, its reasons, its likes and what-ifs", async (open) => {
  const page = await open("#/");
  await studyAll(page, FILES);
  await page.click(".lists tbody button");
  await page.waitForSelector(".similar");
  const text = await page.innerText("dialog");
  assert.match(
    text,
    /lasting rise, in 5 periods from 2025-04[^]*History[^]*What if: Line length[^]*What if: Cross-section/,
  );
  assert.equal(text.match(/add up to ([\d.]+)\./)[1], text.match(/([\d.]+)\s%\sexpected/)[1]);
  const other = await page.innerText(".similar strong");
  await page.click(".similar button");
  assert.ok((await page.innerText("#area-name")).startsWith(other));
});

pageTest("the one control moves the list without training, and keeps the focus", async (open) => {
  const page = await open("#/areas?sample=city");
  const before = (await results(page)).crew_list.length;
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    globalThis.tasks = [];
    Worker.prototype.postMessage = function (message, moved) {
      globalThis.tasks.push(message[0]);
      post.call(this, message, moved);
    };
  });
  await page.locator("[name=caution]").fill("4");
  await settled(page);
  await page.waitForFunction(() => document.activeElement.name === "caution");
  assert.deepEqual(await page.evaluate(() => globalThis.tasks), ["rejudge"]);
  assert.ok(page.url().endsWith("&width=4") && (await results(page)).crew_list.length < before);
});

pageTest("assets can be added later, and a saved model judges the next month", async (open) => {
  const page = await open("#/");
  await study(page, FILES["monthly.csv"], "monthly.csv");
  assert.equal(await study(page, assets, "assets.csv"), "question");
  assert.equal(await press(page, "Join it to the last table"), "done");
  const [first, model] = [await results(page), await download(page, "[data-action=save-model]")];

  const next = await open("#/");
  assert.equal(await study(next, model, "saved.model"), "error");
  assert.equal(await studyAll(next, { "next.csv": monthly([9]), "assets.csv": assets }), "done");
  const { rows, crew_list: crew } = await results(next);
  assert.deepEqual(
    [rows[5].period, rows[5].expected, crew[0].id],
    ["2025-09", first.rows[5 * 8].expected, THIEF],
  );
});

pageTest("the printed report has every list whole, and no controls", async (open) => {
  const page = await open("#/areas?sample=city");
  const { crew_list: crew } = await results(page);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.locator(".printed").first().locator("tbody tr").count(), crew.length);
  assert.ok((await page.isVisible(".printed")) && !(await page.isVisible("[data-action=print]")));
});

pageTest("a table that says nothing of its lines asks for the assets before a crew is sent", async (open) => {
  const page = await open("#/");
  const rows = areas.map((area) => [area[0], area[4], area.at(-1)]);
  await study(page, ["Area ID,Load rate (%),Line loss rate (%)", ...rows].join("\n"));
  assert.match(await page.innerText(".lead"), /Add a file of assets before you send a crew/);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add a file of assets" }).click();
  await (await choosing).setFiles({ name: "assets.csv", mimeType: "", buffer: Buffer.from(assets) });
  await page.getByText("theft or metering is the likely cause").waitFor();
});

pageTest("an ID that is not on the open list is found among all areas", async (open) => {
  const page = await open("#/areas?sample=city");
  const { id } = (await results(page)).rows.find((row) => row.verdict === "qualified");
  await page.fill(".lists [type=search]", id);
  await press(page, "Search all areas");
  await page.waitForSelector(".rows[aria-busy=false]");
  assert.deepEqual(await page.locator(".rows tbody td:first-child").allInnerTexts(), [id]);
});
