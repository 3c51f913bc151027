"""The first stage of reading a list: from its format to rows of cells."""

import re

from tallybones.rules.lists.formats import plain
from tallybones.rules.lists.formats.row import Role, Row

# The app fetches these only for a text that needs them.
MARKDOWN_LIBRARY, HTML_LIBRARY = "markdown_it", "html"

_OWN = re.compile(r"(?:# (?P<title>.+)\n)?(?P<dice>[^\s:]*d[^\s:]+)(?P<entries>(?:\n.+)+)")
_OWN_ENTRY = re.compile(r"(-?\d+(?:(?:–| to )-?\d+)?): (.+)")
_JSON = re.compile(r'\{\s*"|\[\s*[{\["]')
_HTML = re.compile(r"(?i)<(?:li|tr|td|option)[\s>]|</p>\s*<p[\s>]|<br ?/?>\n")
_BBCODE = re.compile(r"(?i)\[\*\]|\[/(?:list|td|li|b|i|u|code|quote|spoiler)\]")
_WIKI = re.compile(r"(?m)^\{\|")
_MARKDOWN = re.compile(
    r"(?m)\]\(|\*\*|`|\\[.*_\[]|(?<![\w*])[*_]\w[^*_\n]{0,200}[*_](?!\w)"
    r"|^[ :-]*\|[ :]*-|-[ :]*\|[ :]*-"
)


def rows_of(text: str, field: str) -> list[Row]:
    text = _with_plain_breaks(text)
    if own := _own_rows(text):
        return own
    if is_json(text):
        from tallybones.rules.lists.formats import records

        return records.rows_of(text, field)
    if _WIKI.search(text):
        from tallybones.rules.lists.formats import wiki

        return wiki.rows_of(text)
    if _HTML.search(text) or _BBCODE.search(text):
        from tallybones.rules.lists.formats import markup

        if not _HTML.search(text):
            text = markup.from_bbcode(text)
        return markup.rows_of(text)
    if _MARKDOWN.search(text):
        from tallybones.rules.lists.formats import markdown

        return markdown.rows_of(text)
    return plain.rows_of(text)


def is_json(text: str) -> bool:
    """Lines that are each an array are rows of plain text."""
    text = text.lstrip("\ufeff \t\r\n")
    return bool(_JSON.match(text)) and not re.match(r"\[[^\n]*\],?\s*\n\s*\[|\[\[[^\W\d]", text)


def library_for(text: str) -> str:
    """The library that reading `text` may import, if any."""
    text = _with_plain_breaks(text)
    if is_json(text) or _HTML.search(text) or _BBCODE.search(text):  # JSON's strings can be HTML
        return HTML_LIBRARY
    return MARKDOWN_LIBRARY if _MARKDOWN.search(text) else ""


def _with_plain_breaks(text: str) -> str:
    return re.sub(r"\r\n|[\r\u2028\u2029]", "\n", text.replace("\ufeff", ""))


def _own_rows(text: str) -> list[Row]:
    """The form that `str` gives a list, in which an entry is taken letter for letter."""
    own = _OWN.fullmatch(text)
    entries = [_OWN_ENTRY.fullmatch(each) for each in own["entries"].split("\n")[1:]] if own else []
    if not (own and all(entries)):
        return []
    heading = [Row(1, (plain.tidy(own["title"]),), Role.TITLE)] if own["title"] else []
    cells = [(own["dice"],), *(each.groups() for each in entries if each)]
    lines = enumerate(cells, len(heading) + 1)
    return [each for each in heading if each.filled] + [
        Row(line, tuple(map(plain.tidy, each))) for line, each in lines
    ]
