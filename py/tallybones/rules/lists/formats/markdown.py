"""Markdown: its tables, and its marks and links as plain text."""

import re
from collections.abc import Iterable
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tallybones.rules.lists.formats import plain
from tallybones.rules.lists.formats.row import Role, Row

# Pasted text is often indented or fenced, and its lists are read as plain text's are.
_MARKDOWN = MarkdownIt("zero").enable(
    [
        "table",
        "heading",
        "emphasis",
        "strikethrough",
        "backticks",
        "link",
        "image",
        "escape",
        "entity",
    ]
)
_TIMES = re.compile(r"(?<=[\d)])\*(?=\d)")  # as in 2d6*10, which is no emphasis
_BOLD = re.compile(r"\*\*[^*]+\*\*:?")


def rows_of(text: str) -> list[Row]:
    rows = plain.rows_of(text, _table_rows(plain.unquoted(text)))
    bold = [each for each in rows if _BOLD.fullmatch(" ".join(each.filled))]
    if rows and bold == rows[:1] and rows[0].role is Role.TEXT:
        rows[0] = replace(rows[0], role=Role.TITLE)
    rows = [replace(row, cells=tuple(map(_without_marks, row.cells))) for row in rows]
    return [each for each in rows if each.filled]


def _table_rows(lines: list[str]) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    line, role = 0, Role.TEXT
    for token in _MARKDOWN.parse("\n".join(lines)):
        if token.type in {"thead_open", "thead_close"}:
            role = Role.NAMES if token.type == "thead_open" else Role.TEXT
        elif token.type == "tr_open" and token.map and "|" in lines[token.map[0]]:
            line = token.map[0] + 1
            rows[line] = Row(line, (), role)
        elif token.type == "tr_close":
            line = 0
        elif token.type == "inline" and line:
            rows[line] = replace(rows[line], cells=(*rows[line].cells, token.content))
    return rows


def _without_marks(cell: str) -> str:
    cell = re.sub(r"(?i)<br ?/?>", " ", _TIMES.sub(r"\\*", cell))
    return plain.tidy(_text_of(_MARKDOWN.parseInline(cell)[0].children or ()))


def _text_of(tokens: Iterable[Token]) -> str:
    # Obsidian's dice roller has its sums in code, after "dice:".
    return "".join(
        re.sub(r"^dice: ?", "", each.content) if each.type == "code_inline" else each.content
        for each in tokens
    )
