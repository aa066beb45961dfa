// Each test drives the release build, under a sub-path, in a fresh profile.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { root } from "../../scripts/shell.js";
import { launchBrowser, serveFolder, settled } from "../../scripts/site.js";

export { download, results, settled } from "../../scripts/site.js";

export const ONE_FILE = pathToFileURL(join(root, "dist/losslab.html")).href;
export const POOLED = "#/grid?case=ieee14,ieee30,ieee57";
export const SAMPLE = "#/areas?sample=city";
export const city = readFileSync(join(root, "assets/simulated-city.csv"), "utf8");

const site = await serveFolder(join(root, "dist"), { path: "/some/sub-path/" });
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  site.close();
});

/**
 * A test that fails on any console error, request that leaves the site or NaN on screen.
 * Its body gets `open(address, { workers, base, setUp, ...browserOptions })`, which returns a settled
 * page. `base` is where the page is, if not on the usual host, and `setUp` runs in it first.
 */
export function pageTest(name, body, options = {}) {
  test(name, options, async (context) => {
    const [faults, pages] = [[], []];
    await body(async (address, { workers, base = site.url, setUp, ...browserOptions } = {}) => {
      const page = await browser.newPage(browserOptions);
      pages.push(page);
      context.after(() => page.close());
      page.on(
        "console",
        (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
      );
      page.on("pageerror", (error) => faults.push(error.message));
      page.context().on("request", (request) => {
        const url = request.url();
        const isOwn = url.startsWith(base) || /^(blob|data):/.test(url);
        if (!isOwn || request.method() !== "GET") faults.push(`request to ${url}`);
      });
      if (workers) {
        await page.addInitScript(
          (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
          workers,
        );
      }
      if (setUp) await page.addInitScript(setUp);
      await page.goto(base + address);
      await settled(page);
      return page;
    });
    for (const page of pages) assert.doesNotMatch(await page.innerText("body"), /\b(NaN|inf|undefined)\b/);
    assert.deepEqual(faults, []);
  });
}

/** Starts a study of a file, by the file input. */
export function choose(page, text, name = "areas.csv") {
  return page.setInputFiles("input[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Studies several files, each a name and its content. */
export async function studyAll(page, files) {
  await page.setInputFiles(
    "input[type=file]",
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
  return settled(page);
}

/** Returns the state in which the page ends. */
export async function study(page, text, name) {
  await choose(page, text, name);
  return settled(page);
}

/** Clicks, and waits for the run that this starts. */
export async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  return settled(page);
}

/** Returns the link that Share shows. */
export async function share(page, withData = false) {
  await page.click("[data-action=share]");
  if (withData) await page.check("[name=include-data]");
  return page.inputValue("[name=link]");
}

/** The sample table, many times over with new IDs. */
export function largeTable(copies) {
  const [header, ...rows] = city.trim().split("\n");
  return [
    header,
    ...Array.from({ length: copies }, (_, copy) => rows.map((row) => `${copy}-${row}`)).flat(),
  ].join("\n");
}

/** A file of ../shared, with the test options that skip a test where it is absent. */
export function shared(path) {
  const file = join(root, "../shared", path);
  return existsSync(file)
    ? { bytes: readFileSync(file), options: {} }
    : { options: { skip: `needs ../shared/${path}` } };
}

export function withoutTimings(file) {
  return { ...file, timings_ms: null };
}

export function assertNear(found, expected, tolerance) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not within ${tolerance} of ${expected}`);
}

/** A slack bus feeding one load. Up to 250 MW can be carried. */
export function twoBuses(megawatts) {
  return `function mpc = two
    mpc.baseMVA = 100;
    mpc.bus = [1 3 0 0 0 0 1 1 0; 2 1 ${megawatts} 0 0 0 1 1 0];
    mpc.gen = [1 0 0 99 -99 1 100 1];
    mpc.branch = [1 2 0 0.2 0 0 0 0 0 0 1];`;
}
