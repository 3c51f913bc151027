// Keeps an image of Python's memory with the app already imported, which later starts restore.
// It lives in IndexedDB, which unlike the Cache API also exists on plain HTTP.
// Nothing here may stop a start: every failure means "no snapshot".

import { DEVICE } from "./device.js";
import { fused, isBlown } from "./fuse.js";

// A snapshot made with wasm-gc cannot be restored without it, nor the other way round.
const KEY = DEVICE.ios ? `${DEVICE.release} ios` : DEVICE.release;
const DATABASE = `tallybones:${new URL("..", import.meta.url).pathname}`;
const STORE = "snapshots";
const READ_TIMEOUT_MS = 5000;
const IDLE_MS = 2000;
const GIVEN_UP = "given up";

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

// Opened as this module loads, before pyscript.js hides IndexedDB.
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  request.onsuccess = () => {
    request.result.onversionchange = () => request.result.close();
    resolve(request.result);
  };
  request.onerror = reject;
});

async function transact(mode, work) {
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  });
}

const get = () => transact("readonly", (all) => all.get(KEY)).catch(() => GIVEN_UP);

/** Resolves to whether it was stored, in place of any other release's. */
function put(value) {
  const written = transact("readwrite", (snapshots) => {
    snapshots.clear();
    return snapshots.put(value, KEY);
  });
  return written.then(() => true, () => false);
}

/** Blobs are read off the main thread, but WebKit takes none in a private window. */
export async function store(parts) {
  return (await put(mapValues(parts, (bytes) => new Blob([bytes])))) || put(parts);
}

/** Resolves to a promise of bytes for each part, so that work can begin on the first to arrive. */
export async function read() {
  // IndexedDB has been known never to answer.
  const saved = await Promise.race([get(), wait(READ_TIMEOUT_MS)]);
  if (!saved || saved === GIVEN_UP) return undefined;
  return mapValues(saved, (part) => new Response(part).arrayBuffer());
}

/** Do without a snapshot until the next release. Resolves to whether that was recorded. */
export const giveUp = () => put(GIVEN_UP);

async function make() {
  const script = new URL("snapshot-worker.js", import.meta.url);
  const worker = new Worker(script, { type: "module", name: JSON.stringify(DEVICE) });
  const made = await new Promise((resolve) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = (event) => resolve(event.preventDefault());
  });
  worker.terminate();
  return Boolean(made);
}

/** Resolves to whether a snapshot was made. */
export async function makeWhenIdle() {
  await wait(IDLE_MS);
  return !(await get()) && !isBlown() && fused(make);
}
