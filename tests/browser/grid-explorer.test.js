import assert from "node:assert/strict";
import { assertNear, download, pageTest, press, results, settled, study } from "./support.js";

const IEEE14 = "#/grid?case=ieee14";

/** Clicks a button that edits the network, and waits for the study of the address that this gives. */
async function edit(page, name, ending) {
  await page.getByRole("button", { name, exact: true }).click();
  await page.waitForURL((url) => url.hash.endsWith(ending));
  assert.equal(await settled(page), "done");
}

async function fill(page, kind, texts) {
  await page.selectOption("select[name=edit]", kind);
  for (const [index, text] of texts.entries()) await page.locator(".edit input").nth(index).fill(text);
}

async function criticalLambda(page) {
  return (await results(page)).systems[0].critical.lambda;
}

pageTest("the slider drives the diagram and the tables, along either branch", async (open) => {
  const page = await open(IEEE14);
  const [system] = (await results(page)).systems;
  const weakest = () => page.getByRole("region", { name: "Weakest buses" }).locator("td").first().innerText();
  assert.equal(await weakest(), "1.0355");
  await page.press("input[name=lambda]", "End");
  assert.match(await page.innerText(".one-line h2"), /λ\s=\s1\.778/);
  assert.match(await page.innerText(".loading"), /80\.6 MW lost/);
  assert.equal(await weakest(), system.critical.weakest_voltage_pu.toFixed(4));
  await press(page, "Lower");
  await page.press("input[name=lambda]", "Home");
  assert.equal(await weakest(), system.curve.at(-1).weakest_voltage_pu.toFixed(4));
});

pageTest(
  "a click on the diagram picks a bus, and opens its surroundings in a large network",
  async (open) => {
    const page = await open("#/grid?case=ieee300");
    const canvas = page.locator(".one-line canvas");
    const { width, height } = await canvas.boundingBox();
    for (let y = height / 2; !(await page.locator(".one-line .tooltip").count()); y += 15) {
      await canvas.hover({ position: { x: width / 2, y } });
    }
    const [, bus] = /Bus (\d+)/.exec(await page.innerText(".one-line .tooltip"));
    await page.mouse.down();
    await page.mouse.up();
    assert.match(await page.innerText(".one-line h2"), new RegExp(`around bus\\s${bus},`));
    assert.match(await page.innerText(".bus-curves .legend"), new RegExp(`Bus ${bus}\\b`));
    assert.equal(await page.locator(".edit input").first().inputValue(), bus);
  },
);

pageTest("edits lie over the old curve, live in the address, export and can be undone", async (open) => {
  const page = await open(IEEE14);
  await page.getByRole("button", { name: "1–5", exact: true }).click();
  await edit(page, "Apply", "&edits=trip:1-5");
  assertNear(await criticalLambda(page), 1.397557243, 1e-6);
  assert.match(await page.innerText(".bus-curves .legend"), /Before the edits/);

  await fill(page, "Add a capacitor", ["14", "20,5"]);
  await edit(page, "Apply", "trip:1-5,cap:14:20.5");
  const supported = await criticalLambda(page);
  assert.ok(supported > 1.41);
  const other = await open("#/");
  await study(other, await download(page, "[data-action=download-case]"), "edited.m");
  assertNear(await criticalLambda(other), supported, 1e-9);
  assert.equal(await criticalLambda(await open(new URL(page.url()).hash)), supported);

  await edit(page, "Undo", "trip:1-5");
  await edit(page, "Undo", "ieee14");
  assertNear(await criticalLambda(page), 1.777995051, 1e-6);
  await page.goBack();
  await page.getByRole("heading", { name: /as edited, collapses at 1\.398/ }).waitFor();
});

pageTest("an edit that fails is refused beside its form, and the result stays", async (open) => {
  const page = await open(IEEE14);
  const refusals = { "1,2": /no solution/, "1,14": /does not have/, "1,x": /by their numbers/ };
  for (const [texts, refusal] of Object.entries(refusals)) {
    await fill(page, "Trip a branch", texts.split(","));
    await press(page, "Apply");
    await page.locator(".editor [role=alert]", { hasText: refusal }).waitFor();
    assert.deepEqual([await settled(page), new URL(page.url()).hash], ["done", IEEE14]);
  }
});

pageTest("a cancelled edit leaves the last result as it was", async (open) => {
  const page = await open(`${IEEE14}&epochs=10000`);
  await page.getByRole("button", { name: "Apply" }).click();
  await page.locator("[data-action=cancel]").dispatchEvent("click");
  assert.match(await page.innerText("h1"), /as edited/);
  await press(page, "Back to the last result");
  assert.match(await page.innerText("h1"), /^IEEE\s14 collapses at 1\.778/);
});

pageTest("outages are ranked, and equal for any number of workers", async (open) => {
  const page = await open(IEEE14, { workers: 1 });
  assert.equal(await press(page, "Rank every outage"), "done");
  assert.match(await page.innerText("[data-stage=Outages]"), /No solution.*1–.?2.*islanded.*7–.?8/s);
  const csv = String(await download(page, "[aria-label='Download “Branch outages” as CSV']"));
  assert.match(csv, /^\ufeffOutage,Outcome,λ,Margin \(MW\)\nBranch\s1–2,No solution at the base load,,\n/);
  const sweep = async (workers) =>
    (await results(await open("#/grid?case=ieee118&outages=on", { workers }))).systems;
  const [alone, shared] = [await sweep(1), await sweep(3)];
  assert.deepEqual(alone, shared);
  assert.deepEqual([alone[0].outages.length, alone[0].generator_outages.length], [186, 54]);
});
