"""Who is in a fight, and in which order. Whose turn comes next is in turns.py."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.seating import members
from tallybones.play.state import State
from tallybones.play.tables import FIGHTERS, Fight, Table
from tallybones.rules.refusal import Refusal

Fighter = Character[Any]


def fight_at(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("Fight", "there is none at this table.")
    return table.fight


def fighters(state: State, table: Table) -> list[Fighter]:
    """Everyone in the fight, in turn order."""
    seated, order = set(table.members), table.fight.order if table.fight else ()
    return list(filter(None, map(state.characters.get, (who for who in order if who in seated))))


def whose_turn(state: State, table: Table) -> Fighter | None:
    """The fighter in turn. If they have gone with no change of turn, it is the next in line."""
    fight, seated = fight_at(table), set(table.members)
    place = fight.order.index(fight.turn) if fight.turn in fight.order else 0
    in_line = [who for who in fight.order[place:] + fight.order[:place] if who in seated]
    if in_line[:1] != [fight.turn] and fight.acted:
        in_line.sort(key=fight.has_acted)
    return next(filter(None, map(state.characters.get, in_line)), None) if fight.turn else None


def as_it_stands(state: State, table: Table) -> Fight:
    """The fight with only those who are present in it, and with who has acted spelled out."""
    fight, turn = fight_at(table), whose_turn(state, table)
    if turn is None:
        return replace(fight, order=(), acted=fight.acted or ())
    order = tuple(each.id for each in fighters(state, table))
    fight = replace(fight, order=order, turn=turn.id)
    if fight.acted is None:
        return replace(fight, acted=tuple(filter(fight.has_acted, order)))
    return fight


def is_decided(state: State, table: Table) -> bool:
    """Whether one side, or both, has nobody standing."""
    present = fighters(state, table)
    has_foes = any(each.seat is Seat.FOE and not each.sheet.is_down for each in present)
    has_heroes = any(each.seat is not Seat.FOE and not each.sheet.is_down for each in present)
    return not (has_foes and has_heroes)


def started(state: State, table: Table, fight_id: str) -> Table:
    """The table with a fight begun: the party first, then the foes, each as they were added."""
    if table.fight:
        raise Refusal("Fight", "one is on already. End it first.")
    party, foes = (members(state, table, seat) for seat in (Seat.PARTY, Seat.FOE))
    if not (party and foes):
        raise Refusal("Fight", f"it needs {'foes' if party else 'a party'} on the table.")
    first = next((each for each in party + foes if not each.sheet.is_down), party[0])
    return joined(replace(table, fight=Fight(fight_id, (), first.id, acted=())), party + foes)


def joined(table: Table, newcomers: Iterable[Fighter]) -> Table:
    """The table with newcomers at the end of the order, where they act this round."""
    fight = fight_at(table)
    new = [each for each in newcomers if each.id not in fight.order]
    order = (*fight.order, *(each.id for each in new))
    FIGHTERS.check("Fighters", len(order))
    brought = {e.id: e.sheet.points for e in new if e.seat is not Seat.FOE} | fight.brought
    return replace(table, fight=replace(fight, order=order, brought=brought))


def moved(state: State, table: Table, who: str, by: int) -> Table:
    fight = as_it_stands(state, table)
    if who not in fight.order:
        raise Refusal("Who", "that character is not in the fight.")
    order, place = list(fight.order), fight.order.index(who)
    order.insert(max(0, place + by), order.pop(place))
    return replace(table, fight=replace(fight, order=tuple(order)))


def ranked(state: State, table: Table, totals: Mapping[str, int]) -> Table:
    """The table with the highest of the `totals` first. Those who tie stay as they were."""
    fight = as_it_stands(state, table)
    order = sorted(fight.order, key=lambda who: -totals[who])
    return replace(table, fight=replace(fight, order=tuple(order), is_ranked=True))
