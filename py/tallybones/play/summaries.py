"""A fight's summary, read from its events, and read again whenever one of them is revised."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.events import Account, Departure, Event
from tallybones.play.replay import applied, points_lost, rewound
from tallybones.play.state import Change, State
from tallybones.play.tables import Cost, Fight, FightSummary
from tallybones.rules.refusal import Refusal


def departure_of(fighter: Character[Any], fight: Fight, events: Sequence[Event]) -> Departure:
    """A fighter as they leave. `events` are all those since the fight began."""
    who, departure = fighter.id, Departure(fighter.id, fighter.name, fighter.sheet.is_down)
    if fighter.seat is not Seat.FOE:
        accounts = _accounts(who, events)
        unexplained = Counter(points_lost(fight.brought.get(who, {}), fighter.sheet.points))
        for account in accounts:
            unexplained.subtract(account.lost)
        return replace(
            departure,
            is_down=departure.is_down and not any(each.fell for each in accounts),
            unexplained={unit: amount for unit, amount in unexplained.items() if amount},
        )
    # Its sheet counts from the first event of any kind, since a ruling can turn a miss into a hit.
    own = [each for each in events if each.id >= fighter.since]
    foe = Character(who, fighter.game, fighter.name, fighter.sheet, seat=Seat.FOE)
    try:
        return replace(departure, foe=rewound(foe, own), first_event=own[0].id if own else "")
    except Refusal:  # one of its events was damaged, and has been set aside
        return replace(departure, foe=foe)


def read(state: State, summary: FightSummary) -> FightSummary:
    """The summary with its names and costs as the fight's events now give them."""
    events = _events_of(state, summary)
    fallen, beaten, standing, left, costs = [], [], [], [], []
    for departure, event_id in _departures(events, summary):
        name, before = departure.name, [each for each in events if each.id < event_id]
        stayed = event_id == summary.ended_by
        if departure.foe is None:
            accounts = _accounts(departure.who, before)
            if departure.is_down or any(each.fell for each in accounts):
                fallen.append(name)
            if (cost := _cost(departure, accounts)).lost:
                costs.append(cost)
        elif _is_beaten(state, departure, departure.foe, before):
            beaten.append(name)
            continue
        elif stayed:
            standing.append(name)
        if not stayed:
            left.append(name)
    return replace(
        summary,
        fallen=tuple(fallen),
        beaten=tuple(beaten),
        standing=tuple(standing),
        costs=tuple(costs),
        left=tuple(left),
    )


def who_left(state: State, summary: FightSummary) -> list[str]:
    return [each.who for each, _ in _departures(_events_of(state, summary), summary)]


def following(state: State, change: Change) -> Change:
    """`change`, with the summary of any fight whose events it revises."""
    revised = [k for k, event in change.events.items() if event and state.events.get(k)]
    if not revised:
        return change
    after, tables = state.after(change), dict(change.tables)

    def reread(summary: FightSummary) -> FightSummary:
        is_touched = any(summary.id < each < summary.ended_by for each in revised)
        return (
            read(after, summary) if is_touched and after.events.get(summary.ended_by) else summary
        )

    for table in after.tables.newest_first():
        if (fought := tuple(map(reread, table.fought))) != table.fought:
            tables[table.id] = replace(table, fought=fought)
    return replace(change, tables=tables)


def _events_of(state: State, summary: FightSummary) -> list[Event]:
    ids = state.events.ids
    first = min(summary.id, summary.ended_by)  # it may have begun on a phone whose clock was ahead
    own = ids[bisect_left(ids, first) : bisect_right(ids, summary.ended_by)]
    return list(filter(None, map(state.events.get, own)))


def _departures(events: Sequence[Event], summary: FightSummary) -> list[tuple[Departure, str]]:
    """Each fighter's last departure, with the id of its event."""
    standing = (each for each in events if each.stands and each.fight == summary.id)
    return list({e.who: (e, event.id) for event in standing for e in event.departures}.values())


def _accounts(who: str, events: Sequence[Event]) -> list[Account]:
    return [each.accounts[who] for each in events if each.stands and who in each.accounts]


def _cost(departure: Departure, accounts: Sequence[Account]) -> Cost:
    lost, regained = Counter[str](), Counter[str]()
    for each in (*(account.lost for account in accounts), departure.unexplained):
        lost.update({unit: amount for unit, amount in each.items() if amount > 0})
        regained.update({unit: -amount for unit, amount in each.items() if amount < 0})
    return Cost(departure.name, dict(lost), {e: n for e, n in regained.items() if e in lost})


def _is_beaten(
    state: State, departure: Departure, foe: Character[Any], events: Sequence[Event]
) -> bool:
    if not state.events.get(departure.first_event):  # what happened to it cannot be replayed
        return departure.is_down
    own = (each for each in events if each.id >= departure.first_event)
    sheet, _ = applied(foe.sheet, (effect for each in own for effect in each.effects_on(foe.id)))
    return bool(sheet.is_down)
