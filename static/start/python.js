// Starts Pyodide, from packs or from a snapshot, and makes packs importable.

import "./device.js";
import { loadPyodide } from "../vendor/pyodide.mjs";
import { blameDownload, fetchPack } from "./download.js";
// Written by the build: Pyodide's lock file, without the packages that we never install.
import LOCK from "./lock.js";
import { swap } from "./swap.js";

/** What this Python was made from, as promises of bytes by name: wasm, stdlib, app and so on. */
export const packs = new Map();

const pathOf = (name) => `/lib/${name}.zip`;

function write(python, name, zip) {
  python.FS.writeFile(pathOf(name), new Uint8Array(zip), { canOwn: true });
}

// Pyodide has no setting for files that are already at hand, and after a failure of its own
// download it waits for ever. So while it starts, its two requests are answered from here.
async function launch(wasm, stdlib, options) {
  const glue = import("../vendor/pyodide.asm.mjs").catch(blameDownload("Pyodide"));
  const [module] = await Promise.all([wasm.then(WebAssembly.compile), glue]);
  const realFetch = fetch;
  const restore = [];
  const launched = new Promise((resolve, reject) => {
    const orStop = (promise) => new Promise((proceed) => promise.then(proceed, reject));
    const answer = async (url, ...rest) => {
      if (`${url}`.endsWith("/python_stdlib.zip")) return new Response(await orStop(stdlib));
      return `${url}`.endsWith("/pyodide.asm.wasm") ? new Response() : realFetch(url, ...rest);
    };
    const instantiate = async (_response, imports) => {
      return { module, instance: await orStop(WebAssembly.instantiate(module, imports)) };
    };
    restore.push(swap(self, "fetch", answer));
    restore.push(swap(WebAssembly, "instantiateStreaming", instantiate));
    const indexURL = new URL("../vendor/", import.meta.url).href;
    loadPyodide({ indexURL, lockFileContents: LOCK, ...options }).then(resolve, reject);
  });
  return launched.finally(() => restore.forEach((undo) => undo()));
}

export async function coldStart(options) {
  // One after another, so that each is put to work while the next is on its way.
  const wasm = fetchPack("wasm");
  const stdlib = wasm.then(() => fetchPack("stdlib"));
  const app = stdlib.then(() => fetchPack("app"));
  const [python] = await Promise.all([launch(wasm, stdlib, options), app]);
  packs.set("wasm", wasm).set("stdlib", stdlib);
  await mount(python, "app", app);
  return python;
}

/** Restore a snapshot from promises of bytes: `memory`, and the packs that it was made from. */
export async function warmStart({ memory, wasm, stdlib, ...mounted }) {
  const launched = launch(wasm, stdlib, { _loadSnapshot: memory });
  const [python, image] = await Promise.all([launched, memory]);
  // Pyodide holds on to its options, and this would be a second copy of its whole memory.
  structuredClone(null, { transfer: [image] });
  // Python remembers these on its path, but files are not part of its memory.
  for (const [name, zip] of Object.entries(mounted)) {
    write(python, name, await zip);
    packs.set(name, zip);
  }
  return python;
}

/** Make a pack importable. Calls share one download; after a failure the next call tries again. */
export async function mount(python, name, download) {
  if (!packs.has(name)) {
    const mounted = (download ?? fetchPack(name)).then((zip) => {
      write(python, name, zip);
      python.runPython(`__import__("sys").path.append("${pathOf(name)}")`);
      return zip;
    });
    packs.set(name, mounted);
    mounted.catch(() => packs.delete(name));
  }
  await packs.get(name);
}
