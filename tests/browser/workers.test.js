import assert from "node:assert/strict";
import {
  POOLED,
  SAMPLE,
  choose,
  city,
  largeTable,
  pageTest,
  press,
  results,
  settled,
  study,
  withoutTimings,
} from "./support.js";

const large = largeTable(50);

/** Holds back the folds' tasks, so that a run is certain to be in progress. */
async function pauseAtTheFolds(page) {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, moved) {
      if (message[0] !== "fold") post.call(this, message, moved);
    };
    globalThis.resume = () => (Worker.prototype.postMessage = post);
  });
  await choose(page, city, "kept.csv");
  await page.getByText("Step 4 of 5: Training the folds, 0 of 10 done").waitFor();
  await page.evaluate(() => globalThis.resume());
}

async function assertKept(page, button) {
  assert.equal(await press(page, button), "done");
  const { seed, rows } = await results(page);
  assert.deepEqual([seed, rows.length], [7, 1434]);
}

pageTest("results are equal with 1, 3 and 8 workers", async (open) => {
  for (const address of [SAMPLE, `${SAMPLE}&method=paper`, POOLED]) {
    const files = [];
    for (const workers of [1, 3, 8]) {
      const page = await open(address, { workers });
      files.push(withoutTimings(await results(page)));
      // The grid study has at most six tasks at a time.
      assert.equal(page.workers().length, address === POOLED ? Math.min(workers, 6) : workers);
    }
    assert.deepEqual(files[1], files[0]);
    assert.deepEqual(files[2], files[0]);
  }
});

pageTest("cancel ends the workers without waiting for them, and keeps the file", async (open) => {
  const page = await open("#/areas?seed=7", { workers: 1 });
  await pauseAtTheFolds(page);
  const ended = page.workers()[0].waitForEvent("close");
  await page.click("[data-action=cancel]");
  assert.equal(await page.getAttribute("main", "data-state"), "idle");
  await ended;
  await page.context().setOffline(true);
  await assertKept(page, "Run again");
});

const DEATHS = {
  throws: () =>
    setTimeout(() => {
      throw new RangeError("out of memory");
    }),
  "ends without a word": () => self.close(),
};

for (const [how, die] of Object.entries(DEATHS)) {
  pageTest(`a worker that ${how} gives a message, and keeps the file and settings`, async (open) => {
    const page = await open("#/areas?seed=7", { workers: 1 });
    await pauseAtTheFolds(page);
    // The worker may be gone before it can answer.
    await page
      .workers()[0]
      .evaluate(die)
      .catch(() => {});
    assert.equal(await settled(page), "error");
    assert.match(await page.innerText("[role=alert]"), /A worker stopped/);
    await assertKept(page, "Try again");
  });
}

pageTest("a new drop in mid-run replaces the run", async (open) => {
  const page = await open("#/");
  await choose(page, large);
  assert.equal(await page.getAttribute("main", "data-state"), "working");
  assert.equal(await study(page, city), "done");
  assert.equal((await results(page)).rows.length, 1434);
});

pageTest("a large table shows the size of its samples", async (open) => {
  const page = await open("#/");
  assert.equal(await study(page, large), "done");
  assert.match(await page.innerText("main"), /4,000 random rows[^]*a seeded sample of 5,000 rows/);
  assert.equal((await results(page)).rows.length, 50 * 1434);
});
