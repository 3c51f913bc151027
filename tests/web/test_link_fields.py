"""The reference lists the fields that each game's links take: all of them, and no others."""

import re
import sys

import pytest

from tallybones.games import GAMES
from tallybones.site.checkout import ROOT
from tallybones.web.forms.game import ui_of

# These are documented once for every roll, or only the app's own buttons set them.
NOT_IN_THE_TABLE = {
    "dice",
    "intent",
    "stakes",
    "secret",
    "aim",
    "choosing",
    "owed",
    "sent",
    "under",
}


def in_manual(game):
    page = (ROOT / "docs/reference/link-fields.md").read_text("utf-8")
    links = page.partition(f"## {game.name}\n")[2].partition("\n## ")[0]
    rows = [line.split("|") for line in links.splitlines() if line.startswith("|")]
    return {name for row in rows for name in re.findall(r"`(\w+)`", row[-4])}


def in_forms(game):
    """The names of the fields that its forms' modules define or import, alone or in a tuple."""
    ui_of(game.id)
    package = f"tallybones.games.{game.id}.forms."
    modules = [each for name, each in sys.modules.items() if name.startswith(package)]
    values = [value for module in modules for value in vars(module).values()]
    values += [each for value in values if isinstance(value, tuple) for each in value]
    fields = [e for e in values if not isinstance(e, type) and {"name", "parse"} <= set(dir(e))]
    return {each.name for each in fields if not each.name.startswith("_")}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_manual_has_a_row_for_each_field(game):
    assert in_manual(game) == in_forms(game) - NOT_IN_THE_TABLE
