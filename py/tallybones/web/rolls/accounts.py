"""What an event did to one sheet, in the words of that sheet's game."""

from collections.abc import Iterator
from typing import Any

from tallybones.play.character import Character, Characters
from tallybones.play.events import Event, EventKind
from tallybones.play.log import TextLines
from tallybones.play.places import Add, Adjust, Remove, Set
from tallybones.play.scenes import Tracker
from tallybones.play.sheet import OWN, BaseSheet
from tallybones.play.stores import MoveTracker, Stores
from tallybones.play.values import LIST, find
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.forms import belongings, lasting_effects
from tallybones.web.forms.game import ui_of


def describe(
    characters: Characters, event: Event, character: Character[Any], before: Any, after: Any
) -> tuple[TextLines, TextLines]:
    """Lines about the sheet itself, and whole sentences about what follows for anyone."""
    if event.kind is EventKind.GIFT:  # its title says it all
        return (), ()
    if isinstance(after, Stores):
        moves = (each for each in event.effects if isinstance(each, MoveTracker))
        return (), tuple(_tracker_moved(each.tracker, before, after) for each in moves)
    lines = dict.fromkeys(_lines(event, character, before, after))
    notes = list(_ended_on_others(characters, before, after))
    if after.is_down and not before.is_down:
        notes.append(f"{character.name} is down")
    return tuple(lines)[: LIST.items], tuple(notes)[: LIST.items]


def _tracker_moved(tracker: Tracker, before: Stores, after: Stores) -> str:
    old, new = before.count_of(tracker), after.count_of(tracker)
    moved = f"{old:,} → {new:,}" if old != new else f"stays at {new:,}"
    limit = f" of {tracker.limit:,}" if tracker.limit else ""
    return f"{tracker.name} {moved}{limit}{', and is full' if after.is_full(tracker) else ''}"


def _lines(event: Event, character: Character[Any], before: Any, after: Any) -> Iterator[str]:
    first = next(iter(event.effects_on(character.id)), None)
    if isinstance(first, Adjust | Set) and first.label:
        yield from _number_changed(first, before, after)
    elif not isinstance(first, Adjust | Set | Add | Remove):  # the title of an edit says it all
        yield from ui_of(character.game).changes(before, after)
        if before.effects is not after.effects:
            yield from _lasting(event, character, before, after)
        if before.gear is not after.gear:
            yield from belongings.gained(before, after)


def _number_changed(effect: Adjust | Set, before: Any, after: Any) -> Iterator[str]:
    try:
        old, new = (effect.place.number(each, full=effect.full)[0] for each in (before, after))
    except Refusal:  # the thing that it counted is gone, and the event is marked for that
        yield effect.label
        return
    yield f"{effect.label} " + f"{old:,} → {new:,}".replace("-", words.MINUS)


def _lasting(
    event: Event, character: Character[Any], before: BaseSheet, after: BaseSheet
) -> Iterator[str]:
    yield from lasting_effects.ended(before.effects, after.effects)
    if character.id != event.who or event.kind is EventKind.ROLL:  # otherwise the title names it
        yield from (f"{e.name} begins" for e in after.effects if not find(before.effects, e.name))


def _ended_on_others(characters: Characters, before: BaseSheet, after: BaseSheet) -> Iterator[str]:
    for held in before.held:
        if held.on != OWN and held not in after.held and (bearer := characters(held.on)):
            yield f"{bearer.name}: {lasting_effects.ends(held.effect)}"
