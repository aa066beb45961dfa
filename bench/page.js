// The page as a user meets it: time to the answer, and the answer's error.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { results, serveFolder, settled } from "../scripts/site.js";
import { ROUNDS, median, rounded } from "./support.js";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./support.js").Peers} Peers */

const POOLED = "#/grid?case=ieee14,ieee30,ieee57";
const SEEDS = 15;
/** How long a user takes to read the first screen, in milliseconds. The workers start meanwhile. */
const GLANCE = 300;

/** In the page: from the next click or chosen file to the first frame after the answer. */
function startStopwatch() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  let start = 0;
  for (const type of ["click", "change"])
    addEventListener(type, () => (start = performance.now()), { capture: true });
  const elapsed = new Promise((resolve) => {
    const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    new MutationObserver(() => main.dataset.state !== "working" && stop()).observe(main, {
      attributes: true,
    });
  });
  return { elapsed };
}

/**
 * Runs one study in a fresh profile, so that no code is warm.
 * @param {Browser} browser
 * @param {string} input An address, which is clicked, or a file, which is chosen.
 * @returns The time in milliseconds, and the results file if it is wanted.
 */
async function study(browser, input, withResults = false) {
  const [site, page] = [await serveFolder(join(root, "dist")), await browser.newPage()];
  await page.goto(site.url);
  await settled(page);
  await page.waitForTimeout(GLANCE);
  const stopwatch = await page.evaluateHandle(startStopwatch);
  if (input.startsWith("#")) {
    await page.locator(".brand").evaluate((link, address) => link.setAttribute("href", address), input);
    await page.click(".brand");
  } else {
    await page.setInputFiles("input[type=file]", input);
  }
  const ms = /** @type {number} */ (await stopwatch.evaluate(({ elapsed }) => elapsed));
  if ((await settled(page)) !== "done")
    throw new Error(`${input}: ${await page.textContent("[role=alert]")}`);
  const file = withResults ? await results(page) : undefined;
  await page.close();
  site.close();
  return { ms, file };
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
export async function pageTimes(browser, peers) {
  /** @type {[string, string, number?][]} */
  const inputs = [
    ["Sample table", "#/areas?sample=city", 500],
    ["Pooled grid study", POOLED, 1000],
    ["10,000 rows", peers.simulate(10_000, 6).table],
    ["100,000 rows", peers.simulate(100_000, 6).table, 3000],
    ["100,000 rows, 50 features", peers.simulate(100_000, 50).table],
    ["1,000,000 rows", peers.simulate(1_000_000, 6).table],
    ["case9241pegase", peers.job("case_path", "case9241pegase").path],
  ];
  /** @type {Record<string, object>} */
  const table = {};
  for (const [name, input, target] of inputs) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) times.push((await study(browser, input)).ms);
    table[name] = {
      "median, ms": rounded(median(times)),
      "slowest, ms": rounded(Math.max(...times)),
      ...(target && { target }),
    };
  }
  console.log("\nFrom click or drop to the answer on screen, on every core.");
  console.table(table);
}

/**
 * @param {{ measured: number, expected: number, verdict: string }[]} rows
 * @param {string} truthPath
 */
function score(rows, truthPath) {
  const [header, ...lines] = truthPath
    ? readFileSync(truthPath, "utf8")
        .split(/\r?\n/)
        .map((line) => line.split(","))
    : [];
  /** @type {(row: number, column: string) => string | undefined} */
  const truth = (row, column) => lines[row]?.[header.indexOf(column)];
  const scored = rows
    .map((row, index) => ({
      ...row,
      rate: Number(truth(index, "technical_rate") ?? row.measured),
      fault: truth(index, "fault"),
    }))
    .filter((row) => row.verdict !== "abnormal");
  /** @param {string} fault */
  const flagged = (fault) => {
    const planted = scored.filter((row) => row.fault === fault);
    return rounded((100 * planted.filter((row) => row.verdict === "above_expected").length) / planted.length);
  };
  const rmse = Math.sqrt(
    scored.reduce((sum, row) => sum + (row.expected - row.rate) ** 2, 0) / scored.length,
  );
  return {
    "our RMSE": rounded(rmse),
    ...(truthPath && { "thefts flagged, %": flagged("theft"), "healthy flagged, %": flagged("none") }),
  };
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
export async function accuracy(browser, peers) {
  const tables = {
    "Sample table": {
      table: join(root, "assets/simulated-city.csv"),
      truth: join(root, "tests/fixtures/simulated-city.truth.csv"),
    },
    "300 rows": peers.simulate(300, 6, 2),
    "1,500 rows": peers.simulate(1_500, 6, 3),
    "5,000 rows, 50 features": peers.simulate(5_000, 50, 4),
    "100,000 rows": peers.simulate(100_000, 6, 5),
    "EIA-861, real": { table: join(root, "../shared/areas/eia861_2019_losses.csv"), truth: "" },
  };
  /** @type {Record<string, object>} */
  const report = {};
  for (const [name, { table, truth }] of Object.entries(tables)) {
    if (!existsSync(table)) {
      console.log(`Skipped ${name}: there is no ../shared`);
      continue;
    }
    const [{ ms, file }, peer] = [
      await study(browser, table, true),
      peers.job("cross_validate", table, truth),
    ];
    report[name] = {
      "ours, ms": rounded(ms),
      "peer, ms": rounded(peer.ms),
      "peer's RMSE": rounded(peer.rmse),
      ...score(file.rows, truth),
    };
  }
  console.log("\nThe area study beside pandas and ten folds of LightGBM's defaults, on every core.");
  console.log(
    "RMSE is against the technical rate of a simulated table, and the measured rate of a real one.",
  );
  console.table(report);

  const errors = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    errors.push((await study(browser, `${POOLED}&seed=${seed}`, true)).file.network.validation.mse);
  }
  const [middle, worst] = [median(errors), Math.max(...errors)].map((mse) => mse.toExponential(1));
  console.log(`Pooled validation MSE over ${SEEDS} seeds: median ${middle} pu², worst ${worst} pu²`);
}
