// The module that pyscript.toml names as its interpreter. PyScript would start Pyodide only
// once it had loaded itself; this hands it the one that boot.js has already begun.

import "./device.js";

export { version } from "../vendor/pyodide.mjs";

let python;

export function provide(starting) {
  python = starting;
}

// After a failed start, which boot.js reports, PyScript is left waiting.
export const loadPyodide = () => python.catch(() => new Promise(() => {}));
