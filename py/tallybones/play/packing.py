"""Rows to and from the text of a bundle: one JSON record a line, compressed."""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tallybones.play.codec import check_depth, from_json, to_json
from tallybones.play.events import Event
from tallybones.play.journal import Bundle
from tallybones.play.log import Entry
from tallybones.play.rows import Row, as_told
from tallybones.play.values import ID_LENGTH, ID_PATTERN
from tallybones.rules.refusal import Refusal

MOST_UNPACKED = 2_000_000  # bytes
_OPENING = '{"id":"'
_LINE = re.compile(rf'\{{"id":"{ID_PATTERN}",')
_ORIGIN = re.compile(rf'"origin":"({ID_PATTERN})"')  # in people's text, these quotes are escaped
_DAMAGED = "some of it is damaged."


def line_of(row: Row) -> str:
    return json.dumps(to_json(as_told(row)), ensure_ascii=False, separators=(",", ":"))


def id_in(line: str) -> str:
    return line[len(_OPENING) : len(_OPENING) + ID_LENGTH]


def origin_in(line: str) -> str:
    """The id that the line's row has on every linked phone."""
    return found[1] if (found := _ORIGIN.search(line)) else id_in(line)


@lru_cache(maxsize=400)
def row_in(line: str) -> Row | None:
    """None if the line is damaged."""
    try:
        check_depth(line, "Journal")
        record = json.loads(line)
        kind: type[Row] = Entry if "route" in record else Event
        return from_json(kind, record, "Journal")
    except ValueError:  # a Refusal is one
        return None


def packed(lines: Iterable[str]) -> str:
    return wide(base64.b64encode(zlib.compress("\n".join(lines).encode(), 9)).decode())


def wide(text: str) -> str:
    """Base 64 with two letters to a character. Storage counts characters, of two bytes each."""
    return text.encode().decode("utf-16-le") if text.isascii() else text


def narrow(text: str) -> str:
    """Plain base 64, which survives any editor or mail that a file may pass through."""
    return text if text.isascii() else text.encode("utf-16-le").decode("ascii", "replace")


def lines_in(bundle: Bundle) -> Sequence[str]:
    """Raises a `Refusal` if the bundle is damaged."""
    return _lines(bundle.packed)


@lru_cache(maxsize=4)
def _lines(text: str) -> tuple[str, ...]:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(narrow(text), validate=True), MOST_UNPACKED)
        lines = tuple(data.decode().split("\n"))
    except (ValueError, zlib.error):
        raise Refusal("Journal", _DAMAGED) from None
    if not (unpacker.eof and all(map(_LINE.match, lines))):
        raise Refusal("Journal", _DAMAGED)
    return lines
