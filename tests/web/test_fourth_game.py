"""docs/architecture.md says that a game needs its own folders and one line in a list."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tallybones.site.checkout import ROOT

LEAP = Path(__file__).parent / "fourth_game"
LINE = '    Game("leap", "Leap", "One d6 plus grit", "jump", "green", "clover"),\n'


def test_a_fourth_game_gets_everything_that_is_shared(tmp_path):
    package = shutil.copytree(ROOT / "py" / "tallybones", tmp_path / "tallybones")
    for layer in ("rules", "play", "web"):
        shutil.copytree(LEAP / layer / "leap", package / layer / "leap")
    games = package / "play" / "games.py"
    games.write_text(games.read_text("utf-8").replace("),\n)\n", f"),\n{LINE})\n"), "utf-8")

    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    subprocess.run([sys.executable, LEAP / "evening.py"], env=path, check=True)
    assert LINE.strip() in (ROOT / "docs" / "architecture.md").read_text("utf-8")
