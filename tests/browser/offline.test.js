import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";
import { serveFolder } from "../../scripts/site.js";
import {
  ONE_FILE,
  POOLED,
  SAMPLE,
  city,
  download,
  pageTest,
  results,
  settled,
  share,
  study,
  withoutTimings,
} from "./support.js";

const isControlled = (page) =>
  page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    while (!navigator.serviceWorker.controller) await new Promise((resolve) => setTimeout(resolve, 50));
  });

pageTest("the one file runs from a disk with the same numbers, and shares no path", async (open) => {
  for (const address of [SAMPLE, POOLED]) {
    const [hosted, local] = [await open(address), await open(address, { base: ONE_FILE, offline: true })];
    assert.deepEqual(withoutTimings(await results(local)), withoutTimings(await results(hosted)));
    assert.match(await share(local), /^#\/(areas|grid)\?share=/);
    assert.equal(await local.locator(".qr").count(), 0);
  }
  const file = await download(await open("#/"), "a[href='losslab.html']");
  assert.ok(file.equals(readFileSync(join(root, "dist/losslab.html"))) && file.length <= 6e6);
});

pageTest("the first screen needs at most 700 kB, gzipped", async (open) => {
  const noteFirstScreen = () =>
    new MutationObserver(
      () => (globalThis.shownAt ??= document.querySelector("h1") && performance.now()),
    ).observe(document, { childList: true, subtree: true });
  const page = await open("#/", { setUp: noteFirstScreen });
  const loaded = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ startTime }) => startTime < globalThis.shownAt)
      .map(({ name }) => name.split("/").at(-1)),
  );
  assert.ok(loaded.some((name) => name.endsWith(".wasm")));
  const sizes = [...new Set(["index.html", ...loaded])].map(
    (name) => gzipSync(readFileSync(join(root, "dist", name))).length,
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes <= 700_000, `${loaded} take ${bytes} bytes`);
});

pageTest("the browser itself forbids a request to another host", async (open) => {
  const other = await serveFolder(join(root, "dist"));
  for (const base of [undefined, ONE_FILE]) {
    const page = await open("#/", { base });
    // The refusal is a console error, which is what this test wants.
    page.removeAllListeners("console");
    const directive = await page.evaluate(
      (url) =>
        new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
          fetch(url, { mode: "no-cors" }).then(
            () => resolve("allowed"),
            () => {},
          );
        }),
      other.url,
    );
    assert.equal(directive, "connect-src");
  }
  other.close();
});

pageTest(
  "the hosted page works without its host after one visit, and an update waits to be asked",
  async (open) => {
    const folder = mkdtempSync(join(tmpdir(), "losslab-"));
    cpSync(join(root, "dist"), folder, { recursive: true });
    const host = await serveFolder(folder, { path: "/app/" });
    const page = await open("#/", { base: host.url });
    await isControlled(page);
    assert.equal(await study(page, city), "done");

    const [index, worker] = ["index.html", "service-worker.js"].map((name) => join(folder, name));
    const digest = () => createHash("sha256").update(readFileSync(index)).digest("base64");
    const [old, script] = [digest(), readFileSync(worker, "utf8").replace('RELEASE = "', 'RELEASE = "next')];
    const update = () =>
      page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
        return installing?.state;
      });
    appendFileSync(index, "<i id=next></i>");
    writeFileSync(worker, script);
    assert.equal(await update(), "redundant", "a half-uploaded release is not taken");
    writeFileSync(worker, script.replace(old, digest()));
    assert.equal(await update(), "installed");
    assert.deepEqual([await settled(page), await page.locator("#next").count()], ["done", 0]);

    await page.context().setOffline(true);
    host.close();
    rmSync(folder, { recursive: true });
    await page.click(".update");
    await page.waitForSelector("#next", { state: "attached" });
    assert.equal(await settled(page), "done");
    assert.equal((await results(page)).rows.length, 1434);
  },
);
