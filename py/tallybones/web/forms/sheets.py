"""Changing sheets in place: the controls that do it, and the actions behind them."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from htpy import Node

from tallybones.play import editing
from tallybones.play.belongings import Counter
from tallybones.play.character import Character
from tallybones.play.editing import Place
from tallybones.play.rolling import applied, overlaid
from tallybones.play.shapes import Shape, shape_of
from tallybones.play.sheet import BaseSheet
from tallybones.play.values import NAME, Gauge, require
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Handler, Reply, Route
from tallybones.web.core.fields import Choice, Fields, Flag, Number, Words
from tallybones.web.core.links import link
from tallybones.web.core.questions import Option, Question, Unanswered, asked
from tallybones.web.forms.game import GameUI, SheetAction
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


def editor_link(character: Character[Any], items: str) -> str:
    return link("#/edit", who=character.id, only=items)


def counter(character: Character[Any], place: Place, label: str, *, full: bool = False) -> Node:
    """A counter on a number of the sheet. On a gauge it counts what is left, or its `full`."""
    value, limits = place.number(character.sheet, full=full)
    action = set_place(character, place, label, full=full or None)
    less, more = controls.steps(action, value, limits)
    return controls.counter(label, controls.shown(value, limits), less, more, action)


def switch(character: Character[Any], place: Place, label: str) -> Node:
    on = place.get(character.sheet)
    called = f"{place.name}, {label.lower()}" if place.name else label
    return controls.switch(label, set_place(character, place, called, to=not on), on=on)


def effects_ended(before: BaseSheet, after: BaseSheet) -> list[str]:
    """Of the effects that concentration kept up."""
    left = {each.name for each in after.effects}
    return [
        f"{each.name} ends" for each in before.effects if each.held_by and each.name not in left
    ]


def on_sheets(action: SheetAction[Any], game: tuple[str, GameUI[Any]] | None = None) -> Handler:
    """Run a sheet's action for everyone named, as one change with one undo."""

    def run(context: Context, fields: Fields) -> Reply:
        changed: dict[str, Character[Any]] = {}
        told, effects = [], []
        for character in context.characters(fields.text("who")):
            if game and game[0] != character.game:
                raise Refusal("Who", f"{character.name} plays another game.")
            effect, lead = action(character, fields)
            cast = overlaid(context.state.characters.get, changed)
            touched = applied(cast, [effect])
            ended = [
                f"{each.name}: {line}"
                for who, each in touched.items()
                if who != character.id and (old := cast(who))
                for line in effects_ended(old.sheet, each.sheet)
            ]
            changed |= touched
            effects.append(effect)
            after = changed.get(character.id, character)
            changes = ". ".join(game[1].changes(character.sheet, after.sheet)) if game else ""
            told.append(
                f"{character.name}: {', '.join(filter(None, (lead, changes))) or 'no change'}"
            )
            told += ended
        if not told:
            raise Refusal("Who", "no character is chosen.")
        label = words.joined(*told[:8], len(told) > 8 and f"and {len(told) - 8} more")
        saving = replace(context.saving(label, *changed.values()), effects=tuple(effects))
        return Reply(saving) if changed else Reply(say=label)

    return run


def _set(character: Character[Any], fields: Fields) -> tuple[editing.Set, str]:
    place = Place(fields.text("field"), fields.text("items"), fields.text("name"))
    label, sheet = fields.need(LABEL), character.sheet
    shape = shape_of(place.holder(sheet), place.field)
    if shape.type not in {int, Gauge}:
        value = _parsed(shape, label, fields.text("to"))
        told = (
            {True: label, False: f"{label}: off"}[value]
            if isinstance(value, bool)
            else f"{label}: {value}"
        )
        return editing.Set(character.id, place, value), told

    full = fields.get(FULL, default=False)
    old, limits = place.number(sheet, full=full)
    if BY in fields:
        new = limits.check(label, old + fields.need(BY))
    else:
        new = asked(fields, Number("to", label, limits), label)
    told = f"{label} {words.number(old)} → {words.number(new)}"
    return editing.Set(character.id, place, new, full), told


def _count(character: Character[Any], fields: Fields) -> tuple[editing.Set, str]:
    """A counter moves `by` a step or, with none, as the pad is told."""
    counter = require(character.sheet.counters, fields.text("name"), "Counter")
    name, old = counter.name, counter.count
    new = old + fields.need(BY) if BY in fields else _recounted(counter, fields)
    place = Place("count", "counters", name)
    return editing.Set(
        character.id, place, counter.limits.check(name, new)
    ), f"{name} {old:,} → {new:,}"


def _recounted(counter: Counter, fields: Fields) -> int:
    name, old, way = counter.name, counter.count, fields.text("way")
    room = {"Spend": old, "Gain": counter.limits.high - old}
    if way == "Set":
        return asked(fields, Number("to", name, counter.limits), f"Set {name} to")
    if not room.get(way):
        ways = [Option(f"{way} some", "way", way) for way, most in room.items() if most]
        options = (*ways, Option("Set the count", "way", "Set"))
        raise Unanswered(Question(f"{name}: {old:,}", options=options))
    amount = asked(fields, Number("amount", name, Range(1, room[way])), f"{way} how many?")
    return old + amount if way == "Gain" else old - amount


def _parsed(shape: Shape, label: str, text: str) -> bool | str:
    if shape.type is bool:
        return Flag("to", label).parse(text)
    if issubclass(shape.type, StrEnum):
        choice: StrEnum = Choice("to", label, shape.type).parse(text)
        return choice
    return Words("to", label, shape.limit).parse(text)


def _remove(character: Character[Any], fields: Fields) -> tuple[editing.Remove, str]:
    name = fields.text("name")
    return editing.Remove(character.id, fields.text("items"), name), f"removed {name}"


ROUTE = Route(
    actions={"set": on_sheets(_set), "count": on_sheets(_count), "remove": on_sheets(_remove)}
)
