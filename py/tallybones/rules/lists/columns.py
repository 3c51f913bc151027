"""Rows of several cells: which column is the range, the weight or the text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from tallybones.rules.lists import doubts as options
from tallybones.rules.lists import spans
from tallybones.rules.lists.doubts import Doubts
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.lists.heading import DICE
from tallybones.rules.lists.items import Item, joined, line_item, spans_of, whole_item
from tallybones.rules.lists.spans import Span
from tallybones.rules.lists.weights import weight_in

MOST_COLUMNS = 40
CELLS = "Each cell is an entry"
JOINED, NAMED = "Join the columns", "Name the columns"

_WEIGHT = re.compile(r"(?i)weight|wt\b|chance|odds|freq|probab|likel|percent|^%$")
_TOTAL = re.compile(r"(?i)(?:(?:grand )?totals?|sum)?:?")
_FROM = re.compile(r"(?i)from|min|low|floor|start")
_TO = re.compile(r"(?i)to\b|max|high|ceil|end")
_ROLL = re.compile(r"(?i)roll|range|^di[c]?e$")


def items_of(rows: list[Row], doubts: Doubts) -> list[Item]:
    """An item for each row, or for each entry where a row holds several."""
    wide = [
        at
        for at, row in enumerate(rows)
        if len(row.cells if row.role is Role.NAMES else row.filled) > 1
    ]
    if len(wide) < 2:
        return [_lone_item(row) for row in rows]
    if max(len(rows[at].filled) for at in wide) > MOST_COLUMNS:
        raise doubts.refusal(f"has more than {MOST_COLUMNS} columns.")
    inside = [at for at, row in enumerate(rows) if at >= wide[0] and len(row.cells) > 1]
    table = _Table([rows[at] for at in inside], rows[: wide[0]], doubts)
    by_row = dict(zip(inside, table.items(), strict=True))
    items = [item for at, row in enumerate(rows) for item in by_row.get(at, [line_item(row)])]
    if any(each.span or each.weight is not None for each in items if each.row in table.body[:3]):
        return items
    # With no numbers to go by, the lines around a table are not its entries.
    first, last = rows[inside[0]].line, rows[inside[-1]].line
    if len(inside) > len(rows) / 2 and table.names:
        return [e if first <= e.line <= last else _aside(e, is_title=e.line < first) for e in items]
    return items


def _aside(item: Item, *, is_title: bool) -> Item:
    return whole_item(replace(item.row, role=Role.TITLE if is_title else Role.ASIDE))


def _lone_item(row: Row) -> Item:
    first, *others = row.filled
    if others and (span := spans.in_cell(first)):
        return replace(
            whole_item(row), text=joined(others, row.delimiter), span=span, is_marked=True
        )
    return line_item(row)


class _Table:
    def __init__(self, rows: list[Row], above: list[Row], doubts: Doubts) -> None:
        self._doubts, self._above = doubts, above
        used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
        self._rows = [
            replace(row, cells=tuple(row.cells[at] if at < len(row.cells) else "" for at in used))
            for row in rows
        ]
        if all(len(row.filled) == 2 for row in rows):  # tabs that only line up the words
            self._rows, used = [replace(row, cells=row.filled) for row in rows], [0, 1]
        self._columns = range(len(used))
        self.names: tuple[str, ...] = ()
        self.body = self._rows

    def items(self) -> list[list[Item]]:
        """For each row, its items."""
        if grid := self._grid():
            return grid
        heads = self._heads()
        self.names, self.body = heads[-1].cells if heads else (), self._rows[len(heads) :]
        read = self._reader()
        named = [[whole_item(replace(row, role=Role.NAMES))] for row in heads]
        return named + [
            [_aside(whole_item(row), is_title=False)] if row.cells == self.names else read(row)
            for row in self.body
        ]

    def _heads(self) -> list[Row]:
        """The rows above the entries: those that have words where most have numbers."""
        rows = self._rows
        numbers = [at for at in self._columns if _mostly(_is_a_number, _column(rows[1:], at))]
        count = next(
            (
                place
                for place, row in enumerate(rows)
                if row.role is not Role.NAMES
                and (not numbers or any(_is_a_number(row.cells[at]) for at in numbers))
            ),
            0,
        )
        if count or numbers or not rows[2:] or rows[0].role is Role.BULLET:
            # A row under the columns' names is an entry, even if its number is at fault.
            return rows[: next((at + 1 for at in range(count) if all(rows[at].cells)), count)]
        if rows[0].is_ruled and not rows[1].is_ruled:
            return rows[:1]
        about = f"{self._doubts.lines([whole_item(rows[0])])} may name the columns."
        ways = options.HEADING, options.NO_HEADING, CELLS
        chosen = self._doubts.choose(about, *ways, at=[whole_item(rows[0])])
        return rows[:1] if chosen == options.HEADING else []

    def _grid(self) -> list[list[Item]]:
        """A d66, or the like, with one die down the side and one along the top."""
        top, *rows = self._rows
        across = [spans.in_cell(each) for each in top.cells[1:]]
        if not across[-1] and spans.in_cell(top.cells[0]):  # it has no corner
            across = [spans.in_cell(each) for each in top.cells[:-1]]
        down = [spans.in_cell(re.sub(r"(?<=^[1-9])[0x_]$", "", row.cells[0])) for row in rows]
        tens, units = list(filter(None, down)), list(filter(None, across))
        sides = [(down, tens), (across, units)]
        if not all(
            len(given) == len(found) == spans.steps(found) + 1 > 1
            and found[0].low == 1
            and found[-1].high < 10
            for given, found in sides
        ):
            return []
        dice = f"1d{tens[-1].high}*10+1d{units[-1].high}"
        return [[whole_item(replace(top, cells=(dice,), role=Role.NAMES))]] + [
            [
                Item(row, cell, cell, Span(10 * ten + unit.low, 10 * ten + unit.high), True)
                for ten in range(side.low, side.high + 1)
                for unit, cell in zip(units, row.cells[1:], strict=True)
            ]
            for side, row in zip(tens, rows, strict=True)
        ]

    # Which column is what

    @cached_property
    def _numbers(self) -> list[int]:
        return [at for at in self._columns if _mostly(spans.in_cell, _column(self.body, at))]

    def _spans(self, at: int) -> list[Span]:
        return list(filter(None, map(spans.in_cell, _column(self.body, at))))

    def _is_named(self, at: int, pattern: re.Pattern[str]) -> bool:
        return bool(self.names and pattern.search(self.names[at]))

    def _reader(self) -> Callable[[Row], list[Item]]:
        if self._is_side_by_side():
            return self._halves
        ranges = self._from_and_to() or self._range_column()
        weight = self._weight_column(ranges)
        if not ranges and weight is None and CELLS in self._doubts.choices:
            return lambda row: [Item(row, cell, cell) for cell in row.filled]
        texts = [at for at in self._columns if at != weight and at not in ranges]
        text_of = self._wording(texts)

        def read(row: Row) -> list[Item]:
            item, cells = whole_item(row), row.cells
            if weight is not None and row is self.body[-1] and _TOTAL.fullmatch(text_of(row)):
                return [_aside(item, is_title=False)]
            if weight is not None:
                return [replace(item, text=text_of(row), weight=weight_in(cells[weight]))]
            if not ranges:
                return [replace(item, whole=text_of(row) or item.whole, text=text_of(row))]
            if (span := _span_in(row, ranges)) is None:
                return [_lone_item(row)]
            return [replace(item, text=text_of(row), span=span, is_marked=True)]

        return read

    def _is_side_by_side(self) -> bool:
        if len(self._columns) < 4 or not set(self._columns[::2]) <= set(self._numbers):
            return False
        found = sorted(spans_of([each for row in self.body for each in self._halves(row)]))
        # A column of weights or prices would repeat the numbers on the left, or not run on.
        is_new = self._spans(2)[0].low not in {each.low for each in self._spans(0)}
        return len(self._columns) % 2 == 0 and is_new and spans.steps(found) >= len(found) * 0.75

    @staticmethod
    def _halves(row: Row) -> list[Item]:
        pairs = zip(row.cells[::2], row.cells[1::2], strict=False)
        return [_lone_item(replace(row, cells=pair)) for pair in pairs if any(pair)]

    def _from_and_to(self) -> tuple[int, ...]:
        for at in self._numbers if len(self._columns) > 2 else ():
            if at + 1 in self._numbers:
                found = list(filter(None, (_span_in(row, (at, at + 1)) for row in self.body)))
                is_named = self._is_named(at, _FROM) and self._is_named(at + 1, _TO)
                is_weight = self._is_named(at + 1, _WEIGHT)
                if is_named or (
                    not is_weight
                    and spans.mostly_run_on(found)
                    and all(e.low <= e.high for e in found)
                ):
                    return at, at + 1
        return ()

    def _range_column(self) -> tuple[int, ...]:
        able = [at for at in self._numbers if not self._is_named(at, _WEIGHT)]
        named = [at for at in able if self._is_named(at, _ROLL) or self._is_named(at, DICE)]
        if able[:1] == [0] or named:
            return (0,) if able[0] == 0 else (named[0],)
        for at in able:
            found = self._spans(at)
            is_counting = found[0].low == 1 and spans.steps(found) == len(found) - 1
            if is_counting or (spans.mostly_run_on(found) and any(e.is_range for e in found)):
                return (at,)
        return ()

    def _weight_column(self, ranges: tuple[int, ...]) -> int | None:
        """Beside ranges, only a plain count of the rows leaves room for weights."""
        if ranges:
            heading = (*self.names, *(cell for row in self._above for cell in row.cells))
            has_dice = any(map(DICE.search, heading)) or self._is_named(ranges[0], _ROLL)
            if has_dice or ranges[1:] or any(each.is_range for each in self._spans(ranges[0])):
                return None
        able = [
            at
            for at in self._columns
            if at not in ranges and _mostly(_is_a_weight, _column(self.body, at))
        ]
        said = [
            at
            for at in able
            if self._is_named(at, _WEIGHT) or all("%" in e for e in _column(self.body, at))
        ]
        if len(able) + len(ranges) == len(self._columns) and len(able) < 2 and ranges:
            return None
        if said and not ranges:
            return said[0]
        if not (said or (able and not ranges)):
            return None
        at = (said or able)[-1]
        is_prose = self.body[0].delimiter in ",;" and not (said or self.names) and self._is_prose
        about = f"column {at + 1} is all numbers."
        if is_prose or self._doubts.choose(about, options.WEIGHTS, options.WORDS) == options.WORDS:
            return None
        return at

    @property
    def _is_prose(self) -> bool:
        return all(row.is_spaced for row in self.body)

    def _wording(self, texts: Sequence[int]) -> Callable[[Row], str]:
        """How columns of words make an entry. Once a cell is empty, only names tell them apart."""
        names = [self.names[at] for at in texts] if self.names else []
        chosen = JOINED
        if len(names) > 1 and all(names):
            has_gaps = any(not row.cells[at] for row in self.body for at in texts)
            ways = JOINED, NAMED, *map(options.only, names[:8])
            usual = NAMED if has_gaps else JOINED
            chosen = self._doubts.prefer("It has several columns of words.", *ways, usual=usual)
        if chosen == NAMED:
            return lambda row: "; ".join(
                f"{self.names[at]}: {row.cells[at]}" for at in texts if row.cells[at]
            )
        kept = [at for at in texts if chosen == JOINED or options.only(self.names[at]) == chosen]
        nothing = "" if chosen == JOINED else "—"
        return lambda row: joined([row.cells[at] for at in kept], row.delimiter) or nothing


def _span_in(row: Row, columns: Sequence[int]) -> Span | None:
    """From one column, or from a pair of which the second may be left empty."""
    ends = [spans.in_cell(row.cells[at]) for at in columns if row.cells[at]]
    return Span(ends[0].low, ends[-1].high) if ends and ends[0] and ends[-1] else None


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row.cells[at] for row in rows if row.cells[at]]


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(bool(test(each)) for each in cells) > len(cells) / 2


def _is_a_weight(cell: str) -> bool:
    return weight_in(cell) is not None


def _is_a_number(cell: str) -> bool:
    return bool(spans.in_cell(cell) or _is_a_weight(cell) or spans.DATE.fullmatch(cell))
