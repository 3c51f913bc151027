"""What stands above a list's entries: a title, column names, and the dice."""

import re
from collections.abc import Sequence

from tallybones.rules import notation
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.notation import Expression
from tallybones.rules.refusal import Refusal

MAX_HEADING_LINES = 5
MAX_TITLE_LENGTH = 200
MOST_COLUMNS = 20  # looked through for dice

# Brackets around the dice go with them.
DICE = re.compile(r"(?i)[(\[]?\b(?P<dice>\d*d(?:\d+|%|f)(?:[+-](?:\d*d)?\d+)*)(?!\w)[)\]]?")
_COLUMN = re.compile(r"(?i)#|no\.?|rolls?|range|from|to|min|max|low|high|weight|chance|%|di[c]?e")


def _is_a_column(row: Row) -> bool:
    return row.role is Role.NAMES and bool(_COLUMN.fullmatch(row.filled[0]))


def dice_and_title(rows: Sequence[Row], field: str) -> tuple[Expression | None, str]:
    cells = [cell for row in rows for cell in row.filled[:MOST_COLUMNS]]
    dice = next(filter(None, map(only_dice, cells)), None)
    # A title on its own line, or else the name of the column of entries.
    names = [row.filled[0] for row in rows if len(row.filled) == 1 and not _is_a_column(row)]
    names += [e for row in rows if row.filled[1:] for e in row.filled if not _COLUMN.fullmatch(e)]
    if not dice and (named := next(filter(None, map(DICE.search, cells)), None)):
        dice = notation.parse(named["dice"], field)
        names = [name.replace(named[0], "", 1) for name in names]
    titles = (_bare(_bare(name)[:MAX_TITLE_LENGTH]) for name in names)
    titles = (each for each in titles if not re.fullmatch(r"(?i)roll(?: an?| on)?", each))
    return dice, next((title for title in titles if title and not only_dice(title)), "")


def only_dice(text: str) -> Expression | None:
    try:
        dice = notation.parse(_bare(text))
    except Refusal:
        return None
    return dice if dice.terms and not dice.label else None


def _bare(text: str) -> str:
    return " ".join(text.split()).lstrip("#*_: ").rstrip("#*_:,-–— ")
