"""What parcels would add to a device or replace on it, worked out before anything changes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from tallybones.play import archive
from tallybones.play.character import Character, Seat
from tallybones.play.codec import to_json
from tallybones.play.house import House
from tallybones.play.lineage import Relation, as_sent, compare
from tallybones.play.log import MAX_ROLLS, Entry
from tallybones.play.seating import new_table, tables_of
from tallybones.play.state import Change, State
from tallybones.play.tables import Table
from tallybones.play.values import unused_name
from tallybones.saves.adventure_import import AdventureImport
from tallybones.saves.format import dumps
from tallybones.saves.house_import import HouseImport, Keep, Namesake
from tallybones.saves.journal_import import JournalImport, journal_import
from tallybones.saves.parcel import Parcel, ParcelKind

# Characters of storage that a record takes beyond its data: its key, patch and write-ahead note.
OVERHEAD = 200


@dataclass(frozen=True)
class Arrival:
    key: str  # names it among the choices
    character: Character[Any]
    here: Character[Any] | None  # of two versions that arrive, the second may meet the first
    relation: Relation  # NEWER if it is not here
    keep: Keep


@dataclass(frozen=True)
class TableArrival:
    """An incoming table. If the device has another version, it replaces that only if asked."""

    table: Table
    is_new: bool
    taken: bool


@dataclass(frozen=True)
class Plan:
    arrivals: tuple[Arrival, ...]
    rolls: tuple[Entry, ...]
    rolls_left_out: int
    house: House | None  # None if it would stay as it is
    tables: tuple[TableArrival, ...] = ()
    adventures: tuple[AdventureImport, ...] = ()
    namesakes: tuple[Namesake, ...] = ()
    left_out: tuple[str, ...] = ()  # the favourites and lists that there is no room for
    journal: JournalImport = field(default_factory=JournalImport)
    fits: bool = True  # without pushing anything out of storage

    def change(self, state: State, new_id: Callable[[], str]) -> Change:
        characters: dict[str, Character[Any]] = {}
        for arrival in self.arrivals:
            character = arrival.character
            if arrival.keep is Keep.BOTH or (character.copied and not arrival.here):
                others = [*state.characters_of(character.game), *characters.values()]
                name = unused_name(others, character.name)
                if arrival.keep is Keep.BOTH:
                    character = replace(character, id=new_id(), name=name, sent_as="")
                elif name != character.name:  # two players can bring the same sample
                    character = replace(character, name=name, sent_as=as_sent(character).name)
            if arrival.keep is not Keep.OURS:
                characters[character.id] = character
        log = {entry.id: entry for entry in self.rolls}
        tables = {each.table.id: each.table for each in self.tables if each.taken}
        for table in (each.table for each in self.adventures if each.changes):
            table_id = table.id or new_id()
            tables[table_id] = replace(table, id=table_id)
        journals = {each.id: each for each in self.journal.journals}
        bundles = {e.id: e for e in (replace(each, id=new_id()) for each in self.journal.bundles)}
        return Change(
            characters, log, house=self.house, tables=tables, journals=journals, bundles=bundles
        )


def plan(
    state: State,
    parcels: Sequence[Parcel],
    choices: Mapping[str, Keep] | None = None,
    recent: Sequence[str] = (),
) -> Plan:
    """What importing would do. Records are matched by id, and only what is newer replaces."""
    known = set(state.log.ids)
    if any(parcel.rolls or parcel.bundles for parcel in parcels):
        known |= archive.packed_ids(state)
    rolls = {each.id: each for parcel in parcels for each in parcel.rolls if each.id not in known}
    unknown = [rolls[each] for each in sorted(rolls)]
    # The device's own rolls are never pushed out, since undo could not bring them back.
    left_out = max(0, len(unknown) + len(state.log.ids) - MAX_ROLLS)
    house = HouseImport(state.house, lambda key: (choices or {}).get(key, Keep.OURS))
    for parcel in parcels:
        if parcel.house and parcel.kind is ParcelKind.LISTS:
            house.take(replace(parcel.house, switched=house.house.switched))
        elif parcel.house:
            house.take(parcel.house)
    tables = tuple(_tables(state, parcels, choices or {}))
    return Plan(
        tuple(_arrivals(state, parcels, choices or {})),
        tuple(unknown[left_out:]),
        min(left_out, len(unknown)),
        house.house if house.house != state.house else None,
        tables,
        tuple(_adventures(state, parcels, choices or {}, recent, tables)),
        tuple(house.namesakes),
        tuple(house.left_out),
        journal_import(state, parcels, {*known, *rolls, *state.events.ids}),
    )


def _adventures(
    state: State,
    parcels: Sequence[Parcel],
    choices: Mapping[str, Keep],
    recent: Sequence[str],
    arriving: Sequence[TableArrival],
) -> Iterator[AdventureImport]:
    """What adventures would do at the most `recent` table of their game, or at a new one."""
    sent = [each.adventure for each in parcels if each.adventure]
    taken = {each.table.id: each.table for each in arriving if each.taken}
    for game_id in dict.fromkeys(each.game for each in sent):
        known = [taken.get(each.id, each) for each in tables_of(state, game_id, recent)]
        known += [each for each in taken.values() if each.game == game_id]
        yield AdventureImport(
            known[0] if known else new_table(state, game_id, "", gathering=True),
            [each for each in sent if each.game == game_id],
            lambda key: choices.get(key) is Keep.THEIRS,
        )


def _tables(
    state: State, parcels: Sequence[Parcel], choices: Mapping[str, Keep]
) -> Iterator[TableArrival]:
    for sent in {each.id: each for parcel in parcels for each in parcel.tables}.values():
        # Whoever sits at another table here stays there.
        free = (who for who in sent.members if (state.table_of(who) or sent).id == sent.id)
        table, here = replace(sent, members=tuple(free)), state.tables.get(sent.id)
        if table != here:
            yield TableArrival(table, not here, not here or choices.get(sent.id) is Keep.THEIRS)


def fitted(planned: Plan, room: Callable[[int], int]) -> Plan:
    """The plan with only as many of the newest rolls as storage has `room` for beside the rest."""
    taken = [each for each in planned.arrivals if each.keep is not Keep.OURS]
    # What is replaced may be kept twice: in the undo step, and in the write-ahead note.
    replaced = [each.here for each in taken if each.keep is Keep.THEIRS] * 2
    rest: list[object] = [*(each.character for each in taken), *replaced, *[planned.house] * 3]
    rest += [each.table for each in planned.tables if each.taken] * 2
    rest += [e.record for each in planned.adventures for e in each.deliveries if e.taken] * 2
    rest += [*planned.journal.journals, *planned.journal.bundles]
    sizes = [OVERHEAD + sum(map(_size, filter(None, rest))), *map(_size, planned.rolls[::-1])]
    free = room(sum(sizes))
    fitting = sum(total <= free for total in accumulate(sizes))
    left_out = len(planned.rolls) - max(0, fitting - 1)
    return replace(
        planned,
        rolls=planned.rolls[left_out:],
        rolls_left_out=planned.rolls_left_out + left_out,
        fits=bool(fitting) or not any(rest),
    )


def _size(record: object) -> int:
    return len(dumps(to_json(record))) + OVERHEAD


def _arrivals(
    state: State, parcels: Sequence[Parcel], choices: Mapping[str, Keep]
) -> Iterator[Arrival]:
    for who, versions in _latest(parcels).items():
        here = state.characters.get(who)
        for number, (parcel, sent) in enumerate(versions):
            key = f"{who}.{number}"
            character = _with_secrets(sent, here)
            relation = compare(here, character) if here else Relation.NEWER
            keep = Keep.THEIRS if relation is Relation.NEWER else Keep.OURS
            if here and relation is not Relation.SAME:
                keep = choices.get(key, keep)
            arrival = Arrival(key, placed(character, here, parcel), here, relation, keep)
            yield arrival
            here = arrival.character if keep is Keep.THEIRS else here


def _with_secrets(sent: Character[Any], here: Character[Any] | None) -> Character[Any]:
    if here and here.game == sent.game and sent.sheet == sent.sheet.public():
        return replace(sent, sheet=sent.sheet.with_secrets_of(here.sheet))
    return sent


def _latest(parcels: Sequence[Parcel]) -> dict[str, list[tuple[Parcel, Character[Any]]]]:
    """By id, the versions that no other has grown from. Their order in a chat says nothing."""
    found: dict[str, list[tuple[Parcel, Character[Any]]]] = {}
    for parcel in parcels:
        for sent in parcel.characters:
            character = replace(sent, branch="", since="")
            versions = found.setdefault(character.id, [])
            relations = [compare(other, character) for _, other in versions]
            if Relation.SAME not in relations and Relation.OLDER not in relations:
                pairs = zip(versions, relations, strict=True)
                versions[:] = [each for each, is_it in pairs if is_it is not Relation.NEWER]
                versions.append((parcel, character))
    return found


def placed(
    character: Character[Any], here: Character[Any] | None, parcel: Parcel
) -> Character[Any]:
    """An incoming character, with its seat and whether it is a copy as this device has them."""
    sent = character.copied or parcel.made or 1
    if here:
        character = as_sent(character)
        if here.sent_as == character.name:
            character = replace(character, name=here.name, sent_as=here.sent_as)
        return replace(character, seat=here.seat, copied=sent if here.copied else 0)
    if parcel.kind is ParcelKind.COPY:
        return replace(character, seat=Seat.PARTY, copied=sent)
    return character
