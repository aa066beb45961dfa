// Lints the benchmark's Python with Ruff's wasm build, so that the tests need no Python.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";
import { root } from "./shell.js";

const settings = {
  "line-length": 100,
  "target-version": "py311",
  lint: { select: ["E", "F", "W", "B", "UP", "ANN"] },
};
const ruff = new Workspace(settings, PositionEncoding.Utf16);

const folder = join(root, "bench", "peers");
for (const name of readdirSync(folder).filter((name) => name.endsWith(".py"))) {
  for (const { code, message, start_location } of ruff.check(readFileSync(join(folder, name), "utf8"))) {
    console.error(`bench/peers/${name}:${start_location.row}: ${code} ${message}`);
    process.exitCode = 1;
  }
}
