"""The address `#/trackers`: setting up a table's trackers, and moving one."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play.belongings import TALLY
from tallybones.play.events import Event, EventKind
from tallybones.play.history import Action
from tallybones.play.recorder import Recorder
from tallybones.play.scenes import Tracker
from tallybones.play.stores import MoveTracker
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.rules.refusal import Range
from tallybones.web.core import events
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.questions import asked
from tallybones.web.core.unsaved import typed
from tallybones.web.forms.sheets import spent_or_gained
from tallybones.web.table.here import HIDDEN, at, beside, saving, table_here
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    control,
    hint,
    icon_button,
    row,
    switch,
)

NAME = Words("to", "Name", NAME_LIMIT)
NUMBERS = {"limit": Number("to", "Limit", TALLY), "start": Number("to", "Starts at", TALLY)}
BY = Number("by", "Step", Range(-1, 1))
USUAL_LIMITS = (0, 4, 6, 8, 12)


def screen(context: Context) -> Screen:
    table = table_here(context)
    main = [
        hint("A chase, an alarm or a countdown has a limit, and up to 12 it is drawn as a clock."),
        [_settings(context, table, each) for each in table.prepared.trackers],
        card("", boxes.adding_box(context, "tracker", at(table, "trackers.new"))),
    ]
    back = context.session.came_from or at(table, "#/table")
    done = buttons(button("Done", boxes.done(back), "check", "primary"))
    return replace(beside(table, "Trackers", main, done), back=back)


def _settings(context: Context, table: Table, tracker: Tracker) -> Node:
    def action(verb: str, **fields: object) -> str:
        return at(table, f"trackers.{verb}", tracker=tracker.id, **fields)

    name, limit, limiting = tracker.name, tracker.limit, action("set", part="limit")
    limits = [
        chip(str(n or "None"), f"{limiting}&to={n}", on=n == limit, name=f"Limit {n or 'none'}")
        for n in USUAL_LIMITS
    ]
    is_other = limit not in USUAL_LIMITS
    limits.append(
        chip(f"{limit:,}" if is_other else "…", limiting, on=is_other, name="Another limit")
    )
    start = control(".button", action("set", part="start"), aria_label=f"Starts at {tracker.start}")
    return h.div(".card", role="group", aria_label=name)[
        h.div(".row")[
            boxes.saved_box(context, f"Name of {name}", name, action("name")),
            icon_button(
                f"Delete {name}", at(table, "scenes.delete", id=tracker.id, stay=1), "trash"
            ),
        ],
        chips("Limit", limits, "equal"),
        tracker.id not in table.stores.counts and row("Starts at", start[f"{tracker.start:,}"]),
        switch(HIDDEN.label, action("hide", hidden=not tracker.is_hidden), on=tracker.is_hidden),
    ]


def _here(context: Context, fields: Fields) -> tuple[Table, Tracker]:
    table = table_here(context, fields)
    return table, table.prepared.tracker(fields.text("tracker"))


def _saved(context: Context, table: Table, tracker: Tracker, what: str, **changes: Any) -> Reply:
    prepared = table.prepared.with_record(replace(tracker, **changes))
    action = saving(context, f"{tracker.name}: {what}", replace(table, prepared=prepared))
    return Reply(action, quiet=True)


def _new(context: Context, fields: Fields) -> Reply:
    tracker = Tracker(context.new_id(), NAME.parse(fields.text("to")))
    return _saved(context, table_here(context, fields), tracker, "added")


def _name(context: Context, fields: Fields) -> Reply:
    table, tracker = _here(context, fields)
    name = typed(fields, NAME, over=tracker.name)
    return _saved(context, table, tracker, f"now {name}", name=name)


def _set(context: Context, fields: Fields) -> Reply:
    (table, tracker), part = _here(context, fields), fields.text("part")
    number = replace(NUMBERS[part], range=tracker.limits) if part == "start" else NUMBERS[part]
    value = asked(fields, number, number.label)
    return _saved(context, table, tracker, f"{number.label.lower()} {value:,}", **{part: value})


def _hide(context: Context, fields: Fields) -> Reply:
    (table, tracker), hides = _here(context, fields), fields.need(HIDDEN)
    return _saved(context, table, tracker, "hidden" if hides else "open", is_hidden=hides)


def move(recorder: Recorder, table: Table, tracker: Tracker, by: int) -> Event:
    keeper, effects = recorder.keeper, (MoveTracker(table.id, tracker, by),)
    event = Event(keeper.new_id(), EventKind.TRACKER, keeper.now, table.id, effects=effects)
    return recorder.add(replace(event, is_hidden=tracker.is_hidden))


def _move(context: Context, fields: Fields) -> Reply:
    """Move a tracker `by` a step or, with none, as the pad is told."""
    (table, tracker), recorder = _here(context, fields), context.recorder()
    count = table.stores.count_of(tracker)
    if BY in fields:
        by = fields.need(BY)
    elif tracker.limit or fields.text("way") == "Set":
        by = (
            asked(fields, Number("to", tracker.name, tracker.limits), f"Set {tracker.name} to")
            - count
        )
    else:
        by = spent_or_gained(tracker.name, count, tracker.limits, fields)
    if tracker.limits.nearest(count + by) == count:
        return Reply()
    event = move(recorder, table, tracker, by)
    action = Action(events.label_of(event), recorder.change(), told_by_events=True)
    return Reply(action, quiet=True)


ROUTE = Route(screen, {"new": _new, "name": _name, "set": _set, "hide": _hide, "move": _move})
