// Keeps an image of Python's memory with the app already imported, which later starts restore.
// It lives in IndexedDB, which unlike the Cache API also exists on plain HTTP.
// Nothing here may stop a start: every failure means "no snapshot".

const RELEASE = document.documentElement.dataset.release;
const DATABASE = `tallybones:${new URL(".", location).pathname}`;
const STORE = "snapshots";
const OPEN_TIMEOUT_MS = 2000;
const IDLE_MS = 2000;
const GIVEN_UP = "given up";

// Opened as this module loads, before pyscript.js hides IndexedDB.
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  request.onsuccess = () => {
    request.result.onversionchange = () => request.result.close();
    resolve(request.result);
  };
  request.onerror = reject;
  setTimeout(reject, OPEN_TIMEOUT_MS);
});

async function transact(mode, work) {
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  });
}

const get = () => transact("readonly", (store) => store.get(RELEASE)).catch(() => GIVEN_UP);

function replace(value) {
  const written = transact("readwrite", (store) => {
    store.clear();
    return store.put(value, RELEASE);
  });
  return written.then(() => true, () => false);
}

export async function read() {
  const saved = await get();
  return saved === GIVEN_UP ? undefined : saved;
}

/** Do without a snapshot until the next release. Resolves to whether that was recorded. */
export const giveUp = () => replace(GIVEN_UP);

/** Resolves to whether a snapshot was made. */
export async function makeWhenIdle() {
  await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
  if (await get()) return false;
  const worker = new Worker(new URL("snapshot-worker.js", import.meta.url), { type: "module" });
  const made = await new Promise((resolve) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = (event) => resolve(event.preventDefault());
  });
  const stored = Boolean(made) && (await replace(made));
  worker.terminate();
  return stored;
}
