"""Changing one value on any game's sheet, found by its place."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar, get_args, get_origin

from tallybones.play.belongings import Counter
from tallybones.play.codec import field_from_json, from_json
from tallybones.play.moves import Effect
from tallybones.play.shapes import Shape, shape_of
from tallybones.play.values import Gauge, Label, Named, Text, find, require, swapped
from tallybones.rules.refusal import Range, Refusal, quoted

S = TypeVar("S")
Caption = Annotated[str, Text(200)]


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

    field: Label
    items: Label = ""
    name: Label = ""

    def holder(self, sheet: object) -> Any:
        return require(_things(sheet, self.items), self.name, "Name") if self.items else sheet

    def get(self, sheet: object) -> Any:
        return getattr(self.holder(sheet), self.field)

    def number(self, sheet: object, *, full: bool = False) -> tuple[int, Range]:
        """The number here, and its limits. Of a gauge it is what is left, or its `full`."""
        return self._number(sheet, self.shape(sheet).limit, full=full)

    def saved_number(self, sheet: object, *, full: bool) -> tuple[int, Range]:
        """As `number`, with the limits of saves, which a change of rules does not tighten."""
        return self._number(sheet, self.shape(sheet).saved_limit, full=full)

    def _number(self, sheet: object, limits: Range, *, full: bool) -> tuple[int, Range]:
        holder = self.holder(sheet)
        value = getattr(holder, self.field)
        if isinstance(holder, Counter) and self.field == "count":
            return value, holder.limits
        if not isinstance(value, Gauge):
            return value, limits
        return (value.full, limits) if full else (value.now, Range(0, value.full))

    def shape(self, sheet: object) -> Shape:
        return shape_of(self.holder(sheet), self.field)

    def set_number(self, sheet: S, number: int, *, full: bool) -> S:
        held = self.get(sheet)
        if isinstance(held, Gauge):
            return self.set(sheet, held.resized(number) if full else held.moved(number - held.now))
        return self.set(sheet, number)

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
    return _with_one_more(sheet, items, item_type(sheet, items)(name))


def _with_one_more(sheet: S, items: str, thing: object) -> S:
    things = (*_things(sheet, items), thing)
    shape_of(sheet, items).limit.check(items.title(), len(things))
    return _with_items(sheet, items, things)


def removed(sheet: S, items: str, name: str) -> S:
    things = _things(sheet, items)
    return _with_items(sheet, items, swapped(things, require(things, name, "Name"), None))


def _with_items(sheet: S, items: str, things: tuple[Any, ...]) -> S:
    return replace(sheet, **{items: things})  # type: ignore[type-var]  # sheets are dataclasses


@dataclass(frozen=True)
class Set(Effect[Any]):
    """Puts a JSON `value` at a place. A number for a gauge is what is left, or its `full`."""

    tag = "set"
    place: Place
    value: object
    full: bool = False
    label: Caption = ""  # for a number: what to call it when its change is told

    def apply(self, sheet: S) -> S:
        place = self.place
        if self._is_a_number(sheet):
            _, limits = place.saved_number(sheet, full=self.full)
            return place.set_number(sheet, limits.check(self.label, self._number), full=self.full)
        return place.set(sheet, field_from_json(place.shape(sheet), self.value, place.field))

    def apply_in_part(self, sheet: S) -> S:
        if not self._is_a_number(sheet):
            return sheet
        _, limits = self.place.saved_number(sheet, full=self.full)
        return self.place.set_number(sheet, limits.nearest(self._number), full=self.full)

    def _is_a_number(self, sheet: object) -> bool:
        return type(self.value) is int and self.place.shape(sheet).type in {int, Gauge}

    @property
    def _number(self) -> int:
        return from_json(int, self.value, self.label)


@dataclass(frozen=True)
class Adjust(Effect[Any]):
    """Moves a number `by` so much, from wherever the events before it have left it."""

    tag = "adjust"
    place: Place
    by: int
    full: bool = False
    label: Caption = ""

    def apply(self, sheet: S) -> S:
        return self._as_set(sheet).apply(sheet)

    def apply_in_part(self, sheet: S) -> S:
        return self._as_set(sheet).apply_in_part(sheet)

    def _as_set(self, sheet: object) -> Set:
        now, _ = self.place.saved_number(sheet, full=self.full)
        return Set(self.who, self.place, now + self.by, self.full, self.label)


@dataclass(frozen=True)
class Add(Effect[Any]):
    """Adds a thing to a list: a new one of that name, or the JSON `whole` if it is given."""

    tag = "add"
    items: Label
    name: Label
    whole: object = None

    def apply(self, sheet: S) -> S:
        if self.whole is None:
            return added(sheet, self.items, self.name)
        thing = from_json(item_type(sheet, self.items), self.whole, self.name)
        return _with_one_more(sheet, self.items, thing)


@dataclass(frozen=True)
class Remove(Effect[Any]):
    tag = "remove"
    items: Label
    name: Label

    def apply(self, sheet: S) -> S:
        return removed(sheet, self.items, self.name)
