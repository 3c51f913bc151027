// Fetches packs, and adds up how much of the start has arrived.
// A pack is a file compressed with xz, which is a quarter smaller than what static hosts send.

import { XzReadableStream } from "../vendor/xz.js";
// Written by the build: the size of each pack that the start needs.
import SIZES from "./sizes.js";

const sum = (sizes) => Object.values(sizes).reduce((total, size) => total + size);
const arrived = {};
let report = () => {};

export class DownloadError extends Error {}

/** For `catch`: blame the download, and not the code, for an error. */
export const blameDownload = (name) => (error) => {
  // A browser that cannot parse a module has downloaded it well enough.
  throw error instanceof SyntaxError ? error : new DownloadError(`${name}: ${error.message}`);
};

export function watchProgress(listener) {
  report = listener;
}

async function unpack(name, cache) {
  // The interpreter changes less often than the app, so it is cached with the other vendor files.
  const folder = name === "wasm" ? "../vendor/" : "./";
  const response = await fetch(new URL(`${folder}${name}.pack`, import.meta.url), { cache });
  if (!response.ok) throw new Error(`status ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      bytes += chunk.length;
      if (name in SIZES) report(sum(Object.assign(arrived, { [name]: bytes })) / sum(SIZES));
      output.enqueue(chunk);
    },
  });
  return new Response(new XzReadableStream(response.body.pipeThrough(counter))).arrayBuffer();
}

export function fetchPack(name) {
  return unpack(name, "default")
    .catch(() => unpack(name, "reload")) // The browser may have cached a damaged copy.
    .catch(blameDownload(`${name}.pack`));
}
