"""Rows to a list, in the form that `str` gives one."""

import re
from dataclasses import replace
from itertools import pairwise

from tallybones.play.format_2_lists.rows import (
    OPEN,
    Layout,
    Row,
    numbers_last,
    rows_of,
    side_by_side,
)
from tallybones.rules import notation
from tallybones.rules.lists import Entry, RollableList
from tallybones.rules.lists.numbering import one_die, tens_and_units, totals_of
from tallybones.rules.notation import Expression
from tallybones.rules.refusal import Refusal

MAX_HEADING_LINES = 5
MOST_COLUMNS = 20  # looked through for dice
SURE_RUN = 4
DICE = re.compile(r"(?i)[(\[]?\b(?P<dice>\d*d(?:\d+|%|f)(?:[+-](?:\d*d)?\d+)*)(?!\w)[)\]]?")


def settled(text: str) -> str:
    rows = _in_one_column(rows_of(text))
    if len(rows) < 2:  # a file was edited by hand
        return text
    is_numbered = any(row.layout is Layout.MARKED for row in rows) or _seem_numbered(rows)
    return str(_numbered(rows) if is_numbered else _unnumbered(rows))


def _numbered(rows: list[Row]) -> RollableList:
    first = next(at for at, row in enumerate(rows) if row.layout is not Layout.PLAIN)
    marked = [row for row in rows if row.layout is Layout.MARKED]
    if marked and marked[0].low == 1 and _run(marked):  # "100 Trinkets", above "1.", is a title
        first = rows.index(marked[0])
    named, body = _dice_in(rows[:first]), _unwrapped(rows[first:])
    if named == one_die(10) or (not named and max(row.high for row in body) == 9):
        body = [replace(e, low=e.low or 10, high=10) if e.high == 0 else e for e in body]
    body.sort(key=lambda row: row.low)
    dice = named or one_die(max(row.high for row in body))
    if dice == one_die(66) and body[0].low == 11:
        dice = tens_and_units()
    totals = totals_of(dice, "List")
    entries = (
        Entry(
            totals[0] if e.low == -OPEN else e.low, totals[-1] if e.high == OPEN else e.high, e.text
        )
        for e in body
    )
    return RollableList(dice, tuple(entries))


def _unnumbered(rows: list[Row]) -> RollableList:
    first = 0
    while first < min(len(rows), MAX_HEADING_LINES) and _is_heading(rows, first):
        first += 1
    body = rows[first:]
    dice = _dice_in(rows[:first]) or one_die(len(body))
    if dice == one_die(66) and len(body) == 36:
        dice = tens_and_units()
    entries = zip(totals_of(dice, "List"), body, strict=False)
    return RollableList(dice, tuple(Entry(total, total, row.whole) for total, row in entries))


def _dice_in(heading: list[Row]) -> Expression | None:
    cells = [cell for row in heading for cell in row.cells[:MOST_COLUMNS]]
    named = (notation.parse(each["dice"]) for each in map(DICE.search, cells) if each)
    return next(filter(None, map(only_dice, cells)), None) or next(named, None)


def only_dice(text: str) -> Expression | None:
    try:
        dice = notation.parse(_bare(text))
    except Refusal:
        return None
    return dice if dice.terms and not dice.label else None


def _bare(text: str) -> str:
    return " ".join(text.split()).lstrip("#*_: ").rstrip("#*_:,-–— ")


def _in_one_column(rows: list[Row]) -> list[Row]:
    """Numbers may also be in the last column, or a book's list in two halves side by side."""
    marked = [row for row in rows if row.layout is Layout.MARKED]
    if not marked:
        turned = [numbers_last(row) for row in rows]
        return turned if _run([row for row in turned if row.layout is Layout.MARKED]) else rows
    halves = [side_by_side(row) for row in marked]
    if all(halves) and len(halves[0]) > 1:
        parts = sorted((row for half in halves for row in half), key=lambda row: row.low)
        lefts = {half[0].low for half in halves}
        # A column of weights or prices would repeat the numbers on the left, or not run on.
        if halves[0][1].low not in lefts and _steps(parts) >= len(parts) * 0.75:
            return [part for row in rows for part in side_by_side(row) or [row]]
    return rows


def _steps(rows: list[Row]) -> int:
    """How many rows carry on from the one before."""
    return sum(after.low == before.high + 1 for before, after in pairwise(rows))


def _run(rows: list[Row]) -> bool:
    return len(rows) > 1 and 2 * _steps(rows) >= len(rows) - 1


def _seem_numbered(rows: list[Row]) -> bool:
    """Whether lines that merely start with numbers, as "3 goblins" does, may be numbered."""
    starts = [row for row in rows if row.layout is Layout.UNMARKED]
    if len(starts) < 2:
        return False
    if not any(row.text for row in starts):  # amounts, or else the entries were left behind
        return starts[0].low == 1 and _steps(starts) == len(starts) - 1
    first = min(rows.index(starts[0]), MAX_HEADING_LINES)
    share, from_one = len(starts) / (len(rows) - first), starts[0].low == 1
    if _run(starts):
        return share >= 0.5 or (from_one and len(starts) > 2)
    if share < 1:
        return False
    if sorted(row.low for row in starts) == list(range(1, max(SURE_RUN, len(starts)) + 1)):
        return True
    rising = all(before.low < after.low for before, after in pairwise(starts))
    ranges = any(row.low < row.high for row in starts)
    has_dice = any(DICE.search(row.whole) for row in rows[:first])
    return (rising and (from_one or ranges or has_dice)) or (ranges and _capitals(starts))


def _capitals(rows: list[Row]) -> bool:
    """A count is followed by a small letter, as in "3 goblins"."""
    return any(not (row.text[:1].islower() or row.text[:1].isdigit()) for row in rows)


def _unwrapped(rows: list[Row]) -> list[Row]:
    """A line with no number belongs to the one above, if indented or if that is only a number."""
    joined = rows[:1]
    for row in rows[1:]:
        above = joined[-1]
        is_words = row.layout is Layout.PLAIN or (
            row.layout is Layout.UNMARKED and above.layout is Layout.MARKED
        )
        if is_words and not above.text and above.layout is not Layout.PLAIN:
            joined[-1] = replace(above, layout=Layout.MARKED, text=row.whole)
        elif is_words and row.indent > above.indent:
            joined[-1] = replace(above, text=f"{above.text} {row.whole}")
        else:
            joined.append(row)
    return joined


def _is_heading(rows: list[Row], at: int) -> bool:
    row, rest = rows[at], rows[at + 1 :]
    if row.bulleted or not rest:
        return False
    if re.match("#+ ", row.whole) or row.whole.endswith(":") or re.match("#+ ", rest[0].whole):
        return True
    if all(each.bulleted for each in rest) or (row.ruled and not any(e.ruled for e in rest[1:-1])):
        return True
    if only_dice(row.whole):
        return not all(only_dice(each.whole) for each in rest)
    # Above the dice, or set apart by a blank line, which the entries are not.
    has_dice, is_apart = bool(only_dice(rest[0].whole)), at == 0 and rest[0].line > row.line + 1
    entries = rest[1:] if has_dice or rest[0].ruled else rest
    is_close = len(entries) > 1 and entries[-1].line - entries[0].line < len(entries)
    if is_close and (has_dice or is_apart):
        return True
    return at == 0 and _names_the_dice(row, rest)


def _names_the_dice(row: Row, rest: list[Row]) -> bool:
    """Tell the heading "d6 Mishaps" from the entry "1d4 goblins"."""
    found = DICE.search(row.whole)
    dice = only_dice(found["dice"]) if found else None
    return bool(dice and dice.maximum - dice.minimum + 1 == len(rest))
