import assert from "node:assert/strict";
import { POOLED, SAMPLE, choose, pageTest, results, settled, withoutTimings } from "./support.js";

const SWITCH = "[data-action=language]";
const ENGLISH_WORDS = /\b(the|and|of|with|from|each|loss|rate|bus|areas?)\b/gi;

/** The page's own words and its plots' descriptions, without the names that a table brings. */
function ownWords(page) {
  return page.evaluate(() => {
    const labels = [...document.querySelectorAll("[aria-label]")].map((element) => element.ariaLabel);
    return [document.body.innerText, ...labels].join("\n");
  });
}

pageTest("switching to Chinese keeps the study, and is remembered", async (open) => {
  const page = await open(POOLED);
  const before = withoutTimings(await results(page));
  await page.click(SWITCH);
  await page.getByText("中文由模型翻译").waitFor();
  assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
  assert.deepEqual((await ownWords(page)).match(ENGLISH_WORDS), null);
  assert.deepEqual(withoutTimings(await results(page)), before);

  await page.reload();
  assert.equal(await settled(page), "done");
  assert.equal(await page.textContent(SWITCH), "English");
  await page.click(SWITCH);
  await page.getByRole("link", { name: "Grid study" }).waitFor();
  assert.doesNotMatch((await ownWords(page)).replace("中文", ""), /\p{Script=Han}/u);
});

pageTest("a Chinese browser gets Chinese, and the same numbers", async (open) => {
  const [english, chinese] = [await open(SAMPLE), await open(SAMPLE, { locale: "zh-CN" })];
  assert.equal(await chinese.textContent(SWITCH), "English");
  assert.deepEqual(withoutTimings(await results(chinese)), withoutTimings(await results(english)));
  await choose(chinese, "", "empty.csv");
  assert.match(await chinese.textContent("[role=alert]"), /\p{Script=Han}/u);
});

pageTest(
  "in Chinese, a lesson's link opens, and the settings keep their words in the address",
  async (open) => {
    const page = await open("#/grid?case=two_bus&lesson=nose", { locale: "zh-CN" });
    await page.waitForSelector(".lesson");
    const areas = await open(SAMPLE, { locale: "zh-CN" });
    await areas.getByLabel("更换种子").click();
    await areas.waitForURL(/seed=\d+/);
    await settled(areas);
    await areas.click(".seed [aria-expanded]");
    await areas.selectOption("[name=derived]", { label: "关闭" });
    await areas.waitForURL(/derived=off/);
    assert.equal(await settled(areas), "done");
  },
);
