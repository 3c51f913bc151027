"""Lines that start with numbers: which are entries, which carry one on, and which are chatter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tallybones.rules.lists import doubts as options
from tallybones.rules.lists import spans
from tallybones.rules.lists.doubts import Doubts
from tallybones.rules.lists.formats.row import Role
from tallybones.rules.lists.heading import DICE, MAX_HEADING_LINES
from tallybones.rules.lists.items import Item, spans_of
from tallybones.rules.lists.spans import DASH, Span

# "1 Goblin, 2 Orcs, 3 Trolls" may be a head count. A longer run is no accident.
SURE_RUN = 4


def may_be_numbered(items: list[Item]) -> bool:
    """Whether lines that merely start with numbers, as "3 goblins" does, could be the rolls."""
    if any(each.is_marked for each in items):
        return True
    starts = [each for each in without_strays(items) if each.span]
    found = spans_of(starts)
    if len(starts) < 2:
        return False
    from_one = found[0].low <= 1
    if not any(each.text for each in starts):  # amounts, or else the entries are on the next lines
        return from_one and spans.steps(found) == len(found) - 1
    first = min(next(at for at, each in enumerate(items) if each.span), MAX_HEADING_LINES)
    share, has_ranges = len(starts) / (len(items) - first), any(each.is_range for each in found)
    if spans.mostly_run_on(found):
        return share >= 0.5 or (from_one and (len(starts) > 2 or has_ranges))
    if share < 1:
        return from_one and has_ranges and spans.rise(found) and share > 0.5
    if sorted(each.low for each in found) == list(range(1, max(SURE_RUN, len(found)) + 1)):
        return True
    has_dice = any(DICE.search(each.whole) for each in items[:first])
    is_rising = spans.rise(found) and (from_one or has_ranges or has_dice)
    return is_rising or _have_capitals(starts)


def is_surely_numbered(body: list[Item], *, has_dice: bool) -> bool:
    starts = [each for each in body if each.span]
    if has_dice or any(each.is_marked for each in starts) or not any(e.text for e in starts):
        return True
    found, has_capitals = spans_of(starts), _have_capitals(starts)
    is_run = spans.mostly_run_on(found)
    if any(each.is_range for each in found):
        return has_capitals or is_run
    return has_capitals and is_run and len(found) >= SURE_RUN


def _have_capitals(items: Sequence[Item]) -> bool:
    """A count is followed by a small letter, as in "3 goblins"."""
    return any(not (each.text[:1].islower() or each.text[:1].isdigit()) for each in items)


def without_strays(items: list[Item]) -> list[Item]:
    """A number that breaks the count is only words: "30 feet", a page's number, an inner list."""
    last_at = {each.span.low: at for at, each in enumerate(items) if each.span}
    marked = [each for each in items if each.is_marked]
    kept: list[Item] = []
    above: Item | None = None
    inner = 0  # the indent of the inner list that is being passed
    for at, item in enumerate(items):
        is_stray = bool(inner) and item.row.indent >= inner
        if not is_stray and item.span and above and above.span:
            due, inner = above.span.high + 1, 0
            is_out_of_turn = item.span.low != due
            if (
                is_out_of_turn
                and item.row.indent > above.row.indent + 1
                and len(item.row.filled) == 1
            ):
                is_stray, inner = True, item.row.indent
            elif not item.is_marked:
                is_wrapped = (
                    is_out_of_turn and not item.span.is_range and not item.text[:1].isupper()
                )
                is_due_later = last_at.get(due, 0) > at and item.span.low != due + 1
                is_stray = (not above.text and kept[-1] is above and bool(item.text)) or (
                    is_wrapped and (is_due_later or above.is_marked or _ends_midway(kept[-1].whole))
                )
        elif item.span and not item.is_marked and marked:  # "100 Trinkets", above "1.", is a title
            is_stray = bool(marked[0].span and marked[0].span.low == 1)
        kept.append(item.unnumbered if is_stray else item)
        above = item if item.span and not is_stray else above
    return kept


def _ends_midway(text: str) -> bool:
    return bool(re.search(r"(?:,|\b(?:and|or|of|for|to|the|a|in|by|with|within|takes?))$", text))


def unwrapped(body: list[Item], doubts: Doubts) -> list[Item]:
    """One item for each entry. `body` starts with a numbered one."""
    groups: list[list[Item]] = []
    for item in body:
        if item.span:
            groups.append([item])
        else:
            groups[-1].append(item)
    _refuse_lost_numbers(groups, doubts)
    unsure = [
        each
        for group in groups[:-1]
        for above, each in pairwise(group)
        if not (_carries_on(each, above, group[0]) or _is_furniture(each))
    ]
    joins = False
    if unsure:
        about = f"{doubts.have(unsure)} no number."
        ways = options.CARRY_ON, options.LEAVE_OUT
        joins = doubts.choose(about, *ways, at=unsure) == options.CARRY_ON
    entries = []
    for group in groups:
        entry, is_over = group[0], False
        for above, each in pairwise(group):
            is_chatter = group is groups[-1] and each.row.is_apart
            fits = _carries_on(each, above, group[0]) or (joins and not is_chatter)
            is_over |= group is groups[-1] and not fits
            if is_over or not fits or (_is_furniture(each) and entry.text):
                doubts.left_out.append(each)
            else:
                entry = entry.carried_on(each)
        entries.append(entry)
    return entries


def _refuse_lost_numbers(groups: list[list[Item]], doubts: Doubts) -> None:
    """A line with no number is an entry that has lost it, if the numbers skip just there."""
    dates = [e for group in groups for e in group if spans.DATE.fullmatch(e.row.filled[0])]
    if dates:
        raise date_refusal(dates, doubts)
    taken = {each.low for each in spans_of([group[0] for group in groups])}
    lost = [
        each
        for group, following in pairwise(groups)
        if group[0].span and following[0].span
        if group[0].span.high + 1 not in taken and 0 < group[0].span.high % 10 != 6
        for above, each in pairwise(group)
        if not (_carries_on(each, above, group[0]) or _is_furniture(each))
    ]
    if lost:
        raise doubts.refusal(
            f"{doubts.have(lost)} no number, where the numbers skip. "
            "Number each, or join it to the line above.",
            lost,
        )


def date_refusal(dates: list[Item], doubts: Doubts) -> options.Unreadable:
    return doubts.refusal(
        f"a date stands for the numbers in {doubts.lines(dates)}. Spreadsheets turn 1-3 into a "
        "date: set the column to text, and type it again.",
        dates,
    )


def _carries_on(item: Item, above: Item, entry: Item) -> bool:
    if above is entry and not entry.text:
        return True
    if item.row.indent > entry.row.indent or (item.is_bullet and not entry.is_bullet):
        return True
    starts_midway = item.whole[0].islower() or item.whole[0].isdigit() or item.whole[0] == "("
    is_link = item.whole.startswith(("http", "www."))
    return not (item.row.is_apart or is_link) and (starts_midway or _ends_midway(above.whole))


def _is_furniture(item: Item) -> bool:
    """A page's number, or a title within a list."""
    return item.row.role in {Role.TITLE, Role.NAMES} or bool(
        re.fullmatch(r"(?i)(?:page |p\. ?)?\d+", item.whole)
    )


def side_by_side(entries: list[Item], doubts: Doubts) -> list[Item]:
    """A book's columns, copied across: "1. Smoke 3. Ice" above "2. Fire 4. Wind"."""
    done: list[Item] = []
    column, is_sure = entries, len(entries) >= SURE_RUN
    while all(len(each.row.filled) == 1 for each in column):
        parts = _next_column(column, max(each.high for each in spans_of(column)) + 1)
        if len(parts) < max(min(2, len(column)), len(column) - 2):
            break
        is_sure |= all(right.is_marked for _, right in parts)
        done += [left for left, _ in parts] + column[len(parts) :]
        column = [right for _, right in parts]
    if not done:
        return entries
    about = "its lines go on with more numbers."
    if is_sure or doubts.choose(about, options.COLUMNS, options.ONE_COLUMN) == options.COLUMNS:
        return done + column
    return entries


def _next_column(column: list[Item], due: int) -> list[tuple[Item, Item]]:
    parts = []
    for item in column:
        number = f"(?:0*{due}|00)" if due == 100 else f"0*{due}"
        pattern = rf"(?<![\d.,+-])(?<!\dd)({number}(?:{DASH}\d+)?)(?:([.):]) ?| (?![a-z]))(?=\S)"
        found = re.search(pattern, item.text)
        if not (found and found.start() and (span := spans.in_cell(found[1]))):
            break
        words = item.text[found.end() :]
        left = replace(item, text=item.text[: found.start()].rstrip(" ,;"))
        parts.append((left, Item(item.row, words, words, Span(*span), is_marked=bool(found[2]))))
        due = span.high + 1
    return parts
