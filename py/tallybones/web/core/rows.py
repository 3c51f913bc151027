"""Lets a list be painted only where it has changed.

A row is any `<li>` that has an id and no list inside it. People's text is escaped by now, so it
cannot be taken for one.
"""

import re

_ROW = re.compile(r'<li [^>]*?(?<= )id="([^"]+)"[^<]*(?:<(?!/?li\b)[^<]*)*</li>')


def without_painted_rows(html: str, painted: str) -> str:
    """The markup, with an empty stand-in for each row that `painted` has already."""

    def stand_in(row: re.Match[str]) -> str:
        return f'<li id="{row[1]}" data-same></li>' if row[0] in painted else row[0]

    return _ROW.sub(stand_in, html)
