// Our kernels in the browser beside their peers, on one core each.
import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { WASM_TARGET, installOctave } from "../scripts/install.js";
import { root, run } from "../scripts/shell.js";
import { launchBrowser, serveFolder } from "../scripts/site.js";
import { octave } from "./matpower.js";
import { compare } from "./race.js";
import { peer, scratch, simulate } from "./support.js";

/** @typedef {import("./race.js").Race} Race */
/** @typedef {(name: string, path: string, ...args: unknown[]) => Race["ours"]} Kernel */

/** As many as the line-loss paper's table has. */
const PAPER_ROWS = 1_434;
/** Each case, and how many power flows make one timing. */
const CASES = { case118: 4000, case300: 1000, case1354pegase: 300, case2869pegase: 100, case9241pegase: 30 };
/** Before a kernel is timed, it runs for this many milliseconds, so that the browser has optimised it. */
const WARM_UP = 700;

const PAGE = `<script type="module">
  import init, * as kernels from "./kernels.js";
  const [ready, warm] = [init(), new Set()];
  globalThis.call = async (name, file, ...args) => {
    const response = await fetch(file, { cache: "no-store" });
    const input = file.endsWith(".m") ? await response.text() : new Float32Array(await response.arrayBuffer());
    await ready;
    const [key, start] = [name + args.filter(isNaN), performance.now()];
    while (!warm.has(key) && performance.now() - start < ${WARM_UP}) kernels[name](input, ...args);
    warm.add(key);
    const [ms, check] = kernels[name](input, ...args);
    return { ms, check };
  };
</script>`;

/**
 * @param {string} title
 * @param {(kernel: Kernel) => Iterable<[string, Race]>} races Gets the functions of kernels.rs.
 */
async function compareKernels(title, races) {
  run("cargo", [
    "build",
    "--quiet",
    "--locked",
    "--release",
    "--target",
    WASM_TARGET,
    "--example",
    "kernels",
  ]);
  const built = join(root, "target", WASM_TARGET, "release/examples/kernels.wasm");
  run("wasm-bindgen", ["--target", "web", "--out-dir", scratch, built]);
  writeFileSync(join(scratch, "index.html"), PAGE);
  const [site, browser] = [await serveFolder(scratch), await launchBrowser()];
  const page = await browser.newPage();
  await page.goto(site.url);
  /** @type {Kernel} */
  const kernel =
    (name, path, ...args) =>
    () =>
      page.evaluate(`call(...${JSON.stringify([name, basename(path), ...args])})`);
  await compare(title, races(kernel));
  await browser.close();
  site.close();
}

/**
 * A kernel and the peer's job of the same name, on the same arguments.
 * @param {Kernel} kernel
 * @param {[number, number]} ratios The least and the goal.
 * @param {string} job
 * @param {[string, ...unknown[]]} args
 * @returns {Race}
 */
function twins(kernel, [least, goal], job, ...args) {
  return { ours: kernel(job.split(".")[1], ...args), theirs: () => peer(job, ...args), least, goal };
}

/**
 * Writes simulated rows as floats, and returns the path, the rows in all and the training rows.
 * @param {number} training
 * @param {number} test
 * @returns {[string, number, number]}
 */
function matrix(training, test, features = 6) {
  // Some simulated rates are abnormal, and are left out.
  const { table } = simulate(Math.round(1.02 * training) + test, { features });
  const path = join(scratch, "matrix.f32");
  return [path, peer("common.export_matrix", table, path), training];
}

/** @param {string} name */
function servedCase(name) {
  const path = join(scratch, `${name}.m`);
  copyFileSync(peer("grids.case_path", name), path);
  return path;
}

export function trees() {
  const title = "One tree fit, with LightGBM's default settings. The check is the RMSE on other rows.";
  return compareKernels(title, function* (kernel) {
    for (const rows of [PAPER_ROWS, 100_000, 1_000_000]) {
      for (const features of [6, 50]) {
        const race = twins(kernel, [2, 3], "boosting.fit_trees", ...matrix(rows, 25_000, features));
        yield [`${rows} x ${features}`, race];
      }
    }
  });
}

export function models() {
  const title = "The line-loss paper's other models. The check is the RMSE, or DBSCAN's noise points.";
  return compareKernels(title, function* (kernel) {
    for (const rows of [PAPER_ROWS, 10_000]) {
      const table = matrix(rows, Math.round(rows / 9));
      yield [`Forest, ${rows}`, twins(kernel, [3, 10], "models.fit_model", ...table, "rf")];
      yield [`DBSCAN, ${rows}`, twins(kernel, [3, 10], "models.find_clusters", ...table, 0.9, 12)];
      yield [`SVR, ${rows}`, twins(kernel, [1, 2], "models.fit_model", ...table, "svr")];
    }
    yield [
      `Grid search, ${PAPER_ROWS}`,
      twins(kernel, [3, 10], "models.search_grids", ...matrix(PAPER_ROWS, 0)),
    ];
  });
}

export function powerFlow() {
  const title = "One power flow from a flat start. The check is the real loss in MW.";
  return compareKernels(title, function* (kernel) {
    for (const [name, repeats] of Object.entries(CASES))
      yield [name, twins(kernel, [2, 3], "grids.solve_power_flow", servedCase(name), repeats)];
  });
}

export function collapse() {
  const title = "From the parsed case to its critical point, with no limits. The check is λ there.";
  return compareKernels(title, function* (kernel) {
    for (const [name, repeats] of Object.entries(CASES))
      yield [name, twins(kernel, [5, 10], "grids.trace", servedCase(name), Math.ceil(repeats / 40))];
  });
}

export function limits() {
  installOctave();
  const title = "The same with reactive limits that hold one way. Of outages, the check is the median λ.";
  return compareKernels(title, function* (kernel) {
    /** @type {(name: string, method: string, ours: Race["ours"]) => Race} */
    const race = (name, method, ours) => {
      const theirs = () => {
        const { seconds, lambda } = octave(name, "one_way", method);
        return { ms: 1e3 * seconds, check: lambda ?? NaN, name: "MATPOWER" };
      };
      return { ours, theirs, least: 100, goal: 500 };
    };
    for (const name of /** @type {const} */ (["case118", "case1354pegase", "case2869pegase"]))
      yield [
        name,
        race(name, "runcpf", kernel("trace_with_limits", servedCase(name), Math.ceil(CASES[name] / 40))),
      ];
    yield ["case118, all outages", race("case118", "outages", kernel("sweep", servedCase("case118")))];
  });
}
