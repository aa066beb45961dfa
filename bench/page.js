// The page as a user meets it: time to the answer, and the answer's error.
import { existsSync, readFileSync, statSync } from "node:fs";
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
  let [start, read] = [0, 0];
  for (const type of ["click", "change"])
    addEventListener(type, () => (start = performance.now()), { capture: true });
  const elapsed = new Promise((resolve) => {
    const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    new MutationObserver(() => main.dataset.state !== "working" && stop()).observe(main, {
      attributes: true,
    });
    const isPastReading = () => document.querySelector(".working p")?.textContent?.startsWith("Step 2");
    new MutationObserver(() => (read ||= isPastReading() ? performance.now() - start : 0)).observe(main, {
      subtree: true,
      characterData: true,
    });
  });
  return { elapsed, read: () => read };
}

/** In the page: from a click on the first area to visit to the frame after its page is whole. */
async function openAnArea() {
  const [button, start] = [
    /** @type {HTMLElement} */ (document.querySelector(".visits button")),
    performance.now(),
  ];
  if (!button) return NaN;
  button.click();
  while (!document.querySelector(".similar")) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

/**
 * Runs one study in a fresh profile, so that no code is warm.
 * @param {Browser} browser
 * @param {string | string[]} input An address, which is clicked, or files, which are chosen.
 * @returns Times in milliseconds, and the results file if it is wanted.
 */
async function study(browser, input, withResults = false, address = "") {
  const [site, page] = [await serveFolder(join(root, "dist")), await browser.newPage()];
  await page.goto(site.url + address);
  await settled(page);
  await page.waitForTimeout(GLANCE);
  const stopwatch = await page.evaluateHandle(startStopwatch);
  if (typeof input === "string" && input.startsWith("#")) {
    await page.locator(".brand").evaluate((link, address) => link.setAttribute("href", address), input);
    await page.click(".brand");
  } else {
    await page.setInputFiles("input[type=file]", input);
  }
  const ms = /** @type {number} */ (await stopwatch.evaluate(({ elapsed }) => elapsed));
  if ((await settled(page)) !== "done")
    throw new Error(`${input}: ${await page.textContent("[role=alert]")}`);
  const readMs = await stopwatch.evaluate(({ read }) => read());
  const file = withResults ? await results(page) : undefined;
  const areaMs = await page.evaluate(openAnArea);
  await page.close();
  site.close();
  return { ms, readMs, areaMs, file };
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
export async function pageTimes(browser, peers) {
  /** @type {[string, string, number?][]} */
  const inputs = [
    ["Sample table", "#/areas?sample=city", 500],
    ["Sample table, the paper's method", "#/areas?sample=city&method=paper", 3000],
    ["Pooled grid study", POOLED, 1000],
    ["18,000 monthly rows", peers.simulate(1_500, 6, 1, 12).table, 1500],
    ["10,000 rows", peers.simulate(10_000, 6).table],
    ["100,000 rows", peers.simulate(100_000, 6).table, 3000],
    ["100,000 rows, 50 features", peers.simulate(100_000, 50).table],
    ["1,000,000 rows", peers.simulate(1_000_000, 6).table],
    ["case9241pegase", peers.job("case_path", "case9241pegase").path],
  ];
  /** @type {Record<string, object>} */
  const table = {};
  for (const [name, input, target] of inputs) {
    const runs = [];
    for (let round = 0; round < ROUNDS; round++) runs.push(await study(browser, input));
    const [times, areaMs] = [runs.map(({ ms }) => ms), median(runs.map((run) => run.areaMs))];
    const bytes = input.endsWith(".csv") ? statSync(input).size : 0;
    table[name] = {
      "median, ms": rounded(median(times)),
      "slowest, ms": rounded(Math.max(...times)),
      ...(target && { target }),
      ...(bytes > 4e6 && { "read, MB/s": rounded(bytes / 1e3 / median(runs.map(({ readMs }) => readMs))) }),
      ...(areaMs && { "area's page, ms": rounded(areaMs) }),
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
  const healthy = scored.filter((row) => row.fault === "none");
  const covered = healthy.filter(({ verdict }) => !verdict.endsWith("_expected")).length;
  const rmse = Math.sqrt(
    scored.reduce((sum, row) => sum + (row.expected - row.rate) ** 2, 0) / scored.length,
  );
  return {
    "our RMSE": rounded(rmse),
    ...(truthPath && {
      "thefts flagged, %": flagged("theft"),
      "healthy flagged, %": flagged("none"),
      "healthy covered, %": rounded((100 * covered) / healthy.length),
    }),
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
      "without derived": score((await study(browser, table, true, "#/areas?derived=off")).file.rows, truth)[
        "our RMSE"
      ],
    };
  }
  console.log("\nThe area study beside pandas and ten folds of LightGBM's defaults, on every core.");
  console.log(
    "RMSE is against the technical rate of a simulated table, and the measured rate of a real one.",
  );
  console.table(report);

  const concrete = join(root, "../shared/areas/concrete.csv");
  if (existsSync(concrete)) {
    const { file } = await study(browser, concrete, true, "#/areas?target=Strength+(MPa)");
    console.log(`Concrete, real: RMSE ${rounded(Math.sqrt(file.models[0].mse))}`);
  }
  await crewLists(browser, peers);

  const errors = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    errors.push((await study(browser, `${POOLED}&seed=${seed}`, true)).file.network.validation.mse);
  }
  const [middle, worst] = [median(errors), Math.max(...errors)].map((mse) => mse.toExponential(1));
  console.log(`Pooled validation MSE over ${SEEDS} seeds: median ${middle} pu², worst ${worst} pu²`);
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
async function crewLists(browser, peers) {
  /** @type {Record<string, object>} */
  const report = {};
  const shared = ["monthly", "assets", "monthly.truth"].map((name) =>
    join(root, `../shared/areas/${name}.csv`),
  );
  /** @type {[string, { table: string | string[], truth: string }][]} */
  const populations = [
    [1_500, 12],
    [5_000, 24],
    [1_500, 4],
  ].map(([areas, months]) => [`${areas} areas, ${months} months`, peers.simulate(areas, 6, months, months)]);
  if (existsSync(shared[0]))
    populations.push(["monthly.csv and assets.csv", { table: shared.slice(0, 2), truth: shared[2] }]);
  for (const [name, { table, truth }] of populations) {
    const { rows, crew_list: crew } = (await study(browser, table, true)).file;
    const isTheft = readFileSync(truth, "utf8")
      .split("\n")
      .slice(1)
      .map((line) => line.includes("theft"));
    const starts = new Map();
    for (const [row, { id, period }] of rows.entries())
      if (isTheft[row] && !starts.has(id)) starts.set(id, period);
    /** @type {{ id: string, since: string }[]} */
    const found = crew.filter((/** @type {{ id: string }} */ { id }) => starts.has(id));
    const dated = found.filter(({ id, since }) => starts.get(id) === since);
    report[name] = {
      thefts: starts.size,
      listed: crew.length,
      "thefts listed": found.length,
      "with the right month": dated.length,
    };
  }
  console.log("\nThe crew list of simulated monthly tables.");
  console.table(report);
}
