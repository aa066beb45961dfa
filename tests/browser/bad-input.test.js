import assert from "node:assert/strict";
import { SAMPLE, city, pageTest, press, results, settled, study, twoBuses } from "./support.js";

const lines = city.split("\n");

pageTest("bad input gets its cause and a next step", async (open) => {
  const page = await open("#/");
  const cases = [
    ["", /empty/],
    ["Dear all,\nthe losses rose.\nPlease look.\nThanks", /not a table/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]), /not a table/],
    [lines.slice(0, 6).join("\n"), /Too few rows: the table has 5 rows/],
    [twoBuses(300), /no solution/],
    [twoBuses(100).replace("0.2", "x"), /line 5 holds “x”/],
  ];
  for (const [content, cause] of cases) {
    assert.equal(await study(page, content), "error");
    const paragraphs = await page.locator("[role=alert] p").allInnerTexts();
    assert.match(paragraphs[0], cause);
    assert.match(paragraphs[1], /\w+ \w+.*\.$/);
  }
  assert.equal(await study(page, city), "done");
});

pageTest("a table with no rate column asks for it", async (open) => {
  const page = await open("#/");
  assert.equal(await study(page, city.replace("Line loss rate (%)", "Verlust")), "question");
  assert.match(await page.innerText("[role=alert]"), /No column is named as a loss rate/);
  assert.equal(await press(page, "This is the loss rate"), "done");
  assert.ok(page.url().endsWith("#/areas?rate=Verlust"));
  assert.deepEqual((await results(page)).rows, (await results(await open(SAMPLE))).rows);
});

pageTest(
  "an ambiguous file gets one question, whose answer is not carried to the next file",
  async (open) => {
    const page = await open("#/");
    const ambiguous = lines
      .slice(0, 60)
      .map((line, row) =>
        row ? `A${row};1.${600 + ((row * row) % 97)};${2 + (row % 7)}` : "ID;Length;Loss rate",
      )
      .join("\n");
    assert.equal(await study(page, ambiguous), "question");
    assert.match(await page.innerText("[role=alert]"), /“1.601” on line 2 is ambiguous/);
    assert.equal(await press(page, "A comma: 1,5"), "done");
    assert.match(await page.innerText(".check"), /1,601 to 1,696/);
    assert.equal(await study(page, ambiguous, "next.csv"), "question");
  },
);

pageTest("a bad file does not lose the last result or its file", async (open) => {
  const page = await open("#/");
  await study(page, lines.slice(0, 101).join("\n"), "good.csv");
  assert.equal(await study(page, "", "bad.csv"), "error");
  assert.match(await page.innerText(".report"), /good\.csv/);
  await press(page, "Back to the last result");
  assert.equal(await press(page, "New seed"), "done");
  assert.equal((await results(page)).rows.length, 100);
});

pageTest("a bad address names the setting", async (open) => {
  for (const [address, cause] of [
    ["#/grid?case=ieee15", /ieee14, ieee30, ieee57, ieee118/],
    ["#/areas?seed=x", /seed/],
    ["#/x", /no page/],
  ]) {
    const page = await open(address);
    assert.equal(await settled(page), "error");
    assert.match(await page.innerText("[role=alert]"), cause);
  }
});
