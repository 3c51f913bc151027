"""One roll from the log: amend it, overrule it, copy it, or roll it again."""

from typing import Any

from htpy import Node

from tallybones.play import history, rolling
from tallybones.play.games import find_game
from tallybones.play.log import Entry
from tallybones.play.moves import Lapsed
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import AFTER, link
from tallybones.web.forms.result import headline, result
from tallybones.web.forms.roll import Roll, Scale
from tallybones.web.games.registry import kind_of
from tallybones.web.games.telling import offers_of
from tallybones.web.screens import amending
from tallybones.web.screens.making import REAL
from tallybones.web.screens.rolling import another_go, entry_of
from tallybones.web.sharing.parts import copy_post
from tallybones.web.sharing.posts import post, result_block
from tallybones.web.ui import controls
from tallybones.web.ui.controls import button, buttons, card, chip, chips, hint, icon_button


def screen(context: Context) -> Screen:
    entry = entry_of(context, context.draft)
    kind = kind_of(entry.route)
    return Screen(
        headline(entry),
        [
            bool(kind.verdicts)
            and (bool(entry.move) or _is_a_players(context, entry))
            and not entry.undone
            and _changing(context, entry, kind),
        ],
        subtitle=words.clock(entry.time, context.now, context.platform.utc_offset),
        game=find_game(entry.game),
        tab="log",
        back=context.session.came_from or "#/log",
        tools=not entry.secret and icon_button("Copy", link("entry.copy", entry=entry.id), "copy"),
        lead=result(entry, offers_of(context.state, entry), tools=False),
        dock=_another_go(context, entry),
    )


def _is_a_players(context: Context, entry: Entry) -> bool:
    """On a linked GM's phone, which can send a ruling on it."""
    is_gm = bool(context.live and context.live.table)
    return is_gm and entry.heard and entry.who in context.elsewhere


def _another_go(context: Context, entry: Entry) -> Node:
    """The button gives the terms that it would really roll, whatever an imported entry says."""
    if AFTER in entry.fields or entry.heard:  # a next step, such as a free OP, is earned once
        return None
    try:
        if entry.move:
            rolling.check(context.state.characters.get, entry.move)
    except Lapsed:
        return None
    except Refusal:
        pass  # it was the roll's one-off costs, or a name that will be asked for
    try:
        roll = another_go(context, entry)
        terms = "" if roll.fields.lacking else roll.summary()
    except Refusal as refusal:
        return hint(str(refusal))
    owner = roll.fields.character
    note = words.joined(owner and owner.name, roll.title, terms)
    again = link("roll.again", entry=entry.id)
    return buttons(
        button("Real dice", link("roll.again", {REAL.name: 1}, entry=entry.id), "hand"),
        button("Roll again", again, look="primary", note=note),
    )


def _changing(context: Context, entry: Entry, kind: type[Roll[Any, Any]]) -> Node:
    follows = not entry.log_only and history.before_roll(context.state, entry) is not None
    verdicts = [
        chip(
            each.name,
            link("live.rule" if entry.heard else "entry.overrule", entry=entry.id, outcome=outcome),
            on=outcome == entry.report.outcome,
        )
        for outcome, each in kind.verdicts.items()
        if outcome not in amending.UNJUDGED
    ]
    return card(
        "Amend, keeping the dice",
        not follows
        and bool(entry.parties)
        and not entry.heard
        and hint("Play has moved on too far, so only the log entry will change, not any sheet."),
        [_scale(entry, scale) for scale in kind.amendable],
        entry.report.outcome not in amending.UNJUDGED and chips("The GM overrules", verdicts),
    )


def _scale(entry: Entry, scale: Scale) -> Node:
    number = scale.number
    now = move.term(number.name) if (move := entry.ruled_move) else None
    action = link("live.rule" if entry.heard else "entry.amend", entry=entry.id, name=number.name)
    return controls.number_chips(number, tuple(scale.values), now, action)


def _copy(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    if entry.secret:
        raise Refusal("Copy", "a secret roll is never shared.")
    dialect = context.device.dialect
    return copy_post(post([result_block(entry)], dialect), dialect)


ROUTE = Route(screen, {"amend": amending.amend, "overrule": amending.overrule, "copy": _copy})
