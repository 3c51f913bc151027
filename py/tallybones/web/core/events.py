"""Events and steps in words, and what a person must be told after one is revised."""

import re
from collections.abc import Iterator

from tallybones.play.events import Account, Event, EventKind
from tallybones.play.state import Change, State, Step
from tallybones.web.core import words

MOST_NAMED = 8  # events in one label
MOST_WARNINGS = 2
LONGEST_QUOTE = 60
_LEFT = re.compile(r", now [0-9]+/[0-9]+")


def label_of(event: Event) -> str:
    """An event with no roll, as in "Ada: 8 hours' rest, EP +4, now 6/6"."""
    if event.written:
        return opening_of(event.written.text) or "A deleted line"
    if event.kind is EventKind.SCENE:
        return f"Scene: {event.title}"
    if event.kind is EventKind.GIFT or not (event.who or event.changes):
        return event.title or "A sheet: no change"
    parts: list[str] = []
    for who, account in event.accounts.items():
        title = _title_beside(account, event.title) if who == event.who or not event.who else ""
        if text := ", ".join(filter(None, (title, ". ".join(account.lines)))):
            parts.append(f"{account.name}: {text}")
    if event.title and event.who and event.who not in event.accounts:
        parts.insert(0, event.title)
    notes = (note for account in event.accounts.values() for note in account.notes)
    names = ", ".join(each.name for each in event.accounts.values())
    label = words.joined(*parts, *notes) or event.title or f"{names or 'A sheet'}: no change"
    return label if event.stands else without_what_is_left(label)


def opening_of(text: str) -> str:
    return words.shortened(" ".join(text.split()), LONGEST_QUOTE)


def _title_beside(account: Account, title: str) -> str:
    """An event from format 2 has a whole label for its title, which may repeat the account."""
    title = without_what_is_left(title.removeprefix(f"{account.name}: "))
    return "" if title in map(without_what_is_left, account.lines) else title


def labels_of(events: list[Event]) -> str:
    more = len(events) > MOST_NAMED and f"and {len(events) - MOST_NAMED} more"
    return words.joined(*map(label_of, events[:MOST_NAMED]), more)


def step_label(state: State, step: Step) -> str:
    """A step's label, with the numbers that its events give now, after any ruling."""
    ids = sorted(each.event for each in step.revisions) if step.told_by_events else []
    events = list(filter(None, map(state.events.get, ids)))
    return labels_of(events) if events else step.label


def without_what_is_left(label: str) -> str:
    """A label without "now 5/15", which is no longer true of an event that is past or undone."""
    return _LEFT.sub("", label)


def name_of(state: State, event: Event) -> str:
    """A name for an event that is short enough to quote in a sentence."""
    if entry := state.log.get(event.id):
        return words.joined(entry.name, entry.title)
    return without_what_is_left(label_of(event)).partition(" · ")[0]


def warnings(before: State, after: State, change: Change) -> list[str]:
    """A sentence for each event that has stopped fitting, and each sheet that could not follow."""
    found = list(dict.fromkeys(_warnings(before, after, change)))
    if (more := len(found) - MOST_WARNINGS) > 1:
        return [*found[:MOST_WARNINGS], f"{more} more are marked in the log."]
    return found


def _warnings(before: State, after: State, change: Change) -> Iterator[str]:
    for event_id in sorted(change.events):
        event, old = change.events[event_id], before.events.get(event_id)
        if event is None or event.kind is EventKind.RELEASE:
            continue
        if event.bounced and not (old and old.revision == event.revision):
            fate = "is called off" if event.undone else "cannot be taken back"
            yield f"“{event.title or name_of(after, event)}” {fate}. {event.bounced}"
            continue
        if new := [each for each in event.misfits if not (old and each in old.misfits)]:
            yield f"“{name_of(after, event)}” no longer fits. {new[0]}"
        for name in event.out_of_reach:
            if not (old and name in old.out_of_reach):
                yield f"Only the log changed for {name}, whose sheet is out of reach."
    for entry in filter(None, change.log.values()):
        was, event = before.log.get(entry.id), after.events.get(entry.id)
        is_revised = was and (was.rulings, was.undone) != (entry.rulings, entry.undone)
        if is_revised and entry.log_only and (event is None or event.row_only):
            yield "Only the log changed: that roll is too old to reach a sheet."
