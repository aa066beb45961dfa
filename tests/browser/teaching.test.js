import assert from "node:assert/strict";
import { SAMPLE, choose, pageTest, press, settled, twoBuses } from "./support.js";

pageTest("the six lessons each ask, change the study and show what came true", async (open) => {
  const page = await open("#/");
  await page.getByLabel("Student number").fill("7");
  await page.getByRole("link", { name: "The nose of a two-bus system" }).click();
  for (let lesson = 1; lesson <= 6; lesson++) {
    await page.waitForSelector(".lesson li:last-child .primary:disabled");
    await settled(page);
    const before = page.url();
    await page.click(".lesson [aria-pressed]");
    await page.click(".lesson .primary");
    assert.match(
      await page.innerText(".lesson [role=status]", { timeout: 120_000 }),
      /s you predicted: .*\d/,
    );
    assert.ok(page.url() !== before && page.url().includes("seed=7"));
    if (lesson < 6) await page.getByRole("link", { name: "Next lesson" }).click();
  }
});

pageTest("a lesson ends when another link, a file or the start is opened", async (open) => {
  const lesson = "#/grid?case=ieee14&seed=17&lesson=outage";
  const leavings = [
    [
      /^IEEE.30 collapses/,
      async (page) => {
        await page.getByLabel("Open a link").fill("#/grid?case=ieee30");
        await page.getByLabel("Open a link").press("Enter");
      },
    ],
    [/^two collapses/, (page) => choose(page, twoBuses(100), "two.m")],
    [/^Find out where/, (page) => page.click(".brand")],
  ];
  for (const [headline, leave] of leavings) {
    const page = await open(lesson);
    await page.waitForURL(/edits=/);
    await settled(page);
    await leave(page);
    await page.getByRole("heading", { level: 1, name: headline }).waitFor();
    assert.equal(await page.locator(".lesson").count(), 0);
  }
});

pageTest("the continuation, the training and the boosting play, pause and step", async (open) => {
  const page = await open("#/grid?case=ieee14");
  const caption = () => page.innerText(".caption");
  await press(page, "Play it step by step");
  assert.match(await caption(), /^Upper branch: λ 1\.0000/);
  await press(page, "Play");
  await page.getByText(/^Upper branch: λ 1\.[1-9]/).waitFor();
  await press(page, "Pause");
  const paused = await caption();
  await press(page, "Step");
  await press(page, "Step back");
  assert.equal(await caption(), paused);
  await page.click(".replay :text-is('Training')");
  await press(page, "Step");
  assert.match(await caption(), /^Epoch 1:/);

  const areas = await open(SAMPLE);
  await press(areas, "Play it step by step");
  await press(areas, "Record the boosting, tree by tree");
  await press(areas, "Step");
  assert.match(await areas.innerText(".caption"), /^Tree 2:/);
});

pageTest("presentation mode enlarges the text, and a point still opens its area", async (open) => {
  const page = await open(SAMPLE, { viewport: { width: 1920, height: 1080 } });
  const chart = page.getByRole("img", { name: "Measured against expected" });
  const height = async (locator) => (await locator.boundingBox()).height;
  const [before, chartBefore] = [await height(page.locator(".brand")), await height(chart)];
  await press(page, "Present");
  assert.ok((await height(page.locator(".brand"))) > 1.3 * before);
  assert.ok((await height(chart)) > 1.3 * chartBefore);
  await chart.scrollIntoViewIfNeeded();
  const box = await chart.boundingBox();
  await chart.click({ position: { x: 0.3 * box.width, y: 0.7 * box.height } });
  await page.waitForSelector("#area-name");
});
