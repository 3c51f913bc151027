"""MediaWiki's tables. The libraries for them need compiled code, which the page cannot load."""

import re
from dataclasses import replace

from tallybones.rules.lists.formats import plain
from tallybones.rules.lists.formats.row import Role, Row

_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_STYLE = re.compile(r'\s*(?:\w+ ?= ?(?:"[^"]*"|\w+) *)+\|')


def rows_of(text: str) -> list[Row]:
    rows: list[Row] = []
    is_in_table = is_in_row = False
    for line, typed in enumerate(map(str.strip, text.split("\n")), 1):
        if typed.startswith(("{|", "|-", "|}")):
            is_in_table, is_in_row = not typed.startswith("|}"), False
        elif typed.startswith("|+"):
            rows.append(Row(line, (_words(typed[2:]),), Role.TITLE))
        elif is_in_table and typed.startswith(("|", "!")):
            cells = tuple(map(_words, re.split(r"\|\||!!", typed[1:])))
            if not is_in_row:
                rows.append(Row(line, (), Role.NAMES))
            role = rows[-1].role if typed[0] == "!" else Role.TEXT
            rows[-1], is_in_row = replace(rows[-1], cells=rows[-1].cells + cells, role=role), True
        elif is_in_row:
            *before, last = rows[-1].cells
            rows[-1] = replace(rows[-1], cells=(*before, _words(f"{last} {typed}")))
        else:
            rows += [replace(each, line=line) for each in plain.rows_of(_words(typed))]
    return [each for each in rows if each.filled]


def _words(cell: str) -> str:
    cell = _LINK.sub(r"\1", cell)
    if style := _STYLE.match(cell):
        cell = cell[style.end() :]
    return plain.tidy(re.sub(r"''+", "", re.sub(r"<br ?/?>", " ", cell)))
