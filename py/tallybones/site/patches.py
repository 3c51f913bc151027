"""Changes to Pyodide's JavaScript, made as the site is built."""

from typing import NamedTuple

from tallybones.site.checkout import Files, SiteError


class SourcePatch(NamedTuple):
    purpose: str  # as NOTICES.txt gives it
    file: str
    old: str
    new: str


# Pyodide has two small wasm-gc modules, which crash iOS 18, and a fallback for each.
# static/start/device.js says when to take the fallbacks.
WASM_GC = (
    SourcePatch(
        "keeps the error marker off wasm-gc",
        "pyodide.mjs",
        "try{let e=await WebAssembly.compile(",
        "if(!globalThis.withoutWasmGC)try{let e=await WebAssembly.compile(",
    ),
    SourcePatch(
        "keeps the call trampoline off wasm-gc",
        "pyodide.asm.mjs",
        "function getPyEMTrampolinePtr(){let ",
        "function getPyEMTrampolinePtr(){if(globalThis.withoutWasmGC)return 0;let ",
    ),
)
# Both spare work at every start. The first means that no C extension can be loaded.
LINKING = (
    SourcePatch(
        "links only the symbols that Python itself imports",
        "pyodide.asm.mjs",
        "updateGOT(origExports)",
        "updateGOT(Object.fromEntries(Object.keys(GOT)"
        ".filter(name=>name in origExports).map(name=>[name,origExports[name]])))",
    ),
    SourcePatch(
        "compiles one wrapper for each signature",
        "pyodide.asm.mjs",
        "var module=new WebAssembly.Module(bytes);",
        "var module=(convertJsFunctionToWasm.modules??={})[sig]??=new WebAssembly.Module(bytes);",
    ),
)
# Pyodide asks for room with INITIAL_MEMORY, which its own wasm module does not read.
SNAPSHOT = SourcePatch(
    "grows memory to the size of a snapshot",
    "pyodide.asm.mjs",
    "return Module.HEAP8.set(t),l}",
    "if(t.length>Module.HEAP8.length)Module.growMemory(t.length);return Module.HEAP8.set(t),l}",
)
PATCHES = (*WASM_GC, *LINKING, SNAPSHOT)


def patched(pyodide: Files) -> Files:
    files = dict(pyodide)
    for purpose, file, old, new in PATCHES:
        if (found := files[file].count(old.encode())) != 1:
            raise SiteError(
                f"The patch that {purpose} fits {file} in {found} places, and must fit in one. "
                "See Upgrading in docs/performance.md."
            )
        files[file] = files[file].replace(old.encode(), new.encode())
    return files
