"""Reading a rescue file: storage as it stood, of which any part may be damaged."""

from dataclasses import replace
from typing import Any

from tallybones.play import archive
from tallybones.play.character import Character
from tallybones.play.events import Event, with_accounts
from tallybones.play.house import House
from tallybones.play.journal import Bundle, Journal
from tallybones.play.log import MAX_ROLLS, Entry
from tallybones.play.tables import Table
from tallybones.play.timeline import readable_lines
from tallybones.play.values import NAME
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves import keys, write_ahead
from tallybones.saves.parcel import Parcel, ParcelKind
from tallybones.saves.store import read_record

MAX_KEYS = 5000  # twice what a device at its limits holds
ASIDE_NOTE = " (set aside)"
KINDS: dict[str, type[object]] = {
    keys.CHARACTER: Character,
    keys.TABLE: Table,
    keys.EVENT: Event,
    keys.ROLL: Entry,
    keys.JOURNAL: Journal,
    keys.BUNDLE: Bundle,
}


def rescued(texts: object, field: str) -> tuple[Parcel, int]:
    """All that can be read, as a backup, and the number of records that cannot."""
    if not isinstance(texts, dict):
        raise Refusal(field, "is not a Tallybones backup.")
    if len(texts) > MAX_KEYS:
        raise Refusal(field, f"holds {len(texts):,} records; the limit is {MAX_KEYS:,}.")
    records, unreadable = [], 0
    stored = {key: str(text) for key, text in texts.items()}
    for key, text in sorted(write_ahead.repaired(stored, write_ahead.repairs(stored)).items()):
        try:
            records.append(_record(key, text))
        except save_format.NewerFormat:
            raise save_format.NewerFormat(field) from None
        except Refusal:
            unreadable += 1
    characters = tuple(each for each in records if isinstance(each, Character))
    events = {each.id: each for each in records if isinstance(each, Event)}
    saved = (each for each in records if isinstance(each, Entry))
    rolls = tuple(with_accounts(e, events[e.id]) if e.id in events else e for e in saved)
    house = next((each for each in records if isinstance(each, House)), None)
    tables = tuple(each for each in records if isinstance(each, Table))
    journals = tuple(each for each in records if isinstance(each, Journal))
    packed = [each for each in records if isinstance(each, Bundle) and readable_lines(each)]
    unreadable += sum(isinstance(each, Bundle) for each in records) - len(packed)
    bundles = (*packed, *archive.bundled([*rolls[:-MAX_ROLLS], *events.values()]))
    if not (characters or rolls or house or tables or bundles):
        raise Refusal(field, "holds nothing that can be read.")
    parcel = Parcel(ParcelKind.BACKUP, 0, characters, rolls[-MAX_ROLLS:], house, tables=tables)
    return replace(parcel, journals=journals, bundles=bundles), unreadable


def _record(key: str, text: str) -> object:
    if new_id := keys.id_of_aside_character(key):
        # It may have lost a clash between tabs. It comes back beside the winner, not over it.
        character: Character[Any] = save_format.read(Character, text, "Save")
        name = character.name[: NAME.longest - len(ASIDE_NOTE)] + ASIDE_NOTE
        return replace(character, id=new_id, name=name)
    for prefix, kind in KINDS.items():
        if key.startswith(prefix):
            return read_record(kind, key, text)
    return read_record(House, key, text) if key == keys.HOUSE else None
