"""Small records to test with, numbered so that their ids sort by age."""

from dataclasses import replace

from tallybones.games.monster.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.events import Event, EventKind
from tallybones.play.log import Entry, Report, Tone
from tallybones.play.recorder import Keeper
from tallybones.play.state import Change


def id_of(number):
    return f"{number:018x}"


def hero(number, ops=0, **more):
    return Character(id_of(number), "monster", f"Hero {number}", Sheet(vanilla=ops), **more)


def roll(number, offers=(), **more):
    report = Report("success", "Success", Tone.GOOD)
    return Entry(
        id_of(number), number, "monster/skill", "Skill roll", report, offers=offers, **more
    )


def putting(*records):
    return Change(
        {each.id: each for each in records if isinstance(each, Character)},
        {each.id: each for each in records if isinstance(each, Entry)},
    )


def with_events(state, change):
    """With the event that the app would give each new roll."""
    new = (each for each in change.log.values() if each and not state.log.get(each.id))
    events = {each.id: Event(each.id, EventKind.ROLL) for each in new}
    return replace(change, events=events | dict(change.events))


def keeper_with(new_id):
    """One that words nothing."""
    return Keeper(new_id, 0, lambda *_: ((), ()))


def nth(ids, count):
    """The id that is `count` steps along, or the last if there are fewer."""
    return ids[:count][-1] if ids else ""
