// Keeps one whole release for offline use. `scripts/package.js` puts its name and its files before this.
/* global RELEASE, DIGESTS */

// Several copies of LossLab may share a host.
const prefix = `losslab ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  // A host that is in the middle of an upload fails a digest, and the old release then stays whole.
  const requests = Object.entries(DIGESTS).map(
    ([name, integrity]) => new Request(name, { integrity, cache: "no-cache" }),
  );
  event.waitUntil(caches.open(prefix + RELEASE).then((cache) => cache.addAll(requests)));
});

self.addEventListener("message", () => self.skipWaiting());

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + RELEASE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  event.respondWith(
    caches
      .match(address, { cacheName: prefix + RELEASE, ignoreVary: true })
      .then((kept) => kept ?? fetch(event.request)),
  );
});
