import assert from "node:assert/strict";
import axe from "axe-core";
import { POOLED, SAMPLE, pageTest } from "./support.js";

const SCREENS = {
  "a laptop": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

function inkedShare(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length / (data.length / 4);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  pageTest(`every screen fits ${screen}, is drawn and is clean under axe-core`, async (open) => {
    for (const address of ["#/", "#/areas", "#/grid", SAMPLE, `${SAMPLE}&method=paper`, POOLED, "#/grid?case=x"]) {
      const page = await open(address, options);
      assert.equal(await page.locator("input[type=file][multiple]").count(), 1);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        options.viewport.width,
        address,
      );
      for (const canvas of await page.locator("canvas").all())
        assert.ok((await canvas.evaluate(inkedShare)) > 0.01);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${address}: ${id} at ${nodes[0].target}`),
        [],
      );
    }
  });
}
