// Starts the page that is one file. `scripts/package.js` puts the app's glue before this, and the
// other parts in the page, gzipped and in base64.
/* global startApp */

function unpack(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

globalThis.loadLossLabWorker = () => Promise.all([unpack("workerGlue"), unpack("workerWasm")]);
await startApp({ module_or_path: await unpack("appWasm") });
