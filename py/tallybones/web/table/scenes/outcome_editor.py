"""The address `#/outcome`: what follows from a call, a fight, a full tracker or a choice."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play.belongings import PROSE
from tallybones.play.scenes import (
    GIFT_COUNT,
    HARM,
    OF_A_CALL,
    Outcome,
    Scene,
    Tracker,
    When,
    required,
)
from tallybones.play.sheet import EachTurn
from tallybones.play.tables import Table
from tallybones.play.values import NAME
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Choice, Fields, Number, Words
from tallybones.web.core.questions import asked
from tallybones.web.core.unsaved import typed
from tallybones.web.table.here import at, beside
from tallybones.web.table.scenes import editor
from tallybones.web.table.scenes.editing import saved, scene_here
from tallybones.web.table.scenes.wording import OCCASIONS, occasion_of
from tallybones.web.ui import boxes, controls
from tallybones.web.ui.controls import button, buttons, card, chip, chips, menu_item, row

WHEN = Choice("when", "When", When)
TEXTS = {"text": Words("to", "What happens", PROSE, lines=True), "gift": Words("to", "A gift")}
NUMBERS = {
    "by": Number("to", "Move it by", Range(-9999, 9999)),
    "harm": Number("to", "Harm", HARM),
    "gift_count": Number("to", "How many", GIFT_COUNT),
}
STEP = Number("by", "Step", Range(-1, 1))
CLOCK = 4  # the limit of a tracker that is made here


def screen(context: Context) -> Screen:
    try:
        return _Editor(context, *_here(context, context.draft)).screen()
    except Refusal:  # it was removed, or its making was undone
        return editor.screen(context)


class _Editor:
    def __init__(self, context: Context, table: Table, scene: Scene, outcome: Outcome) -> None:
        self._context, self._table, self._scene, self._outcome = context, table, scene, outcome

    def screen(self) -> Screen:
        table, scene, outcome = self._table, self._scene, self._outcome
        is_a_calls = outcome.when in OF_A_CALL
        back = at(table, "#/scene", scene=scene.id)
        if is_a_calls:
            back = at(table, "#/ready", scene=scene.id, call=outcome.of)
        harm = game_of(table.game).kit.sheet.each_turn.get(EachTurn.DAMAGE, "")
        removing = at(table, "scene.remove", scene=scene.id, id=outcome.id, then=back)
        main = [
            card(
                "",
                not is_a_calls and self._occasions(),
                self._box("text", "It goes in the journal, for all to read"),
            ),
            card("", self._trackers(), bool(outcome.tracker) and self._stepper("by")),
            card(
                "",
                harm and self._stepper("harm", harm),
                self._box("gift", "An item, or coins or XP"),
                bool(outcome.gift) and self._stepper("gift_count"),
                self._next_scenes(),
            ),
            menu_item("Remove the outcome", removing, "trash"),
        ]
        done = buttons(button("Done", boxes.done(back), "check", "primary"))
        subtitle = occasion_of(outcome, table, scene)
        return replace(beside(table, "An outcome", main, done), subtitle=subtitle, back=back)

    def _action(self, verb: str, **fields: object) -> str:
        where = {"scene": self._scene.id, "outcome": self._outcome.id}
        return at(self._table, f"outcome.{verb}", **where, **fields)

    def _box(self, part: str, example: str) -> Node:
        field, text = TEXTS[part], getattr(self._outcome, part)
        writing = self._action("write", part=part)
        return boxes.saved_field(
            self._context, field.label, text, writing, lines=field.lines, example=example
        )

    def _stepper(self, part: str, note: str = "") -> Node:
        number, value = NUMBERS[part], getattr(self._outcome, part)
        action, limits = self._action("number", part=part), number.range
        less, more = controls.steps(action, value, limits)
        counter = controls.counter(number.label, controls.shown(value, limits), less, more, action)
        return row(number.label, counter, note=note)

    def _occasions(self) -> Node:
        clocks = [each for each in self._table.prepared.trackers if each.limit]
        occasions = [(OCCASIONS[when], when, "") for when in (When.WON, When.LOST, When.ANY)]
        occasions += [(f"When {each.name} is full", When.FULL, each.id) for each in clocks]
        now = self._outcome.when, self._outcome.of
        options = [
            chip(label, self._action("occasion", when=when, of=of), on=(when, of) == now)
            for label, when, of in occasions
        ]
        return chips("It is offered", options, "named")

    def _trackers(self) -> Node:
        chosen = self._outcome.tracker
        options = [
            chip(
                e.name, self._action("track", to="" if e.id == chosen else e.id), on=e.id == chosen
            )
            for e in self._table.prepared.trackers
        ]
        return [
            chips("Move a tracker", options, "named"),
            boxes.adding_box(self._context, "tracker", self._action("new-tracker")),
        ]

    def _next_scenes(self) -> Node:
        options = [("", "Stay in this one")]
        options += [(e.id, e.name) for e in self._table.prepared.scenes if e.id != self._scene.id]
        choice = h.select(data_act=self._action("lead"))[
            [
                h.option(value=key, selected=key == self._outcome.scene)[name]
                for key, name in options
            ]
        ]
        return len(options) > 1 and h.label(".field")[h.span(".label")["Next scene"], choice]


def _here(context: Context, fields: Fields) -> tuple[Table, Scene, Outcome]:
    table, scene = scene_here(context, fields)
    return table, scene, required(scene.outcomes, fields.text("outcome"), "Outcome")


def _changed(context: Context, fields: Fields, **changes: Any) -> Reply:
    table, scene, outcome = _here(context, fields)
    return saved(context, "outcome saved", table, scene.with_part(replace(outcome, **changes)))


def _new(context: Context, fields: Fields) -> Reply:
    table, scene = scene_here(context, fields)
    outcome = Outcome(context.new_id(), fields.need(WHEN), fields.text("of"))
    reply = saved(context, "outcome added", table, scene.with_part(outcome))
    return replace(reply, go=at(table, "#/outcome", scene=scene.id, outcome=outcome.id))


def _occasion(context: Context, fields: Fields) -> Reply:
    return _changed(context, fields, when=fields.need(WHEN), of=fields.text("of"))


def _write(context: Context, fields: Fields) -> Reply:
    (_, _, outcome), part = _here(context, fields), fields.text("part")
    text = typed(fields, TEXTS[part], over=getattr(outcome, part))
    return _changed(context, fields, **{part: text})


def _number(context: Context, fields: Fields) -> Reply:
    (_, _, outcome), part = _here(context, fields), fields.text("part")
    number = NUMBERS[part]
    if STEP in fields:
        value = number.range.nearest(getattr(outcome, part) + fields.need(STEP))
    else:
        value = asked(fields, number, number.label)
    return _changed(context, fields, **{part: value})


def _track(context: Context, fields: Fields) -> Reply:
    _, _, outcome = _here(context, fields)
    return _changed(context, fields, tracker=fields.text("to"), by=outcome.by or 1)


def _new_tracker(context: Context, fields: Fields) -> Reply:
    table, scene, outcome = _here(context, fields)
    tracker = Tracker(context.new_id(), Words("to", "Name", NAME).parse(fields.text("to")), CLOCK)
    table = replace(table, prepared=table.prepared.with_record(tracker))
    outcome = replace(outcome, tracker=tracker.id, by=outcome.by or 1)
    reply = saved(context, f"added {tracker.name}", table, scene.with_part(outcome))
    say = f"{tracker.name} is a clock of {CLOCK}, open to the players"
    return replace(reply, quiet=False, say=say, see_also=("Change it", at(table, "#/trackers")))


def _lead(context: Context, fields: Fields) -> Reply:
    return _changed(context, fields, scene=fields.text("to"))


ROUTE = Route(
    screen,
    {
        "new": _new,
        "occasion": _occasion,
        "write": _write,
        "number": _number,
        "track": _track,
        "new-tracker": _new_tracker,
        "lead": _lead,
    },
)
