"""Gathers the Python that the browser runs, and has Pyodide itself compile it into packs."""

import lzma
from importlib.metadata import distribution
from pathlib import Path

from tallybones.site.checkout import (
    ROOT,
    Files,
    cached,
    inside,
    read_tree,
    run_tool,
    write_tree,
)

LIBRARIES = (
    "htpy",
    "markupsafe",
    "icepool",
    "segno",
    "charset_normalizer",
    "markdown-it-py",
    "mdurl",
)
_FOLDERS = {"markdown-it-py": "markdown_it"}  # where a library's package has another name


def compile_packs(app: Files) -> Files:
    """Return stdlib.pack and app.pack, and one pack for each library that loads on demand."""
    # The first step is slow, but its answer changes only with a pinned version.
    libraries = run_tool("python", _library_sources(), "libraries")
    zips = run_tool("python", libraries | inside("source", app), "app")
    packs: Files = {}
    for name, content in zips.items():
        packs |= pack(name.removesuffix(".zip"), content)
    return packs


def pack(name: str, content: bytes) -> Files:
    """Compress with xz, as the small decoder in the page can read it."""
    # Neither bytecode nor WebAssembly is aligned, which these two settings exploit.
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "lc": 4}]

    def produce(out: Path) -> None:
        packed = lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters)
        write_tree(out, {f"{name}.pack": packed})

    return cached(f"pack-{name}", {name: content}, produce)


def app_sources() -> Files:
    sources = read_tree(ROOT / "py", "precompiled.py") | read_tree(ROOT / "py", "warm.py")
    sources |= read_tree(ROOT / "py", "tallybones/**/*.py")
    sources |= read_tree(ROOT / "py", "tallybones/games/*/*.json")
    return {name: text for name, text in sources.items() if not name.startswith("tallybones/site/")}


def _library_sources() -> Files:
    folders = [
        Path(str(distribution(name).locate_file(_FOLDERS.get(name, name)))) for name in LIBRARIES
    ]
    sources: Files = {}
    for folder in folders:
        sources |= inside(folder.name, read_tree(folder, "**/*.py"))
    return sources
