// The benchmark: the release build in a browser, beside native peers on the same machine.
import { mkdirSync } from "node:fs";
import { launchBrowser } from "../scripts/site.js";
import { gridTimes } from "./grid.js";
import { powerFlow, trees } from "./kernels.js";
import { compareWithMatpower } from "./matpower.js";
import { accuracy, pageTimes } from "./page.js";
import { Peers, scratch } from "./support.js";

const SECTIONS = {
  page: pageTimes,
  accuracy,
  trees,
  flow: powerFlow,
  grid: gridTimes,
  matpower: compareWithMatpower,
};
/** Needs Octave, and half an hour the first time. */
const ON_REQUEST = ["matpower"];

/**
 * @param {string} python
 * @param {string[]} wanted The sections to run. None means the usual ones.
 */
export async function benchmark(python, wanted) {
  const names = Object.keys(SECTIONS);
  if (wanted.some((name) => !names.includes(name))) throw new Error(`the sections are ${names.join(", ")}`);
  mkdirSync(scratch, { recursive: true });
  const browser = await launchBrowser();
  try {
    console.log(`Chromium ${browser.version()}`);
    for (const [name, section] of Object.entries(SECTIONS)) {
      if (wanted.length === 0 ? !ON_REQUEST.includes(name) : wanted.includes(name))
        await section(browser, new Peers(python));
    }
  } finally {
    await browser.close();
  }
}
