// Our kernels in the browser beside their peers, one core each, taking turns.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "../scripts/install.js";
import { root, run } from "../scripts/shell.js";
import { serveFolder } from "../scripts/site.js";
import { ROUNDS, median, rounded, scratch } from "./support.js";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("./support.js").Peers} Peers */

const TEST_ROWS = 25_000;
/** Rows and features. */
const TREE_SIZES = [
  [1_434, 6],
  [100_000, 6],
  [100_000, 50],
  [1_000_000, 6],
];
/** Each case, and how many solves make one timing. */
const CASES = { case14: 5000, case118: 2000, case1354pegase: 200, case9241pegase: 20 };

const PAGE = `<script type="module">
  import init, * as kernels from "./kernels.js";
  const ready = init();
  globalThis.call = async (name, file, ...args) => {
    const response = await fetch(file);
    const input = file.endsWith(".m") ? await response.text() : new Float32Array(await response.arrayBuffer());
    await ready;
    return [...kernels[name](input, ...args)];
  };
</script>`;

/**
 * Calls a function of kernels.rs and the peer's job of the same name, on a file in the scratch folder.
 * @param {Browser} browser
 * @param {Peers} peers
 * @param {[string, string, ...number[]]} call
 */
async function sideBySide(browser, peers, call) {
  const [name, file, ...args] = call;
  const [site, page] = [await serveFolder(scratch), await browser.newPage()];
  await page.goto(site.url);
  /** @returns {Promise<number[]>} */
  const ours = () => page.evaluate(`call(...${JSON.stringify(call)})`);
  // The first call runs before the browser has optimised the code.
  await ours();
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({ ours: await ours(), peer: peers.job(name, join(scratch, file), ...args) });
  }
  await page.close();
  site.close();
  const [ourMs, peerMs] = [
    median(rounds.map(({ ours }) => ours[0])),
    median(rounds.map(({ peer }) => peer.ms)),
  ];
  return {
    "ours, ms": rounded(ourMs),
    "peer, ms": rounded(peerMs),
    ratio: rounded(peerMs / ourMs),
    "our check": rounded(rounds[0].ours[1], 7),
    "peer's check": rounded(rounds[0].peer.check, 7),
  };
}

function build() {
  run("cargo", ["build", "--locked", "--release", "--target", WASM_TARGET, "--example", "kernels"]);
  run("wasm-bindgen", [
    "--target",
    "web",
    "--out-dir",
    scratch,
    join(root, "target", WASM_TARGET, "release/examples/kernels.wasm"),
  ]);
  writeFileSync(join(scratch, "index.html"), PAGE);
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
export async function trees(browser, peers) {
  build();
  /** @type {Record<string, object>} */
  const table = {};
  for (const [training, features] of TREE_SIZES) {
    // Some simulated rates are abnormal, and are left out.
    const simulated = peers.simulate(Math.round(1.02 * training) + TEST_ROWS, features);
    const { rows } = peers.job("export_matrix", simulated.table, join(scratch, "matrix.f32"));
    table[`${training} x ${features}`] = await sideBySide(browser, peers, [
      "fit_trees",
      "matrix.f32",
      rows,
      training,
    ]);
  }
  console.log("\nTree fit beside LightGBM, with its default settings. The check is the RMSE on other rows.");
  console.table(table);
}

/**
 * @param {Browser} browser
 * @param {Peers} peers
 */
export async function powerFlow(browser, peers) {
  build();
  /** @type {Record<string, object>} */
  const table = {};
  for (const [name, repeats] of Object.entries(CASES)) {
    copyFileSync(peers.job("case_path", name).path, join(scratch, `${name}.m`));
    table[name] = await sideBySide(browser, peers, ["solve_power_flow", `${name}.m`, repeats]);
  }
  console.log("\nPower flow from a flat start beside lightsim2grid. The check is the real loss in MW.");
  console.table(table);
}
