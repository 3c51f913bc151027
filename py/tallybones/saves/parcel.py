"""Parcels: whatever leaves one device for another, as a file or as a code to paste."""

import base64
import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any

from tallybones.play import archive
from tallybones.play.character import MAX_CHARACTERS, Character
from tallybones.play.codec import to_json
from tallybones.play.house import House
from tallybones.play.journal import Bundle, Journal
from tallybones.play.log import MAX_ROLLS, Entry
from tallybones.play.packing import narrow
from tallybones.play.prepared import Adventure
from tallybones.play.rows import Row
from tallybones.play.state import State
from tallybones.play.tables import MAX_TABLES, Table
from tallybones.play.timeline import readable_lines
from tallybones.play.values import AtMost, Moment, Text
from tallybones.rules.refusal import Refusal
from tallybones.saves.files import MAX_BYTES
from tallybones.saves.format import FORMAT, dumps, is_a_written_line
from tallybones.saves.keys import LIVE

APP = "tallybones"
MAX_BUNDLES = 5000

# Base 32 has no character that a chat app reads as markup.
CODE_START = "TB1-"
CODE_END = "-END"
PAGE_START = "TBL1-"  # a linked phone's page, which is no parcel


class ParcelKind(StrEnum):
    BACKUP = "backup"  # one's own characters, to restore
    COPY = "copy"  # a player's sheet, for the GM's table
    ADVENTURE = "adventure"  # or any part of one, for a table of its game
    HOUSE = "house"
    LISTS = "lists"  # in `house`, whose rules do not count
    REQUEST = "request"


@dataclass(frozen=True)
class Parcel:
    kind: ParcelKind
    made: Moment
    characters: Annotated[tuple[Character[Any], ...], AtMost(MAX_CHARACTERS)] = ()
    rolls: Annotated[tuple[Entry, ...], AtMost(MAX_ROLLS)] = ()
    house: House | None = None
    request: Annotated[str, Text(10_000, pattern="(#/.*)?")] = ""
    tables: Annotated[tuple[Table, ...], AtMost(MAX_TABLES)] = ()
    adventure: Adventure | None = None
    journals: Annotated[tuple[Journal, ...], AtMost(MAX_CHARACTERS + MAX_TABLES)] = ()
    bundles: Annotated[tuple[Bundle, ...], AtMost(MAX_BUNDLES)] = ()

    def __post_init__(self) -> None:
        for records in self.characters, self.rolls, self.tables:
            if len({record.id for record in records}) < len(records):
                raise Refusal("Backup", "holds two records with one id.")


def backup(state: State, now: int) -> Parcel:
    """A parcel of everything but secret rolls, since a backup gets passed around."""
    rolls = [entry for entry in state.log.newest_first() if not entry.secret]
    others: list[Row] = [*rolls[MAX_ROLLS:], *state.events.newest_first()]
    characters = tuple(state.characters.newest_first())[::-1]
    tables = tuple(map(_without_a_secret_call, state.tables.newest_first()))[::-1]
    packed = [each for each in state.bundles.newest_first() if not each.is_secret][::-1]
    return Parcel(
        ParcelKind.BACKUP,
        now,
        characters,
        tuple(rolls[:MAX_ROLLS][::-1]),
        state.house,
        tables=tables,
        journals=tuple(state.journals.newest_first()),
        bundles=(*packed, *archive.bundled(others[::-1])),
    )


def _without_a_secret_call(table: Table) -> Table:
    return replace(table, called=None) if table.called and table.called.is_secret else table


def without_rolls(parcel: Parcel) -> Parcel:
    """A backup with only the written lines of its journals, which makes a far shorter code."""
    lines = (
        archive.with_lines(bundle, list(filter(is_a_written_line, readable_lines(bundle))))
        for bundle in parcel.bundles
    )
    return replace(parcel, rolls=(), bundles=tuple(filter(None, lines)))


def as_file(parcel: Parcel) -> str:
    """A parcel as a file's text. Older rolls are left out until an import would take it."""
    characters = tuple(replace(each, branch="", since="") for each in parcel.characters)
    bundles = tuple(replace(each, packed=narrow(each.packed)) for each in parcel.bundles)
    data = to_json(replace(parcel, characters=characters, bundles=bundles))
    text = dumps({"app": APP, "format": FORMAT, "data": data})
    if len(text.encode()) <= MAX_BYTES:
        return text
    if not parcel.rolls:
        remedy = "Save old chapters to a file" if bundles else "Back up characters one at a time"
        raise Refusal("Backup", f"would pass the limit of 5 MB. {remedy}.")
    return as_file(replace(parcel, rolls=parcel.rolls[len(parcel.rolls) // 2 + 1 :]))


def as_code(parcel: Parcel) -> str:
    packed = zlib.compress(as_file(parcel).encode(), 9)
    return CODE_START + base64.b32encode(packed).decode().rstrip("=") + CODE_END


def as_rescue_file(texts: dict[str, str]) -> bytes:
    """Storage as it stands, unread: the same file the page writes when Python cannot start."""
    texts = {key: text for key, text in texts.items() if not key.startswith(LIVE)}
    return dumps({"app": APP, "storage": texts}).encode(errors="backslashreplace")
