import assert from "node:assert/strict";
import { SAMPLE, download, pageTest, press, results, settled } from "./support.js";

const PAPER = `${SAMPLE}&method=paper`;

pageTest("every figure and table of the paper is on the page, with the honest error", async (open) => {
  const page = await open(PAPER);
  assert.match(await page.innerText("h1"), /^1,\d{3} of 1,399 areas miss the ±5\s% rule$/);
  await press(page, "Draw learning curves");
  await press(page, "Run the grid search");
  const tags = await page.locator(".tag").allInnerTexts();
  const figures = ["4a", "4b", "5", "6", "7", "8a", "8b", "9"].map((number) => `Figure ${number}`);
  for (const wanted of [...figures, "Table 1", "Table 2", "Table 3", "Table 4"]) assert.ok(tags.includes(wanted), wanted);
  assert.equal(await page.getByRole("img", { name: /^Grid search/ }).count(), 3);
  await page.getByRole("link", { name: "See the recommended method’s error" }).click();
  await page.getByText("lose more than they should").waitFor();
});

pageTest("a bad setting is refused beside its field, and a good one goes to the address", async (open) => {
  const page = await open(PAPER);
  const [radius, headline] = [page.locator("[name=clean_radius]"), await page.innerText("h1")];
  await radius.fill("-1");
  await radius.press("Enter");
  assert.match(await page.innerText(".field [role=alert]"), /from 0.01 to 20/);
  assert.deepEqual([await settled(page), await page.innerText("h1")], ["done", headline]);
  await radius.fill("1,5");
  await radius.press("Enter");
  await settled(page);
  assert.ok(page.url().endsWith("&clean_radius=1.5"));
  assert.equal((await results(page)).cleaning.radius, 1.5);
});

pageTest("the flow chart leads to a stage, whose figure downloads as SVG and CSV", async (open) => {
  const page = await open(PAPER);
  await page.click(".flow button:text-is('Select')");
  const top = await page.locator("[data-stage=Select]").evaluate((card) => card.getBoundingClientRect().top);
  assert.ok(top >= 0 && top < 40, String(top));
  const file = async (format) => String(await download(page, `[data-stage=Select] [aria-label$=${format}]`));
  assert.match(await file("SVG"), /^<svg[^]*Error against the number of features/);
  assert.match(await file("CSV"), /Top-ranked features used,MSE on the inner hold-out\n/);
});
