// What the page and the snapshot worker must agree on. A worker cannot tell an iPad from a Mac,
// so the page passes all of this as its name.

export const DEVICE = self.document
  ? { release: document.documentElement.dataset.release, ios: self.tallybones.system.IOS }
  : JSON.parse(self.name);

// Pyodide reads this as it is imported (see site/patches.py), so this module comes before it.
self.withoutWasmGC = DEVICE.ios;
