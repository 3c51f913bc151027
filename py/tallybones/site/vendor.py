"""The third-party files that the site serves, out of the pinned npm packages."""

import json
import re

from tallybones.site.checkout import NODE_MODULES, Files, read_tree
from tallybones.site.exports import trimmed
from tallybones.site.packs import pack
from tallybones.site.patches import patched

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript/core/dist"


def vendor_files() -> Files:
    scripts = patched(read_tree(PYODIDE, "pyodide*.mjs")) | read_tree(PYSCRIPT, "core*.js")
    wasm, scripts = trimmed((PYODIDE / "pyodide.asm.wasm").read_bytes(), scripts)
    files = {
        **scripts,
        **pack("wasm", wasm),
        # PyScript loads this plugin even to switch it off.
        **read_tree(PYSCRIPT, "error-*.js"),
        "idiomorph.js": (NODE_MODULES / "idiomorph/dist/idiomorph.esm.js").read_bytes(),
        "xz.js": _xz_as_module(),
    }
    return {name: _without_source_map(name, content) for name, content in files.items()}


def lock_file() -> dict[str, object]:
    """An empty lock file. Pyodide insists on one, even with no packages."""
    return {
        "info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }


def _xz_as_module() -> bytes:
    commonjs = (NODE_MODULES / "xz-decompress/dist/package/xz-decompress.js").read_bytes()
    return (
        b"const module = {}, exports = {}, require = () => {};\n"
        + commonjs
        + b"\nexport const { XzReadableStream } = module.exports;\n"
    )


def _without_source_map(name: str, content: bytes) -> bytes:
    return re.sub(rb"\n//# sourceMappingURL=\S+", b"", content) if name.endswith("js") else content
