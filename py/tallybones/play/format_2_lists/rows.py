"""Text to rows: each line's numbers and words, whatever its layout."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from tallybones.rules.notation.keyboard import folded

MAX_CELL_LINES = 20
OPEN = 10**9  # the far end of "10+" or "6 or less"

_DASH = r"[-\u2010-\u2015\u2212－]"
_NUMBER = r"[-−]?\d{1,7}(?!\d)"
_SPAN = (
    rf"[*_]{{0,2}}(?P<low>{_NUMBER})"
    rf"(?: ?(?:{_DASH}{{1,2}}?|to|\.\.|~) ?(?P<high>{_NUMBER})"
    r"|(?P<up>\+| or (?:more|higher))|(?P<down> or (?:less|lower)))?[*_]{0,2}"
)
_CELL = re.compile(rf"{_SPAN}(?:\.0*|[:)])?")
_MARKED = re.compile(
    rf"[(\[]?{_SPAN}(?: ?[.:．：](?![\d.])| ?[)\]）=][.:]?| {_DASH}(?= \D|$)|—(?=\D))"
    r"(?:\*\*(?= ))? ?(?P<text>.*)"
)
_UNMARKED = re.compile(rf"{_SPAN}(?: |{_DASH} ?(?=\D)|,(?=[1-9]))(?P<text>.+)")
_DASHED = re.compile(rf"(?P<low>\d{{1,7}}) {_DASH} (?P<text>.+)")
_BULLET = re.compile(rf"(?:[*+]|{_DASH}) |[•◦▪‣·●] ?|-(?=[^\W\d])")
_RULE = re.compile(rf"(?=.*(?:{_DASH}|[=_*]))(?:{_DASH}|[=_*|:+ ]){{2,}}|sep=.|```\w*")


class Layout(Enum):
    MARKED = auto()  # "1. Goblin", or a number in a column: surely numbered
    UNMARKED = auto()  # "1 Goblin", but also "3 goblins"
    PLAIN = auto()


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    whole: str  # all of it but a bullet
    layout: Layout = Layout.PLAIN
    low: int = 0
    high: int = 0
    text: str = ""  # what follows the numbers
    bulleted: bool = False
    indent: int = 0
    ruled: bool = False  # a rule is drawn under it


def rows_of(text: str) -> list[Row]:
    """Blank lines and rules give no row."""
    lines = re.split(r"\r\n|[\r\n\u2028\u2029]", text.replace("\ufeff", ""))
    delimiter = _delimiter(lines)
    rows: list[Row] = []
    for line, cells in _records(lines, delimiter):
        if _RULE.fullmatch(" ".join(cells)):
            rows[-1:] = [replace(row, ruled=True) for row in rows[-1:]]
        elif cells:
            typed = lines[line - 1].expandtabs()
            indent = len(typed) - len(typed.lstrip()) if len(cells) == 1 else 0
            rows.append(replace(_row(line, cells, delimiter), indent=indent))
    # Among lines like "2 - Orc", "6 - 8 goblins" is entry 6.
    if any(row.layout is Layout.MARKED and _is_dashed(row) for row in rows):
        return [_as_dashed(row) for row in rows]
    return rows


def numbers_last(row: Row) -> Row:
    """The same row, read with its numbers in the last column."""
    if len(row.cells) > 1 and (numbers := _CELL.fullmatch(row.cells[-1])):
        return _numbered(row, Layout.MARKED, numbers, ", ".join(row.cells[:-1]))
    return row


def side_by_side(row: Row) -> list[Row]:
    """The same row, read as pairs of numbers and words; nothing if it is not."""
    pairs = zip(map(_CELL.fullmatch, row.cells[::2]), row.cells[1::2], strict=False)
    rows = [_numbered(row, Layout.MARKED, numbers, text) for numbers, text in pairs if numbers]
    return rows if 2 * len(rows) == len(row.cells) else []


def _delimiter(lines: list[str]) -> str:
    """Commas, semicolons and bars part columns only where they set numbers apart."""
    filled = [line for line in map(_tidy, lines) if re.search(r"\w", line)]
    if sum(line.startswith("|") for line in filled) > len(filled) / 2:
        return "|"
    loose = [line for line in filled if not _MARKED.fullmatch(line)]
    for delimiter in "|;,":
        numbered = [line for line in loose if _has_number_column(line, delimiter)]
        # "1,000 gold" is a sum of money, unless other lines show that commas part columns.
        sure = any(not re.match(r"\d+,\d{3}\b", line) for line in numbered)
        if sure and len(numbered) >= max(2, len(filled) / 3):
            return delimiter
    return "\t"


def _has_number_column(line: str, delimiter: str) -> bool:
    cells = [cell for each in line.split(delimiter) if (cell := each.strip('" '))]
    return delimiter in line and any(map(_CELL.fullmatch, cells[:1] + cells[-1:]))


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    at = 0
    while at < len(lines):
        line, used = lines[at], 1
        if delimiter == "|" and not line.startswith('"'):  # Markdown escapes, and never quotes
            cells = [cell.replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
        else:
            cells = line.split(delimiter)
            ended = (f"{each.strip(' ')}\n" for each in lines[at : at + MAX_CELL_LINES])
            reader = csv.reader(ended, delimiter=delimiter, strict=True, skipinitialspace=True)
            try:
                read = next(reader)
            except csv.Error:  # these quotes are someone's speech, not a spreadsheet's
                pass
            else:
                if delimiter in line or reader.line_num > 1 or '""' in line:
                    cells, used = read, reader.line_num
        yield at + 1, tuple(filter(None, map(_tidy, cells)))
        at += used


def _tidy(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ud800-\udfff]", "", text).split())


def _row(line: int, cells: tuple[str, ...], delimiter: str) -> Row:
    if len(cells) > 1 and _BULLET.fullmatch(f"{cells[0]} "):  # a word processor's bullet and tab
        cells = (f"{cells[0]} {cells[1]}", *cells[2:])
    whole = _joined(cells, delimiter)
    bullet = _BULLET.match(whole)
    row = Row(line, cells, whole[bullet.end() :] if bullet else whole, bulleted=bool(bullet))
    if len(cells) > 1 and (numbers := _CELL.fullmatch(cells[0])):
        return _numbered(row, Layout.MARKED, numbers, _joined(cells[1:], delimiter))
    if numbers := _CELL.fullmatch(row.whole):
        return _numbered(row, Layout.UNMARKED, numbers, "")
    if numbers := _MARKED.fullmatch(row.whole):
        return _numbered(row, Layout.MARKED, numbers, numbers["text"])
    if (numbers := _UNMARKED.fullmatch(row.whole)) and (numbers["high"] or not bullet):
        return _numbered(row, Layout.UNMARKED, numbers, numbers["text"])
    return row


def _joined(cells: tuple[str, ...], delimiter: str) -> str:
    text = ("; " if delimiter == ";" else ", ").join(cells)
    return re.sub(r"(?<=\d), (?=\d{3}\b)", ",", text) if delimiter == "," and cells[1:] else text


def _numbered(row: Row, layout: Layout, numbers: re.Match[str], text: str) -> Row:
    low, high = _number(numbers["low"]), _number(numbers["high"] or numbers["low"])
    low, high = -OPEN if numbers["down"] else low, OPEN if numbers["up"] else high
    return replace(row, layout=layout, low=low, high=high, text=text)


def _number(typed: str) -> int:
    digits = folded(typed)
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


def _is_dashed(row: Row) -> bool:
    return row.low == row.high and bool(_DASHED.fullmatch(row.whole))


def _as_dashed(row: Row) -> Row:
    if row.layout is Layout.UNMARKED and (dashed := _DASHED.fullmatch(row.whole)):
        number = _number(dashed["low"])
        return replace(row, layout=Layout.MARKED, low=number, high=number, text=dashed["text"])
    return row
