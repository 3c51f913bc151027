"""Whose turn comes next. In a round, everyone who stands acts once, whatever befalls the order."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from tallybones.play.events import EventKind
from tallybones.play.fights import Fighter, as_it_stands, fight_at, fighters
from tallybones.play.log import Entry
from tallybones.play.recorder import Recorder
from tallybones.play.sheet import LastingEffect, PassRound, Until
from tallybones.play.state import State
from tallybones.play.tables import Fight, Table
from tallybones.rules.refusal import Refusal


def to_act(state: State, table: Table) -> list[str]:
    """Those who have yet to finish this round's turn, as they will come if nothing changes."""
    fight = as_it_stands(state, table)
    return sorted(_due(fight, _able(state, table)), key=lambda who: who != fight.turn)


def passed_on(state: State, table: Table, *, waits: bool = False) -> Table:
    """The table once the fighter in turn has acted or, if they wait, has put their turn off."""
    fight = as_it_stands(state, table)
    if not fight.order:
        raise Refusal("Fight", "nobody is in it. End it, or add someone.")
    if waits and not may_wait(state, table):
        raise Refusal("Wait", "this turn is taken, or nobody else is still to act this round.")
    return replace(table, fight=_passed_on(fight, _able(state, table), waits=waits))


def may_wait(state: State, table: Table) -> bool:
    fight = as_it_stands(state, table)
    others = [each for each in to_act(state, table) if each != fight.turn]
    return bool(others) and not fight.has_acted(fight.turn)


def next_turn(recorder: Recorder, table: Table, *, waits: bool = False) -> Table:
    """Pass the turn on, and record the rounds that pass for lasting effects."""
    after = passed_on(recorder.state, table, waits=waits)
    _pass_rounds(recorder, table, after)
    return after


def without(recorder: Recorder, table: Table, gone: Collection[str]) -> Table:
    """The table with some fighters out of the order. If one of them had the turn, it passes on."""
    fight = fight_at(table)
    order = tuple(each for each in fight.order if each not in gone)
    fight = replace(fight, acted=fight.acted or tuple(filter(fight.has_acted, fight.order)))
    remaining = replace(table, fight=replace(fight, order=order))
    if fight.turn in gone and order:
        fight = _passed_on(fight, _able(recorder.state, remaining), waits=False)
        remaining = replace(table, fight=replace(fight, order=order))
        _pass_rounds(recorder, table, remaining)
    waiting = tuple(each for each in fight.waiting if each in order)
    return replace(table, fight=replace(fight, order=order, waiting=waiting))


def handed_to(recorder: Recorder, table: Table, who: str) -> Table:
    """The table with the turn given to `who`. The fighter in turn keeps theirs for later."""
    fight = as_it_stands(recorder.state, table)
    if who not in fight.order or who == fight.turn or fight.has_acted(who):
        raise Refusal("Turn", "it can only go to someone in the fight who is still to act.")
    if fight.has_acted(fight.turn):
        fight = _finished(fight, fight.turn)
    after = replace(table, fight=_given_to(fight, who))
    _pass_rounds(recorder, table, after)
    return after


def acted_aside(state: State, table: Table, who: str) -> Table:
    """The table once someone has finished a turn that was handed away from them meanwhile."""
    fight = as_it_stands(state, table)
    return table if fight.has_acted(who) else replace(table, fight=_finished(fight, who))


def from_the_top(recorder: Recorder, table: Table) -> Table:
    """The table with the turn given to the first in the order who is still to act."""
    fight = as_it_stands(recorder.state, table)
    first = _due(fight, _able(recorder.state, table))[0]
    return table if first == fight.turn else handed_to(recorder, table, first)


def rolls_this_round(state: State, fight: Fight) -> Iterator[Entry]:
    """Those that stand, newest first."""
    for entry in state.log.newest_first():
        is_earlier = entry.round < fight.round if entry.fight == fight.id else entry.id < fight.id
        # A linked phone's roll from an earlier round can arrive late, and so stand among these.
        if is_earlier and not (entry.heard and entry.fight == fight.id):
            return
        if (entry.fight, entry.round) == (fight.id, fight.round) and not entry.undone:
            yield entry


def begin_early(recorder: Recorder, table: Table, striker: Fighter) -> None:
    """Record the rounds that pass for a foe whose turn begins in a volley, before it strikes."""
    had = fight_at(table).turns_had.get(striker.id, 0)
    _age(recorder, striker, [each for each in _timed(striker) if _is_spent(each, had)])


def after_volley(state: State, table: Table, strikers: Collection[str]) -> Table:
    """The table once those who struck together have acted. The turn stays until Next."""
    fight = as_it_stands(state, table)
    new = [each for each in strikers if each in fight.order and not fight.has_acted(each)]
    for who in new:
        fight = _marked(fight, who) if who == fight.turn else _finished(fight, who)
    return replace(table, fight=replace(fight, volley=(*fight.volley, *new)))


def _able(state: State, table: Table) -> set[str]:
    """Those who take turns: the standing or, if all are down, everyone."""
    present = fighters(state, table)
    return {each.id for each in present if not each.sheet.is_down} or {e.id for e in present}


def _due(fight: Fight, able: Collection[str]) -> list[str]:
    """Those who have not acted, in the order that Next finds them. The waiting come last."""
    ready = (each for each in fight.order if each not in fight.waiting)
    return [each for each in (*ready, *fight.waiting) if each in able and not fight.has_acted(each)]


def _passed_on(fight: Fight, able: Collection[str], *, waits: bool) -> Fight:
    if waits:
        fight = replace(fight, waiting=(*fight.waiting, fight.turn))
    else:
        fight = _finished(fight, fight.turn)
    if not _due(fight, able):
        fight = replace(fight, round=fight.round + 1, acted=(), waiting=())
    return _given_to(fight, _due(fight, able)[0])


def _given_to(fight: Fight, who: str) -> Fight:
    waiting = tuple(each for each in fight.waiting if each != who)
    return replace(fight, turn=who, waiting=waiting, volley=(), has_struck=False)


def _marked(fight: Fight, who: str) -> Fight:
    acted = tuple(dict.fromkeys((*(fight.acted or ()), who)))
    return replace(fight, acted=acted, waiting=tuple(e for e in fight.waiting if e != who))


def _finished(fight: Fight, who: str) -> Fight:
    had = fight.turns_had | {who: fight.turns_had.get(who, 0) + 1}
    return replace(_marked(fight, who), turns_had=had)


# Lasting effects


def _pass_rounds(recorder: Recorder, earlier: Table, table: Table) -> None:
    """Record the rounds that pass as the turn moves.

    An effect's round is over once it has covered a turn of its bearer's, and the turn that it began
    on has come round. At the latest, it is over when the bearer's next turn begins.
    """
    fight, present = fight_at(table), fighters(recorder.state, table)
    if not (bearers := [each for each in present if each.sheet.effects]):
        return
    before = fight_at(earlier)
    reached = _reached(before, fight, {each.id for each in present if each.sheet.is_down})

    def has_come_round(effect: LastingEffect) -> bool:
        is_present = effect.began in fight.order
        return effect.began in reached if is_present else fight.round != before.round

    def is_over(effect: LastingEffect, bearer: str) -> bool:
        if effect.covers is None:
            return has_come_round(effect)
        is_spent = _is_spent(effect, fight.turns_had.get(bearer, 0))
        return is_spent and (bearer == fight.turn or has_come_round(effect))

    for each in bearers:
        _age(recorder, each, [effect for effect in _timed(each) if is_over(effect, each.id)])


def _reached(before: Fight, after: Fight, fallen: Collection[str]) -> set[str]:
    """The fighter now in turn, and those on the way whose turn will not begin by itself."""
    start = before.order.index(before.turn) + 1 if before.turn in before.order else 0
    onwards = before.order[start:] + before.order[:start]
    passed = onwards[: onwards.index(after.turn)]
    return {after.turn, *(each for each in passed if each in fallen or each in before.volley)}


def _timed(bearer: Fighter) -> list[LastingEffect]:
    return [each for each in bearer.sheet.effects if each.until is Until.ROUNDS]


def _is_spent(effect: LastingEffect, turns_had: int) -> bool:
    return effect.covers is not None and effect.covers < turns_had


def _age(recorder: Recorder, bearer: Fighter, effects: list[LastingEffect]) -> None:
    if effects:
        passing = PassRound(bearer.id, tuple(each.name for each in effects), in_a_fight=True)
        recorder.happen(EventKind.TURN, bearer.id, "a round passes", passing)
