"""Changing sheets in place: the controls that do it, and the actions behind them."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from htpy import Node

from tallybones.play import places
from tallybones.play.character import Character
from tallybones.play.codec import to_json
from tallybones.play.history import Action
from tallybones.play.moves import Effect
from tallybones.play.places import Place
from tallybones.play.shapes import Shape
from tallybones.play.values import NAME, Gauge, require
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import events
from tallybones.web.core.context import Context, Handler, Reply, Route
from tallybones.web.core.fields import Choice, Fields, Flag, Number, Words
from tallybones.web.core.questions import Option, Question, Unanswered, asked
from tallybones.web.core.urls import url
from tallybones.web.forms.game import SheetAction
from tallybones.web.ui import controls

BY = Number("by", "Step", Range(-99, 99))
LABEL = Words("label", "Label", replace(NAME, longest=200))
FULL = Flag("full", "Maximum")


def set_place(character: Character[Any], place: Place, label: str, **more: object) -> str:
    """The action that sets a place on a sheet: `to` a value, `by` a step, or from the pad."""
    where = {name: text for name, text in vars(place).items() if text}
    return url("sheet.set", where, who=character.id, label=label, **more)


def removing(character: Character[Any], items: str, name: str) -> str:
    return url("sheet.remove", who=character.id, items=items, name=name)


def editor_link(character: Character[Any], items: str) -> str:
    return url("#/edit", who=character.id, only=items)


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


def on_sheets(action: SheetAction[Any], game_id: str = "") -> Handler:
    """Run a sheet's action for everyone named: an event for each, and one undo for them all."""

    def run(context: Context, fields: Fields) -> Reply:
        recorder, made = context.recorder(), []
        for character in context.characters(fields.text("who")):
            if game_id and game_id != character.game:
                raise Refusal("Who", f"{character.name} plays another game.")
            effect, title = action(character, fields)
            made.append(recorder.happen(context.by_hand, character.id, title, effect))
        if not made:
            raise Refusal("Who", "no character is chosen.")
        label = events.labels_of(made)
        if not any(account.back for event in made for account in event.accounts.values()):
            return Reply(say=label)
        return Reply(Action(label, recorder.change(), told_by_events=True))

    return run


def _set(character: Character[Any], fields: Fields) -> tuple[Effect[Any], str]:
    place = Place(fields.text("field"), fields.text("items"), fields.text("name"))
    label, sheet = fields.need(LABEL), character.sheet
    shape = place.shape(sheet)
    if shape.type not in {int, Gauge}:
        value = _parsed(shape, label, fields.text("to"))
        text = (
            {True: label, False: f"{label}: off"}[value]
            if isinstance(value, bool)
            else f"{label}: {value}"
        )
        return places.Set(character.id, place, to_json(value)), text

    full = fields.get(FULL, default=False)
    old, limits = place.number(sheet, full=full)
    if BY in fields:
        by = fields.need(BY)
        # A number that a later release's rules leave out of range can still be stepped back in.
        if old == limits.nearest(old):
            limits.check(label, old + by)
        return places.Adjust(character.id, place, by, full, label), ""
    new = asked(fields, Number("to", label, limits), label)
    return places.Set(character.id, place, new, full, label), ""


def _count(character: Character[Any], fields: Fields) -> tuple[Effect[Any], str]:
    """A counter moves `by` a step or, with none, as the pad is told."""
    counter = require(character.sheet.counters, fields.text("name"), "Counter")
    name, way, place = counter.name, fields.text("way"), Place("count", "counters", counter.name)
    if BY not in fields and way == "Set":
        count = asked(fields, Number("to", name, counter.limits), f"Set {name} to")
        return places.Set(character.id, place, count, label=name), ""
    by = (
        fields.need(BY)
        if BY in fields
        else spent_or_gained(name, counter.count, counter.limits, fields)
    )
    return places.Adjust(character.id, place, by, label=name), ""


def spent_or_gained(name: str, old: int, limits: Range, fields: Fields) -> int:
    """How far the pad is told to move a count. If it is to be set, `way` comes back as "Set"."""
    way = fields.text("way")
    room = {"Spend": old, "Gain": limits.high - old}
    if not room.get(way):
        ways = [Option(f"{way} some", "way", way) for way, most in room.items() if most]
        options = (*ways, Option("Set the count", "way", "Set"))
        raise Unanswered(Question(f"{name}: {old:,}", options=options))
    amount = asked(fields, Number("amount", name, Range(1, room[way])), f"{way} how many?")
    return amount if way == "Gain" else -amount


def _parsed(shape: Shape, label: str, text: str) -> bool | str:
    if shape.type is bool:
        return Flag("to", label).parse(text)
    if issubclass(shape.type, StrEnum):
        choice: StrEnum = Choice("to", label, shape.type).parse(text)
        return choice
    return Words("to", label, shape.limit).parse(text)


def _remove(character: Character[Any], fields: Fields) -> tuple[places.Remove, str]:
    name = fields.text("name")
    return places.Remove(character.id, fields.text("items"), name), f"removed {name}"


ROUTE = Route(
    actions={"set": on_sheets(_set), "count": on_sheets(_count), "remove": on_sheets(_remove)}
)
