"""Sets up .venv with the pinned packages, for the scripts beside this file."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def set_up(*, dev: bool, relay: bool = False) -> None:
    """Install the app's libraries, the `relay`, and with `dev` that and the tools, if missing."""
    if sys.hexversion < 0x030B0000:
        sys.exit("Tallybones needs Python 3.11 or later.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = project["project"]["dependencies"]
    if dev:
        wanted += project["dependency-groups"]["dev"]
    if dev or relay:
        wanted += project["project"]["optional-dependencies"]["relay"]
    VENV.mkdir(exist_ok=True)
    with (VENV / "installed.txt").open("a+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)  # Another script may be doing the same.
        record.seek(0)
        if not (PYTHON.exists() and set(wanted) <= set(record.read().split())):
            print("Installing Python packages into .venv…", file=sys.stderr)
            _check(sys.executable, "-m", "venv", VENV.resolve())
            _check(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", *wanted)
            record.truncate(0)
            record.write("\n".join(wanted))
    # Each worker, relay and build step would otherwise compile the same libraries again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPATH"] = os.pathsep.join((str(ROOT / "py"), str(ROOT)))


def become(*arguments: str) -> NoReturn:
    """Replace this process with the environment's Python."""
    os.execv(PYTHON, [str(PYTHON), *arguments])


def _check(*command: "str | Path") -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit("Could not set up .venv. On Debian and Ubuntu it needs the python3-venv package.")
