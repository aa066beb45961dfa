// Follows wasm-bindgen's glue in a worker's script. Starting the module replaces this handler.
/* global wasm_bindgen */
self.onmessage = ({ data: [module, lock] }) => {
  // @ts-expect-error The glue before this defines it.
  wasm_bindgen.initSync({ module });
  // A worker that is killed sends no event, but its lock is released. Plain http has no locks.
  const hold = () => new Promise(() => self.postMessage(true));
  const withoutLock = () => self.postMessage(false);
  if (navigator.locks) navigator.locks.request(lock, hold).catch(withoutLock);
  else withoutLock();
};
