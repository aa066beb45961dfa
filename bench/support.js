// What the benchmark's sections share.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.js";

export const scratch = join(root, "target", "bench");
export const ROUNDS = 5;

export class Peers {
  /** @param {string} python */
  constructor(python) {
    this.python = python;
  }

  /**
   * Runs a job of peers.py.
   * @param {(string | number)[]} args
   */
  job(...args) {
    return JSON.parse(this.#script("peers.py", args));
  }

  /**
   * Writes a simulated table, and returns its path and that of its truth.
   * @param {number} rows
   * @param {number} features
   * @param {number} seed
   * @param {number} months
   */
  simulate(rows, features, seed = 1, months = 1) {
    const stem = join(scratch, `simulated-${rows}-${features}-${seed}-${months}`);
    this.#script("simulate.py", [rows, features, seed, `${stem}.csv`, months]);
    return { table: `${stem}.csv`, truth: `${stem}.truth.csv` };
  }

  /**
   * @param {string} name
   * @param {(string | number)[]} args
   */
  #script(name, args) {
    return execFileSync(this.python, [join(root, "bench", name), ...args.map(String)], { encoding: "utf8" });
  }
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
