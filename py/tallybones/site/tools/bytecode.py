"""Runs inside Pyodide at build time: compiles /in, and sorts what is needed into zips in /out."""

import ast
import dataclasses
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator, Mapping
from encodings import normalize_encoding
from encodings.aliases import aliases
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from types import CodeType
from typing import Any

from tallybones.site.tools.imports import Imports, imports_of, reachable

IN, OUT = Path("/in"), Path("/out")
# Each of these packs holds a package, and whatever else the module named here needs.
ON_DEMAND = {
    "icepool": "icepool",
    "segno": "segno",
    "charset_normalizer": "charset_normalizer",
    "markdown_it": "markdown_it",
    "html": "html.parser",
}
FROM_JAVASCRIPT = ("js", "pyodide_js")
# C code imports these, where no reading of Python can see it.
HIDDEN = ("_pylong", "_strptime", "encodings.ascii", "encodings.cp437", "encodings.latin_1")
FIRST_SCREEN = ("tallybones.web.app", "tallybones.web.screens.play")


def main(step: str, at_start: set[str]) -> None:
    if step == "libraries":
        compile_libraries()
    else:
        pack_app(at_start)


def compile_libraries() -> None:
    """Compile the whole standard library and the libraries, and note what each module imports."""
    with zipfile.ZipFile(f"/lib/python{sys.version_info[0]}{sys.version_info[1]}.zip") as stdlib:
        sources = {name: stdlib.read(name) for name in stdlib.namelist() if name.endswith(".py")}
    trees = _parse(sources | _read_sources(IN))
    # Docstrings are a fifth of the download, and nobody at the table calls help().
    _write_zip("stdlib", _compile(trees))
    (OUT / "imports.json").write_text(json.dumps(_graph(trees)))


def pack_app(at_start: set[str]) -> None:
    trees = _parse(_read_sources(IN / "source"))
    libraries: dict[str, Imports] = json.loads((IN / "imports.json").read_text())
    app = _graph(trees)
    _refuse_unknown_imports(app, libraries)

    wanted = {name for imports in app.values() for name in imports} | set(_codecs_named(trees))
    wanted = {name for name in wanted if _top(name) not in ON_DEMAND} | set(HIDDEN)
    needs = {"stdlib": at_start, "app": reachable(at_start | wanted, libraries) | set(app)}
    needs |= {pack: reachable([name], libraries) for pack, name in ON_DEMAND.items()}

    with zipfile.ZipFile(IN / "stdlib.zip") as compiled:
        files = {name: compiled.read(name) for name in compiled.namelist()}
    files = {path: code for path, code in files.items() if not _built_in(_module(path))}
    for tree in trees.values():
        _drop_function_annotations(tree)
    files |= _compile(trees)
    source = IN / "source"
    data = {str(path.relative_to(source)): path.read_bytes() for path in source.rglob("*.json")}
    data["precompiled.marshal"] = marshal.dumps(_dataclass_methods())
    for pack, modules in _share_out(needs).items():
        code = {path: each for path, each in files.items() if _module(path) in modules}
        _write_zip(pack, code | data if pack == "app" else code)


def _dataclass_methods() -> dict[bytes, CodeType]:
    """What `dataclasses` compiles for the first screen, as py/precompiled.py looks it up."""
    methods = {}

    def keep(source: str, module: dict[str, Any], made: dict[str, Any]) -> None:
        code = compile(source, "<string>", "exec")
        methods[source_hash(source.encode())] = code
        exec(code, module, made)

    vars(dataclasses)["exec"] = keep
    for name in FIRST_SCREEN:
        import_module(name)
    return methods


def _share_out(needs: Mapping[str, set[str]]) -> dict[str, set[str]]:
    """Give each pack what the start has not brought. A package cannot span two zips."""
    everything = {name for modules in needs.values() for name in modules}
    packs, present = {}, set[str]()
    for pack, modules in needs.items():
        packages = {_top(name) for name in modules} - present
        packs[pack] = {name for name in everything if _top(name) in packages}
        if pack not in ON_DEMAND:
            present |= packages
    return packs


def _refuse_unknown_imports(app: Mapping[str, Imports], libraries: Mapping[str, Imports]) -> None:
    known = {*app, *libraries, *sys.builtin_module_names, *FROM_JAVASCRIPT}
    for module, imports in app.items():
        for name in imports:
            if _top(name) not in known:
                raise ModuleNotFoundError(f"{module} imports {name}, which the browser lacks")


def _codecs_named(trees: Mapping[str, ast.Module]) -> Iterator[str]:
    """Codecs are imported by name at run time, so any short string may stand for one."""
    for tree in trees.values():
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                text = node.value.lower()
                if len(text) < 16 and text.isascii():
                    name = normalize_encoding(text)
                    yield f"encodings.{aliases.get(name, name)}"


def _built_in(module: str) -> bool:
    """Whether the interpreter carries its own frozen copy."""
    return module.startswith("importlib._bootstrap") or bool(FrozenImporter.find_spec(module))


def _read_sources(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.py")}


def _parse(sources: Mapping[str, bytes]) -> dict[str, ast.Module]:
    return {path: ast.parse(source, path) for path, source in sources.items()}


def _graph(trees: Mapping[str, ast.Module]) -> dict[str, Imports]:
    return {
        _module(path): imports_of(tree, package=".".join(path.split("/")[:-1]))
        for path, tree in trees.items()
    }


def _drop_function_annotations(tree: ast.Module) -> None:
    """Drop annotations. Each would compile to a function that only a type checker calls."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def _without_columns(tree: ast.Module) -> ast.Module:
    """Drop column numbers. Tracebacks keep their lines, and have no source to underline."""
    for node in ast.walk(tree):
        if "col_offset" in node._attributes:
            vars(node).update(col_offset=0, end_col_offset=0, end_lineno=vars(node)["lineno"])
    return tree


def _compile(trees: Mapping[str, ast.Module]) -> dict[str, bytes]:
    header = MAGIC_NUMBER + bytes(12)
    return {
        f"{path}c": header
        + marshal.dumps(compile(_without_columns(tree), path, "exec", optimize=2))
        for path, tree in trees.items()
    }


def _write_zip(name: str, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(OUT / f"{name}.zip", "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path])  # Undated, so builds repeat.


def _module(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _top(module: str) -> str:
    return module.partition(".")[0]
