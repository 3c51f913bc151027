// Starts a second Python off the main thread, imports the whole app, and stores its memory.
// That Python never sees the page or the saves, so the snapshot holds nothing of a player's.

import { coldStart, mount, packs } from "./python.js";
import { store } from "./snapshot.js";

async function makeSnapshot() {
  const python = await coldStart({ _makeSnapshot: true });
  await Promise.all([mount(python, "icepool"), mount(python, "segno")]);
  python.runPython("import precompiled, warm"); // both are in py/
  const snapshot = { memory: python.makeMemorySnapshot() };
  for (const [name, bytes] of packs) snapshot[name] = await bytes;
  return store(snapshot);
}

makeSnapshot().then(postMessage, (error) => {
  console.warn("No snapshot was made:", error);
  postMessage(false);
});
