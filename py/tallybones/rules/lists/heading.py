"""What stands above a list's entries: a title, column names, and the dice."""

import re
from collections.abc import Sequence

from tallybones.rules import notation
from tallybones.rules.lists.rows import Row
from tallybones.rules.notation import Expression
from tallybones.rules.refusal import Refusal

MAX_TITLE_LENGTH = 200
MOST_COLUMNS = 20  # looked through for dice

# Brackets around the dice go with them.
DICE = re.compile(r"(?i)[(\[]?\b(?P<dice>\d*d(?:\d+|%|f)(?:[+-](?:\d*d)?\d+)*)(?!\w)[)\]]?")


def dice_and_title(rows: Sequence[Row], field: str) -> tuple[Expression | None, str]:
    cells = [cell for row in rows for cell in row.cells[:MOST_COLUMNS]]
    dice = next(filter(None, map(only_dice, cells)), None)
    # A title on its own line, or else the name of the column of entries.
    names = [row.whole for row in rows if len(row.cells) == 1]
    names += [row.cells[1] for row in rows if len(row.cells) > 1]
    if not dice and (named := next(filter(None, map(DICE.search, cells)), None)):
        dice = notation.parse(named["dice"], field)
        names = [name.replace(named[0], "", 1) for name in names]
    titles = (_bare(_bare(name)[:MAX_TITLE_LENGTH]) for name in names)
    return dice, next((title for title in titles if title and not only_dice(title)), "")


def only_dice(text: str) -> Expression | None:
    try:
        dice = notation.parse(_bare(text))
    except Refusal:
        return None
    return dice if dice.terms and not dice.label else None


def _bare(text: str) -> str:
    return " ".join(text.split()).lstrip("#*_: ").rstrip("#*_:,-–— ")
