"""Keeping the books of a fight: order, turns, rounds and the end. The GM decides the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.events import EventKind
from tallybones.play.recorder import Recorder
from tallybones.play.seating import members
from tallybones.play.sheet import LeaveFight, PassRound, Until
from tallybones.play.state import Change, State
from tallybones.play.tables import FIGHTERS, FIGHTS_KEPT, Cost, Fight, FightSummary, Table
from tallybones.rules.refusal import Refusal

Fighter = Character[Any]


def fight_at(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("Fight", "there is none at this table.")
    return table.fight


def fighters(state: State, table: Table) -> list[Fighter]:
    """Everyone in the fight, in turn order."""
    return list(_in_order(state, table, table.fight.order if table.fight else ()))


def _in_order(state: State, table: Table, order: Iterable[str]) -> Iterator[Fighter]:
    seated = set(table.members)
    return filter(None, map(state.characters.get, (who for who in order if who in seated)))


def whose_turn(state: State, table: Table) -> Fighter | None:
    """The fighter whose turn it is or, if they have been deleted, the next in the order."""
    fight = fight_at(table)
    start = fight.order.index(fight.turn) if fight.turn in fight.order else 0
    return next(_in_order(state, table, fight.order[start:] + fight.order), None)


def started(state: State, table: Table, fight_id: str) -> Table:
    """The table with a fight begun: the party first, then the foes, each as they were added."""
    if table.fight:
        raise Refusal("Fight", "one is on already. End it first.")
    party, foes = (members(state, table, seat) for seat in (Seat.PARTY, Seat.FOE))
    if not (party and foes):
        raise Refusal("Fight", f"it needs {'foes' if party else 'a party'} on the table.")
    first = next((each for each in party + foes if not each.sheet.is_down), party[0])
    return joined(replace(table, fight=Fight(fight_id, (), first.id)), party + foes)


def joined(table: Table, newcomers: Iterable[Fighter]) -> Table:
    fight = fight_at(table)
    new = [each for each in newcomers if each.id not in fight.order]
    order = (*(each for each in fight.order if each in table.members), *(e.id for e in new))
    FIGHTERS.check("Fighters", len(order))
    brought = {e.id: e.sheet.points for e in new if e.seat is not Seat.FOE} | fight.brought
    return replace(table, fight=replace(fight, order=order, brought=brought))


def moved(state: State, table: Table, who: str, by: int) -> Table:
    order = [each.id for each in fighters(state, table)]
    if who not in order:
        raise Refusal("Who", "that character is not in the fight.")
    place = order.index(who)
    order.insert(max(0, place + by), order.pop(place))
    turn = whose_turn(state, table)
    fight = replace(fight_at(table), order=tuple(order), turn=turn.id if turn else who)
    return replace(table, fight=fight)


def left(recorder: Recorder, table: Table, who: str) -> Table:
    """The table after `who` has left the fight. If it was their turn, it passes on."""
    state = recorder.state
    if not [each for each in fighters(state, table) if each.id != who]:
        raise Refusal("Fight", "nobody would be left in it. End it instead.")
    turn = whose_turn(state, table)
    if turn and turn.id == who:
        table = next_turn(recorder, table, leaving=who)
    fight = fight_at(table)
    order = tuple(each for each in fight.order if each != who)
    return replace(table, fight=replace(fight, order=order))


def passed_on(state: State, table: Table, leaving: str = "") -> tuple[Table, list[str]]:
    """The table with the turn passed on, and everyone whom the turn has reached on its way.

    It passes over the fallen, and after the last it starts a new round.
    """
    fight, order, now = fight_at(table), fighters(state, table), whose_turn(state, table)
    if now is None:
        raise Refusal("Fight", "nobody is in it. End it, or add someone.")
    others = [each for each in order if each.id != leaving]
    able = {each.id for each in others if not each.sheet.is_down} or {e.id for e in others}
    start = order.index(now) + 1
    reached = []
    for each in order[start:] + order[:start]:
        reached.append(each.id)
        if each.id in able:
            break
    is_new_round = start + len(reached) > len(order)
    fight = replace(fight, turn=reached[-1], round=fight.round + is_new_round)
    return replace(table, fight=fight), reached


def next_turn(recorder: Recorder, table: Table, leaving: str = "") -> Table:
    """Pass the turn on, and record the rounds that pass for lasting effects."""
    after, reached = passed_on(recorder.state, table, leaving)
    is_new_round = fight_at(after).round != fight_at(table).round
    order = fighters(recorder.state, table)
    ids = {each.id for each in order}
    for each in order:
        timed = (effect for effect in each.sheet.effects if effect.until is Until.ROUNDS)
        ageing = (e for e in timed if (e.began in reached if e.began in ids else is_new_round))
        if names := tuple(effect.name for effect in ageing):
            recorder.happen(EventKind.TURN, each.id, "a round passes", PassRound(each.id, names))
    return after


def ended(recorder: Recorder, table: Table) -> Change:
    """The change that ends the fight. Foes leave the table, and wounds stay."""
    fight, everyone = fight_at(table), fighters(recorder.state, table)
    party = [each for each in everyone if each.seat is not Seat.FOE]
    foes = [each for each in everyone if each.seat is Seat.FOE]
    summary = FightSummary(
        fight.id,
        recorder.keeper.now,
        fight.round,
        fallen=tuple(each.name for each in party if each.sheet.is_down),
        beaten=tuple(each.name for each in foes if each.sheet.is_down),
        standing=tuple(each.name for each in foes if not each.sheet.is_down),
        costs=tuple(cost for each in party if (cost := _cost(fight, each)).lost),
    )
    gone = {each.id for each in foes}
    table = replace(
        table,
        members=tuple(each for each in table.members if each not in gone),
        fight=None,
        aims={who: replace(aim, target="") for who, aim in table.aims.items() if who not in gone},
        fought=(*table.fought, summary)[-FIGHTS_KEPT:],
    )
    for hero in filter(None, map(recorder.state.characters.get, fight.brought)):
        if any(each.until is not Until.REMOVED for each in hero.sheet.effects):
            recorder.happen(EventKind.TURN, hero.id, "the fight is over", LeaveFight(hero.id))
    recorder.put(Change(dict.fromkeys(gone), tables={table.id: table}))
    return recorder.change()


def _cost(fight: Fight, hero: Fighter) -> Cost:
    before = fight.brought.get(hero.id, {})
    lost = {unit: before.get(unit, now) - now for unit, now in hero.sheet.points.items()}
    return Cost(hero.name, {unit: amount for unit, amount in lost.items() if amount > 0})
