import assert from "node:assert/strict";
import axe from "axe-core";
import { POOLED, assertNear, download, pageTest, press, results } from "./support.js";

const PAPER = `${POOLED}&method=paper`;

pageTest("every figure and table of the network paper is on the page", async (open) => {
  const page = await open(PAPER);
  const tags = new Set();
  for (const buses of [14, 30, 57]) {
    await page
      .getByRole("button", { name: `IEEE ${buses}` })
      .last()
      .click();
    for (const tag of await page.locator(".tag").allInnerTexts()) tags.add(tag);
  }
  const figures = "1a 1b 1c 2 4a 4b 5a 5b 5c 6 7 8 9 10 11".split(" ").map((number) => `Figure ${number}`);
  assert.deepEqual([...tags].sort(), [...figures, "Table 1", "Table 2", "Tables 3 to 5"].sort());
  assert.match(await page.innerText("main"), /IEEE\s14, published\s+1\.7680.*The spread over seeds/s);
  await press(page, "Compare with plain backpropagation");
  assert.match(await page.innerText("[data-stage=Backpropagate]"), /Validation, backpropagation/);
});

pageTest("the estimator gives the network's losses, and warns outside its data", async (open) => {
  const page = await open(PAPER);
  const { critical } = (await results(page)).systems[0];
  const [output, verdict] = [page.locator(".estimator output").first(), page.locator(".estimator + p")];
  assertNear(Number(await output.innerText()), critical.predicted_p_loss_mw / 100, 1e-3);
  assert.match(await verdict.innerText(), /validation error applies/);
  await page.locator(".estimator input").first().fill("3");
  assert.match(await verdict.innerText(), /Outside the training data/);
  await page.locator(".estimator input").first().fill("x");
  assert.deepEqual(
    [await output.innerText(), await verdict.innerText()],
    ["–", "Type a number in each field."],
  );
});

pageTest("each figure downloads as PNG, as well-formed SVG and as CSV", async (open) => {
  for (const title of ["P-V curve of the weakest", "One-line diagram", "The 3-10-2 network", "Histogram"]) {
    // Chromium drops a page's downloads past ten in a burst.
    const page = await open(PAPER);
    const file = (format) => download(page, `[aria-label^='Download “${title}'][aria-label$=${format}]`);
    const png = await file("PNG");
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16) >= 2160], ["PNG", true]);
    const parsed = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent;
    assert.ok((await page.evaluate(parsed, String(await file("SVG")))).trim().startsWith(title), title);
    assert.ok(String(await file("CSV")).split("\n").length > 20, title);
  }
});

const SCREENS = {
  "a laptop": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  pageTest(`the whole grid study fits ${screen}, and is clean under axe-core`, async (open) => {
    const page = await open(`${PAPER}&outages=on&edits=trip:1-5`, options);
    await page.click(".events summary");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
    if (options.viewport.width > 1000) {
      const overflows = (box) => box.scrollWidth > box.clientWidth;
      for (const box of await page.locator(".scrolls").all())
        assert.equal(await box.evaluate(overflows), false);
      assert.ok((await page.locator(".settings").first().boundingBox()).height < 50);
    }
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`),
      [],
    );
  });
}
