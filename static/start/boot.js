// The start, in order: Python, then PyScript and main.py, then the chores that make the next
// start quicker and independent of the network.

import { DownloadError, watchProgress } from "./download.js";
import { fused, isBlown } from "./fuse.js";
import { provide } from "./interpreter.js";
import { keepOffline } from "./offline.js";
import { runPyScript } from "./pyscript.js";
import { coldStart, mount, warmStart } from "./python.js";
import * as snapshot from "./snapshot.js";

const { system } = window.tallybones;
const page = document.documentElement.dataset;

async function startPython() {
  const saved = !isBlown() && (await snapshot.read());
  if (saved) {
    try {
      const python = await fused(() => warmStart(saved));
      page.snapshot = "restored";
      return python;
    } catch (error) {
      console.warn("Starting without the snapshot:", error);
      await snapshot.giveUp();
    }
  }
  return coldStart();
}

function causeOf(error) {
  if (error instanceof DownloadError) return system.NOT_LOADED;
  const unreadable = error instanceof SyntaxError || error instanceof WebAssembly.CompileError;
  return unreadable ? system.TOO_OLD : "Python met an error.";
}

async function explain(error) {
  console.error(error);
  // The snapshot may be the culprit. Once it is given up, this cannot happen a second time.
  if (page.snapshot === "restored" && (await snapshot.giveUp())) return location.reload();
  system.fail(causeOf(error), String(error));
}

watchProgress(system.progress);
const python = startPython();
provide(python);
window.tallybones.load = async (name) => mount(await python, name);
// A browser remembers a failed import by its address, so another try needs another one.
let tries = 0;
window.tallybones.loadWire = async () => {
  window.tallybones.wire ??= await import(`./wire.js${tries++ ? `?${tries}` : ""}`);
};

Promise.all([python, runPyScript()])
  .then(() => {
    system.started();
    snapshot.makeWhenIdle().then((made) => made && (page.snapshot = "made"));
  }, explain)
  // Also after a failure: the cure for a broken release is the next one.
  .then(() => keepOffline(system.offerUpdate));
