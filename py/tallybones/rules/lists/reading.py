"""Reading a list: from text to rows in `formats`, and here from rows to entries."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from tallybones.rules.lists import columns, formats, numbered, spans, unnumbered, weights
from tallybones.rules.lists import doubts as options
from tallybones.rules.lists.doubts import Doubts, Unreadable
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.lists.heading import MAX_HEADING_LINES, dice_and_title, only_dice
from tallybones.rules.lists.items import (
    Item,
    spans_of,
    whole_item,
    with_dashes_alike,
    without_percent_signs,
)
from tallybones.rules.lists.numbering import covering, one_die, tens_and_units, totals_of
from tallybones.rules.lists.rollable import Entry, RollableList
from tallybones.rules.notation import Expression

MAX_LENGTH = 100_000
MAX_LINES = 3000
MAX_ENTRIES = 1000
MAX_ENTRY_LENGTH = 1000
MOST_LISTS = 24  # that are offered from one text

Read = tuple[Expression, tuple[Entry, ...]]


def parse(text: str, field: str = "List", *, choices: Collection[str] = ()) -> RollableList:
    """Read a list, or raise a `Refusal` that names `field`.

    If the text can be read in several ways, the refusal names them, and one goes in `choices`.
    """
    return read(text, Doubts(field, choices))


def read(text: str, doubts: Doubts) -> RollableList:
    """As `parse`. Whether or not it is refused, `doubts` is left with what was asked."""
    if len(text) > MAX_LENGTH:
        raise doubts.refusal(f"is {len(text):,} characters long; the limit is {MAX_LENGTH:,}.")
    if formats.is_json(text):
        doubts.unit = "result"
    elif len(text.splitlines()) > MAX_LINES and "<" not in text:
        raise doubts.refusal(f"has too many lines; the limit is {MAX_ENTRIES:,} entries.")
    rows = formats.rows_of(text, doubts.field_name)
    if len(rows) > MAX_LINES:
        raise doubts.refusal(f"has too many rows; the limit is {MAX_ENTRIES:,} entries.")
    items = columns.items_of(without_percent_signs(_one_list(rows, doubts)), doubts)
    doubts.left_out += [each for each in items if each.row.role is Role.ASIDE]
    items = with_dashes_alike([each for each in items if each.row.role is not Role.ASIDE])
    heading, (dice, entries) = _entries(items, doubts)
    title = dice_and_title([each.row for each in heading], doubts.field_name)[1]
    doubts.left_out += [
        each
        for each in heading
        if each.row.role is not Role.NAMES
        and not (only_dice(each.whole) or (set(title.split()) <= set(_words(each.whole)) and title))
    ]
    left_out = tuple(e.whole for e in sorted(doubts.left_out, key=lambda each: each.line))
    found = RollableList(dice, entries, title, left_out)
    if len(str(found)) > MAX_LENGTH:
        raise doubts.refusal(f"with its numbers, is past the limit of {MAX_LENGTH:,} characters.")
    return found


def _words(text: str) -> list[str]:
    return [each for word in text.split() for each in (word, word.rstrip(":,"))]


def _one_list(rows: list[Row], doubts: Doubts) -> list[Row]:
    """Of a text with several titled lists, the one that is chosen."""
    sections: list[list[Row]] = [[]]
    for row in rows:
        if row.role is Role.TITLE and any(e.role is not Role.TITLE for e in sections[-1]):
            sections.append([])
        sections[-1].append(row)
    lists = {}
    for section in sections:
        titles = [each.filled[0] for each in section if each.role is Role.TITLE]
        if len(section) - len(titles) > 1:
            lists[options.only(titles[-1] if titles else section[0].filled[0])] = section
    if len(sections) == 1 or not lists:
        return rows
    chosen = next(iter(lists))
    if len(lists) > 1 or lists[chosen] is not sections[-1]:
        ways = (*list(lists)[:MOST_LISTS], options.ONE_LIST)
        chosen = doubts.choose("it has several titles.", *ways)
    if chosen == options.ONE_LIST:
        return rows
    doubts.left_out += [
        whole_item(e) for each in sections if each is not lists[chosen] for e in each
    ]
    titles_above = [at for at, each in enumerate(lists[chosen]) if each.role is Role.TITLE]
    return lists[chosen][titles_above[-1] if titles_above else 0 :]


def _entries(items: list[Item], doubts: Doubts) -> tuple[list[Item], Read]:
    """The heading, and the dice and entries that the rest give."""
    if any(each.weight is not None for each in items):
        weighed = [
            at for at, e in enumerate(items) if e.row.cells[1:] and e.row.role is not Role.NAMES
        ]
        doubts.left_out += items[weighed[-1] + 1 :]
        return items[: weighed[0]], _by_weight(items[weighed[0] : weighed[-1] + 1], doubts)
    marked = [each for each in items if each.is_marked]
    if len(marked) > 1 and all(each.whole.startswith(("1. ", "1) ")) for each in marked):
        # Markdown counts such lines by itself.
        bullets = {e: Item(replace(e.row, role=Role.BULLET), e.text, e.text) for e in marked}
        items = [bullets.get(each, each.unnumbered) for each in items]
    if numbered.may_be_numbered(items) and (found := _by_number(items, doubts)):
        return found
    return _by_line([each.unnumbered for each in items], doubts)


def _by_number(items: list[Item], doubts: Doubts) -> tuple[list[Item], Read] | None:
    items = numbered.without_strays(items)
    first = next(at for at, each in enumerate(items) if each.span)
    heading, body = items[:first], items[first:]
    if dates := [each for each in heading if spans.DATE.fullmatch(each.row.filled[0])]:
        dates += [each for each in body if spans.DATE.fullmatch(each.row.filled[0])]
        raise numbered.date_refusal(dates, doubts)
    above = [
        e for e in heading if e.row.role in {Role.TEXT, Role.BULLET} and not only_dice(e.whole)
    ]
    if len(above) > min(MAX_HEADING_LINES, max(2, len(body))):
        about = f"{doubts.have(above)} no number."
        if doubts.choose(about, options.LEAVE_OUT, options.WORDS, at=above) == options.WORDS:
            return None
    dice, _ = dice_and_title([each.row for each in heading], doubts.field_name)
    starts = [each for each in body if each.span]
    may_be_weights = not dice and all(not e.is_range and e.low > 0 for e in spans_of(starts))
    chosen = options.ROLLS
    if not numbered.is_surely_numbered(body, has_dice=bool(dice)):
        ways = [options.ROLLS, options.WORDS, *([options.WEIGHTS] if may_be_weights else [])]
        about = f"the numbers that start {doubts.lines(starts)} can be read in several ways."
        if (chosen := doubts.choose(about, *ways, at=starts)) == options.WORDS:
            return None
        may_be_weights = False
    entries = numbered.side_by_side(numbered.unwrapped(body, doubts), doubts)
    _check_entries(entries, doubts)
    if chosen == options.ROLLS:
        try:
            return heading, _covered(entries, dice, doubts)
        except Unreadable as fault:
            if not may_be_weights or (doubts.questions and not doubts.questions[-1].chosen):
                raise
            doubts.choose(fault.cause, options.WEIGHTS, at=fault.items)
    weighed = [replace(e, weight=Fraction(e.span.low)) for e in entries if e.span]
    return heading, _by_weight(weighed, doubts)


def _covered(entries: list[Item], dice: Expression | None, doubts: Doubts) -> Read:
    is_even = not dice and not any(each.is_range for each in spans_of(entries))
    if is_even and (odds := weights.with_their_odds(entries, doubts, is_numbered=True)):
        return _by_odds(odds, None, doubts)
    return covering(entries, dice, doubts)


def _by_line(items: list[Item], doubts: Doubts) -> tuple[list[Item], Read]:
    heading, body = unnumbered.heading_and_body(items, doubts)
    _check_entries(body, doubts)
    named, _ = dice_and_title([each.row for each in heading], doubts.field_name)
    if dates := [e for e in body if e.row.filled[1:] and spans.DATE.fullmatch(e.row.filled[0])]:
        raise numbered.date_refusal(dates, doubts)
    if odds := weights.with_their_odds(body, doubts, is_numbered=False):
        return heading, _by_odds(odds, named, doubts)
    dice = tens_and_units() if named == one_die(66) and len(body) == 36 else named
    dice = dice or one_die(len(body))
    totals = totals_of(dice, doubts.field_name)
    if len(totals) != len(body):
        raise doubts.refusal(
            f"{dice} needs {len(totals):,} entries, and there are {len(body):,}. "
            "Number them, or take the dice out of the heading."
        )
    entries = (Entry(total, total, each.text) for total, each in zip(totals, body, strict=True))
    return heading, (dice, tuple(entries))


def _by_odds(items: list[Item], named: Expression | None, doubts: Doubts) -> Read:
    if not spans_of(items):
        return _by_weight(items, doubts)
    if lacking := [each for each in items if not each.span]:
        raise doubts.refusal(f"{doubts.have(lacking)} no number.", lacking)
    return covering(items, named, doubts)


def _by_weight(items: list[Item], doubts: Doubts) -> Read:
    _check_entries([each for each in items if each.weight != 0], doubts)
    return covering(weights.on_one_die(items, doubts), None, doubts)


def _check_entries(body: list[Item], doubts: Doubts) -> None:
    if len(body) < 2:
        raise doubts.refusal("needs at least two entries, one to a line.")
    if len(body) > MAX_ENTRIES:
        raise doubts.refusal(f"has {len(body):,} entries; the limit is {MAX_ENTRIES:,}.")
    if empty := [each for each in body if not each.text]:
        raise doubts.refusal(f"{doubts.have(empty)} a number and no entry.", empty)
    if long := [each for each in body if len(each.text) > MAX_ENTRY_LENGTH]:
        cause = f"{doubts.have(long)} more than the limit of {MAX_ENTRY_LENGTH:,} characters."
        raise doubts.refusal(cause, long)
