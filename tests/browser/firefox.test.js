// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
import assert from "node:assert/strict";
import { launch } from "puppeteer-core";
import { installFirefox } from "../../scripts/install.js";
import { POOLED, SAMPLE, pageTest, results, withoutTimings } from "./support.js";

/** In the page: the results file, taken as it is handed to the browser. */
function takeResults() {
  return new Promise((resolve) => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => (resolve(blob.text()), create(blob));
    HTMLAnchorElement.prototype.click = () => {};
    document.querySelector("[data-action=download-json]").click();
  });
}

pageTest("Firefox gives the same results files as Chromium", async (open) => {
  const browser = await launch({ browser: "firefox", executablePath: installFirefox() });
  try {
    for (const address of [SAMPLE, `${SAMPLE}&method=paper`, POOLED]) {
      const [inChromium, inFirefox] = [await open(address), await browser.newPage()];
      await inFirefox.goto(inChromium.url());
      await inFirefox.waitForSelector("main[data-state=done]", { timeout: 120_000 });
      const file = JSON.parse(await inFirefox.evaluate(takeResults));
      assert.deepEqual(withoutTimings(file), withoutTimings(await results(inChromium)));
    }
  } finally {
    await browser.close();
  }
});
