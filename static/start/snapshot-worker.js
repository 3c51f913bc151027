// Starts a second Python off the main thread, imports the whole app, and posts its memory.
// That Python never sees the page or the saves, so the snapshot holds nothing of a player's.

import { coldStart, mount, packs } from "./python.js";

async function makeSnapshot() {
  const python = await coldStart({ _makeSnapshot: true });
  await Promise.all([mount(python, "icepool"), mount(python, "segno")]);
  python.runPython("import warm"); // py/warm.py
  const zips = {};
  for (const [name, zip] of packs) zips[name] = new Blob([await zip]);
  return { memory: new Blob([python.makeMemorySnapshot()]), zips };
}

makeSnapshot().then(postMessage, (error) => {
  console.warn("No snapshot was made:", error);
  postMessage(null);
});
