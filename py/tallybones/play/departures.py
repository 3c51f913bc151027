"""Leaving a fight, by whatever door, and ending one."""

from collections.abc import Sequence
from dataclasses import replace

from tallybones.play import summaries, turns
from tallybones.play.character import Seat
from tallybones.play.events import Event, EventKind
from tallybones.play.fights import Fighter, fight_at, fighters
from tallybones.play.filing import filing_for
from tallybones.play.journal import Audience
from tallybones.play.places import Remove
from tallybones.play.recorder import Recorder
from tallybones.play.seating import members
from tallybones.play.sheet import LeaveFight, Until
from tallybones.play.state import Change
from tallybones.play.tables import FightSummary, Table
from tallybones.rules.refusal import Refusal


def left(recorder: Recorder, table: Table, fighter: Fighter) -> Table:
    """The table after a fighter has left the fight, and stayed at the table."""
    if fighter.id not in fight_at(table).order:
        raise Refusal("Who", f"{fighter.name} is not in the fight.")
    if len(fighters(recorder.state, table)) < 2:
        raise Refusal("Fight", "nobody would be left in it. End it instead.")
    _record(recorder, table, [fighter], f"{fighter.name} leaves the fight")
    return turns.without(recorder, table, [fighter.id])


def drop_the_absent(recorder: Recorder, table: Table) -> None:
    """Take out of the fight anyone whom the recorder's change deletes, unseats or sends away."""
    present = {each.id for each in fighters(recorder.state, table) if each.seat is not Seat.AWAY}
    if not (gone := [each for each in fight_at(table).order if each not in present]):
        return
    if leaving := list(filter(None, map(recorder.before.characters.get, gone))):
        who = leaving[0].name if len(leaving) == 1 else f"A group of {len(leaving)}"
        _record(recorder, table, leaving, f"{who} leaves the fight")
    recorder.put(Change(tables={table.id: turns.without(recorder, table, gone)}))


def end_stale_effects(recorder: Recorder, table: Table) -> None:
    """As a fight starts, end any effect of an earlier one that a late ruling or post has left."""
    if (was := recorder.before.tables.get(table.id)) is None or was.fight:
        return
    for each in fighters(recorder.state, table):
        if stale := [Remove(each.id, "effects", e.name) for e in each.sheet.effects if e.began]:
            recorder.happen(EventKind.TURN, each.id, "the last fight is over", *stale)


def ended(recorder: Recorder, table: Table) -> Change:
    """The change that ends the fight. Its foes leave the table, and wounds stay."""
    fight, state = fight_at(table), recorder.state
    last = _record(recorder, table, fighters(state, table), "")
    summary = summaries.read(
        state, FightSummary(fight.id, last.time, fight.round, ended_by=last.id)
    )
    recorder.note(replace(last, summary=summary))
    took_part = {
        *fight.order,
        *fight.brought,
        *fight.turns_had,
        *summaries.who_left(state, summary),
    }
    # A foe that got away stays, for another day.
    gone = {
        each.id
        for each in members(state, table, Seat.FOE)
        if each.id in fight.order or (each.id in took_part and each.sheet.is_down)
    }
    for each in filter(None, map(state.characters.get, sorted(took_part - gone))):
        is_here = each.id in table.members or state.table_of(each.id) is None
        if is_here and any(effect.until is not Until.REMOVED for effect in each.sheet.effects):
            recorder.happen(EventKind.TURN, each.id, "the fight is over", LeaveFight(each.id))
    table = replace(
        table.revealing(gone),
        members=tuple(each for each in table.members if each not in gone),
        fight=None,
        aims={who: replace(aim, target="") for who, aim in table.aims.items() if who not in gone},
        last_fight=last.id,
    )
    recorder.put(Change(dict.fromkeys(gone), tables={table.id: table}))
    return recorder.change()


def _record(recorder: Recorder, table: Table, leaving: Sequence[Fighter], title: str) -> Event:
    """The event of some fighters leaving. Players see the summary, so it omits foes never met."""
    fight, keeper = fight_at(table), recorder.keeper
    events = recorder.state.events_since(fight.id)
    met = (each for each in leaving if each.id not in table.hidden or table.aim(each.id).target)
    departures = tuple(summaries.departure_of(each, fight, events) for each in met)
    event = Event(keeper.new_id(), EventKind.TURN, keeper.now, title=title, departures=departures)
    filing = filing_for(recorder.before, table.id, event.id, Audience.ALL)
    return recorder.add(replace(event, filed=filing))
