"""The licence notices of everything that the site bundles."""

import json
from importlib.metadata import distribution
from pathlib import Path

from tallybones.site.checkout import NODE_MODULES, ROOT
from tallybones.site.packs import LIBRARIES
from tallybones.site.patches import PATCHES

LICENCES = Path(__file__).parent / "licences"
INTRODUCTION = """\
Tallybones bundles the software below, with these changes and no others.

Python modules are compiled to bytecode without their docstrings, function annotations or column
numbers, and those that the app cannot reach are left out. Scripts lose their links to source maps,
xz-decompress is wrapped as a module, and the parts of nostr-tools in use are bundled and minified.
Of Lucide, only the shapes of the icons in use are kept.

Pyodide's lock file is emptied of packages. Its WebAssembly is trimmed of the exports that only C
extensions would use, and its JavaScript of the lines that name them. That JavaScript, which is
served as source, is also patched so that it:

{patches}

The source of Pyodide, with the licences of the C libraries built into it, is at
https://github.com/pyodide/pyodide. The source of Python is at https://www.python.org."""


def notices() -> str:
    patches = "\n".join(f"- {each.purpose} ({each.file})" for each in PATCHES)
    sections = {"Licence notices": INTRODUCTION.format(patches=patches)}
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
