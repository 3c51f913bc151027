"""The screen that every roll is made on."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import history
from tallybones.play.character import Character
from tallybones.play.games import Game, find_game, game_id_in
from tallybones.play.log import Entry, FollowUp
from tallybones.rules.dice import RandomDice
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.links import AFTER, HOME, fields_of, link, path_of
from tallybones.web.core.questions import Unanswered
from tallybones.web.core.session import NOBODY
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import REAL, Hand
from tallybones.web.forms.odds import Odds, charts
from tallybones.web.forms.result import result, unrolled
from tallybones.web.forms.roll import Roll
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES
from tallybones.web.games.registry import roll_for, rollers, ui_of
from tallybones.web.ui.controls import (
    back_to,
    button,
    buttons,
    cached,
    chip,
    chips,
    control,
    fold,
    hint,
    icon_button,
    row,
    set_fields,
)
from tallybones.web.ui.icons import icon

WEIGHING = "_weighing"


def screen(context: Context, shown: Node = None, folded: Node = None) -> Screen:
    """`shown` goes above the form, and `folded` under More."""
    roll, everyone = _on_screen(context)
    refusal, summary = _review(roll)
    entries = list(filter(None, map(context.state.log.get, context.session.results)))
    game = find_game(game_id_in(roll.route))
    origin = context.session.last_visit_to("", "table")
    home = origin.route if origin and origin.route else HOME
    back = context.session.came_from if context.draft.text("back") else home

    follow_up = FollowUp.parse(context.draft.text(AFTER))
    if follow_up and not history.is_open(context.state, follow_up):
        refusal, form = None, None
        bottom = buttons(button("Done", back_to(back), "check", "primary"))
    else:
        odds, why_not = None, "The odds will show here"
        if entries and refusal and not roll.ask.refusals:
            # Spending the last EP is no mistake. It is only a reason not to roll again.
            refusal, why_not = None, str(refusal)
        if len(everyone) == 1 and not context.device.hide_odds:
            odds = _odds(context, roll) if summary else _no_odds(why_not)
        form = [shown, _form(context, roll, summary, folded)]
        bottom = dock(*_caption(roll, summary, len(everyone), entries), odds)
    return Screen(
        roll.title,
        form,
        subtitle=f"{len(everyone)} characters" if len(everyone) > 1 else _roller(roll, game),
        game=game,
        tab=(path_of(home) or "play") if game else "dice",
        back=back if game else "",
        tools=_reference(game, roll.topic) if game else None,
        lead=[result(each, live=context.just_rolled, named=len(entries) > 1) for each in entries]
        or h.div(".waiting")[summary and unrolled(roll.command()), _request(roll)],
        dock=bottom,
        refusal=refusal,
        remedy=_remedy(roll, refusal),
    )


def on_arrival(context: Context) -> Reply:
    if context.session.draft != fields_of(context.session.route):
        return Reply()  # a reload or a return: the form is the player's by now
    try:
        roll, _ = _on_screen(context)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    # Only a sheet's own links name `who`. Anyone else's always opens the same.
    visit = context.session.last_visit() if context.draft.text("who") else None
    lasting = {name: visit.draft[name] for name in roll.lasting if visit and name in visit.draft}
    return Reply(draft={**roll.implied, **lasting})


def _on_screen(context: Context) -> tuple[Roll[Any], list[Character[Any] | None]]:
    """The form, as the first of them would roll it, and everyone who is rolling."""
    route, draft = path_of(context.session.route), context.session.draft
    everyone = rollers(context, route, draft.get("who", ""))
    return roll_for(context, route, draft, everyone[0]), everyone


def _review(roll: Roll[Any]) -> tuple[Refusal | None, str]:
    """What is wrong with the form, if anything, and its terms in a line."""
    if roll.is_blank:
        return None, ""
    try:
        roll.ask.check()
        summary = roll.summary()
        if any(field in roll.ask for field in roll.given):
            # A rehearsal, thrown away, finds a wrong face before Roll is tapped.
            with suppress(Unanswered):
                roll.perform(hand := Hand(roll.ask.texts, RandomDice()))
                hand.finish()
    except Refusal as refusal:
        return refusal, ""
    return None, summary


def _caption(roll: Roll[Any], summary: str, count: int, made: list[Entry]) -> tuple[str, str]:
    """What the Roll button says. It is not "again" once a one-off bonus has gone."""
    secret = roll.ask.is_secret and "in secret"
    if count > 1:
        return f"{roll.verb} for {count}", words.joined(secret, "each with their own sheet")
    again = made and not any(name in made[0].fields for name in roll.one_offs)
    return f"{roll.verb} again" if again else roll.verb, words.joined(secret, summary)


def _remedy(roll: Roll[Any], refusal: Refusal | None) -> str:
    labels = {field.name: field.label for field in roll.given}
    labels |= {name: each.field for name, each in roll.ask.refusals.items()}
    guilty = [name for name, label in labels.items() if refusal and label == refusal.field]
    return set_fields(**{guilty[0]: ""}) if guilty and guilty[0] in roll.ask.texts else ""


def _roller(roll: Roll[Any], game: Game | None) -> str:
    ask = roll.ask
    if ask.character is None or game is None:
        return game.name if game else ""
    return words.joined(ui_of(game.id).status(ask.sheet, ask.switches), ask.character.name)


def _reference(game: Game, topic: str) -> Node:
    page = link("#/rules", game=game.id, topic=topic or None, back=1)
    return icon_button("How this roll works", page, "info")


def _form(context: Context, roll: Roll[Any], summary: str, folded: Node) -> Node:
    ask = roll.ask
    is_gm = context.device.runs_table or SECRET in ask
    return h.form("#roll.stack", data_act="roll.now")[
        [_given(field.name, field.label, ask.text(field.name)) for field in roll.given],
        ask.lacks_a_name and ask.character is None and _roll_as(roll),
        roll.form(),
        fold(
            roll.route.replace("/", "-"),
            "More",
            roll.more(),
            folded,
            inputs.text(ask, INTENT, "What you are trying to do"),
            is_gm and inputs.toggle(SECRET, on=ask.is_secret, note="Never shared"),
            summary and _command(roll.bot_command()),
        ),
    ]


def _request(roll: Roll[Any]) -> Node:
    intent, stakes = roll.ask.get(INTENT, ""), roll.ask.get(STAKES, "")
    told = [intent and h.p[h.b[intent]], stakes and hint(f"At stake: {stakes}")]
    return bool(intent or stakes) and h.div(".request")[told]


@cached
def _given(name: str, label: str, faces: str) -> Node:
    clear = icon_button(f"Clear the {label.lower()}", set_fields(**{name: ""}), "x")
    return faces and row(f"{label} from the link", clear, note=faces[:200])


def _roll_as(roll: Roll[Any]) -> Node:
    cast = roll.ask.others(game_id_in(roll.route))
    options = [chip(each.name, set_fields(who=each.id), on=False) for each in cast]
    return bool(cast) and roll.ask.text("who") != NOBODY and chips("Roll as", options)


@cached
def _command(command: str) -> Node:
    copy = icon_button("Copy the dice-bot command", link("share.copy", text=command), "copy")
    return command and row("For a dice bot", h.code[command], copy)


def _odds(context: Context, roll: Roll[Any]) -> Node:
    ask = roll.ask
    terms = frozenset(item for item in ask.texts.items() if item[0] not in {INTENT.name, WEIGHING})
    key: Hashable = terms, ask.switches, ask.character, tuple(ask.consulted)
    odds = context.later.get("odds", key, roll.library, lambda: Odds(roll))
    if odds.unavailable:
        return _no_odds("Odds need a connection the first time")
    weighing = bool(ask.text(WEIGHING))
    bar = control(
        f".odds.{'' if odds.fresh else 'stale'}",
        set_fields(**{WEIGHING: "" if weighing else 1}),
        aria_expanded=str(weighing).lower(),
    )[
        h.span(".unseen")["Odds: "],
        h.span(".reading")[odds.value.bar if odds.value else None],
        icon("chevron-down" if weighing else "chevron-up"),
    ]
    markers = odds.value.markers if odds.fresh and odds.value else None
    if not weighing:
        return [bar, markers]
    weighed = context.later.get("charts", key, roll.library, lambda: charts(roll.charts()))
    panel = h.div(".weighing", role="region", aria_label="More odds", tabindex="0")[weighed.value]
    return [panel, bar, markers]


def _no_odds(why: str) -> Node:
    """As tall as the bar, so that nothing moves under the thumb when the bar arrives."""
    return h.p(".odds.none")[why]


def dock(verb: str = "Roll", summary: str = "", odds: Node = None) -> Node:
    return [odds, _roll_buttons(verb, summary)]


@cached
def _roll_buttons(verb: str, summary: str) -> Node:
    return h.div("#rolling.rolling")[
        button("Real dice", link("roll.now", {REAL: 1}), "hand", "real"),
        h.button(".button.primary.roll", type="submit", form="roll", data_roll=True)[
            h.span[verb], summary and h.small[summary]
        ],
    ]


ROUTE = Route(screen, on_arrival=on_arrival)
