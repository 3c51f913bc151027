"""Filing new rows in their journals."""

from collections.abc import Collection
from dataclasses import replace

from tallybones.play.character import Seat
from tallybones.play.events import TOLD, Event
from tallybones.play.journal import NOBODYS, Audience, Filing
from tallybones.play.state import Change, State
from tallybones.play.timeline import timeline_of


def filed(state: State, change: Change, linked_table: str) -> Change:
    """The change with its new rows filed. A roll by nobody goes to the `linked_table`, if any."""
    log, events = dict(change.log), dict(change.events)
    revealed = state.after(Change(tables=change.tables))  # a blow can reveal its attacker
    for entry in filter(None, change.log.values()):
        if entry.filed is None and not state.rolls.get(entry.id):
            journal = entry.table or entry.who or linked_table or NOBODYS
            filing = filing_for(state, journal, entry.id, audience_of(revealed, entry.named))
            log[entry.id] = replace(entry, filed=filing)
    for event in filter(None, change.events.values()):
        if event.kind in TOLD and event.filed is None and event.targets:
            events[event.id] = replace(event, filed=_by_hand(state, event))
    return replace(change, log=log, events=events)


def _by_hand(state: State, event: Event) -> Filing:
    who = event.who or event.targets[0]
    table = state.table_of(who)
    audience = audience_of(state, {who, *event.targets})
    return filing_for(state, table.id if table else who, event.id, audience)


def filing_for(state: State, journal: str, new_id: str, audience: Audience) -> Filing:
    """Where a row that is made here and now goes. It is part of any fight that is on."""
    table = state.tables.get(journal)
    fight = table and table.fight
    place = timeline_of(state, journal).place_of(new_id)
    return Filing(journal, place, audience, fight.id if fight else "", fight.round if fight else 0)


def audience_of(state: State, involved: Collection[str]) -> Audience:
    foes = [e.id for e in map(state.characters.get, involved) if e and e.seat is Seat.FOE]
    if not all(has_been_met(state, each) for each in foes):
        return Audience.NONE
    return Audience.VERDICT if foes else Audience.ALL


def has_been_met(state: State, foe: str) -> bool:
    """Whether a foe is on the players' board: in a fight, and not hidden."""
    table = state.table_of(foe)
    return bool(table and table.fight and foe in table.fight.order and foe not in table.hidden)
