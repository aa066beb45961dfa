import assert from "node:assert/strict";
import { choose, city, pageTest, results, settled, twoBuses } from "./support.js";

const RUNS = 50;
const [header, ...rows] = city.trim().split("\n");

/** In the page: keeps the app's memory, and every headline that is shown as done. */
function watch() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiate(...args);
    globalThis.memory = made.instance.exports.memory;
    return made;
  };
  globalThis.shown = new Set();
  const note = () => globalThis.shown.add(document.querySelector("[data-state=done] .eyebrow")?.textContent);
  new MutationObserver(note).observe(document, { attributes: true, childList: true, subtree: true });
}

/** What is left after the garbage is collected. */
async function held(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const wasm = await page.evaluate(() => globalThis.memory.buffer.byteLength);
  return { nodes, listeners: jsEventListeners, heap: usedSize, wasm };
}

pageTest(
  "fifty runs, with cancels and drops in mid-run, leak nothing and show no stale result",
  async (open) => {
    const page = await open("#/areas?folds=3", { workers: 2, setUp: watch });
    // With no task of theirs answered, these runs are certain to be in progress.
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, moved) {
        if (!globalThis.stalls || !["fold", "train"].includes(message[0])) post.call(this, message, moved);
      };
    });
    const stall = (is) => page.evaluate((value) => (globalThis.stalls = value), is);
    const table = (count) => [header, ...rows.slice(0, count)].join("\n");
    let early;
    for (let run = 1; run <= RUNS; run++) {
      await stall(true);
      await choose(page, run % 5 === 0 ? twoBuses(100) : table(300), run % 5 === 0 ? "stale.m" : "stale.csv");
      await page.getByText(/Training the (folds|network)/).waitFor();
      if (run % 2 === 0) await page.click("[data-action=cancel]");
      await stall(false);
      await choose(page, table(200 + run), `run ${run}.csv`);
      assert.equal(await settled(page), "done");
      assert.equal(await page.textContent(".eyebrow"), `Area study of run ${run}.csv`);
      if (run === 10) early = await held(page);
    }
    const late = await held(page);
    assert.equal((await results(page)).rows.length, 200 + RUNS);
    const shown = await page.evaluate(() => [...globalThis.shown].filter(Boolean));
    assert.deepEqual(
      shown,
      Array.from({ length: RUNS }, (_, run) => `Area study of run ${run + 1}.csv`),
    );
    assert.ok(page.workers().length <= 2);
    for (const [what, amount] of Object.entries(late))
      assert.ok(amount <= 1.25 * early[what], `${what} went from ${early[what]} to ${amount}`);
  },
);
