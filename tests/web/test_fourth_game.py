"""docs/architecture.md says that a game is its own package and one line in the registry."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tallybones.site.checkout import ROOT

TOY = Path(__file__).parent / "fourth_game"
LINE = 'Game("leap", "Leap", "One d6 plus grit", "jump", "green", "clover"),'
END_OF_GAMES = ")\n\n\ndef game_id_in"


def test_a_fourth_game_gets_everything_that_is_shared(tmp_path):
    games = shutil.copytree(ROOT / "py" / "tallybones", tmp_path / "tallybones") / "games"
    shutil.copytree(TOY / "leap", games / "leap")
    registry = games / "__init__.py"
    registry.write_text(
        registry.read_text("utf-8").replace(END_OF_GAMES, LINE + END_OF_GAMES), "utf-8"
    )

    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    subprocess.run([sys.executable, TOY / "evening.py"], env=path, check=True)
    assert LINE in (ROOT / "docs" / "architecture.md").read_text("utf-8")
