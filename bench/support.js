// What the benchmark's sections share.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installPeers } from "../scripts/install.js";
import { root } from "../scripts/shell.js";

export const scratch = join(root, "target", "bench");
export const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** Work that has taken this many milliseconds gets no further round. */
export const PATIENCE = 25_000;

/**
 * Calls a function of `peers/`, such as `grids.trace`, in a process of its own.
 * @param {string} name
 * @param {unknown[]} args
 */
export function peer(name, ...args) {
  const command = [join(root, "bench", "peers", "main.py"), name, JSON.stringify(args)];
  return JSON.parse(execFileSync(installPeers(), command, { encoding: "utf8" }));
}

/**
 * Writes a simulated table, and returns its path and that of its truth.
 * @param {number} rows
 */
export function simulate(
  rows,
  { features = 6, seed = 1, months = 1, categories = false, ending = "csv" } = {},
) {
  const stem = join(scratch, ["simulated", rows, features, seed, months, categories, ending].join("-"));
  const [table, truth] = [`${stem}.${ending}`, `${stem}.truth.csv`];
  // The truth is written last.
  if (!existsSync(truth)) peer("simulate.write", table, rows, features, seed, months, categories);
  return { table, truth };
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function rounded(value, digits = 3) {
  return Number(value.toPrecision(digits));
}
