"""The third-party files that the site serves, out of the pinned npm packages."""

import json
import re

from tallybones.site.checkout import NODE_MODULES, Files, read_tree

EMPTY_ZIP = b"PK\x05\x06" + bytes(18)


def vendor_files() -> Files:
    pyodide, pyscript = NODE_MODULES / "pyodide", NODE_MODULES / "@pyscript/core/dist"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files = {
        **read_tree(pyodide, "pyodide.mjs"),
        **read_tree(pyodide, "pyodide.asm.*"),
        # Pyodide insists on these two. It installs no package, and its library comes as a pack.
        "pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "python_stdlib.zip": EMPTY_ZIP,
        **read_tree(pyscript, "core*.js"),
        # PyScript loads this plugin even to switch it off.
        **read_tree(pyscript, "error-*.js"),
        "idiomorph.js": (NODE_MODULES / "idiomorph/dist/idiomorph.esm.js").read_bytes(),
    }
    return {name: _without_source_map(name, content) for name, content in files.items()}


def _without_source_map(name: str, content: bytes) -> bytes:
    return re.sub(rb"\n//# sourceMappingURL=\S+", b"", content) if name.endswith("js") else content
