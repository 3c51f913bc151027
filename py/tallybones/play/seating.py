"""Who sits at which table. A character sits at one or none, and every foe at one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from tallybones.games import game_of
from tallybones.play.character import Character, Seat
from tallybones.play.state import Change, Shelf, State
from tallybones.play.tables import Table
from tallybones.play.values import unused_name


def members(state: State, table: Table, *seats: Seat) -> list[Character[Any]]:
    present = filter(None, map(state.characters.get, table.members))
    return [each for each in present if each.game == table.game and each.seat in (seats or Seat)]


def tables_of(state: State, game_id: str, recent: Sequence[str] = ()) -> list[Table]:
    """A game's tables: the `recent` ones first, then the newest."""
    ids = dict.fromkeys((*recent, *state.tables.ids[::-1]))
    tables = filter(None, map(state.tables.get, ids))
    return [each for each in tables if each.game == game_id and not each.is_solo]


def unseated(state: State, game_id: str) -> list[Character[Any]]:
    return [each for each in state.characters_of(game_id) if not state.table_of(each.id)]


def new_table(state: State, game_id: str, table_id: str, *, gathering: bool) -> Table:
    """A table with the device's house rules and, if `gathering`, with everyone who has no table."""
    name = unused_name(state.tables.newest_first(), f"{game_of(game_id).name} table")
    seated = tuple(each.id for each in unseated(state, game_id)) if gathering else ()
    return Table(table_id, game_id, name, seated, state.house.of_game(game_id))


def with_members(state: State, table: Table, newcomers: Iterable[str]) -> Table:
    """The table with `newcomers` seated, and without members who have been deleted."""
    kept = tuple(each for each in table.members if each in state.characters.ids)
    aims = {who: aim for who, aim in table.aims.items() if who in kept}
    return replace(table, members=tuple(dict.fromkeys((*kept, *newcomers))), aims=aims)


def without(table: Table, who: str) -> Table:
    return replace(table, members=tuple(each for each in table.members if each != who))


def seated(
    state: State, change: Change, new_id: Callable[[], str], recent: Sequence[str], *, gm: bool
) -> Change:
    """`change`, with a place for its new characters where it is plain which is theirs."""
    new = [e for e in change.characters.values() if e and not state.characters.get(e.id)]
    if not new:
        return change
    tables, state = dict(change.tables), replace(state, house=change.house or state.house)
    for game_id in {each.game for each in new} - {e.game for e in tables.values() if e}:
        arrivals = [e for e in new if e.game == game_id and not state.table_of(e.id)]
        known = tables_of(state, game_id, recent)
        guests = [e for e in arrivals if e.seat is Seat.FOE or (e.copied and (gm or new[1:]))]
        joining = arrivals if len(known) <= 1 else guests
        if joining and (known or guests):
            table = known[0] if known else new_table(state, game_id, new_id(), gathering=True)
            tables[table.id] = with_members(state, table, (each.id for each in joining))
    return replace(change, tables=tables)


def first_tables(state: State, new_id: Callable[[], str]) -> Change:
    """Tables for a save from before there were any: one for each game that has foes or copies."""
    characters = list(state.characters.newest_first())
    games = {each.game for each in characters if each.seat is Seat.FOE or each.copied}
    # Undo can bring back someone who was deleted, and they need their seat then.
    deleted = [
        (patch.id, whole.get("game"))
        for step in state.steps.newest_first()
        for patch in step.patches
        if patch.shelf is Shelf.CHARACTERS and patch.id not in state.characters.ids
        for edit in patch.edits
        if isinstance(whole := edit.value, dict)
    ]
    tables = {}
    for game_id in sorted(games - {each.game for each in state.tables.newest_first()}):
        table = new_table(state, game_id, new_id(), gathering=True)
        seats = sorted({*table.members, *(who for who, game in deleted if game == game_id)})
        tables[table.id] = replace(table, members=tuple(seats))
    return Change(tables=tables)
