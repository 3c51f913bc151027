"""Changing sheets in place: the controls that do it, and the actions behind them."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from htpy import Node

from tallybones.play import editing
from tallybones.play.character import Character
from tallybones.play.editing import Place, Shape
from tallybones.play.values import NAME, Gauge
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Handler, Reply, Route
from tallybones.web.core.fields import Choice, Fields, Flag, Number, Words
from tallybones.web.core.links import link
from tallybones.web.core.questions import asked
from tallybones.web.forms.game import SheetAction
from tallybones.web.ui import controls

BY = Number("by", "Step", Range(-99, 99))
LABEL = Words("label", "Label", replace(NAME, longest=200))
FULL = Flag("full", "Maximum")


def set_place(character: Character[Any], place: Place, label: str, **more: object) -> str:
    """The action that sets a place on a sheet: `to` a value, `by` a step, or from the pad."""
    where = {name: text for name, text in vars(place).items() if text}
    return link("sheet.set", where, who=character.id, label=label, **more)


def removing(character: Character[Any], items: str, name: str) -> str:
    return link("sheet.remove", who=character.id, items=items, name=name)


def new_box(items: str) -> str:
    """The field where a new thing's name is typed."""
    return f"new-{items}"


def editor_link(character: Character[Any], items: str) -> str:
    return link("#/edit", who=character.id, only=items)


def counter(character: Character[Any], place: Place, label: str, *, full: bool = False) -> Node:
    """A counter on a number of the sheet. On a gauge it counts what is left, or its `full`."""
    value, limits = _number_at(character.sheet, place, full=full)
    action = set_place(character, place, label, full=full or None)
    less, more = controls.steps(action, value, limits)
    return controls.counter(label, controls.shown(value, limits), less, more, action)


def switch(character: Character[Any], place: Place, label: str) -> Node:
    on = place.get(character.sheet)
    called = f"{place.name}, {label.lower()}" if place.name else label
    return controls.switch(label, set_place(character, place, called, to=not on), on=on)


def on_sheets(action: SheetAction[Any], game_id: str = "") -> Handler:
    """Run a sheet's action for everyone named, as one change with one undo."""

    def run(context: Context, fields: Fields) -> Reply:
        changed, told = [], []
        for character in context.characters(fields.text("who")):
            if game_id not in {"", character.game}:
                raise Refusal("Who", f"{character.name} plays another game.")
            sheet, what = action(character.sheet, fields)
            told.append(f"{character.name}: {what}")
            if sheet != character.sheet:
                changed.append(replace(character, sheet=sheet))
        if not told:
            raise Refusal("Who", "no character is chosen.")
        label = words.joined(*told[:8], len(told) > 8 and f"and {len(told) - 8} more")
        return Reply(context.saving(label, *changed)) if changed else Reply(say=label)

    return run


def _number_at(sheet: object, place: Place, *, full: bool) -> tuple[int, Range]:
    value = place.get(sheet)
    limits = editing.shape_of(place.holder(sheet), place.field).limit
    if not isinstance(value, Gauge):
        return value, limits
    return (value.full, limits) if full else (value.now, Range(0, value.full))


def _set(sheet: object, fields: Fields) -> tuple[object, str]:
    place = Place(fields.text("field"), fields.text("items"), fields.text("name"))
    label = fields.need(LABEL)
    shape = editing.shape_of(place.holder(sheet), place.field)
    if shape.type not in {int, Gauge}:
        value = _parsed(shape, label, fields.text("to"))
        told = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        return place.set(sheet, value), f"{label}: {told}"

    full = fields.get(FULL, default=False)
    old, limits = _number_at(sheet, place, full=full)
    if BY in fields:
        new = limits.check(label, old + fields.need(BY))
    else:
        new = asked(fields, Number("to", label, limits), label)
    held = place.get(sheet)
    if isinstance(held, Gauge):
        held = held.resized(new) if full else held.moved(new - old)
    changed = place.set(sheet, held if isinstance(held, Gauge) else new)
    return changed, f"{label} {words.number(old)} → {words.number(new)}"


def _parsed(shape: Shape, label: str, text: str) -> bool | str:
    if shape.type is bool:
        return Flag("to", label).parse(text)
    if issubclass(shape.type, StrEnum):
        choice: StrEnum = Choice("to", label, shape.type).parse(text)
        return choice
    return Words("to", label, shape.limit).parse(text)


def _add(sheet: object, fields: Fields) -> tuple[object, str]:
    name = fields.need(Words("name", "Name", NAME))
    return editing.added(sheet, fields.text("items"), name), f"added {name}"


def _remove(sheet: object, fields: Fields) -> tuple[object, str]:
    name = fields.text("name")
    return editing.removed(sheet, fields.text("items"), name), f"removed {name}"


def _add_and_clear(context: Context, fields: Fields) -> Reply:
    box = new_box(fields.text("items"))
    reply = on_sheets(_add)(context, Fields({**fields.texts, "name": fields.text(box)}))
    return replace(reply, draft={box: ""})


ROUTE = Route(actions={"set": on_sheets(_set), "add": _add_and_clear, "remove": on_sheets(_remove)})
