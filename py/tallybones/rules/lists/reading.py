"""Rows to a list: which are its heading, and whether the rest are numbered."""

import re
from dataclasses import replace
from itertools import pairwise

from tallybones.rules.lists.heading import DICE, dice_and_title, only_dice
from tallybones.rules.lists.numbering import covering, one_die, tens_and_units, totals_of
from tallybones.rules.lists.rollable import Entry, RollableList
from tallybones.rules.lists.rows import Layout, Row, numbers_last, rows_of, side_by_side
from tallybones.rules.refusal import Refusal, quoted

MAX_LENGTH = 100_000
MAX_LINES = 3000
MAX_ENTRIES = 1000
MAX_ENTRY_LENGTH = 1000
MAX_HEADING_LINES = 5
# "1 Goblin, 2 Orcs, 3 Trolls" may be a head count. A longer run is no accident.
SURE_RUN = 4

_DATE = r"(?i)\d+[-/. ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d+[-/]\d+[-/]\d+"


def parse(text: str, field: str = "List") -> RollableList:
    """Read a list, or raise a `Refusal` that names `field`."""
    if len(text) > MAX_LENGTH:
        raise Refusal(field, f"is {len(text):,} characters long; the limit is {MAX_LENGTH:,}.")
    if len(text.splitlines()) > MAX_LINES:
        raise Refusal(field, f"has too many lines; the limit is {MAX_ENTRIES:,} entries.")
    rows = _in_one_column(rows_of(text))
    if any(row.layout is Layout.MARKED for row in rows) or _seem_numbered(rows):
        read = _numbered(rows, field)
    else:
        read = _unnumbered(rows, field)
    if len(str(read)) > MAX_LENGTH:
        raise Refusal(field, f"with its numbers, is past the limit of {MAX_LENGTH:,} characters.")
    return read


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


def _numbered(rows: list[Row], field: str) -> RollableList:
    first = next(at for at, row in enumerate(rows) if row.layout is not Layout.PLAIN)
    marked = [row for row in rows if row.layout is Layout.MARKED]
    if marked and marked[0].low == 1 and _run(marked):  # "100 Trinkets", above "1.", is a title
        first = rows.index(marked[0])
    if first > min(MAX_HEADING_LINES, max(2, len(rows) - first)):
        raise _lacks_number(rows[first - 1], rows[first], field)
    dice, title = dice_and_title(rows[:first], field)
    body = _unwrapped(rows[first:])
    if not _surely_numbered(body, has_dice=bool(dice)):
        raise _ambiguous(body[0], field)
    for row in body:
        if row.layout is Layout.PLAIN or re.fullmatch(_DATE, row.cells[0]):
            raise _lacks_number(row, (marked or body)[0], field)
    _check_entries(body, field)
    return RollableList(*covering(body, dice, field), title)


def _lacks_number(row: Row, numbered: Row, field: str) -> Refusal:
    if re.fullmatch(_DATE, row.cells[0]):
        return Refusal(
            field,
            f"line {row.line} starts with the date {quoted(row.cells[0])}. Spreadsheets turn "
            "1-3 into a date: set the column to text, and type it again.",
        )
    return Refusal(
        field,
        f"line {row.line}, {quoted(row.whole)}, has no number, but line {numbered.line} has. "
        "Number it, or join it to the line above.",
    )


def _ambiguous(row: Row, field: str) -> Refusal:
    numbers = row.whole.removesuffix(row.text).strip(" ,-–")
    return Refusal(
        field,
        f"line {row.line}, {quoted(row.whole)}: is {numbers} its number, or part of the entry? "
        f"Write the lines like {quoted(f'{numbers}. {row.text}')} "
        f"or like {quoted(f'1. {row.whole}')}.",
    )


def _surely_numbered(body: list[Row], *, has_dice: bool) -> bool:
    if any(row.layout is Layout.MARKED for row in body):
        return True
    if any(row.bulleted for row in body):
        return False
    if has_dice or not any(row.text for row in body):
        return True
    body = [row for row in body if row.layout is Layout.UNMARKED]
    capitals = _capitals(body)
    ranges = any(row.low < row.high for row in body)
    is_run = _run(body)
    return (ranges and (capitals or is_run)) or (capitals and is_run and len(body) >= SURE_RUN)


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


def _unnumbered(rows: list[Row], field: str) -> RollableList:
    first = 0
    while first < min(len(rows), MAX_HEADING_LINES) and _is_heading(rows, first, field):
        first += 1
    body = [replace(row, text=row.whole) for row in rows[first:]]
    _check_entries(body, field)
    if second := next((row for row in body if re.match("#+ ", row.cells[0])), None):
        raise Refusal(field, f"line {second.line} is another title. Give one list at a time.")
    named, title = dice_and_title(rows[:first], field)
    dice = named or one_die(len(body))
    if dice == one_die(66) and len(body) == 36:
        dice = tens_and_units()
    totals = totals_of(dice, field)
    if len(totals) != len(body):
        raise Refusal(
            field,
            f"{dice} needs {len(totals):,} entries, and lines {body[0].line} to {body[-1].line} "
            f"have {len(body):,}. Number them, or take the dice out of the heading.",
        )
    entries = (Entry(total, total, row.text) for total, row in zip(totals, body, strict=True))
    return RollableList(dice, tuple(entries), title)


def _is_heading(rows: list[Row], at: int, field: str) -> bool:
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
    return at == 0 and _names_the_dice(row, rest, field)


def _names_the_dice(row: Row, rest: list[Row], field: str) -> bool:
    """Tell the heading "d6 Mishaps" from the entry "1d4 goblins"."""
    found = DICE.search(row.whole)
    if not found or not (dice := only_dice(found["dice"])):
        return False
    fits = dice.maximum - dice.minimum + 1 == len(rest)
    is_titled = found[0][0] in "([" or (
        found[0][0] in "dD" and not row.whole.replace(found[0], "").strip()[:1].islower()
    )
    is_alone = not any(DICE.search(each.whole) for each in rest)
    if fits and is_titled and (is_alone or found[0][0] in "dD"):
        return True
    if fits or (is_titled and is_alone):
        raise Refusal(
            field,
            f"line {row.line}, {quoted(row.whole)}: is it the heading, or an entry? "
            "Start a heading with “# ”, or an entry with “- ”.",
        )
    return False


def _check_entries(body: list[Row], field: str) -> None:
    if len(body) < 2:
        raise Refusal(field, "needs at least two entries, one to a line.")
    if len(body) > MAX_ENTRIES:
        raise Refusal(field, f"has {len(body):,} entries; the limit is {MAX_ENTRIES:,}.")
    for row in body:
        if not row.text:
            raise Refusal(field, f"line {row.line} has a number and no entry.")
        if len(row.text) > MAX_ENTRY_LENGTH:
            raise Refusal(
                field,
                f"line {row.line} is {len(row.text):,} characters long; "
                f"the limit is {MAX_ENTRY_LENGTH:,}.",
            )
