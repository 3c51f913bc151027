"""The address `#/call`: who rolls, what and how hard. It rolls here, on phones, or by a link."""

from dataclasses import replace
from functools import partial
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import seating
from tallybones.play.calls import open_call
from tallybones.play.character import Character, Seat
from tallybones.play.events import Event, EventKind, SentRequest
from tallybones.play.history import Action
from tallybones.play.log import Entry, Report, Tone
from tallybones.play.requests import RollRequest
from tallybones.play.scenes import Call, with_id
from tallybones.play.tables import Called, Table
from tallybones.play.values import ID_LENGTH
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import BACK_TO_TABLE, CALL, url, url_of
from tallybones.web.forms import inputs
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.roll_fields import CHOOSING, INTENT, SECRET, STAKES, RollFields
from tallybones.web.screens.roll_batch import MOST_AT_ONCE, RollBatch
from tallybones.web.table.here import at, beside, party, real, saving, table_here
from tallybones.web.table.scenes import terms
from tallybones.web.table.scenes.wording import name_of, terms_of
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    hint,
    menu_item,
    set_fields,
)
from tallybones.web.ui.onward import tip

READY = "ready"  # the field that names the call, of the scene in play, that the form started from
UNNAMED = "0" * ID_LENGTH  # the id of a call that is no scene's
PASSED = Report("success", "Success", Tone.GOOD, "Said aloud")
FAILED = Report("failure", "Failure", Tone.BAD, "Said aloud")


class _Form:
    """The call as the form on screen has it."""

    def __init__(self, context: Context) -> None:
        self.table = table = table_here(context)
        self.fields = fields = RollFields[Any](context.session.draft, None, context.state)
        self.names = terms.rollable_names(context, table)
        ready = _ready_call(context, table)
        self.call = Call(
            ready.id if ready else UNNAMED,
            fields.get(
                ui_of(table.game).table.difficulty.number, terms.usual_difficulty(table.game)
            ),
            fields.get(terms.USE, ""),
            fields.get(INTENT, ""),
            fields.get(STAKES, ""),
            *((ready.link, ready.tip) if ready else ()),
        )
        self.present = seating.members(context.state, table, Seat.PARTY, Seat.FOE)[:MOST_AT_ONCE]
        standing = [each.id for each in party(context, table) if not each.sheet.is_down]
        ids = fields.text("who").split(",") if fields.text("who") else standing
        self.rollers = [each for each in self.present if each.id in ids]
        self.is_secret = fields.is_secret

    def called(self, context: Context) -> Called:
        self.fields.check()
        whom = tuple(each.id for each in self.rollers)
        return Called(context.new_id(), self.call, whom, is_secret=self.is_secret)


def _ready_call(context: Context, table: Table) -> Call | None:
    return with_id(table.scene.calls, context.draft.text(READY)) if table.scene else None


def screen(context: Context) -> Screen:
    form = _Form(context)
    table, fields, call = form.table, form.fields, form.call
    main = h.form(".column")[
        h.div(".stack")[
            inputs.text(fields, INTENT, "Slip past the guards"),
            inputs.text(fields, STAKES, "They raise the alarm"),
        ],
        bool(form.present) and partial(_who, context, form),
        tip(call.tip),
        hint(terms_of(call, table.game)) if call.link else _terms(context, form),
        h.div(".list.card")[
            inputs.toggle(SECRET, on=form.is_secret, note="Rolled here, and never shared"),
            menu_item("Open the roll's form", "call.form", "hand", "For bonuses, or real dice"),
            _has_phones(context, form)
            and menu_item("As a link", "call.link", "qr-code", "For a phone that is not linked"),
        ],
    ]
    refusal = next(iter(fields.refusals.values()), None)
    return beside(table, "Call for a roll", main, _dock(context, form), refusal=refusal)


def _terms(context: Context, form: _Form) -> Node:
    table, fields, call = form.table, form.fields, form.call
    number = ui_of(table.game).table.difficulty.number
    chosen = None if number.name in fields.refusals else call.difficulty
    any_name = Words(terms.USE.name, "Or any name")
    return [
        inputs.choice(terms.USE, call.use, [(name, name, "") for name in form.names]),
        h.div(".inline")[inputs.text(fields, any_name, "As on their sheet")],
        terms.difficulties(table.game, chosen, inputs.entering(number)),
        bool(form.rollers) and card("", terms.chances(context, table, call, form.rollers)),
    ]


def _who(context: Context, form: _Form) -> Node:
    """Each hero's chip has their chance, so that it is seen without scrolling."""
    heroes = tuple(each for each in form.present if each.seat is Seat.PARTY)[: terms.MOST_ROWS]
    call, table, chosen = form.call, form.table, {each.id for each in form.rollers}
    chances = context.later.get(
        "who",
        (call.use, call.difficulty, call.link, heroes, table.switched),
        ui_of(table.game).odds_library,
        lambda: {each.id: terms.chance_of(context, call, each) for each in heroes},
    )
    notes = chances.value or {}
    options = [
        chip(
            each.name,
            set_fields(who=",".join(sorted(chosen ^ {each.id})) or NOBODY),
            on=each.id in chosen,
            note=notes.get(each.id, ""),
        )
        for each in form.present
    ]
    return chips("Who", options, "named")


def _has_phones(context: Context, form: _Form) -> bool:
    return not form.is_secret and any(each.id in context.elsewhere for each in form.rollers)


def _dock(context: Context, form: _Form) -> Node:
    rolling = "call.roll" if form.rollers else "call.form"
    if _has_phones(context, form):
        asking = button("Ask the phones", "call.ask", "link", "primary")
        return buttons(button("Roll here", rolling), asking)
    return buttons(
        not form.is_secret and button("As a link", "call.link", "qr-code"),
        button("Roll here", rolling, "dices", "primary"),
    )


def _on_arrival(context: Context) -> Reply:
    try:
        table = table_here(context)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    if call := _ready_call(context, table):
        return Reply(draft=terms.request_for(replace(call, link=""), table.game).fields)
    return Reply(draft={terms.USE.name: next(iter(terms.rollable_names(context, table)), "")})


def request_of(called: Called, table: Table, *rollers: str) -> RollRequest:
    """The roll that answers a call, on this phone."""
    fields = {**ui_of(table.game).table.for_anyone, CALL: called.mark}
    request = terms.request_for(called.call, table.game).but(**fields)
    secret = {SECRET.name: called.is_secret or None}
    return request.but(who=",".join(rollers) or NOBODY, table=table.id, **secret)


def form_of(called: Called, table: Table, *rollers: str) -> str:
    """The address of that roll's form, which comes back to the table once it is rolled."""
    choosing = {CHOOSING.name: len(rollers) > 1 or None, BACK_TO_TABLE: True}
    request = request_of(called, table, *rollers).but(**choosing)
    return url_of(request if rollers else request.without(terms.USE.name))


def _roll(context: Context, _: Fields) -> Reply:
    return _made(context, asks=False)


def _ask(context: Context, _: Fields) -> Reply:
    return _made(context, asks=True)


def _made(context: Context, *, asks: bool) -> Reply:
    """If it `asks` the linked phones, anyone who has none is still rolled for here."""
    form, batch = _Form(context), RollBatch(context)
    table, called = real(context, form.table), form.called(context)
    away = [e for e in form.rollers if asks and not form.is_secret and e.id in context.elsewhere]
    requests = {each.id: _request(batch, called, table, each) for each in away}
    batch.keep(replace(table, called=replace(called, requests=requests)))
    if here := [each.id for each in form.rollers if each.id not in requests]:
        batch.roll(request_of(called, table, *here))
    going = at(table, "#/table")
    if not batch.entries and requests:
        label = f"Asked {', '.join(each.name for each in away)}: {name_of(called.call)}"
        return Reply(Action(label, batch.recorder.change()), go=going, quiet=True)
    reply = replace(batch.reply(), go=going)
    # Several cards would push the answers, and what follows from them, off the screen.
    return reply if len(form.rollers) == 1 else replace(reply, results=(), quiet=True)


def _request(batch: RollBatch, called: Called, table: Table, roller: Character[Any]) -> str:
    keeper, title = batch.recorder.keeper, f"{roller.name} is asked for a roll"
    sent = SentRequest(url_of(request_of(called, table).without("who", "table")))
    event = Event(keeper.new_id(), EventKind.REQUEST, keeper.now, roller.id, title, request=sent)
    return batch.recorder.add(event).id


def _calling(context: Context, table: Table, called: Called, go: str) -> Reply:
    action = saving(context, f"Called for: {name_of(called.call)}", replace(table, called=called))
    return Reply(action, go=go, quiet=True)


def _link(context: Context, _: Fields) -> Reply:
    form = _Form(context)
    called = replace(form.called(context), is_by_link=True)
    request = terms.request_for(called.call, form.table.game).but(**{CALL: called.mark})
    return _calling(
        context, real(context, form.table), called, url("#/share", request=url_of(request))
    )


def _form(context: Context, _: Fields) -> Reply:
    form = _Form(context)
    table, called = real(context, form.table), form.called(context)
    return _calling(context, table, called, form_of(called, table, *called.whom))


def _note(context: Context, fields: Fields) -> Reply:
    """Record an answer that was rolled on a phone that is not linked, and said aloud."""
    table, hero = table_here(context, fields), context.character(fields.text("who"))
    if (called := open_call(table)) is None:
        raise Refusal("Call", "its answers have been put away.")
    request, call = request_of(called, table, hero.id), called.call
    roll = Entry(
        context.new_id(),
        context.now,
        request.route,
        call.use or name_of(call),
        PASSED if fields.text("passed") else FAILED,
        fields=dict(request.fields),
        who=hero.id,
        name=hero.name,
        table=table.id,
        fight=table.fight.id if table.fight else "",
        round=table.fight.round if table.fight else 0,
        intent=call.intent,
        stakes=call.stakes,
    )
    recorder = context.recorder()
    recorder.add(Event(roll.id, EventKind.ROLL, roll.time, hero.id))
    recorder.put_roll(roll)
    return Reply(Action(f"{hero.name}: {roll.report.verdict}", recorder.change()), quiet=True)


def _close(context: Context, fields: Fields) -> Reply:
    table = replace(table_here(context, fields), called=None)
    return Reply(saving(context, "Put the answers away", table), quiet=True, results=())


ROUTE = Route(
    screen,
    {"roll": _roll, "ask": _ask, "link": _link, "form": _form, "note": _note, "close": _close},
    _on_arrival,
)
