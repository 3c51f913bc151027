"""docs/architecture.md says that a game needs its own folders and its place in two registries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tallybones.site.checkout import ROOT

LEAP = Path(__file__).parent / "fourth_game"
LOADER = "def _leap() -> Kit[Any]:\n    from tallybones.play.leap import KIT\n\n    return KIT\n"
GAME = '    Game("leap", "Leap", "One d6 plus grit", "jump", "green", "clover", _leap),\n'
CASE = """        case "leap":
            from tallybones.web.games import leap

            return leap.UI
"""


def insert(path, text, before):
    old = path.read_text("utf-8")
    assert old.count(before) == 1
    path.write_text(old.replace(before, text + before), "utf-8")


def test_a_fourth_game_gets_everything_that_is_shared(tmp_path):
    package = shutil.copytree(ROOT / "py" / "tallybones", tmp_path / "tallybones")
    for layer in ("rules", "play", "web/games"):
        shutil.copytree(LEAP / layer / "leap", package / layer / "leap")
    insert(package / "play/games.py", LOADER, before="GAMES = (")
    insert(package / "play/games.py", GAME, before=")\n\n\ndef game_id_in")
    insert(package / "web/games/registry.py", CASE, before='        case "sof":')

    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    subprocess.run([sys.executable, LEAP / "evening.py"], env=path, check=True)
    assert GAME.strip().rstrip(",") in (ROOT / "docs" / "architecture.md").read_text("utf-8")
