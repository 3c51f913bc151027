// Usage: node icons.mjs IN OUT
// Draws each IN/NAME@SIZE.svg as OUT/NAME.png.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

const [input, output] = process.argv.slice(2);
const wasm = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
await initWasm(readFileSync(wasm));

for (const file of readdirSync(input)) {
  const [name, size] = file.split(/[@.]/);
  const fitTo = { mode: "width", value: Number(size) };
  const drawing = new Resvg(readFileSync(join(input, file)), { fitTo });
  writeFileSync(join(output, `${name}.png`), drawing.render().asPng());
}
