"""A fight's summary, read from its events, and read again whenever one of them is revised."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.events import Account, Departure, Event, EventKind
from tallybones.play.replay import applied, points_lost, rewound
from tallybones.play.rows import filing_of
from tallybones.play.state import Change, State
from tallybones.play.tables import Cost, Fight, FightSummary, Table
from tallybones.rules.refusal import Refusal

LOST = "lost"  # in the place of an event's id, where a foe's events cannot be replayed


def departure_of(fighter: Character[Any], fight: Fight, events: Sequence[Event]) -> Departure:
    """A fighter as they leave. `events` are all those since the fight began."""
    who, departure = fighter.id, Departure(fighter.id, fighter.name, fighter.sheet.is_down)
    if fighter.seat is not Seat.FOE:
        accounts = _accounts(who, events)
        unexplained = _unexplained(fighter, fight.brought.get(who, {}), accounts)
        # Someone who is down, and has lost nothing that no event explains, came to it that way.
        may_have_fallen = who not in fight.brought or any(e > 0 for e in unexplained.values())
        has_fall_event = any(each.fell for each in accounts)
        return replace(
            departure,
            is_down=departure.is_down and may_have_fallen and not has_fall_event,
            unexplained=unexplained,
        )
    # Its sheet counts from the first event of any kind, since a ruling can turn a miss into a hit.
    own = [each for each in events if each.id >= fighter.since]
    foe = Character(who, fighter.game, fighter.name, fighter.sheet, seat=Seat.FOE)
    try:
        return replace(departure, foe=rewound(foe, own), first_event=own[0].id if own else "")
    except Refusal:  # one of its events was damaged, and has been set aside
        return replace(departure, foe=foe, first_event=LOST)


def _unexplained(
    hero: Character[Any], brought: Mapping[str, int], accounts: Sequence[Account]
) -> dict[str, int]:
    """What a hero has lost since they `brought` these points, besides what the accounts say."""
    but_for_events = Counter[str](hero.sheet.points)
    for account in accounts:
        but_for_events.update(account.lost)
    for name, parts in hero.sheet.summed_points.items():
        but_for_events[name] = sum(but_for_events[each] for each in parts)
    return points_lost(brought, but_for_events)


def read(state: State, summary: FightSummary) -> FightSummary:
    """The summary with its names and costs as the fight's events now give them."""
    events = _events_of(state, summary)
    fallen, beaten, standing, left, costs = [], [], [], [], []
    for departure, event_id in _departures(events, summary):
        name, stayed = departure.name, event_id == summary.ended_by
        before = events if stayed else [each for each in events if each.id < event_id]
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
    """`change`, with the summary of any fight whose events it revises, or brings late."""
    after, events = state.after(change), dict(change.events)
    changed = [each for each in change.events.values() if each and each.effects]
    in_hand = {each.fight.id for each in after.tables.newest_first() if each.fight}
    # An id from the time of each fight that may be touched.
    touched = {each.id for each in change.events.values() if each and state.events.get(each.id)}
    touched |= {each.answers or _fight_of(after, each) for each in changed} - in_hand - {""}
    if not touched:
        return change
    ids = after.events.ids
    for event in filter(None, map(after.events.get, ids[bisect_left(ids, min(touched)) :])):
        # A summary from the GM's phone has no `ended_by`, since only that phone can read it again.
        if (old := event.summary) and old.ended_by and (new := read(after, old)) != old:
            events[event.id] = replace(event, summary=new)
    return replace(change, events=events)


def latest(state: State, table: Table) -> FightSummary | None:
    """The summary of the table's last fight, unless that is long ago."""
    if not table.last_fight:
        return table.fought[-1] if table.fought else None
    event = state.events.get(table.last_fight)
    return event.summary if event else None


def _events_of(state: State, summary: FightSummary) -> list[Event]:
    """Those made during the fight, even if they reached this phone after it or during the next."""
    ids = state.events.ids
    first = min(summary.id, summary.ended_by)  # it may have begun on a phone whose clock was ahead

    def is_its_own(event: Event) -> bool:
        if event.answers:  # a defence belongs with its blow
            return first <= event.answers <= summary.ended_by
        fight = _fight_of(state, event)
        return fight == summary.id if fight else event.id <= summary.ended_by

    later = filter(None, map(state.events.get, ids[bisect_left(ids, first) :]))
    return list(filter(is_its_own, later))


def _fight_of(state: State, event: Event) -> str:
    row = state.rolls.get(event.id) if event.kind is EventKind.ROLL else event
    return filing_of(row).fight if row else ""


def _departures(events: Sequence[Event], summary: FightSummary) -> list[tuple[Departure, str]]:
    """Each fighter's last departure, with the id of its event."""
    standing = (each for each in events if each.stands and filing_of(each).fight == summary.id)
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
    if departure.first_event and not state.events.get(departure.first_event):
        return departure.is_down
    own = (each for each in events if each.id >= departure.first_event)
    sheet, _ = applied(foe.sheet, (effect for each in own for effect in each.effects_on(foe.id)))
    return bool(sheet.is_down)
