// The grid study as a user meets it: the time to an answer, an edit and a move of the slider.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { launchBrowser, serveFolder, settled } from "../scripts/site.js";
import { ROUNDS, median, rounded } from "./support.js";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./support.js").Peers} Peers */

/** How long a user looks at a screen before acting, in milliseconds. */
const GLANCE = 500;

/**
 * In the page: from the next action to the first frame after `selector` matches.
 * @param {string} selector
 */
function startStopwatch(selector) {
  let start = 0;
  for (const type of ["click", "change", "input"]) {
    addEventListener(type, () => (start ||= performance.now()), { capture: true, once: true });
  }
  const elapsed = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!start || !document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(document.body, { attributes: true, childList: true, subtree: true });
  });
  return { elapsed };
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {() => Promise<unknown>} act
 */
async function timed(page, selector, act) {
  await page.waitForTimeout(GLANCE);
  const stopwatch = await page.evaluateHandle(startStopwatch, selector);
  await act();
  return /** @type {number} */ (await stopwatch.evaluate(({ elapsed }) => elapsed));
}

/**
 * The most memory that the tab's process has held, with its workers and the browser's own code, in MB.
 * Only Linux tells.
 * @param {Browser} browser
 */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const files = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}/status`);
  const peaks = files
    .filter(existsSync)
    .map((file) => /VmHWM:\s*(\d+)/.exec(readFileSync(file, "utf8"))?.[1]);
  return Math.max(...peaks.map((kilobytes) => (Number(kilobytes) * 1024) / 1e6));
}

/**
 * @typedef {object} Trial
 * @property {string} address Where the page starts.
 * @property {string} [file] Is studied first.
 * @property {(page: Page) => Promise<number>} measure
 * @property {number} [target] In milliseconds.
 */

/**
 * @param {string} file
 * @param {string} [state]
 * @returns {Trial["measure"]}
 */
function drop(file, state = "done") {
  return (page) =>
    timed(page, `main[data-state=${state}]`, () => page.setInputFiles("input[type=file]", file));
}

/**
 * @param {string} address
 * @returns {Trial["measure"]}
 */
function follow(address) {
  return async (page) => {
    await page.locator(".brand").evaluate((link, href) => link.setAttribute("href", href), address);
    return timed(page, "main[data-state=done]", () => page.click(".brand"));
  };
}

/**
 * @param {string} until
 * @returns {Trial["measure"]}
 */
function edit(until) {
  return async (page) => {
    await page.locator(".edit").scrollIntoViewIfNeeded();
    return timed(page, until, () => page.click(".edit button"));
  };
}

/** @type {Trial["measure"]} */
async function slide(page) {
  await page.locator(".one-line").scrollIntoViewIfNeeded();
  return timed(page, ".one-line", () => page.fill("input[name=lambda]", "20"));
}

/**
 * @param {Browser} _ Each trial starts a browser of its own, so that no code is warm.
 * @param {Peers} peers
 */
export async function gridTimes(_, peers) {
  const [large, tooLarge] = ["case9241pegase", "case_ACTIVSg70k"].map(
    (name) => peers.job("case_path", name).path,
  );
  /** @type {Record<string, Trial>} */
  const trials = {
    "IEEE 14, 30 and 57": {
      address: "#/",
      measure: follow("#/grid?case=ieee14,ieee30,ieee57"),
      target: 1000,
    },
    "IEEE 14, an edit's curve": { address: "#/grid?case=ieee14", measure: edit(".edits li"), target: 100 },
    "IEEE 118, an edit's curve": { address: "#/grid?case=ieee118", measure: edit(".edits li"), target: 100 },
    "IEEE 300, an edit's curve": { address: "#/grid?case=ieee300", measure: edit(".edits li"), target: 100 },
    "IEEE 300, an edit's whole study": {
      address: "#/grid?case=ieee300",
      measure: edit("[data-state=done] .grid-part:not(.ahead) .edits li"),
    },
    "IEEE 300, the slider": { address: "#/grid?case=ieee300", measure: slide },
    "IEEE 118 with all outages": {
      address: "#/",
      measure: follow("#/grid?case=ieee118&outages=on"),
      target: 1000,
    },
    "IEEE 300 with all outages": { address: "#/", measure: follow("#/grid?case=ieee300&outages=on") },
    "case9241pegase, limits off": { address: "#/grid?q_limits=off", measure: drop(large), target: 1500 },
    "case9241pegase, limits on": { address: "#/grid", measure: drop(large), target: 5000 },
    "case9241pegase, the slider": { address: "#/grid?q_limits=off", file: large, measure: slide },
    "70,000 buses refused": { address: "#/grid", measure: drop(tooLarge, "error") },
  };
  const site = await serveFolder(join(root, "dist"));
  /** @type {Record<string, object>} */
  const table = {};
  for (const [name, { address, file, measure, target }] of Object.entries(trials)) {
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const browser = await launchBrowser();
      const page = await browser.newPage();
      await page.goto(site.url + address);
      await settled(page);
      if (file) await drop(file)(page);
      const before = await peakMemory(browser);
      rounds.push({ before, ms: await measure(page), after: await peakMemory(browser) });
      await browser.close();
    }
    const times = rounds.map(({ ms }) => ms);
    table[name] = {
      "median, ms": rounded(median(times)),
      "slowest, ms": rounded(Math.max(...times)),
      ...(target && { target }),
      "tab before, MB": rounded(median(rounds.map(({ before }) => before))),
      "peak, MB": rounded(median(rounds.map(({ after }) => after))),
    };
  }
  site.close();
  console.log("\nThe grid study, from the action to its result on screen, on every core.");
  console.table(table);
}
