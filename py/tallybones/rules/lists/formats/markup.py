"""HTML, and BBCode by way of it."""

import re
from dataclasses import replace
from html import escape
from html.parser import HTMLParser

from tallybones.rules.lists.formats import plain
from tallybones.rules.lists.formats.row import Role, Row

_ROLES = {"li": Role.BULLET, "option": Role.BULLET, "caption": Role.TITLE} | {
    f"h{level}": Role.TITLE for level in range(1, 7)
}
_BLOCKS = {*_ROLES, "tr", "table", "ul", "ol", "p", "div", "br", "dt", "dd"}
_UNSHOWN = {"script", "style", "title"}
_FROM_BBCODE = {"list": "ul", "*": "li"} | {
    each: each for each in ("ul", "ol", "li", "table", "tr", "td", "th")
}
_BBCODE_STYLES = "b|i|u|s|url|color|size|font|center|quote|spoiler|code|indent"


def from_bbcode(text: str) -> str:
    def tag(found: re.Match[str]) -> str:
        return f"<{found[1]}{_FROM_BBCODE[found[2].lower()]}>"

    text = re.sub(rf"(?i)\[/?(?:{_BBCODE_STYLES})(?:=[^\]\n]{{0,300}})?\]", "", text)
    names = "|".join(map(re.escape, _FROM_BBCODE))
    text = re.sub(rf"(?i)\[(/?)({names})(?:=[^\]\n]{{0,99}})?\]", tag, escape(text, quote=False))
    return text.replace("\n", "<br>\n")


def rows_of(text: str) -> list[Row]:
    reader = _Reader()
    reader.feed(text)
    reader.close()
    reader.end_row()
    return reader.rows


def text_of(html: str) -> str:
    return " ".join(cell for row in rows_of(html) for cell in row.filled)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._row = Row(0, ())  # as far as it has got. Its line is that of its first words.
        self._lists = 0  # that are open
        self._is_in_tr = self._is_unshown = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:  # noqa: ARG002
        self._is_unshown = tag in _UNSHOWN
        self._lists += tag in {"ul", "ol"}
        row = self._row
        if tag in {"td", "th"}:
            is_names = tag == "th" and (row.role is Role.NAMES or not row.cells)
            role = Role.NAMES if is_names else Role.TEXT
            self._row, self._is_in_tr = replace(row, cells=(*row.cells, ""), role=role), True
        elif tag in _BLOCKS:
            self._part(tag)
            if tag in _ROLES and not self._is_in_tr:
                self._row = Row(0, (), _ROLES[tag], self._lists)

    def handle_endtag(self, tag: str) -> None:
        self._is_unshown = False
        if tag in _BLOCKS:
            self._part(tag)
        if tag in {"ul", "ol"}:
            self._lists = max(0, self._lists - 1)

    def handle_data(self, data: str) -> None:
        row = self._row
        if not self._is_unshown and (row.cells or data.strip()):
            *before, last = row.cells or ("",)
            line = row.line or (self.getpos()[0] if data.strip() else 0)
            self._row = replace(row, line=line, cells=(*before, last + data))

    def _part(self, tag: str) -> None:
        """A block ends the row, unless it is only a paragraph within a cell or a bullet."""
        is_in_a_cell = self._is_in_tr and tag not in {"tr", "table"}
        if is_in_a_cell or (self._row.role is Role.BULLET and tag in {"p", "div", "br"}):
            self.handle_data(" ")
        else:
            self.end_row()

    def end_row(self) -> None:
        row = replace(self._row, cells=tuple(map(plain.tidy, self._row.cells)))
        if row.filled:
            self.rows.append(row)
        self._row, self._is_in_tr = Row(0, ()), False
