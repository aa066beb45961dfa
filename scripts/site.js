// Serves a folder as any static host would, and opens it in a browser.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { findBrowser } from "./install.js";

/**
 * @param {string} folder
 * @param {{ port?: number, path?: string }} [options] Any free port by default. The path ends in a slash.
 */
export async function serveFolder(folder, { port = 0, path = "/" } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${path}`, close: () => server.close() };
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findBrowser() });
}

/**
 * Waits until the page has stopped working, and returns its state.
 * @param {import("playwright-core").Page} page
 */
export function settled(page) {
  return page.locator("main:not([data-state=working])").getAttribute("data-state", { timeout: 120_000 });
}

/**
 * Clicks a download button, and returns the file.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 */
export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return Buffer.concat(await (await file.createReadStream()).toArray());
}

/** @param {import("playwright-core").Page} page */
export async function results(page) {
  return JSON.parse(String(await download(page, "[data-action=download-json]")));
}
