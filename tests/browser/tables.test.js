import assert from "node:assert/strict";
import { SAMPLE, city, download, pageTest, press, results, settled, shared, study } from "./support.js";

const clean = shared("files/clean.csv");

pageTest(
  "a table in any container gives the clean one's rows",
  async (open) => {
    const page = await open("#/areas");
    await study(page, clean.bytes);
    const { rows } = await results(page);
    for (const name of [
      "gbk-title-total.csv",
      "two-sheets-percent-format.xlsx",
      "web-export.xls",
      "unicode-text.txt",
    ]) {
      assert.equal(await study(page, shared(`files/${name}`).bytes, "no-extension"), "done");
      assert.deepEqual((await results(page)).rows, rows, name);
    }
  },
  clean.options,
);

pageTest("pasted cells are studied", async (open) => {
  const page = await open("#/");
  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    city.replaceAll(",", "\t"),
  );
  assert.equal(await settled(page), "done");
  assert.deepEqual((await results(page)).rows, (await results(await open(SAMPLE))).rows);
});

pageTest(
  "the panel shows each column and skipped row, and a changed role runs the study again",
  async (open) => {
    const page = await open("#/");
    await study(page, `Losses of 2025\n${city}Total,,1,2,3,4,5,6\n`);
    assert.match(await page.innerText(".check"), /Skipped: 2 rows[^]*1\s+A title[^]*1,437\s+A total/);
    const row = page.locator(".check tr", { hasText: "Line loss rate (%)" });
    assert.deepEqual(
      [await row.locator("select").inputValue(), await row.locator("td").last().innerText()],
      ["rate", "14"],
    );
    await page.getByLabel("Role of Power factor").selectOption("ignore");
    assert.equal(await settled(page), "done");
    assert.ok(page.url().endsWith("#/areas?ignore=Power+factor"));
    assert.equal((await results(page)).features.length, 5);
    await press(page, "Forget my choices");
    assert.equal((await results(page)).features.length, 6);
  },
);

pageTest("the template is a table that can be studied", async (open) => {
  const page = await open("#/areas");
  assert.equal(await study(page, await download(page, "[data-action=download-template]")), "done");
  assert.equal((await results(page)).rows[0].period, "2025-01");
});
