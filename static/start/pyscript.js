// Loads PyScript, which runs main.py, without the parts that we have no use for.

import { Idiomorph } from "../vendor/idiomorph.js";
import { blameDownload } from "./download.js";
import { swap } from "./swap.js";

window.Idiomorph = Idiomorph;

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
    .catch(blameDownload("PyScript"));
  // This hook, for workers that we never start, is all that would need 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
  await new Promise((resolve, reject) => {
    hooks.main.onReady.add((wrap) => {
      restoreIndexedDB();
      // PyScript's own `run` first unpacks and compiles the pyscript package, which the app
      // never imports, and it swallows exceptions.
      wrap.run = (code) => {
        try {
          resolve(wrap.interpreter.runPython(code));
        } catch (error) {
          reject(error);
        }
      };
    });
  });
}
