// The project's commands. Each installs what it needs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import {
  WASM_TARGET,
  installBrowser,
  installBuildTools,
  installFirefox,
  installPackages,
  installPeers,
  installRustLinters,
} from "./install.js";
import { root, run } from "./shell.js";

const USAGE = `Usage: ./dev COMMAND

  serve   build the page and serve it, on PORT or else 8080
  build   write the static site to dist/
  test    run every check
  bench   time the page and its kernels beside their native peers
          './dev bench SECTION' runs a part; docs/performance.md lists them`;

function build() {
  installPackages();
  installBuildTools();
  // Trunk works offline, so cargo must already have every crate that its metadata names.
  run("cargo", ["fetch", "--locked"]);
  // Trunk takes NO_COLOR only as true or false, where the convention is any value.
  run("trunk", ["build"], process.env.NO_COLOR === undefined ? {} : { NO_COLOR: "true" });
}

async function serve() {
  build();
  const { serveFolder } = await import("./site.js");
  const dist = join(root, "dist");
  const site = await serveFolder(dist, { port: Number(process.env.PORT ?? 8080) }).catch(() =>
    serveFolder(dist),
  );
  console.log(`LossLab is at ${site.url}`);
}

function lint() {
  run("cargo", ["fmt", "--all", "--check"]);
  for (const target of [[], ["--target", WASM_TARGET]]) {
    run("cargo", ["clippy", "--locked", "--all-targets", ...target, "--", "--deny", "warnings"]);
  }
  run("prettier", ["--check", "."]);
  run("eslint", ["--max-warnings", "0", "."]);
  run("tsc", ["--project", "scripts"]);
  run("node", ["scripts/lint-python.js"]);
  run("pyright", ["--project", "bench"]);
}

function test() {
  installPackages();
  installBuildTools();
  installRustLinters();
  installBrowser();
  process.env.FIREFOX = installFirefox();
  lint();
  // A check that needs ../shared says that it is skipped, which would otherwise be captured.
  run("cargo", ["test", "--locked", "--", "--nocapture"]);
  build();
  const files = readdirSync(join(root, "tests", "browser")).filter((name) => name.endsWith(".test.js"));
  run("node", [
    "--test",
    "--test-concurrency=1",
    "--test-reporter=spec",
    ...files.map((name) => `tests/browser/${name}`),
  ]);
}

async function bench() {
  installPackages();
  installBrowser();
  installPeers();
  build();
  const { benchmark } = await import("../bench/run.js");
  await benchmark(process.argv.slice(3));
}

const command = new Map(Object.entries({ serve, build, test, bench })).get(process.argv[2]);
if (!command) {
  console.error(USAGE);
  process.exit(2);
}
try {
  await command();
} catch (error) {
  console.error(`./dev ${process.argv[2]}: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
