// Usage: node bundle.mjs IN OUT
// Bundles IN/wire.js, with the parts of the npm packages that it uses, as OUT/wire.js.

import { join, resolve } from "node:path";
import { build, stop } from "esbuild-wasm";

const [input, output] = process.argv.slice(2);
await build({
  entryPoints: [join(input, "wire.js")],
  outfile: join(output, "wire.js"),
  nodePaths: [resolve("node_modules")],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none", // NOTICES.txt has them whole
});
await stop();
