// Times what a user does on the page, in a browser of its own, so that no code is warm.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { launchBrowser, serveFolder, settled } from "../scripts/site.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{ ms: number, longestTask: number }} Timing */
/** @typedef {(page: Page) => Promise<Timing>} Action */

/** How long a user looks at a screen before acting, in milliseconds. */
const GLANCE = 1_000;
export const DONE = "main[data-state=done]";

/**
 * In the page: from the next action to the first frame after a change with which `selector` matches.
 * @param {string} selector
 */
function startStopwatch(selector) {
  let [start, longestTask] = [0, 0];
  for (const type of ["click", "change", "input"])
    addEventListener(type, () => (start ||= performance.now()), { capture: true, once: true });
  // The browser reports only tasks of 50 ms or more.
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  const elapsed = new Promise((resolve, reject) => {
    const stop = () => setTimeout(() => resolve(performance.now() - start));
    // The page downloads a file by a click on a link that it has made.
    const click = HTMLAnchorElement.prototype.click;
    HTMLAnchorElement.prototype.click = function () {
      stop();
      click.call(this);
    };
    new MutationObserver(() => {
      // By then, every change that one action makes is in.
      requestAnimationFrame(() => {
        const problem = document.querySelector(".problem");
        if (start && selector && document.querySelector(selector)) stop();
        else if (problem) reject(new Error(problem.textContent ?? ""));
      });
    }).observe(document.body, { attributes: true, characterData: true, childList: true, subtree: true });
  });
  return { elapsed, longestTask: () => longestTask };
}

/**
 * @param {string} until A selector, or nothing to wait for a download.
 * @param {(page: Page) => Promise<unknown>} act
 * @returns {Action}
 */
export function timed(until, act) {
  return async (page) => {
    await page.waitForTimeout(GLANCE);
    const stopwatch = await page.evaluateHandle(startStopwatch, until);
    await act(page);
    const ms = /** @type {number} */ (await stopwatch.evaluate(({ elapsed }) => elapsed));
    // What the page puts off until after the answer counts towards the longest task.
    await page.waitForTimeout(GLANCE / 2);
    return { ms, longestTask: await stopwatch.evaluate(({ longestTask }) => longestTask()) };
  };
}

/** @param {string | string[]} files */
export function drop(files, until = DONE) {
  return timed(until, (page) => page.setInputFiles("input[type=file]", files));
}

/** @param {string} address */
export function follow(address) {
  return timed(DONE, async (page) => {
    await page.locator(".brand").evaluate((link, href) => link.setAttribute("href", href), address);
    await page.click(".brand");
  });
}

/**
 * @param {string} target
 * @param {string} until
 * @returns {Action}
 */
export function click(target, until = "") {
  return async (page) => {
    await page.locator(target).first().scrollIntoViewIfNeeded();
    return timed(until, () => page.locator(target).first().click())(page);
  };
}

/**
 * @param {string} target
 * @param {string} text
 * @param {string} until
 * @returns {Action}
 */
export function type(target, text, until) {
  return async (page) => {
    await page.locator(target).scrollIntoViewIfNeeded();
    return timed(until, async () => {
      await page.fill(target, text);
      await page.locator(target).blur();
    })(page);
  };
}

/**
 * The most memory that the tab's process has held, with its workers and the browser's own code, in MB.
 * Only Linux tells.
 * @param {import("playwright-core").Browser} browser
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
 * @template T
 * @param {string} address
 * @param {(page: Page, peakMemory: () => Promise<number>) => Promise<T>} work
 */
export async function onNewPage(address, work) {
  const [site, browser] = [await serveFolder(join(root, "dist")), await launchBrowser()];
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.goto(site.url + address);
    await settled(page);
    return await work(page, () => peakMemory(browser));
  } finally {
    await browser.close();
    site.close();
  }
}
