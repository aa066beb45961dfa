// Trunk runs this on what it has built. It makes that a page that works offline, and the one-file page.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { minify_sync } from "terser";
import { root } from "./shell.js";

const MOST_BYTES = 6_000_000;
const folder = process.env.TRUNK_STAGING_DIR ?? "";

/** @param {string} name */
const read = (name) => readFileSync(join(folder, name));
/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(folder, name), text);
/** @param {string} name */
const starter = (name) => readFileSync(join(root, "assets/start", name), "utf8");
/** @type {(content: string | Buffer, encoding: "base64" | "hex") => string} */
const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);

/**
 * Throws where Trunk's or wasm-bindgen's output is no longer as expected.
 * @param {string} text
 * @param {RegExp} pattern
 * @param {string} replacement
 */
function replaced(text, pattern, replacement) {
  if (!pattern.test(text)) throw new Error(`the build's output has no ${pattern}`);
  return text.replace(pattern, () => replacement);
}

/**
 * With its content in its name, a file can never be taken for another release's.
 * @param {string} name
 */
function withHash(name) {
  const hashed = name.replace("worker", `worker-${sha256(read(name), "hex").slice(0, 16)}`);
  renameSync(join(folder, name), join(folder, hashed));
  return hashed;
}

/**
 * Puts `script` in place of Trunk's, under a policy that lets no request leave.
 * @param {string} page
 * @param {string} script
 * @param {string} own What the page may load besides.
 */
function started(page, script, own) {
  const policy = [
    `default-src ${own || "'none'"}`,
    `script-src ${own} 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
    `worker-src ${own} blob:`,
    `img-src ${own} data:`,
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const guarded = replaced(
    page,
    /<title>/,
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />\n<title>`,
  );
  return replaced(
    guarded,
    /<script type="module">[^]*?<\/script>/,
    `<script type="module">${script}</script>`,
  );
}

/** @param {RegExp} pattern */
const named = (pattern) => readdirSync(folder).find((name) => pattern.test(name)) ?? "";
const files = {
  appGlue: named(/^app-.*\.js$/),
  appWasm: named(/^app-.*\.wasm$/),
  workerGlue: withHash("worker.js"),
  workerWasm: withHash("worker_bg.wasm"),
};
const [page, appGlue] = [String(read("index.html")), String(read(files.appGlue))];

function writeHosted() {
  write(files.appGlue, minify_sync(appGlue, { module: true }).code ?? appGlue);
  const icons = [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }];
  write("manifest.json", JSON.stringify({ name: "LossLab", start_url: "./", display: "standalone", icons }));
  const installable = replaced(page, /<\/head>/, '<link rel="manifest" href="manifest.json" /></head>');
  write(
    "index.html",
    started(installable, `const FILES = ${JSON.stringify(files)};\n${starter("hosted.js")}`, "'self'"),
  );
  const digests = Object.fromEntries(
    readdirSync(folder).map((name) => [
      name === "index.html" ? "./" : name,
      `sha256-${sha256(read(name), "base64")}`,
    ]),
  );
  const release = sha256(JSON.stringify(digests), "hex").slice(0, 16);
  write(
    "service-worker.js",
    `const RELEASE = "${release}";\nconst DIGESTS = ${JSON.stringify(digests)};\n${starter("service-worker.js")}`,
  );
}

function writeOneFile() {
  const parts = Object.entries(files)
    .filter(([id]) => id !== "appGlue")
    .map(
      ([id, name]) =>
        `<script type="text/plain" id="${id}">${gzipSync(read(name), { level: 9 }).toString("base64")}</script>`,
    );
  const glue = replaced(appGlue, /^export \{.*__wbg_init as default \};$/m, "const startApp = __wbg_init;");
  const alone = replaced(page, /<link rel="(module)?preload"[^>]*>/g, "").replaceAll(
    "icon.svg",
    `data:image/svg+xml;base64,${read("icon.svg").toString("base64")}`,
  );
  const text = replaced(
    started(alone, glue + starter("one-file.js"), ""),
    /<\/body>/,
    `${parts.join("\n")}</body>`,
  );
  if (Buffer.byteLength(text) > MOST_BYTES)
    throw new Error(`losslab.html is larger than ${MOST_BYTES} bytes`);
  write("losslab.html", text);
}

writeHosted();
writeOneFile();
