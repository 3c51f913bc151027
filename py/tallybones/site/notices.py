"""The licence notices of everything that the site bundles."""

import json
from importlib.metadata import distribution
from pathlib import Path

from tallybones.site.checkout import NODE_MODULES, ROOT
from tallybones.site.packs import LIBRARIES

LICENCES = Path(__file__).parent / "licences"
INTRODUCTION = """\
Tallybones bundles the software below. Python modules are compiled to bytecode without their
docstrings, and those that the app cannot reach are left out. Pyodide's lock file is emptied of
packages, xz-decompress is wrapped as a module, and the parts of nostr-tools in use are bundled and
minified. Pyodide's JavaScript, which is served as source, is changed to avoid wasm-gc on iOS and to
link less at the start. Nothing else is changed.

The source of Pyodide, with the licences of the C libraries built into it, is at
https://github.com/pyodide/pyodide. The source of Python is at https://www.python.org."""


def notices() -> str:
    sections = {"Licence notices": INTRODUCTION}
    sections["Python"] = _text(LICENCES / "Python.txt")
    lock = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    # PyScript's bundle holds its dependencies, so every package that is not a tool is listed.
    for path, package in lock.items():
        name = path.rpartition("node_modules/")[2]
        if path and not package.get("dev") and not name.startswith("@types/"):
            sections[f"{name} {package['version']}"] = _npm_licence(name, package["license"])
    for name in LIBRARIES:
        library = distribution(name)
        files = [file for file in library.files or () if file.name.startswith("LICENSE")]
        sections[f"{name} {library.version}"] = _text(Path(files[0].locate()))
    return (
        "\n\n\n".join(f"{title}\n{'=' * 79}\n\n{text}" for title, text in sections.items()) + "\n"
    )


def _npm_licence(name: str, licence: str) -> str:
    for path in [*sorted((NODE_MODULES / name).glob("LICEN[CS]E*")), LICENCES / f"{licence}.txt"]:
        if path.exists():
            return _text(path)
    author = json.loads((NODE_MODULES / name / "package.json").read_bytes())["author"]
    return f"By {author}, under the {licence} licence."


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8").strip()
