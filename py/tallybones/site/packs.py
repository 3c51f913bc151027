"""Gathers the Python that the browser runs, and has Pyodide itself compile it into packs."""

import gzip
from importlib.metadata import distribution
from pathlib import Path

from tallybones.site.checkout import NODE_MODULES, ROOT, Files, inside, read_tree, run_tool

LIBRARIES = ("htpy", "markupsafe", "icepool", "segno")


def build_packs() -> Files:
    """Return stdlib.pack and app.pack, and one pack for each library that loads on demand."""
    # The first step is slow, but its answer changes only with a pinned version.
    libraries = run_tool("python", _library_sources(), "libraries")
    zips = run_tool("python", libraries | inside("source", _app_sources()), "app")
    return {
        name.replace(".zip", ".pack"): gzip.compress(content, mtime=0)
        for name, content in zips.items()
    }


def _app_sources() -> Files:
    sources = read_tree(ROOT / "py", "warm.py") | read_tree(ROOT / "py", "tallybones/**/*.py")
    return {name: text for name, text in sources.items() if not name.startswith("tallybones/site/")}


def _library_sources() -> Files:
    folders = [Path(str(distribution(name).locate_file(name))) for name in LIBRARIES]
    folders.append(NODE_MODULES / "@pyscript/core/src/stdlib/pyscript")
    sources: Files = {}
    for folder in folders:
        sources |= inside(folder.name, read_tree(folder, "**/*.py"))
    return sources
