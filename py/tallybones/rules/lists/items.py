"""A row on its way to being an entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tallybones.rules.lists import spans
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.lists.spans import DASH, Span

_DASHED = re.compile(rf"(\d{{1,7}}) {DASH} (.+)")
_PERCENT_RANGE = re.compile(rf"\d+%? ?{DASH} ?\d+%")


@dataclass(frozen=True)
class Item:
    row: Row
    whole: str  # its words, with any numbers
    text: str  # without them
    span: Span | None = None
    is_marked: bool = False  # its span is surely not part of its words
    weight: Fraction | None = None

    @property
    def line(self) -> int:
        return self.row.line

    @property
    def is_bullet(self) -> bool:
        return self.row.role is Role.BULLET

    @property
    def unnumbered(self) -> "Item":
        return Item(self.row, self.whole, self.whole)

    def carried_on(self, more: "Item") -> "Item":
        """With the words of a line that continues it."""
        between = " "
        if more.is_bullet and not self.text.endswith((":", ".", ";", ",")):
            between = "; " if ": " in self.text else ": "
        text = f"{self.text}{between}{more.whole}" if self.text else more.whole
        return replace(self, whole=f"{self.whole}{between}{more.whole}", text=text)


def joined(cells: Sequence[str], delimiter: str) -> str:
    filled = list(filter(None, cells))
    text = ("; " if delimiter == ";" else ", ").join(filled)
    return re.sub(r"(?<=\d), (?=\d{3}\b)", ",", text) if delimiter == "," and filled[1:] else text


def whole_item(row: Row) -> Item:
    whole = joined(row.cells, row.delimiter)
    return Item(row, whole, whole)


def line_item(row: Row) -> Item:
    """A row read as one line, which may start with numbers."""
    item = whole_item(row)
    if row.role in {Role.TITLE, Role.NAMES, Role.ASIDE}:
        return item
    if span := spans.in_cell(item.whole):
        return replace(item, text="", span=span)
    if found := spans.marked(item.whole):
        return replace(item, text=found[1], span=found[0], is_marked=True)
    if (found := spans.loose(item.whole)) and (found[0].is_range or not item.is_bullet):
        return replace(item, text=found[1], span=found[0])
    return item


def spans_of(items: Sequence[Item]) -> list[Span]:
    return [each.span for each in items if each.span]


def without_percent_signs(rows: list[Row]) -> list[Row]:
    """Beside "01-75%", a lone "76%" is a number to roll and not a chance."""
    if sum(bool(_PERCENT_RANGE.match(row.filled[0])) for row in rows) < max(1, len(rows) / 4):
        return rows
    return [
        replace(row, cells=tuple(re.sub(r"^(\d+)%", r"\1", each) for each in row.cells))
        for row in rows
    ]


def with_dashes_alike(items: list[Item]) -> list[Item]:
    """Among lines like "2 - Orc", "6 - 8 goblins" is entry 6."""

    def as_dashed(item: Item) -> Item:
        if item.span and not item.is_marked and (found := _DASHED.fullmatch(item.whole)):
            return replace(item, text=found[2], span=spans.in_cell(found[1]), is_marked=True)
        return item

    singles = (e for e in items if e.is_marked and e.span and not e.span.is_range)
    return (
        list(map(as_dashed, items)) if any(_DASHED.fullmatch(e.whole) for e in singles) else items
    )
