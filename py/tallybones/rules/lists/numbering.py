"""Numbered rows to entries that cover their dice, with no gap and no overlap."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from tallybones.rules.lists.rollable import Entry, span
from tallybones.rules.lists.rows import OPEN, Row
from tallybones.rules.notation import MAX_SIDES, Expression, Term, parse
from tallybones.rules.odds import has_odds, ways_to_roll
from tallybones.rules.refusal import Refusal

MOST_NAMED = 5  # faults in one refusal


def one_die(sides: int) -> Expression:
    return Expression((Term(1, sides, 1),))


def tens_and_units() -> Expression:
    """What most books mean by d66."""
    return parse("1d6*10+1d6")


def totals_of(dice: Expression, field: str) -> list[int]:
    if any(term.explode for term in dice.terms) or not has_odds(dice):
        raise Refusal(field, f"{dice} has too many totals for a list.")
    return list(ways_to_roll(dice))


def covering(
    rows: list[Row], named: Expression | None, field: str
) -> tuple[Expression, tuple[Entry, ...]]:
    if named == one_die(10) or (not named and max(row.high for row in rows) == 9):
        rows = [_zero_as_ten(row) for row in rows]
    for row in rows:
        if row.low > row.high:
            hint = " On a d100, 00 is 100." if row.low == 100 else ""
            raise Refusal(field, f"line {row.line} runs backwards, {row.low} to {row.high}.{hint}")
    rows = sorted(rows, key=lambda row: row.low)
    dice = named or _implied(rows, field)
    if dice == one_die(66) and rows[0].low == 11:
        dice = tens_and_units()
    totals = totals_of(dice, field)
    rows = [_within(row, dice, totals, field) for row in rows]
    if faults := _overlaps(rows) + _gaps(rows, totals):
        told = faults[:MOST_NAMED]
        if more := faults[MOST_NAMED:]:
            told.append(f"and {len(more)} more")
        hint = "" if named or rows[0].low == 1 else f" {_name_the_dice(rows)}"
        raise Refusal(field, f"{'; '.join(told)}.{hint}")
    return dice, tuple(Entry(row.low, row.high, row.text) for row in rows)


def _zero_as_ten(row: Row) -> Row:
    return replace(row, low=row.low or 10, high=10) if row.high == 0 else row


def _implied(rows: list[Row], field: str) -> Expression:
    first, last = rows[0], max(rows, key=lambda row: row.high)
    if last.high == OPEN:
        raise Refusal(field, f"line {last.line} has no highest number. {_name_the_dice(rows)}")
    if first.low < 1 and (first.low != -OPEN or first.high < 1):
        raise Refusal(field, f"line {first.line} is numbered below 1. {_name_the_dice(rows)}")
    if last.high > MAX_SIDES:
        raise Refusal(field, f"line {last.line} goes past {MAX_SIDES:,}, the largest die.")
    return one_die(last.high)


def _name_the_dice(rows: list[Row]) -> str:
    low, high = rows[0].low, max(row.high for row in rows)
    dice = "2d6"
    if (low, high) == (11, 66):
        dice = "d66"
    elif low == 0 and high < MAX_SIDES:
        dice = f"1d{high + 1}-1"
    elif low > 1 and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        dice = f"{low}d{high // low}"
    return f"To name the dice, put them on a line above the entries, such as {dice}."


def _within(row: Row, dice: Expression, totals: list[int], field: str) -> Row:
    low = totals[0] if row.low == -OPEN else row.low
    high = totals[-1] if row.high == OPEN else row.high
    if low < totals[0] or high > totals[-1]:
        raise Refusal(
            field, f"{dice} cannot roll {low if low < totals[0] else high} (line {row.line})."
        )
    if bisect_left(totals, low) >= bisect_right(totals, high):
        never = row.high if row.low == -OPEN else row.low
        raise Refusal(field, f"{dice} cannot roll {never} (line {row.line}).")
    return replace(row, low=low, high=high)


def _overlaps(rows: list[Row]) -> list[str]:
    faults, furthest = [], rows[0]
    for row in rows[1:]:
        if row.low <= furthest.high:
            one, other = sorted((furthest.line, row.line))
            shared = span(row.low, min(row.high, furthest.high))
            faults.append(f"lines {one} and {other} both have {shared}")
        furthest = max(furthest, row, key=lambda each: each.high)
    return faults


def _gaps(rows: list[Row], totals: list[int]) -> list[str]:
    lows = [row.low for row in rows]
    reach = list(accumulate((row.high for row in rows), max, initial=-OPEN))
    missing = [total for total in totals if total > reach[bisect_right(lows, total)]]
    places = [
        f"before line {rows[0].line}",
        *(f"between lines {one.line} and {other.line}" for one, other in pairwise(rows)),
        f"after line {rows[-1].line}",
    ]
    gaps = ((at, list(run)) for at, run in groupby(missing, lambda n: bisect_right(lows, n)))
    return [f"nothing has {span(run[0], run[-1])} ({places[at]})" for at, run in gaps]
