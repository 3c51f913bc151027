// Loads PyScript, which runs main.py, with three things switched off that it has no setting for.

import { Idiomorph } from "../vendor/idiomorph.js";
import { DownloadError } from "./download.js";

window.Idiomorph = Idiomorph;

/** Replace a property, and return the function that puts it back. */
function swap(owner, name, value) {
  const real = Object.getOwnPropertyDescriptor(owner, name) ?? { value: undefined };
  Object.defineProperty(owner, name, { value, configurable: true });
  return () => Object.defineProperty(owner, name, real);
}

// PyScript opens two databases, for packages and folders that we do not use, and does not start
// if IndexedDB is blocked. It is shown one that is always empty.
function hideIndexedDB() {
  const answer = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  return swap(window, "indexedDB", { open: () => answer(database) });
}

// PyScript watches the document and runs any Python that appears in it. That would slow every
// tap, and turn a slip in escaping into code.
function hideMutations() {
  const { observe } = MutationObserver.prototype;
  return swap(MutationObserver.prototype, "observe", function (target, options) {
    if (target !== document) observe.call(this, target, options);
  });
}

/** Resolves once main.py has run, and rejects if it raised. */
export async function runPyScript() {
  const restoreIndexedDB = hideIndexedDB();
  const { hooks } = await import("../vendor/core.js")
    .finally(hideMutations())
    .catch((error) => Promise.reject(new DownloadError(error.message)));
  // This hook, for workers that we never start, is all that would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  await new Promise((resolve, reject) => {
    hooks.main.onReady.add(({ io }) => {
      restoreIndexedDB();
      // PyScript sends an exception here, and then says "done" all the same.
      io.stderr = reject;
    });
    addEventListener("py:done", resolve);
  });
}
