"""One event from the log: strike it out or, if it is a roll, amend, copy or repeat it."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import find_game
from tallybones.play import referee
from tallybones.play.events import Event, EventKind
from tallybones.play.log import Entry
from tallybones.play.moves import Lapsed
from tallybones.play.stores import Stores
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.urls import AFTER, url
from tallybones.web.forms.inputs import scale_chips
from tallybones.web.forms.result import badge_list, event_badges, headline, misfit_list, result
from tallybones.web.forms.roll_form import RollForm, Scale
from tallybones.web.rolls.lookup import form_class
from tallybones.web.rolls.offers import offers_of
from tallybones.web.screens import amendments
from tallybones.web.screens.roll_actions import another_go, entry_of
from tallybones.web.screens.roll_batch import REAL
from tallybones.web.sharing.parts import copy_post
from tallybones.web.sharing.posts import post, result_block
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    hint,
    icon_button,
    menu_item,
)


def screen(context: Context) -> Screen:
    event = context.state.events.get(context.draft.text("entry"))
    if event and event.kind is not EventKind.ROLL:
        return _by_hand(context, event)
    entry = entry_of(context, context.draft)
    kind = form_class(entry.route)
    return Screen(
        headline(entry),
        [
            bool(kind.verdicts and entry.move)
            and not entry.undone
            and _changing(context, entry, kind),
            not entry.undone
            and menu_item(
                "What happened", url("#/line", entry=entry.id), "pencil", "A line for the journal"
            ),
            _striking(context, entry.id, event, undone=event.undone if event else entry.undone),
        ],
        subtitle=words.clock(entry.time, context.now, context.platform.utc_offset),
        game=find_game(entry.game),
        tab="journal",
        back=context.session.came_from or "#/log",
        tools=not entry.secret and icon_button("Copy", url("entry.copy", entry=entry.id), "copy"),
        lead=result(entry, offers_of(context.state, entry), tools=False),
        dock=_another_go(context, entry),
    )


def _by_hand(context: Context, event: Event) -> Screen:
    characters = filter(None, map(context.state.holder, (event.who, *event.accounts)))
    character = next(characters, None)
    author = event.shared and event.shared.author_name
    happening = h.section(".card.happening" + ("" if event.stands else ".undone"))[
        h.p(".notes")[event.written.text] if event.written else h.p[events.label_of(event)],
        badge_list(tuple(event_badges(event))),
        misfit_list((event.bounced,) if event.bounced else event.misfits),
    ]
    is_the_tables = character and isinstance(character.sheet, Stores)
    return Screen(
        f"From {author}" if author else "At the table" if is_the_tables else "On the sheet",
        [happening, _striking(context, event.id, event, undone=event.undone)],
        subtitle=words.clock(event.time, context.now, context.platform.utc_offset),
        game=find_game(character.game) if character else None,
        tab="journal",
        back=context.session.came_from or "#/log",
    )


def _striking(context: Context, event_id: str, event: Event | None, *, undone: bool) -> Node:
    if event and event.void and not undone:
        return hint("The GM has taken back the blow that this was the defence against.")
    if event and context.live and not context.live.may_strike(event):
        return None
    action = url("entry.strike", entry=event_id, back=1 if undone else None)
    if undone:
        item = menu_item("Put it back", action, "redo-2", "It counts again, in its old place")
    else:
        item = menu_item(
            "Strike it out", action, "x", "As if it never happened. All that followed stays"
        )
    return h.div(".list.card")[item]


def _another_go(context: Context, entry: Entry) -> Node:
    """The button to roll again. It shows the real terms, whatever an imported entry says."""
    if AFTER in entry.fields or entry.heard:  # a next step, such as a free OP, is earned once
        return None
    try:
        if entry.move:
            referee.check(context.state.characters.get, entry.move)
    except Lapsed:
        return None
    except Refusal:
        pass  # it was the roll's one-off costs, or a name that will be asked for
    try:
        form = another_go(context, entry)
        terms = "" if form.fields.lacking else form.summary()
    except Refusal as refusal:
        return hint(str(refusal))
    owner = form.fields.character
    note = words.joined(owner and owner.name, form.title, terms)
    again = url("roll.again", entry=entry.id)
    return buttons(
        button("Real dice", url("roll.again", {REAL.name: 1}, entry=entry.id), "hand"),
        button("Roll again", again, look="primary", note=note),
    )


def _changing(context: Context, entry: Entry, kind: type[RollForm[Any, Any]]) -> Node:
    event = context.state.events.get(entry.id)
    verdicts = [
        chip(
            each.name,
            url("entry.overrule", entry=entry.id, outcome=outcome),
            on=outcome == entry.report.outcome,
        )
        for outcome, each in kind.verdicts.items()
        if outcome not in kind.unjudged
    ]
    return card(
        "Amend, keeping the dice",
        (event is None or event.row_only)
        and bool(entry.parties)
        and hint("This roll is too old to reach a sheet, so only its row in the log will change."),
        [_scale(entry, scale) for scale in kind.amendable],
        entry.report.outcome not in kind.unjudged and chips("The GM overrules", verdicts),
    )


def _scale(entry: Entry, scale: Scale) -> Node:
    number = scale.number
    now = move.term(number.name) if (move := entry.ruled_move) else None
    action = url("entry.amend", entry=entry.id, name=number.name)
    return scale_chips(scale, now, action)


def _copy(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    if entry.secret:
        raise Refusal("Copy", "a secret roll is never shared.")
    dialect = context.device.dialect
    return copy_post(post([result_block(entry)], dialect), dialect)


ROUTE = Route(
    screen,
    {
        "amend": amendments.amend,
        "overrule": amendments.overrule,
        "finish": amendments.finish,
        "strike": amendments.strike,
        "copy": _copy,
    },
)
