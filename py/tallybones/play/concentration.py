"""Concentration that ends takes its effects with it, whichever sheets they are on.

The holder's sheet lists what it keeps up, and each bearer's sheet has the effect itself.
"""

from collections.abc import Iterator
from typing import Any

from tallybones.play.character import Character, Characters
from tallybones.play.sheet import OWN, End
from tallybones.play.values import find


def kept_up(holder: Character[Any] | None) -> list[End]:
    """For each effect that `holder` keeps up, what would end it."""
    if holder is None:
        return []
    return [
        End(holder.id, each.effect, OWN) if each.on == OWN else End(each.on, each.effect, holder.id)
        for each in holder.sheet.held
    ]


def borne(bearer: Character[Any] | None) -> list[End]:
    """For each effect on `bearer` that someone's concentration keeps up, what would end it."""
    if bearer is None:
        return []
    return [End(bearer.id, e.name, e.held_by) for e in bearer.sheet.effects if e.held_by]


def holder_of(end: End) -> str:
    return end.who if end.held_by == OWN else end.held_by


def is_borne(characters: Characters, end: End) -> bool:
    bearer = characters(end.who)
    effect = bearer and find(bearer.sheet.effects, end.name)
    return bool(effect and effect.held_by == end.held_by)


def is_let_go(characters: Characters, end: End) -> bool:
    """Whether the holder's sheet is known here, and does not keep this effect up."""
    holder = characters(holder_of(end))
    return holder is not None and not holder.has_secret_numbers and end not in kept_up(holder)


def lapsed(before: Characters, after: Characters, who: str) -> Iterator[End]:
    """What must end now that the sheet of `who` has changed, as a holder or as a bearer."""
    old, new = before(who), after(who)
    for end in kept_up(old):
        if end not in kept_up(new) and is_borne(after, end):
            yield end
    for end in borne(new) if old else ():
        if end not in borne(old) and is_let_go(after, end):
            yield end


def resumed(before: Characters, after: Characters, who: str) -> Iterator[End]:
    """The endings to take back, now that `who` concentrates on those effects again."""
    for end in kept_up(after(who)):
        if end not in kept_up(before(who)) and not is_borne(after, end):
            yield end
