// Fetches the big files, and adds up how much of the start has arrived.

// Written by the build: each file of the start, with its size as read and as sent.
import SIZES from "./sizes.js";

export class DownloadError extends Error {}

const arrived = new Map();
const total = Object.values(SIZES).reduce((sum, size) => sum + size.sent, 0);
let report = () => {};

export function watchProgress(listener) {
  report = listener;
}

function count(name, bytes) {
  if (!(name in SIZES)) return;
  arrived.set(name, (bytes / SIZES[name].read) * SIZES[name].sent);
  report([...arrived.values()].reduce((sum, sent) => sum + sent) / total);
}

/** Read a response (or the promise of one) to its end, counting it as `name`. */
export async function receive(name, pending) {
  try {
    const response = await pending;
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let bytes = 0; ; ) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      chunks.push(value);
      count(name, (bytes += value.length));
    }
  } catch (error) {
    throw new DownloadError(`${name}: ${error.message}`);
  }
}

/** A pack is a zip of bytecode, gzipped whole: smaller than a deflated zip, on any host. */
export async function fetchPack(name) {
  const file = `${name}.pack`;
  const packed = await receive(file, fetch(new URL(file, import.meta.url)));
  const zip = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(zip).arrayBuffer().catch(() => {
    throw new DownloadError(`${file}: damaged`);
  });
}
