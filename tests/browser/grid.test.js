import assert from "node:assert/strict";
import { POOLED, assertNear, pageTest, press, results, settled, shared, study, twoBuses } from "./support.js";

/** The base loss in MW, the critical λ and the weakest bus, from MATPOWER. */
const REFERENCES = {
  14: [13.39327236, 1.777995051, 14],
  30: [17.55694791, 1.546751319, 30],
  57: [27.86375151, 1.616844589, 31],
  300: [408.3155818, 1.058989659, 526],
};

for (const [buses, [loss, lambda, weakest]] of Object.entries(REFERENCES)) {
  pageTest(`one click studies IEEE ${buses}`, async (open) => {
    const page = await open("#/");
    await page.getByRole("link", { name: `IEEE ${buses}`, exact: true }).click();
    await page.waitForSelector("main[data-state=done]");
    const [system] = (await results(page)).systems;
    assertNear(system.base.p_loss_mw, loss, 1e-5);
    assertNear(system.critical.lambda, lambda, 1e-6);
    assertNear(system.critical.predicted_p_loss_mw, system.critical.p_loss_mw, 0.5);
    assert.deepEqual(
      [system.name, system.critical.weakest_bus, system.critical.ends_by],
      [`ieee${buses}`, weakest, "nose"],
    );
    assert.deepEqual(
      [system.curve.length, system.curve[0].branch, system.curve[199].branch],
      [200, "upper", "lower"],
    );
    assert.ok((await page.innerText("h1")).includes(lambda.toFixed(3)));
    assert.equal(await page.locator("canvas").count(), 7);
  });
}

pageTest("the controls pool systems and switch the limits, through the address", async (open) => {
  const page = await open("#/grid?case=ieee14");
  await page.selectOption("select[name=case]", { label: "IEEE\u00a014, 30 and 57" });
  assert.equal(await press(page, "Off"), "done");
  assert.ok(page.url().endsWith("#/grid?case=ieee14,ieee30,ieee57&q_limits=off"));
  const { systems } = await results(page);
  assertNear(systems[0].critical.lambda, 4.06025274, 1e-6);
  assert.deepEqual(systems[1].events, []);
});

pageTest("the pooled study lists its limit events and credits its data", async (open) => {
  const page = await open(POOLED);
  const { systems, network } = await results(page);
  assert.ok(network.validation.mse <= 1e-5);
  await page.click("summary");
  await page.waitForSelector("details tbody");
  assert.match(await page.innerText("details .pager"), new RegExp(`of ${systems[0].events.length}\\b`));
  assert.match(await page.innerText("main"), /University of Washington/);
});

pageTest("a network dropped on the area study opens the grid study", async (open) => {
  const page = await open("#/areas?seed=4");
  assert.equal(await settled(page), "idle");
  assert.equal(await study(page, twoBuses(1), "feeder.m"), "done");
  assert.ok(page.url().endsWith("#/grid?seed=4"));
  assertNear((await results(page)).systems[0].critical.lambda, 250, 1e-6);
  assert.match(await page.innerText("main"), /lower branch of feeder ends at λ.*voltage has fallen/);
});

const RAW = `0, 100.0, 33
A made-up feeder

1,'<b>Source</b>',230,3
2,'=Town',230,1,1,1,1,0.98,-11
3,'Cut off',230,1
0
2,'1',1,1,1,100,0
3,'1',1,1,1,5,0
0
0
1,'1'
0
1,2,'1',0,0.2
Q`;

pageTest("a RAW file gets an import report, and its names stay text", async (open) => {
  const page = await open("#/");
  assert.equal(await study(page, RAW, "feeder.txt"), "done");
  assertNear((await results(page)).systems[0].critical.lambda, 2.5, 1e-9);
  assert.match(await page.innerText(".import"), /revision 33: 3 buses.*no path to a slack bus.*5\.00/s);
  assert.match(await page.innerText(".lead"), /Left out of feeder.*bus\s3/);
  assert.match(await page.innerText(".explorer"), /Bus 1 \(<b>Source<\/b>\)/);
  assert.equal(await study(page, RAW.replace("0,0.2", "0,O.2"), "feeder.raw"), "error");
  assert.match(await page.innerText("[role=alert]"), /line 14 holds “O.2”/);
});

for (const name of ["ieee14cdf.txt", "IEEE_14_bus_rev35.raw"]) {
  const { bytes, options } = shared(`grid/cases/${name}`);
  pageTest(
    `${name} agrees with its saved voltages`,
    async (open) => {
      const page = await open("#/");
      assert.equal(await study(page, bytes, name), "done");
      assertNear((await results(page)).systems[0].base.p_loss_mw, 13.393, 5e-4);
      assert.match(await page.innerText(".import"), /So the two agree/);
    },
    options,
  );
}
