"""One roll from the log: amend it, overrule it, copy it, or roll it again."""

from typing import Any

from htpy import Node

from tallybones.play.games import find_game
from tallybones.play.log import Entry
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import Copy
from tallybones.web.core.links import AFTER, fields_of, link
from tallybones.web.forms.result import headline, result
from tallybones.web.forms.roll import Roll, Scale
from tallybones.web.games.registry import kind_of
from tallybones.web.screens import amending
from tallybones.web.screens.rolling import entry_of
from tallybones.web.sharing.posts import DIALECT, copy_buttons, post, result_block
from tallybones.web.ui import controls
from tallybones.web.ui.controls import button, buttons, card, chip, chips, hint


def screen(context: Context) -> Screen:
    entry = entry_of(context, context.draft)
    kind = kind_of(entry.route)
    return Screen(
        headline(entry),
        [
            bool(kind.verdicts) and not entry.undone and _changing(context, entry, kind),
            not entry.secret and card("Copy as", copy_buttons("entry.copy", entry=entry.id)),
        ],
        subtitle=words.clock(entry.time, context.now, context.platform.utc_offset),
        game=find_game(entry.game),
        tab="log",
        back=context.session.came_from or "#/log",
        lead=result(entry, tools=False),
        # A next step, such as the roll for a free OP, is earned once.
        dock=AFTER not in entry.fields
        and buttons(
            button("Real dice", link("roll.again", entry=entry.id, _real=1), "hand"),
            button("Roll again", link("roll.again", entry=entry.id), "dices", "primary"),
        ),
    )


def _changing(context: Context, entry: Entry, kind: type[Roll[Any]]) -> Node:
    is_latest = amending.is_latest(context.state, entry)
    verdicts = [
        chip(
            each.name,
            link("entry.overrule", entry=entry.id, outcome=outcome),
            on=outcome == entry.report.outcome,
        )
        for outcome, each in kind.verdicts.items()
        if outcome not in amending.UNJUDGED
    ]
    return card(
        "Amend, keeping the dice",
        hint(
            "This is the latest action, so the sheets will follow."
            if is_latest
            else "Play has moved on, so only the log entry will change, not any sheet."
        ),
        [_scale(entry, scale) for scale in kind.amendable],
        entry.report.outcome not in amending.UNJUDGED and chips("The GM overrules", verdicts),
    )


def _scale(entry: Entry, scale: Scale) -> Node:
    number = scale.number
    now = (
        None if entry.report.outcome == "pending" else Fields(fields_of(entry.terms)).get(number, 0)
    )
    action = link("entry.amend", entry=entry.id, name=number.name)
    return controls.number_chips(number, tuple(scale.values), now, action)


def _copy(context: Context, fields: Fields) -> Reply:
    entry = entry_of(context, fields)
    if entry.secret:
        raise Refusal("Copy", "a secret roll is never shared.")
    text = post([result_block(entry)], fields.get(DIALECT, context.device.dialect))
    return Reply(command=Copy(text), on_success="share.copied")


ROUTE = Route(screen, {"amend": amending.amend, "overrule": amending.overrule, "copy": _copy})
