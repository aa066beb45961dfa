// Whole studies through the page: their error, and their time beside a peer's.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { results } from "../scripts/site.js";
import { compare } from "./race.js";
import { drop, follow, onNewPage } from "./stopwatch.js";
import { median, peer, rounded, simulate } from "./support.js";

const POOLED = "#/grid?case=ieee14,ieee30,ieee57";
const SEEDS = 15;

/**
 * @param {import("./stopwatch.js").Action} start
 * @returns The milliseconds to the answer, and the results file.
 */
function study(start, address = "#/") {
  return onNewPage(address, async (page) => ({ ...(await start(page)), file: await results(page) }));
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

export function wholeStudies() {
  const [large, small] = [simulate(100_000, { seed: 5 }), simulate(1_434, { seed: 6 })];
  const recommended = async () => {
    const { ms, file } = await study(drop(large.table));
    return { ms, check: score(file.rows, large.truth)["our RMSE"] };
  };
  const byPaper = async () => {
    const { ms, file } = await study(drop(small.table), "#/areas?method=paper");
    return { ms, check: Math.sqrt(file.models[0].mse) };
  };
  const lightgbm = () => peer("boosting.cross_validate", large.table, large.truth);
  return compare("From the drop to the answer on screen, on every core. The check is the RMSE out of fold.", [
    ["100,000 rows", { ours: recommended, theirs: lightgbm, least: 2, goal: 3 }],
    [
      "The paper's method",
      { ours: byPaper, theirs: () => peer("paper.study", small.table), least: 10, goal: 20 },
    ],
  ]);
}

export async function accuracy() {
  const tables = {
    "Sample table": {
      table: join(root, "assets/simulated-city.csv"),
      truth: join(root, "tests/fixtures/simulated-city.truth.csv"),
    },
    "300 rows": simulate(300, { seed: 2 }),
    "1,500 rows": simulate(1_500, { seed: 3 }),
    "5,000 rows, 50 features": simulate(5_000, { features: 50, seed: 4 }),
    "100,000 rows": simulate(100_000, { seed: 5 }),
    "EIA-861, real": { table: join(root, "../shared/areas/eia861_2019_losses.csv"), truth: "" },
  };
  /** @type {Record<string, object>} */
  const report = {};
  for (const [name, { table, truth }] of Object.entries(tables)) {
    if (!existsSync(table)) {
      console.log(`Skipped ${name}: there is no ../shared`);
      continue;
    }
    const [{ ms, file }, theirs] = [await study(drop(table)), peer("boosting.cross_validate", table, truth)];
    report[name] = {
      "ours, ms": rounded(ms),
      "peer, ms": rounded(theirs.ms),
      "peer's RMSE": rounded(theirs.check),
      ...score(file.rows, truth),
      "without derived": score((await study(drop(table), "#/areas?derived=off")).file.rows, truth)[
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
    const { file } = await study(drop(concrete), "#/areas?target=Strength+(MPa)");
    console.log(`Concrete, real: RMSE ${rounded(Math.sqrt(file.models[0].mse))}`);
  }
  await crewLists();

  const errors = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    errors.push((await study(follow(`${POOLED}&seed=${seed}`))).file.network.validation.mse);
  }
  const [middle, worst] = [median(errors), Math.max(...errors)].map((mse) => mse.toExponential(1));
  console.log(`Pooled validation MSE over ${SEEDS} seeds: median ${middle} pu², worst ${worst} pu²`);
}

async function crewLists() {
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
  ].map(([areas, months]) => [`${areas} areas, ${months} months`, simulate(areas, { seed: months, months })]);
  if (existsSync(shared[0]))
    populations.push(["monthly.csv and assets.csv", { table: shared.slice(0, 2), truth: shared[2] }]);
  for (const [name, { table, truth }] of populations) {
    const { rows, crew_list: crew } = (await study(drop(table))).file;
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
