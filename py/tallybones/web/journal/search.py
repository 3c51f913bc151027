"""Finding words in every chapter of a journal."""

import json
import re
import unicodedata
from collections.abc import Iterator

from tallybones.play.packing import row_in
from tallybones.play.rows import Row, is_told, origin_of
from tallybones.play.state import State
from tallybones.play.timeline import (
    Timeline,
    bundles_of,
    old_summaries,
    readable_lines,
    unpacked_rows,
)
from tallybones.web.journal.account import in_words

_FIELD_NAME = re.compile(r'(?<!\\)"\w+":')


def found(state: State, timeline: Timeline, query: str) -> Iterator[Row]:
    """The rows that have every word of the query, in any case, from the latest."""
    wanted, met = _folded(query).split(), set()
    for row in _candidates(state, timeline, wanted):
        if (origin := origin_of(row)) not in met:
            met.add(origin)
            if is_told(row) and _has_all(_folded(" ".join(in_words(row))), wanted):
                yield row


def _candidates(state: State, timeline: Timeline, wanted: list[str]) -> Iterator[Row]:
    """Reading a packed row is slow, so only those whose own text has the words are read."""
    yield from unpacked_rows(state, timeline)
    escaped = [json.dumps(each, ensure_ascii=False)[1:-1] for each in wanted]
    for bundle in bundles_of(state, timeline):
        lines = readable_lines(bundle)
        if _has_all(text := _folded("\n".join(lines)), escaped):
            values = _FIELD_NAME.sub("", text).split("\n")
            likely = [
                line for line, own in zip(lines, values, strict=True) if _has_all(own, escaped)
            ]
            yield from filter(None, map(row_in, likely[::-1]))
    yield from old_summaries(timeline)


def _folded(text: str) -> str:
    # Keyboards differ in how they spell an accent or an apostrophe.
    return unicodedata.normalize("NFC", text).replace("’", "'").casefold()


def _has_all(text: str, wanted: list[str]) -> bool:
    return all(each in text for each in wanted)
