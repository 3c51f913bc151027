"""Numbered items to entries that cover their dice, with no gap and no overlap."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from tallybones.rules.lists.doubts import Doubts
from tallybones.rules.lists.items import Item
from tallybones.rules.lists.rollable import Entry, span
from tallybones.rules.lists.spans import OPEN
from tallybones.rules.notation import MAX_SIDES, Expression, Term, parse
from tallybones.rules.odds import has_odds, ways_to_roll
from tallybones.rules.refusal import Refusal

MOST_WORDED = 12  # faults. The lines of any more are only listed.
ONE_DIE = "Every number is as likely"
NAME_THE_DICE = "To name the dice, put them on a line above the entries, such as 2d6."


@dataclass(frozen=True)
class _Placed:
    low: int
    high: int
    item: Item


Fault = tuple[str, list[Item]]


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
    items: list[Item], named: Expression | None, doubts: Doubts
) -> tuple[Expression, tuple[Entry, ...]]:
    rows = [_Placed(*each.span, each) for each in items if each.span]
    if named == one_die(10) or (not named and max(row.high for row in rows) == 9):
        rows = [replace(e, low=e.low or 10, high=10) if e.high == 0 else e for e in rows]
    if backwards := [row.item for row in rows if row.low > row.high]:
        raise doubts.refusal(f"{doubts.have(backwards)} a range that runs backwards.", backwards)
    rows.sort(key=lambda row: row.low)
    dice = _as_meant(named, rows) if named else _implied(rows, doubts)
    totals = totals_of(dice, doubts.field_name)
    rows = [
        replace(
            row,
            low=totals[0] if row.low == -OPEN else row.low,
            high=totals[-1] if row.high == OPEN else row.high,
        )
        for row in rows
    ]
    faults = _beyond(rows, dice, totals, doubts)
    faults += _overlaps(rows, doubts) + _gaps(rows, totals, doubts)
    if faults:
        told = [words for words, _ in faults[:MOST_WORDED]]
        if more := [item for _, at in faults[MOST_WORDED:] for item in at]:
            told.append(f"and more at {doubts.lines(more)}")
        hint = "" if named or rows[0].low <= 1 else f" {NAME_THE_DICE}"
        at_fault = dict.fromkeys(item for _, at in faults for item in at)
        raise doubts.refusal(f"{'; '.join(told)}.{hint}", at_fault)
    return dice, tuple(Entry(row.low, row.high, row.item.text) for row in rows)


def _as_meant(named: Expression, rows: list[_Placed]) -> Expression:
    low, high = rows[0].low, max(row.high for row in rows)
    if named == one_die(66) and low == 11:
        return tens_and_units()
    return parse(f"1d{high + 1}-1") if low == 0 and named == one_die(high + 1) else named


def _implied(rows: list[_Placed], doubts: Doubts) -> Expression:
    first, last = rows[0], max(rows, key=lambda row: row.high)
    low, high = first.low, last.high
    if high == OPEN:
        cause = f"{doubts.lines([last.item])} has no highest number. {NAME_THE_DICE}"
        raise doubts.refusal(cause, [last.item])
    if low < 0 and (low != -OPEN or first.high < 1):
        cause = f"{doubts.lines([first.item])} is numbered below 0. {NAME_THE_DICE}"
        raise doubts.refusal(cause, [first.item])
    if beyond := [row.item for row in rows if row.high - min(1, max(low, 0)) >= MAX_SIDES]:
        cause = (
            f"the largest die has {MAX_SIDES:,} sides, which is too few for {doubts.lines(beyond)}."
        )
        raise doubts.refusal(cause, beyond)
    if low == 0 and high:
        return parse(f"1d{high + 1}-1")
    if (low, high) == (11, 66) and all(0 < n % 10 < 7 for e in rows for n in (e.low, e.high)):
        return tens_and_units()
    is_whole = sum(row.high - row.low + 1 for row in rows) == high - low + 1
    if is_whole and low > 1 and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        dice = f"{low}d{high // low}"
        about = f"its numbers run from {low} to {high}."
        is_even = doubts.choose(about, f"The dice are {dice}", ONE_DIE) == ONE_DIE
        return parse(f"1d{high - low + 1}+{low - 1}" if is_even else dice)
    return one_die(max(high, 1))


def _beyond(
    rows: list[_Placed], dice: Expression, totals: list[int], doubts: Doubts
) -> list[Fault]:
    faults = []
    for row in rows:
        is_unreached = bisect_left(totals, row.low) >= bisect_right(totals, row.high)
        if row.low < totals[0] or row.high > totals[-1] or is_unreached:
            never = row.high if row.high > totals[-1] or row.high < totals[0] else row.low
            faults.append((f"{dice} cannot roll {never} ({doubts.lines([row.item])})", [row.item]))
    return faults


def _overlaps(rows: list[_Placed], doubts: Doubts) -> list[Fault]:
    faults, furthest = [], rows[0]
    for row in rows[1:]:
        if row.low <= min(furthest.high, row.high):
            both, shared = [furthest.item, row.item], span(row.low, min(row.high, furthest.high))
            faults.append((f"{doubts.lines(both)} both have {shared}", both))
        furthest = max(furthest, row, key=lambda each: each.high)
    return faults


def _gaps(rows: list[_Placed], totals: list[int], doubts: Doubts) -> list[Fault]:
    lows = [row.low for row in rows]
    reach = list(accumulate((row.high for row in rows), max, initial=-OPEN))
    missing = [total for total in totals if total > reach[bisect_right(lows, total)]]
    faults = []
    for at, numbers in groupby(missing, lambda total: bisect_right(lows, total)):
        run, around = list(numbers), [row.item for row in rows[max(0, at - 1) : at + 1]]
        where = "before" if at == 0 else "after" if at == len(rows) else "between"
        faults.append(
            (f"nothing has {span(run[0], run[-1])} ({where} {doubts.lines(around)})", around)
        )
    return faults
