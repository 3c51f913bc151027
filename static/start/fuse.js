// A phone short of memory kills a tab without warning, and would do so again at every visit.
// So heavy work leaves a mark while it runs, and a mark that is still there forbids it.

import { DEVICE } from "./device.js";

// In localStorage, because only that can be written while a page closes.
const KEY = `tallybones.cache.fuse:${new URL("..", import.meta.url).pathname}`;

function mark(on) {
  try {
    if (on) localStorage.setItem(KEY, DEVICE.release);
    else localStorage.removeItem(KEY);
  } catch {
    // Blocked or full storage is no reason to start slowly.
  }
}

/** Whether a tab of this release died in fused work, or is in the middle of some. */
export function isBlown() {
  try {
    return localStorage.getItem(KEY) === DEVICE.release;
  } catch {
    return false;
  }
}

export async function fused(work) {
  const finished = new AbortController();
  const { signal } = finished;
  // A tab that is closed, or cleared away in the background, did not die of this.
  const follow = () => mark(!document.hidden);
  document.addEventListener("visibilitychange", follow, { signal });
  addEventListener("pagehide", () => mark(false), { signal });
  follow();
  try {
    return await work();
  } finally {
    finished.abort();
    mark(false);
  }
}
