// Installs what is missing. Nothing here may import an npm package: there may be none yet.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addToPath, cache, onPath, output, root, run } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const TRUNK_VERSION = "0.21.14";
/** That of conda-forge, and that which the crate `wasm-opt` builds. */
const BINARYEN_VERSIONS = ["121", "116"];
const IS_ROOT = process.getuid?.() === 0;
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function installBuildTools() {
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]))) {
    run("rustup", ["target", "add", WASM_TARGET]);
  }
  provide("trunk", [TRUNK_VERSION], (prefix) => {
    if (!installFromCondaForge(`trunk=${TRUNK_VERSION}`, prefix))
      cargoInstall("trunk", "trunk", TRUNK_VERSION, prefix);
  });
  provide("wasm-opt", BINARYEN_VERSIONS, (prefix) => {
    if (!installFromCondaForge(`binaryen=${BINARYEN_VERSIONS[0]}`, prefix))
      cargoInstall("wasm-opt", "wasm-opt", `0.${BINARYEN_VERSIONS[1]}.1`, prefix);
  });
  const version = lockedVersion("wasm-bindgen");
  provide("wasm-bindgen", [version], (prefix) =>
    cargoInstall("wasm-bindgen-cli", "wasm-bindgen", version, prefix),
  );
}

export function installRustLinters() {
  if (!output("cargo", ["fmt", "--version"]) || !output("cargo", ["clippy", "--version"])) {
    run("rustup", ["component", "add", "rustfmt", "clippy"]);
  }
}

export function installPackages() {
  const lock = readFileSync(join(root, "package-lock.json"), "utf8");
  installOnce(join(root, "node_modules", ".installed-lock"), lock, () =>
    run("npm", ["ci", "--no-audit", "--no-fund"]),
  );
  addToPath(join(root, "node_modules", ".bin"));
}

/** A browser that the user has. Without one, Playwright uses its own. */
export function findBrowser() {
  return process.env.CHROME || BROWSER_NAMES.map(onPath).find(Boolean);
}

export function installBrowser() {
  if (findBrowser() || installFromDebian("chromium", "fonts-dejavu-core")) return;
  run("playwright-core", ["install", "--only-shell", ...(IS_ROOT ? ["--with-deps"] : []), "chromium"]);
}

/** Returns the path of a Firefox, whose results the tests compare with Chromium's. */
export function installFirefox() {
  const find = () => process.env.FIREFOX || ["firefox-esr", "firefox"].map(onPath).find(Boolean);
  if (!find()) installFromDebian("firefox-esr");
  const download = ["install", "firefox@stable", "--path", cache, "--format", "{{path}}"];
  return find() ?? output("browsers", download).trim();
}

/**
 * Returns whether this machine could.
 * @param {string[]} packages
 */
function installFromDebian(...packages) {
  if (!IS_ROOT || !existsSync("/etc/debian_version") || !output("apt-get", ["update"])) return false;
  // For browsers, Ubuntu has no such package, only a stub for a snap.
  if (!/Candidate: \d/.test(output("apt-cache", ["policy", packages[0]]))) return false;
  run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], {
    DEBIAN_FRONTEND: "noninteractive",
  });
  return true;
}

/**
 * It has programs ready built, which saves minutes. Returns whether this machine could.
 * @param {string} wanted
 * @param {string} prefix
 */
function installFromCondaForge(wanted, prefix) {
  return Boolean(
    onPath("micromamba") &&
    output("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", wanted]),
  );
}

export function installOctave() {
  if (!onPath("octave-cli") && !installFromDebian("octave"))
    throw new Error("MATPOWER needs Octave: install the package `octave`");
}

/** Returns the Python that has the benchmark's peers. */
export function installPeers() {
  const [folder, requirements] = [join(cache, "peers"), join(root, "bench", "requirements.txt")];
  const python = join(folder, "bin", "python");
  installOnce(join(folder, "installed.txt"), readFileSync(requirements, "utf8"), () => {
    run("python3", ["-m", "venv", "--clear", folder]);
    run(python, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
  });
  return python;
}

/**
 * Installs unless `stamp` shows that exactly `wanted` is there already.
 * @param {string} stamp
 * @param {string} wanted
 * @param {() => void} install
 */
function installOnce(stamp, wanted, install) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  install();
  writeFileSync(stamp, wanted);
}

/**
 * Puts one of those versions of a program on PATH.
 * @param {string} program
 * @param {string[]} versions
 * @param {(prefix: string) => void} install
 */
function provide(program, versions, install) {
  const prefix = join(cache, `${program}-${versions[0]}`);
  addToPath(join(prefix, "bin"));
  if (
    output(program, ["--version"])
      .split(" ")
      .some((word) => versions.includes(word))
  )
    return;
  console.log(`Installing ${program} in ${prefix}`);
  install(prefix);
}

/**
 * @param {string} crate
 * @param {string} program
 * @param {string} version
 * @param {string} prefix
 */
function cargoInstall(crate, program, version, prefix) {
  // These tools do little work, so a quick build matters more than a fast program.
  run(
    "cargo",
    ["install", "--locked", "--force", "--root", prefix, "--version", version, "--bin", program, crate],
    {
      CARGO_PROFILE_RELEASE_OPT_LEVEL: "1",
      CARGO_PROFILE_RELEASE_LTO: "off",
      CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
    },
  );
}

/** @param {string} crate */
function lockedVersion(crate) {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = lock.match(new RegExp(`name = "${crate}"\\s+version = "(.+)"`))?.[1];
  if (!version) throw new Error(`Cargo.lock has no ${crate}`);
  return version;
}
