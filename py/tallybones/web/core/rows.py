"""Lets a list be painted only where it has changed.

A row is any `<li>` that has an id and no list inside it. People's text is escaped by now, so it
cannot be taken for one.
"""

import re

_START, _END = "<li ", "</li>"
_ID = re.compile(r'(?:[^>]* )?(id="[^"]+")')


def without_painted_rows(html: str, painted: str) -> str:
    """The markup, with an empty stand-in for each row that `painted` has already."""
    on_the_page = {item.partition(_END)[0] for item in painted.split(_START)[1:]}

    def shortened(item: str) -> str:
        row, end, rest = item.partition(_END)
        holds_a_list = not end or "<li>" in row
        if row in on_the_page and not holds_a_list and (found := _ID.match(row)):
            return f"{found[1]} data-same>{end}{rest}"
        return item

    before, *items = html.split(_START)
    return _START.join([before, *map(shortened, items)])
