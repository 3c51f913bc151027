"""The screen that every roll is made on."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import undo
from tallybones.play.games import Game, find_game, game_id_in
from tallybones.play.log import Sequel
from tallybones.rules.dice import RandomDice
from tallybones.rules.refusal import Refusal
from tallybones.web import words
from tallybones.web.controls import (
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
    setting,
)
from tallybones.web.game import ui_of
from tallybones.web.icons import icon
from tallybones.web.links import HOME, link, path_of
from tallybones.web.questions import Unanswered
from tallybones.web.rolls import inputs
from tallybones.web.rolls.ask import INTENT, SECRET, STAKES
from tallybones.web.rolls.form import Roll
from tallybones.web.rolls.hand import REAL, Hand
from tallybones.web.rolls.kinds import roll_for, rollers
from tallybones.web.rolls.odds import Odds, charts
from tallybones.web.rolls.result import result, unrolled
from tallybones.web.scene import Scene, Screen
from tallybones.web.session import NOBODY

WEIGHING = "_weighing"


def screen(scene: Scene, shown: Node = None, folded: Node = None) -> Screen:
    """`shown` goes above the form, and `folded` under More."""
    route, draft = path_of(scene.session.route), scene.session.draft
    everyone = rollers(scene, route, draft.get("who", ""))
    roll = roll_for(scene, route, draft, everyone[0])
    refusal, summary = _review(roll)
    entries = list(filter(None, map(scene.state.log.get, scene.session.results)))
    game, character = find_game(game_id_in(route)), everyone[0]
    at_table = character is not None and everyone != [scene.in_play]
    back = "#/table" if at_table and scene.device.runs_table else HOME

    sequel = Sequel.parse(draft.get("after", ""))
    if sequel and not undo.is_open(scene.state, sequel):
        refusal, bottom, form = None, buttons(button("Done", back, "check", "primary")), None
    else:
        odds, why_not = None, "The odds will show here"
        if entries and refusal and not roll.ask.refusals:
            # Spending the last EP is no mistake. It is only a reason not to roll again.
            refusal, why_not = None, str(refusal)
        if len(everyone) == 1 and not scene.device.hide_odds:
            odds = _odds(scene, roll) if summary else _no_odds(why_not)
        verb = f"{roll.verb} again" if entries else roll.verb
        bottom, form = dock(verb, summary, odds), [shown, _form(scene, roll, summary, folded)]
    return Screen(
        roll.title,
        form,
        subtitle=f"{len(everyone)} characters" if len(everyone) > 1 else _roller(roll, game),
        game=game,
        tab="play" if game else "dice",
        back=back if game else "",
        tools=_reference(game, roll.topic) if game else None,
        lead=[result(each, live=scene.just_rolled, named=len(entries) > 1) for each in entries]
        or h.div(".waiting")[summary and unrolled(roll.command()), _request(roll)],
        dock=bottom,
        refusal=refusal,
        remedy=_remedy(roll, refusal),
    )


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


def _remedy(roll: Roll[Any], refusal: Refusal | None) -> str:
    labels = {field.name: field.label for field in roll.given}
    labels |= {name: each.field for name, each in roll.ask.refusals.items()}
    guilty = [name for name, label in labels.items() if refusal and label == refusal.field]
    return setting(**{guilty[0]: ""}) if guilty and guilty[0] in roll.ask.texts else ""


def _roller(roll: Roll[Any], game: Game | None) -> str:
    ask = roll.ask
    if ask.character is None or game is None:
        return game.name if game else ""
    return words.joined(ui_of(game.id).status(ask.sheet, ask.switches), ask.character.name)


def _reference(game: Game, topic: str) -> Node:
    page = link("#/rules", game=game.id, topic=topic or None)
    return icon_button("How this roll works", page, "info")


def _form(scene: Scene, roll: Roll[Any], summary: str, folded: Node) -> Node:
    ask = roll.ask
    is_gm = scene.device.runs_table or SECRET in ask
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
            is_gm and inputs.toggle(SECRET, on=ask.get(SECRET, default=False), note="Never shared"),
            summary and _command(roll.command()),
        ),
    ]


def _request(roll: Roll[Any]) -> Node:
    intent, stakes = roll.ask.get(INTENT, ""), roll.ask.get(STAKES, "")
    told = [intent and h.p[h.b[intent]], stakes and hint(f"At stake: {stakes}")]
    return bool(intent or stakes) and h.div(".request")[told]


@cached
def _given(name: str, label: str, faces: str) -> Node:
    clear = icon_button(f"Clear the {label.lower()}", setting(**{name: ""}), "x")
    return faces and row(f"{label} from the link", clear, note=faces[:200])


def _roll_as(roll: Roll[Any]) -> Node:
    cast = roll.ask.others(game_id_in(roll.route))
    options = [chip(each.name, setting(who=each.id), on=False) for each in cast]
    return bool(cast) and roll.ask.text("who") != NOBODY and chips("Roll as", options)


@cached
def _command(command: str) -> Node:
    copy = icon_button("Copy the dice-bot command", link("share.copy", text=command), "copy")
    return command and row("For a dice bot", h.code[command], copy)


def _odds(scene: Scene, roll: Roll[Any]) -> Node:
    ask = roll.ask
    terms = frozenset(item for item in ask.texts.items() if item[0] not in {INTENT.name, WEIGHING})
    key: Hashable = terms, ask.switches, ask.character, tuple(ask.consulted)
    odds = scene.later.get("odds", key, roll.library, lambda: Odds(roll))
    if odds.unavailable:
        return _no_odds("Odds need a connection the first time")
    weighing = bool(ask.text(WEIGHING))
    bar = control(
        f".odds.{'' if odds.fresh else 'stale'}",
        setting(**{WEIGHING: "" if weighing else 1}),
        aria_expanded=str(weighing).lower(),
    )[
        h.span(".unseen")["Odds: "],
        h.span(".reading")[odds.value.bar if odds.value else None],
        icon("chevron-down" if weighing else "chevron-up"),
    ]
    markers = h.span(".unseen")[odds.value.markers] if odds.fresh and odds.value else None
    if not weighing:
        return [bar, markers]
    weighed = scene.later.get("charts", key, roll.library, lambda: charts(roll.charts()))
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
