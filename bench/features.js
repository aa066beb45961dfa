// Every feature as a user meets it: its time, its longest hold on the page, and the tab's memory.
import { DONE, click, drop, follow, onNewPage, type } from "./stopwatch.js";
import { PATIENCE, ROUNDS, median, peer, rounded, simulate } from "./support.js";

/** @typedef {import("./stopwatch.js").Action} Action */
/** @typedef {[address: string, actions: Record<string, Action>]} Visit The actions follow each other. */

/** @param {Visit} visit */
async function measure([address, actions]) {
  /** @type {(import("./stopwatch.js").Timing & { peak: number })[][]} */
  const rounds = [];
  const start = performance.now();
  while (rounds.length < ROUNDS && performance.now() - start < PATIENCE) {
    const round = onNewPage(address, async (page, peakMemory) => {
      const timings = [];
      for (const action of Object.values(actions))
        timings.push({ ...(await action(page)), peak: await peakMemory() });
      return timings;
    });
    rounds.push(await round);
  }
  return Object.keys(actions).map((name, index) => {
    const timings = rounds.map((round) => round[index]);
    const figures = {
      "median, ms": rounded(median(timings.map(({ ms }) => ms))),
      "slowest, ms": rounded(Math.max(...timings.map(({ ms }) => ms))),
      "longest task, ms": Math.max(...timings.map(({ longestTask }) => longestTask)) || "< 50",
      "tab's peak, MB": rounded(median(timings.map(({ peak }) => peak))),
      rounds: rounds.length,
    };
    return [name, figures];
  });
}

/**
 * @param {string} title
 * @param {Visit[]} visits
 */
async function report(title, visits) {
  const rows = [];
  for (const visit of visits) rows.push(...(await measure(visit)));
  console.log(`\n${title}, from the action to its result on screen, on every core.`);
  console.table(Object.fromEntries(rows));
}

/**
 * A table, and then all that can be done with its report.
 * @param {string} name
 * @param {string} file
 * @returns {Visit}
 */
function explored(name, file) {
  const isSettled = ".rows:not([aria-busy=true])";
  const actions = {
    "an area's reasons": click(".visits button", ".similar"),
    "closing them": click("dialog .close", "dialog:not([open])"),
    "a sort by ID": click(".rows th button", isSettled),
    "a sort by a number": click(".rows th:not(.text) button", isSettled),
    "a search": type(".rows [type=search]", "t00012", isSettled),
    "another band": type(".lists [name=qualified]", "7", DONE),
    "a link": click("[data-action=share]", "[name=link]"),
    "a plot as PNG": click("[data-stage=CrossValidate] .formats button"),
    "the workbook": click("[data-action=download-xlsx]"),
    "the table as CSV": click("[data-action=download-csv]"),
    "the results file": click("[data-action=download-json]"),
    "the saved study": click("[data-action=save-study]"),
  };
  const named = Object.entries(actions).map(([action, measure]) => [`${name}: ${action}`, measure]);
  return ["#/", { [name]: drop(file), ...Object.fromEntries(named) }];
}

export function areaFeatures() {
  /** @type {(name: string, ...table: Parameters<typeof simulate>) => Visit} */
  const dropped = (name, ...table) => ["#/", { [name]: drop(simulate(...table).table) }];
  return report("The area study", [
    ["#/", { "The sample": follow("#/areas?sample=city") }],
    ["#/", { "The sample, by the paper's method": follow("#/areas?sample=city&method=paper") }],
    dropped("10,000 rows", 10_000),
    explored("100,000 rows", simulate(100_000).table),
    explored("1,000,000 rows", simulate(1_000_000).table),
    dropped("100,000 rows in a workbook", 100_000, { ending: "xlsx" }),
    dropped("100,000 rows, 50 features", 100_000, { features: 50 }),
    dropped("5,000 rows, 490 features", 5_000, { features: 490 }),
    dropped("100,000 rows, 10 categories of 200", 100_000, { features: 16, categories: true }),
    dropped("1,500 areas, 12 months", 1_500, { months: 12 }),
    dropped("40,000 areas, 24 months", 40_000, { months: 24 }),
  ]);
}

export function gridFeatures() {
  const [large, larger, tooLarge] = ["case9241pegase", "case_ACTIVSg25k", "case_ACTIVSg70k"].map((name) =>
    peer("grids.case_path", name),
  );
  const [edit, slide] = [click(".edit button", ".edits li"), type("[name=lambda]", "20", ".one-line")];
  return report("The grid study", [
    ["#/", { "IEEE 14, 30 and 57": follow("#/grid?case=ieee14,ieee30,ieee57") }],
    ["#/grid?case=ieee14", { "IEEE 14: an edit's curve": edit }],
    ["#/grid?case=ieee118", { "IEEE 118: an edit's curve": edit }],
    ["#/grid?case=ieee300", { "IEEE 300: the slider": slide, "IEEE 300: an edit's curve": edit }],
    ["#/", { "IEEE 118 with all outages": follow("#/grid?case=ieee118&outages=on") }],
    ["#/", { "IEEE 300 with all outages": follow("#/grid?case=ieee300&outages=on") }],
    ["#/grid", { "9,241 buses": drop(large) }],
    [
      "#/grid?q_limits=off",
      {
        "9,241 buses, limits off": drop(large),
        "9,241 buses: the slider": slide,
        "9,241 buses: a sort": click(".listing th:not(.text) button", ".listing [aria-sort]"),
        "9,241 buses: the diagram as SVG": click(".one-line .formats button:nth-child(2)"),
        "9,241 buses: the case as a file": click("[data-action=download-case]"),
      },
    ],
    ["#/grid?q_limits=off", { "25,000 buses, limits off": drop(larger), "25,000 buses: the slider": slide }],
    ["#/grid", { "70,000 buses refused": drop(tooLarge, "main[data-state=error]") }],
  ]);
}
