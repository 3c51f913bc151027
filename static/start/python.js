// Starts Pyodide, from packs or from a snapshot, and makes packs importable.

import createPyodideModule from "../vendor/pyodide.asm.mjs";
import { loadPyodide } from "../vendor/pyodide.mjs";
import { fetchPack, receive } from "./download.js";

const pathOf = (pack) => `/lib/${pack}.zip`;
const write = (FS, pack, zip) => FS.writeFile(pathOf(pack), new Uint8Array(zip), { canOwn: true });

/** The zips that this Python can import from, as promises by name. */
export const packs = new Map();

// Pyodide fetches its WebAssembly itself. It reports no progress, and after a failure it waits
// for ever, so we stand between it and the browser for that one call.
function watchWasm(onArrived, onFailed) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (pending, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    const bytes = receive("pyodide.asm.wasm", pending.then((response) => response.clone()));
    bytes.then(onArrived, onFailed);
    const instance = instantiateStreaming(pending, imports)
      // Streaming needs the host to send the right MIME type.
      .catch(async () => WebAssembly.instantiate(await (await bytes).arrayBuffer(), imports));
    instance.catch(onFailed);
    return instance;
  };
}

/** Start Pyodide with `zips` ({name: promise of bytes}) in its file system. */
function launch(zips, options, onWasmArrived = () => {}) {
  return new Promise((resolve, reject) => {
    watchWasm(onWasmArrived, reject);
    const entries = Object.entries(zips);
    const arrived = Promise.all(entries.map(async ([name, zip]) => [name, await zip]));
    arrived.catch(reject);
    loadPyodide({
      indexURL: new URL("../vendor/", import.meta.url).href,
      createPyodideModule,
      // The build leaves Pyodide's own python_stdlib.zip empty.
      env: { PYTHONPATH: pathOf("stdlib") },
      fsInit: async (FS) => (await arrived).forEach(([name, zip]) => write(FS, name, zip)),
      ...options,
    }).then((python) => {
      for (const [name, zip] of entries) packs.set(name, zip);
      resolve(python);
    }, reject);
  });
}

export async function coldStart(options = {}) {
  // The app's own pack comes last, so that it downloads while Python is busy starting.
  let fetchApp;
  const app = new Promise((resolve) => (fetchApp = resolve)).then(() => fetchPack("app"));
  const launched = launch({ stdlib: fetchPack("stdlib") }, options, fetchApp);
  const [python] = await Promise.all([launched, app]);
  await mount(python, "app", app);
  return python;
}

export function warmStart({ memory, zips }) {
  const read = Object.entries(zips).map(([name, blob]) => [name, blob.arrayBuffer()]);
  return launch(Object.fromEntries(read), { _loadSnapshot: memory.arrayBuffer() });
}

/** Make a pack importable. Calls share one download; after a failure the next call tries again. */
export async function mount(python, name, download) {
  if (!packs.has(name)) {
    const mounted = (download ?? fetchPack(name)).then((zip) => {
      write(python.FS, name, zip);
      // Ahead of the working directory, where PyScript unpacks its own package as source:
      // the app's pack holds the same package, already compiled.
      python.pyimport("sys").path.insert(0, pathOf(name));
      return zip;
    });
    packs.set(name, mounted);
    mounted.catch(() => packs.delete(name));
  }
  await packs.get(name);
}
