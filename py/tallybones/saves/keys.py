"""The names that saves go by in the browser's storage."""

import re

from tallybones.play.values import ID_PATTERN
from tallybones.saves.storage import PREFIX

CHARACTER = f"{PREFIX}character."
ROLL = f"{PREFIX}roll."
EVENT = f"{PREFIX}event."
TABLE = f"{PREFIX}table."
JOURNAL = f"{PREFIX}journal."
BUNDLE = f"{PREFIX}bundle."
UNDO = f"{PREFIX}undo."
REDO = f"{PREFIX}redo."
ASIDE = f"{PREFIX}aside."
HOUSE = f"{PREFIX}house"
DEVICE = f"{PREFIX}device"
REVISION = f"{PREFIX}revision"  # changes with every save, and holds its write-ahead note
LIVE = f"{PREFIX}live"  # a linked table's keys and pages, which no export may hold
CACHE = f"{PREFIX}cache."  # worth nothing once lost, so the first to go when space is short

_SHELVES = CHARACTER, ROLL, EVENT, TABLE, JOURNAL, BUNDLE, UNDO, REDO
_ID = re.compile(ID_PATTERN)
_ASIDE_CHARACTER = re.compile(rf"{re.escape(ASIDE)}({ID_PATTERN})\.character\.")


def is_record(key: str) -> bool:
    return key.startswith(_SHELVES) or key in {HOUSE, DEVICE}


def id_in(key: str) -> str:
    """The id that a record's key ends in. The house and the device have none."""
    return key.removeprefix(PREFIX).partition(".")[2]


def is_well_formed(key: str) -> bool:
    return key in {HOUSE, DEVICE} or bool(_ID.fullmatch(id_in(key)))


def aside(key: str, new_id: str) -> str:
    """Where the record at `key` is set aside. The new id keeps it off any earlier one."""
    return f"{ASIDE}{new_id}.{key.removeprefix(PREFIX)}"


def id_of_aside_character(key: str) -> str | None:
    match = _ASIDE_CHARACTER.match(key)
    return match[1] if match else None
