"""The source tree that a site is built from, with its npm packages and its cache of slow steps."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

Files = dict[str, bytes]
"""File contents by relative POSIX path."""

ROOT = Path(__file__).resolve().parents[3]
STATIC = ROOT / "static"
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / ".cache" / "site"
TOOLS = Path(__file__).parent / "tools"
RESULTS_KEPT = 8


class SiteError(Exception):
    """A failure that the person at the terminal can mend."""


def read_tree(folder: Path, pattern: str = "**/*") -> Files:
    paths = sorted(path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def inside(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def run_tool(tool: str, inputs: Files, *arguments: str) -> Files:
    """Run `tools/<tool>.mjs IN OUT` under Node, unless the cache holds its answer."""
    install_npm_packages()
    recipe = read_tree(TOOLS, "*.*") | read_tree(ROOT, "package-lock.json")
    step = "-".join((tool, *arguments))

    def produce(out: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            write_tree(Path(folder), inputs)
            _run("node", str(TOOLS / f"{tool}.mjs"), folder, str(out), *arguments)

    return cached(step, inputs | recipe, produce)


def install_npm_packages() -> None:
    wanted = fingerprint(read_tree(ROOT, "package-lock.json"))
    stamp = NODE_MODULES / ".installed"
    with _locked(CACHE / "npm"):
        if not (stamp.exists() and stamp.read_text() == wanted):
            _run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
            stamp.write_text(wanted)


def cached(step: str, inputs: Files, produce: Callable[[Path], None]) -> Files:
    """Return what `produce` writes into the folder it is given, once for each set of inputs."""
    result = CACHE / step / fingerprint(inputs)
    with _locked(result.parent):
        if not result.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                unfinished = Path(scratch, "out")
                unfinished.mkdir()
                produce(unfinished)
                unfinished.rename(result)
        os.utime(result)
        for stale in sorted(result.parent.glob("*/"), key=os.path.getmtime)[:-RESULTS_KEPT]:
            shutil.rmtree(stale)
        return read_tree(result)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Let builds that run at once take turns in `folder`."""
    import fcntl  # Only building needs POSIX; the installed command also runs on Windows.

    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise SiteError(f"Building the site needs Node 20 or later, and {program} is not on PATH.")
    command = [program, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SiteError(f"{' '.join(command[:2])} failed:\n{done.stdout}{done.stderr}")
