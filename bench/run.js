// The benchmark: the release build in a browser, beside native peers on the same machine.
import { mkdirSync } from "node:fs";
import { accuracy, wholeStudies } from "./accuracy.js";
import { areaFeatures, gridFeatures } from "./features.js";
import { collapse, limits, models, powerFlow, trees } from "./kernels.js";
import { compareWithMatpower } from "./matpower.js";
import { scratch } from "./support.js";

const USUAL = {
  trees,
  studies: wholeStudies,
  models,
  flow: powerFlow,
  collapse,
  areas: areaFeatures,
  grid: gridFeatures,
  accuracy,
  // Last, since it may be the one that cannot install its peer.
  limits,
};
/** With the one that takes half an hour the first time. */
const SECTIONS = new Map(Object.entries({ ...USUAL, matpower: compareWithMatpower }));

/** @param {string[]} wanted The sections to run. None means the usual ones. */
export async function benchmark(wanted) {
  if (wanted.some((name) => !SECTIONS.has(name)))
    throw new Error(`the sections are ${[...SECTIONS.keys()].join(", ")}`);
  mkdirSync(scratch, { recursive: true });
  for (const name of wanted.length > 0 ? wanted : Object.keys(USUAL)) await SECTIONS.get(name)?.();
}
