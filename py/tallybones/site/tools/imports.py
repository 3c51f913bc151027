"""Works out from source which modules a program can reach."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import resolve_name

Imports = dict[str, bool]
"""The names that one module imports, each with whether that happens as the module loads."""

# Other people's code reaches these only from self-tests, debugging aids, fallbacks, and features
# that we do not use, such as those that need a network.
# An import at the top of a module still counts.
DEAD_ENDS = (
    *("_pydatetime", "_pyio", "_pyrepl", "_threading_local", "argparse", "configparser", "ctypes"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "doctest", "ftplib"),
    *("getopt", "getpass", "hashlib", "html", "http", "importlib.metadata", "importlib.readers"),
    *("importlib.resources", "ipaddress", "mimetypes", "multiprocessing", "netrc", "pdb"),
    *("pickle", "platform", "pprint", "py_compile", "pydoc", "pyodide.console", "pyodide.http"),
    *("statistics", "sysconfig", "tarfile", "tracemalloc", "unittest", "urllib", "webbrowser"),
)
NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


def imports_of(tree: ast.Module, package: str) -> Imports:
    found: Imports = {}
    for name, on_load in _walk(tree, package, on_load=True):
        found[name] = on_load or found.get(name, False)
    return found


def _walk(node: ast.AST, package: str, *, on_load: bool) -> Iterator[tuple[str, bool]]:
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.Import(names):
            yield from ((alias.name, on_load) for alias in names)
        case ast.ImportFrom(module, names, level):
            base = resolve_name("." * level + (module or ""), package)
            yield base, on_load
            # Each name may be a submodule. Those that are not match no file later on.
            yield from ((f"{base}.{alias.name}", on_load) for alias in names)
        case ast.If(test, _, otherwise) if ast.unparse(test).endswith(NEVER_TRUE):
            children = otherwise
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ExceptHandler():
            on_load = False
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _walk(child, package, on_load=on_load)


def reachable(roots: Iterable[str], graph: Mapping[str, Imports]) -> set[str]:
    """The modules of `graph` that importing `roots`, and calling into them, can load."""
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in graph and name not in found:
            found.add(name)
            waiting.append(name.rpartition(".")[0])
            waiting += (to for to, on_load in graph[name].items() if on_load or not _dead_end(to))
    return found


def _dead_end(name: str) -> bool:
    return any(name == end or name.startswith(f"{end}.") for end in DEAD_ENDS)
