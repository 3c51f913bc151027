"""Plain lines, and columns as spreadsheets write them."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from tallybones.rules.lists import spans
from tallybones.rules.lists.formats.row import Role, Row
from tallybones.rules.lists.spans import DASH

MAX_CELL_LINES = 20

_QUOTED = re.compile(r"^ *(?:> ?)+(?!=)")
_BULLET = re.compile(rf"(?:(?:[*+]|{DASH}) |[•◦▪‣·●] ?|-(?=[^\W\d]))(?:\[[ x]\] )?")
_RULE = re.compile(rf"(?=.*(?:{DASH}|[=_*]))(?:{DASH}|[=_*|:+ ]){{2,}}|sep=.|```.*")
_TITLE = re.compile(r"#+ (.+)|==+ ?(.+?) ?==+")
_ANCHOR = re.compile(r"\^[\w-]+")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ud800-\udfff]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def unquoted(text: str) -> list[str]:
    """The lines of `text`, without the marks that mail and forums put before a quotation."""
    return [_QUOTED.sub("", line) for line in text.split("\n")]


def rows_of(text: str, known: Mapping[int, Row] | None = None) -> list[Row]:
    """Blank lines and rules give no row. `known` has those that are read already, by line."""
    lines, known = _with_tabs(unquoted(text)), known or {}
    delimiter = _delimiter([e for line, e in enumerate(lines, 1) if line not in known])
    rows: list[Row] = []
    for line, cells in _records(lines, delimiter):
        is_apart = line > 1 and not lines[line - 2].strip()
        if line in known:
            rows.append(replace(known[line], is_apart=is_apart))
        elif _RULE.fullmatch(" ".join(filter(None, cells))):
            rows[-1:] = [replace(row, is_ruled=True) for row in rows[-1:]]
        elif any(cells):
            typed = lines[line - 1].expandtabs()
            indent = len(typed) - len(typed.lstrip())
            row = Row(line, cells, indent=indent, is_apart=is_apart, delimiter=delimiter)
            rows.append(_with_role(replace(row, is_spaced=f"{delimiter} " in typed)))
    return [each for each in rows if any(each.cells)]


def _with_tabs(lines: list[str]) -> list[str]:
    """Columns that are lined up with spaces, as if they were parted by tabs."""
    tabbed = [re.sub(r"(?<=\S) {2,}(?=\S)", "\t", line) for line in lines]
    loose = [
        e for e in tabbed if not (spans.is_marked(tidy(e)) or re.search(r"[|,;]\t|\t[|,;]", e))
    ]
    numbered = sum(_has_number_column(line, "\t") for line in loose)
    return tabbed if numbered > max(1, sum(map(bool, lines)) / 2) else lines


def _with_role(row: Row) -> Row:
    first, *others = row.filled
    if others and _BULLET.fullmatch(f"{first} "):  # a word processor's bullet and tab
        return replace(row, cells=tuple(others), role=Role.BULLET)
    if not others and _ANCHOR.fullmatch(first):
        return replace(row, cells=(first,), role=Role.ASIDE)
    if not others and (title := _TITLE.fullmatch(first)):
        return replace(row, cells=(title[1] or title[2],), role=Role.TITLE)
    if (bullet := _BULLET.match(first)) and first[bullet.end() :]:
        row = replace(row, cells=(first[bullet.end() :], *others), role=Role.BULLET)
    return replace(row, cells=_array_in(row.filled[0]) or row.cells) if not others else row


def _array_in(text: str) -> tuple[str, ...]:
    """The cells of a line such as `[1, 90, "Calm"]`, as YAML and programs hold a row."""
    if re.fullmatch(r"\[[^\[\]{}]+,[^\[\]{}]+\],?", text):
        with suppress(ValueError):
            return tuple(tidy(str(each)) for each in json.loads(text.removesuffix(",")))
        cells = next(csv.reader([text.strip("[],").replace("'", '"')], skipinitialspace=True))
        return tuple(map(tidy, cells)) if spans.in_cell(cells[0]) else ()
    return ()


def _delimiter(lines: list[str]) -> str:
    """Bars, semicolons and commas are also punctuation, so they must earn the name."""
    filled = [e for e in map(tidy, lines) if re.search(r"\w", e) and not re.match("#+ |sep=", e)]
    if sum(line.startswith("|") for line in filled) > len(filled) / 2:
        return "|"
    if sum("\t" in line.strip() for line in lines) > len(filled) / 2:
        return "\t"
    loose = [e for e in filled if not (spans.is_marked(e) or _BULLET.match(e) or e[0] == "[")]
    for delimiter in "|;,":
        numbered = [line for line in loose if _has_number_column(line, delimiter)]
        # "1,000 gold" is a sum of money, unless other lines show that commas part columns.
        is_sure = any(not re.match(r"\d+,\d{3}\b", line) for line in numbered)
        if is_sure and len(numbered) >= max(2, len(filled) / 3):
            return delimiter
    for delimiter in "|;,":
        # People put a space after punctuation, and programs do not.
        parting = re.compile(r"\|" if delimiter == "|" else f'{delimiter}(?! )|" ?{delimiter}')
        parted = [line for line in loose if parting.search(_THOUSANDS.sub("", line))]
        if len(parted) >= max(2, len(filled) * 0.75):
            return delimiter
    return "\t"


def _has_number_column(line: str, delimiter: str) -> bool:
    cells = [cell for each in line.split(delimiter) if (cell := each.strip('" '))]
    ends = (re.sub(r"(?<=\d),\d+ ?%?$", "", each) for each in cells[:1] + cells[-1:])  # as in 0,75
    return delimiter in line and any(map(spans.in_cell, ends))


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    # A spreadsheet of one column quotes only the cells that have a comma.
    is_quoted = re.compile(r'"[^"]*,[^"]*[^".!?]"\s*')
    at = 0
    while at < len(lines):
        line, used = lines[at], 1
        if delimiter == "|" and not line.startswith('"'):  # bars are escaped, and never quoted
            cells = [cell.replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
        else:
            cells = line.split(delimiter)
            ended = (f"{each.strip(' ')}\n" for each in lines[at : at + MAX_CELL_LINES])
            reader = csv.reader(ended, delimiter=delimiter, strict=True, skipinitialspace=True)
            with suppress(csv.Error):  # these quotes are someone's speech, not a spreadsheet's
                read = next(reader)
                if (
                    delimiter in line
                    or reader.line_num > 1
                    or '""' in line
                    or is_quoted.fullmatch(line)
                ):
                    cells, used = read, reader.line_num
        yield at + 1, tuple(map(tidy, cells))
        at += used
