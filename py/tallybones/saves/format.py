"""Versioned JSON text: what every stored record and every backup is written as."""

import json
from typing import Any, TypeVar

from tallybones.play.codec import check_depth, from_json, to_json
from tallybones.rules.refusal import Refusal, quoted

T = TypeVar("T")

FORMAT = 3

OPENINGS = tuple(f'{{"format":{version},"data":' for version in range(1, FORMAT + 1))


class NewerFormat(Refusal):
    def __init__(self, field: str) -> None:
        super().__init__(field, "was made by a newer Tallybones. Update this one to open it.")


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def loads(text: str, field: str) -> dict[str, Any]:
    """The JSON object that `text` starts with. Whatever follows it is ignored."""
    return loads_first(text, field)[0]


def loads_first(text: str, field: str) -> tuple[dict[str, Any], str]:
    """The JSON object that `text` starts with, and what follows it."""
    check_depth(text, field)
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        whole = text.rstrip()
        if error.msg.startswith("Unterminated") or error.pos >= len(whole) or whole[-1] != "}":
            raise Refusal(field, "is cut off: its end is missing.") from None
        if text[error.pos] in "\r\n":
            raise Refusal(field, "has had its lines broken. Use the original, or a code.") from None
        raise Refusal(field, f"is damaged at line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise Refusal(field, "holds a number too long to be real.") from None
    if not isinstance(value, dict):
        raise Refusal(field, "is not a Tallybones save.")
    return value, text[end:]


def write(record: object, field: str) -> str:
    """A record as text. It is read back first, so nothing is ever saved that would not load."""
    data = to_json(record)
    from_json(type(record), data, field)
    return dumps({"format": FORMAT, "data": data})


def read(kind: type[T], text: str, field: str) -> T:
    return opened(kind, loads(text, field), field)


def opened(kind: type[T], document: dict[str, Any], field: str) -> T:
    """The record in a document. Everything read comes through here, so migrations belong here."""
    version = document.get("format")
    if version is None:
        raise Refusal(field, "has no format version.")
    if type(version) is not int or version < 1:
        found = quoted(dumps(version))
        raise Refusal(field, f"its format version is {found}, which no release has written.")
    if version > FORMAT:
        raise NewerFormat(field)
    data = document.get("data")
    if version == 1:
        from tallybones.saves.format_1 import migrated

        data = migrated(kind, data, field)
    if version <= 2 and kind.__name__ in {"Table", "Step", "Parcel"}:
        from tallybones.saves.format_2_encounters import as_scenes

        data = as_scenes(kind.__name__, data, field)
    # Otherwise format 3 only adds fields to format 2's records. Its events come from format_2.py.
    return from_json(kind, data, field)


def is_newer(text: str) -> bool:
    try:
        version = loads(text, "Save").get("format")
    except Refusal:
        return False
    return type(version) is int and version > FORMAT


def looks_readable(text: str) -> bool:
    """Whether a text seems to be a record. It is cheap enough to ask of a thousand at start-up."""
    return text.startswith(OPENINGS) and text.endswith("}}")


def is_a_written_line(text: str) -> bool:
    """Whether an event's text is a line of the journal. A player's own quotes would be escaped."""
    return '"kind":"written"' in text
