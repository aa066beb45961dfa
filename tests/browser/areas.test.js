import assert from "node:assert/strict";
import {
  SAMPLE,
  city,
  download,
  pageTest,
  press,
  results,
  settled,
  shared,
  study,
  withoutTimings,
} from "./support.js";

const eia = shared("areas/eia861_2019_losses.csv");
/** A worker sorts and filters the table. */
async function inTable(page, selector) {
  await page.waitForSelector(".rows[aria-busy=false]");
  return page.locator(`.rows ${selector}`).allInnerTexts();
}

const column = (page, index) => inTable(page, `tbody td:nth-child(${index})`);

pageTest("a dropped table gives the answer, and the same numbers as the built-in one", async (open) => {
  const page = await open("#/");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.csv"));
    return transfer;
  }, city);
  await page.dispatchEvent(".drop-zone", "dragover", { dataTransfer });
  assert.ok(await page.isVisible(".drop-overlay"));
  await page.dispatchEvent(".drop-overlay", "drop", { dataTransfer });
  assert.equal(await settled(page), "done");
  assert.ok(page.url().endsWith("#/areas"));

  const file = await results(page);
  assert.equal(file.rows.length, 1434);
  assert.deepEqual(Object.keys(file.rows[0]), [
    "id",
    "period",
    "class",
    "measured",
    "expected",
    "low",
    "high",
    "verdict",
  ]);
  assert.deepEqual([file.rows[0].id, file.rows[0].measured], ["000002", 4.75]);
  assert.equal(
    await page.innerText("h1"),
    `${file.crew_list.length} of 1,434 areas lose more than they should`,
  );
  assert.deepEqual(
    await column(page, 1),
    file.crew_list.slice(0, 15).map(({ id }) => id),
  );
  assert.equal(
    String(await download(page, "[data-action=download-csv]"))
      .trim()
      .split("\n").length,
    1435,
  );
  assert.deepEqual(withoutTimings(file), withoutTimings(await results(await open(SAMPLE))));
});

pageTest(
  "the real EIA table has no more error than LightGBM's defaults",
  async (open) => {
    const page = await open("#/areas");
    assert.equal(await study(page, eia.bytes), "done");
    const file = await results(page);
    assert.equal(file.rows.length, 2769);
    assert.ok(Math.sqrt(file.models[0].mse) <= 3.23);
  },
  eia.options,
);

pageTest("the table sorts, filters, searches and turns pages", async (open) => {
  const page = await open(SAMPLE);
  const { rows } = await results(page);
  await page.click(".rows th :text-is('Measured (%)')");
  assert.equal((await column(page, 3))[0], Math.max(...rows.map((row) => row.measured)).toFixed(2));
  await page.click(".rows :text-is('Next')");
  assert.equal(await page.innerText(".rows .pager p"), "16 to 30 of 1,434");
  await page.click(".verdicts button:has-text('Abnormal')");
  assert.deepEqual(await inTable(page, ".pager p"), ["1 to 15 of 35"]);
  await page.selectOption(".rows select", "");
  await page.fill(".rows input", "000002");
  assert.deepEqual(await column(page, 1), ["000002"]);
});

pageTest("a point shows its values, a click opens its area, and a chart downloads", async (open) => {
  const page = await open(SAMPLE, { deviceScaleFactor: 3 });
  const chart = page.getByRole("img", { name: "Measured against expected" });
  assert.ok(await chart.evaluate((canvas) => Math.abs(canvas.width / canvas.clientWidth - 3) < 0.01));
  const { width, height } = await chart.boundingBox();
  const position = { x: 0.3 * width, y: 0.7 * height };
  await chart.hover({ position });
  const [id, , expected] = (await page.innerText(".tooltip")).split("\n");
  assert.match(expected, /^Expected loss rate \(%\): \d/);
  await chart.click({ position });
  assert.equal(await page.innerText("#area-name"), id);
  await page.keyboard.press("Escape");
  assert.equal(
    (await download(page, "[aria-label*='Measured against expected'][aria-label$=PNG]")).toString(
      "latin1",
      1,
      4,
    ),
    "PNG",
  );
});

pageTest("the seed is in the address, and Back restores the numbers", async (open) => {
  const page = await open(SAMPLE);
  const first = await results(page);
  await press(page, "New seed");
  const second = await results(page);
  assert.ok(page.url().endsWith(`${SAMPLE}&seed=${second.seed}`));
  assert.notDeepEqual(second.rows, first.rows);
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("[name=seed]").value === "1");
  await settled(page);
  assert.deepEqual((await results(page)).rows, first.rows);
});

pageTest("a user's text stays text", async (open) => {
  const page = await open("#/areas");
  const markup = "<img src=x onerror=alert(1)>";
  assert.equal(
    await study(page, city.replace("Power factor", markup).replace("000002", markup), `${markup}.csv`),
    "done",
  );
  await page.fill(".rows input", "<img");
  assert.deepEqual(await column(page, 1), [markup]);
  assert.equal(await page.locator("img").count(), 0);
});
