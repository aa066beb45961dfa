// Starts the hosted page. `scripts/package.js` puts the names of its files before this.
/* global FILES */

globalThis.loadLossLabWorker = () =>
  Promise.all(
    [FILES.workerGlue, FILES.workerWasm].map(async (name) => {
      const response = await fetch(name);
      if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
      return response.arrayBuffer();
    }),
  );

const app = await import(`./${FILES.appGlue}`);
await app.default({ module_or_path: FILES.appWasm });

// Plain http has no service workers, and a browser may forbid them. The page then needs its host.
const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
if (registration) {
  // A new release waits until it is asked for, so that it never interrupts a study.
  const offer = () => {
    if (!registration.waiting || !navigator.serviceWorker.controller || document.querySelector(".update"))
      return;
    const button = Object.assign(document.createElement("button"), {
      className: "update",
      textContent: "A new release is ready: reload",
    });
    button.onclick = () => {
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    };
    document.querySelector("header nav")?.after(button);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
}
