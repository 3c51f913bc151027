"""Changing one value on any game's sheet, found by its place."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar, get_args, get_origin

from tallybones.play.belongings import Counter
from tallybones.play.moves import Effect
from tallybones.play.shapes import shape_of
from tallybones.play.values import Gauge, Named, Text, find, require, swapped
from tallybones.rules.refusal import Range, Refusal, quoted

S = TypeVar("S")


def item_type(sheet: object, items: str) -> Any:
    """The class of the things in one of a sheet's lists."""
    kind = shape_of(sheet, items).type
    if get_origin(kind) is not tuple:
        raise Refusal("Field", f"{quoted(items)} is not a list.")
    return get_args(kind)[0]


def _things(sheet: object, items: str) -> tuple[Any, ...]:
    item_type(sheet, items)  # refuses any other name
    things: tuple[Any, ...] = getattr(sheet, items)
    return things


@dataclass(frozen=True)
class Place:
    """`field` of the sheet itself, or of the thing called `name` in the list `items`."""

    field: str
    items: str = ""
    name: str = ""

    def holder(self, sheet: object) -> Any:
        return require(_things(sheet, self.items), self.name, "Name") if self.items else sheet

    def get(self, sheet: object) -> Any:
        return getattr(self.holder(sheet), self.field)

    def number(self, sheet: object, *, full: bool = False) -> tuple[int, Range]:
        """The number here, and its limits. Of a gauge it is what is left, or its `full`."""
        holder = self.holder(sheet)
        value, limits = getattr(holder, self.field), shape_of(holder, self.field).limit
        if isinstance(holder, Counter) and self.field == "count":
            return value, holder.limits
        if not isinstance(value, Gauge):
            return value, limits
        return (value.full, limits) if full else (value.now, Range(0, value.full))

    def set(self, sheet: S, value: object) -> S:
        holder = self.holder(sheet)
        changed: S = replace(holder, **{self.field: value})
        if not self.items:
            return changed
        sheet = _with_items(sheet, self.items, swapped(getattr(sheet, self.items), holder, changed))
        return _renamed(sheet, self.items, holder, value) if self.field == "name" else sheet


def _renamed(sheet: S, items: str, old: Named, name: object) -> S:
    """Whatever named `old`, one of `items`, now gives its new name."""
    for place in _references(sheet, items):
        if find([old], place.get(sheet)):
            sheet = place.set(sheet, name)
    return sheet


def _references(sheet: object, items: str) -> list[Place]:
    return [
        Place(field, others, thing.name)
        for others, things in vars(sheet).items()
        if isinstance(things, tuple)
        for thing in things
        if hasattr(thing, "name")
        for field in vars(thing)
        if isinstance(limit := shape_of(thing, field).limit, Text) and limit.refers_to == items
    ]


def added(sheet: S, items: str, name: str) -> S:
    things = (*_things(sheet, items), item_type(sheet, items)(name))
    shape_of(sheet, items).limit.check(items.title(), len(things))
    return _with_items(sheet, items, things)


def removed(sheet: S, items: str, name: str) -> S:
    things = _things(sheet, items)
    return _with_items(sheet, items, swapped(things, require(things, name, "Name"), None))


def _with_items(sheet: S, items: str, things: tuple[Any, ...]) -> S:
    return replace(sheet, **{items: things})  # type: ignore[type-var]  # sheets are dataclasses


@dataclass(frozen=True)
class Set(Effect[Any]):
    place: Place
    value: object
    full: bool = False  # on a gauge, set its maximum

    def apply(self, sheet: S) -> S:
        held, value = self.place.get(sheet), self.value
        if isinstance(held, Gauge) and isinstance(value, int):
            value = held.resized(value) if self.full else held.moved(value - held.now)
        return self.place.set(sheet, value)


@dataclass(frozen=True)
class Add(Effect[Any]):
    items: str
    name: str

    def apply(self, sheet: S) -> S:
        return added(sheet, self.items, self.name)


@dataclass(frozen=True)
class Remove(Effect[Any]):
    items: str
    name: str

    def apply(self, sheet: S) -> S:
        return removed(sheet, self.items, self.name)
