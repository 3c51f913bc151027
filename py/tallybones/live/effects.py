"""Effects as they travel, and one that carries any other change to a sheet."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import reduce
from typing import Any

from tallybones.play.codec import from_json, to_json
from tallybones.play.merging import merged_part
from tallybones.play.moves import Effect
from tallybones.play.shapes import shape_of
from tallybones.play.sheet import Begin, End
from tallybones.play.values import Label, find
from tallybones.rules.refusal import Refusal

# What can go wrong when a change meets a sheet that it was not made for. A Refusal is a ValueError.
MISFITS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True)
class Part:
    """One field of a sheet, as JSON, before a change and after it."""

    name: Label
    was: object
    instead: object


@dataclass(frozen=True)
class Carry(Effect[Any]):
    """The same difference, on a sheet that may have moved on."""

    parts: tuple[Part, ...]

    def apply(self, sheet: Any) -> Any:
        changes = {}
        for part in self.parts:
            shape = shape_of(sheet, part.name)
            was, instead = (from_json(shape.type, e, part.name) for e in (part.was, part.instead))
            changes[part.name] = merged_part(was, instead, getattr(sheet, part.name), shape.limit)
        return replace(sheet, **changes)


def parts_of(was: Any, instead: Any) -> tuple[Part, ...]:
    pairs = ((e.name, getattr(was, e.name), getattr(instead, e.name)) for e in fields(was))
    return tuple(Part(name, to_json(old), to_json(new)) for name, old, new in pairs if old != new)


def backwards(parts: Iterable[Part]) -> tuple[Part, ...]:
    return tuple(Part(each.name, each.instead, each.was) for each in parts)


def folded(sheet: Any, effects: Iterable[Effect[Any]]) -> Any:
    return reduce(lambda so_far, effect: effect.apply(so_far), effects, sheet)


def _name(kind: type) -> str:
    return f"{kind.__module__.removeprefix('tallybones.')}.{kind.__name__}"


def _kinds(base: type) -> list[type]:
    direct: list[type] = base.__subclasses__()
    return [kind for each in direct for kind in (each, *_kinds(each))]


def written(effects: Iterable[Effect[Any]]) -> tuple[object, ...]:
    return tuple([_name(type(each)), to_json(each)] for each in effects)


def read(items: Sequence[Any]) -> list[Effect[Any]]:
    """Only effects that are already loaded can be named: a page imports nothing."""
    kinds: dict[str, Any] = {_name(each): each for each in _kinds(Effect)}
    try:
        return [from_json(kinds[name], value, "Effect") for name, value in items]
    except MISFITS:
        raise Refusal("Effect", "is none that this phone knows.") from None


def travelling(
    who: str, was: Any, instead: Any, effects: Iterable[Effect[Any]]
) -> tuple[object, ...]:
    """The effects themselves, if they can be written and are the whole of the change."""
    with suppress(*MISFITS):
        items = written(each for each in effects if each.who == who)
        if items and folded(was, read(items)) == instead:
            return items
    return written([Carry(who, parts_of(was, instead))])


def spells_between(who: str, was: Any, instead: Any) -> list[Effect[Any]]:
    """The lasting effects that begin and end, if nothing else differs."""
    if replace(was, effects=instead.effects) != instead:
        return []
    ended = (each for each in was.effects if not find(instead.effects, each.name))
    begun = (each for each in instead.effects if each not in was.effects)
    return [*(End(who, e.name, e.held_by) for e in ended), *(Begin(who, e) for e in begun)]


def is_a_players(effect: Effect[Any], caster: str) -> bool:
    """Besides blows, a player may lay an effect on another's sheet, and end one that they hold."""
    if isinstance(effect, Begin):
        return effect.effect.held_by in {"", caster}
    return isinstance(effect, End) and effect.held_by == caster
