// Usage: node python.mjs IN OUT STEP
// Runs one step of bytecode.py in the pinned Pyodide, whose bytecode no other Python can write.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [input, output, step] = process.argv.slice(2);
const compiled = join(input, "stdlib.zip");
const python = await loadPyodide({
  stdLibURL: existsSync(compiled) ? compiled : undefined,
  env: {
    PYTHONDONTWRITEBYTECODE: "1",
    // Keeps the order of sets, and with it the release id, the same in every build.
    PYTHONHASHSEED: "0",
    // Tracebacks keep their lines, and lose the columns that they have no source to point at.
    PYTHONNODEBUGRANGES: "1",
  },
});
python.mountNodeFS("/py", fileURLToPath(new URL("../../..", import.meta.url)));
python.mountNodeFS("/in", input);
python.mountNodeFS("/out", output);
try {
  python.runPython(`
    import sys
    at_start = set(sys.modules)
    sys.path.append("/py")
    from tallybones.site.tools import bytecode
    bytecode.main("${step}", at_start)
  `);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
