"""The screen that every roll is made on."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import Game, find_game, game_id_in
from tallybones.play import referee, solo
from tallybones.play.character import Character, Seat
from tallybones.play.log import Entry, FollowUp
from tallybones.play.moves import Lapsed
from tallybones.play.offers import is_open
from tallybones.play.requests import RollRequest
from tallybones.play.roll_input import NeedsInput
from tallybones.play.targets import LOOK_BACK
from tallybones.rules.dice import RandomDice
from tallybones.rules.notation import Expression
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import AFTER, BACK_TO_TABLE, CALL, HOME, fields_of, path_of, url
from tallybones.web.forms import bots, inputs
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.odds import Odds, charts
from tallybones.web.forms.result import unrolled
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES, Blank
from tallybones.web.forms.roll_form import RollForm
from tallybones.web.rolls import results
from tallybones.web.rolls.lookup import form_for, rollers
from tallybones.web.screens.roll_batch import REAL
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
    text_box,
)
from tallybones.web.ui.icons import icon
from tallybones.web.ui.onward import onward, tip

WEIGHING = "_weighing"


def screen(context: Context, shown: Node = None, folded: Node = None) -> Screen:
    """The roll screen. `shown` goes above the form, and `folded` under More."""
    form, everyone = _on_screen(context)
    refusal, summary = _review(context, form)
    entries = results.entries(context)
    game = find_game(game_id_in(form.route))
    origin = context.session.last_visit_to("", "table")
    home = origin.route if origin and origin.route else HOME
    back = context.session.came_from if context.draft.text("back") else home

    follow_up = FollowUp.parse(context.draft.text(AFTER))
    lapsed = isinstance(refusal, Lapsed) or (len(entries) == 1 and _is_over(context, entries[0]))
    main: Node
    bottom: Node
    if _has_moved_on(context):
        refusal, main, bottom, leads_on = None, hint("The story has moved on."), None, False
    elif lapsed or (follow_up and not is_open(context.state, follow_up)):
        why = words.sentence(refusal.cause) if isinstance(refusal, Lapsed) else ""
        refusal, main = None, (why or not entries) and hint(why or "This has been done already.")
        bottom = not context.adventure and buttons(
            button("Done", back_to(back), "check", "primary")
        )
        leads_on = False
    else:
        odds: Node = None
        why_not = "The odds will show here"
        if entries and refusal and not form.fields.refusals:
            # Spending the last EP is no mistake. It is only a reason not to roll again.
            refusal, why_not = None, str(refusal)
        if len(everyone) == 1 and not context.device.hide_odds:
            odds = partial(_odds, context, form) if summary else _no_odds(why_not)
        main = [shown, _form(context, form, summary, folded)]
        is_awaited = follow_up or context.draft.text(BACK_TO_TABLE)
        leads_on = bool(context.adventure and summary and is_awaited)
        bottom = dock(*_caption(form, summary, len(everyone), entries), odds, leads_on=leads_on)
    if (adventure := context.adventure) and not leads_on:
        bottom = [buttons(onward("Back to the story", url("#/table", table=adventure.id))), bottom]
    return Screen(
        form.title,
        main,
        subtitle=f"{len(everyone)} characters" if len(everyone) > 1 else _roller(form, game),
        game=game,
        tab="play" if adventure else (path_of(home) or "play") if game else "dice",
        back=back if game or adventure else "",
        tools=_reference(game, form.topic) if game else None,
        lead=not entries
        and h.div(".waiting")[
            summary and unrolled(form.move.dice), _request(form), tip(_tip(context))
        ],
        beside=table.id if (table := form.fields.table) and table.fight and not adventure else "",
        dock=bottom,
        refusal=refusal,
        remedy=_remedy(form, refusal),
    )


def on_arrival(context: Context) -> Reply:
    if context.session.draft != fields_of(context.session.route):
        return Reply()  # a reload or a return: the form is the player's by now
    try:
        form, _ = _on_screen(context)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    # Only a sheet's own links name `who`. Anyone else's always opens the same.
    visit = context.session.last_visit() if context.draft.text("who") else None
    lasting = {
        name: visit.draft[name] for name in form.fields.lasting if visit and name in visit.draft
    }
    return Reply(draft={**form.fields.implied, **lasting})


def _on_screen(context: Context) -> tuple[RollForm[Any, Any], list[Character[Any] | None]]:
    """The form on screen, as the first roller would fill it in, and everyone who is rolling."""
    request = RollRequest(path_of(context.session.route), context.session.draft)
    everyone = rollers(context, request)
    forms = (form_for(context.state, request, each) for each in everyone)
    first = next(forms)
    # One who lacks what is asked for will be asked what to use instead.
    able = (
        next((each for each in forms if not each.fields.lacking), first)
        if first.fields.lacking
        else first
    )
    return able, everyone


def _review(context: Context, form: RollForm[Any, Any]) -> tuple[Refusal | None, str]:
    """What is wrong with the form, if anything, and its terms in a line."""
    characters = context.state.characters.get
    try:
        given = form.fields.given()
        referee.check(characters, form.move)
        summary = form.summary()
        if given.throws or any(each in form.fields for each in form.chance_fields):
            # A rehearsal, thrown away, finds a wrong face before Roll is tapped.
            with suppress(NeedsInput):
                referee.played(characters, form.move, given, RandomDice())
    except Blank:
        return None, ""
    except Refusal as refusal:
        return refusal, ""
    return None, summary


def _is_over(context: Context, entry: Entry) -> bool:
    """Whether the roll just made has left nothing to roll again for."""
    try:
        if entry.move and not entry.undone:
            referee.check(context.state.characters.get, entry.move)
    except Refusal as refusal:
        return isinstance(refusal, Lapsed)
    return False


def _caption(
    form: RollForm[Any, Any], summary: str, count: int, made: list[Entry]
) -> tuple[str, str]:
    """What the Roll button says. It is not "again" once a one-off bonus has gone."""
    secret = form.fields.is_secret and "in secret"
    if count > 1:
        return f"{form.verb} for {count}", words.joined(secret, "each with their own sheet")
    again = made and not any(name in made[0].fields for name in form.fields.spent)
    return f"{form.verb} again" if again else form.verb, words.joined(secret, summary)


def _remedy(form: RollForm[Any, Any], refusal: Refusal | None) -> str:
    labels = {field.name: field.label for field in form.fields.throws}
    labels |= {name: each.field for name, each in form.fields.refusals.items()}
    guilty = [name for name, label in labels.items() if refusal and label == refusal.field]
    return set_fields(**{guilty[0]: ""}) if guilty and guilty[0] in form.fields.texts else ""


def _roller(form: RollForm[Any, Any], game: Game | None) -> str:
    fields = form.fields
    if fields.character is None or game is None:
        return game.name if game else ""
    return words.joined(ui_of(game.id).status(fields.sheet, fields.switches), fields.character.name)


def _reference(game: Game, topic: str) -> Node:
    page = url("#/rules", game=game.id, topic=topic or None, back=1)
    return icon_button("How this roll works", page, "info")


def _form(context: Context, form: RollForm[Any, Any], summary: str, folded: Node) -> Node:
    fields = form.fields
    is_gm = context.device.runs_table or SECRET in fields
    return h.form("#roll.stack", data_act="roll.now")[
        [_given(field.name, field.label, fields.text(field.name)) for field in fields.throws],
        fields.character is None and _roll_as(form),
        form.controls(),
        inputs.traits(fields),
        _intentions(fields.text(INTENT.name), fields.text(STAKES.name)),
        fold(
            form.route.replace("/", "-"),
            "More",
            form.more,
            folded,
            is_gm and inputs.toggle(SECRET, on=fields.is_secret, note="Never shared"),
            summary and context.device.shows_bots and _commands(form.move.dice),
        ),
    ]


@cached
def _intentions(intent: str, stakes: str) -> Node:
    return h.div(".intentions")[
        text_box(INTENT, intent, "What you try"), text_box(STAKES, stakes, "What you risk")
    ]


def _request(form: RollForm[Any, Any]) -> Node:
    intent, stakes = form.fields.get(INTENT, ""), form.fields.get(STAKES, "")
    lines = [intent and h.p[h.b[intent]], stakes and hint(f"At stake: {stakes}")]
    return bool(intent or stakes) and h.div(".request")[lines]


@cached
def _given(name: str, label: str, faces: str) -> Node:
    clear = icon_button(f"Clear the {label.lower()}", set_fields(**{name: ""}), "x")
    return faces and row(f"{label} from the link", clear, note=faces[:200])


def _roll_as(form: RollForm[Any, Any]) -> Node:
    """Chips to pick a sheet, when a link is opened with no character of its game in play."""
    fields = form.fields
    if fields.text("who") == NOBODY or not find_game(fields.game_id):
        return None
    newest = islice(fields.state.characters.newest_first(), LOOK_BACK)
    characters = [
        each for each in newest if each.game == fields.game_id and each.seat is not Seat.FOE
    ]
    options = [chip(each.name, set_fields(who=each.id), on=False) for each in characters[::-1]]
    return bool(characters) and chips("Roll as", options)


@cached
def _commands(dice: Expression) -> Node:
    return [
        row(
            f"For {bot}",
            h.code[text],
            icon_button(f"Copy it for {bot}", url("share.copy", text=text), "copy"),
        )
        for bot, text in bots.commands(dice).items()
    ]


def _odds(context: Context, form: RollForm[Any, Any]) -> Node:
    fields = form.fields
    terms = frozenset(
        item for item in fields.texts.items() if item[0] not in {INTENT.name, STAKES.name, WEIGHING}
    )
    key: Hashable = terms, fields.switches, fields.character, tuple(fields.consulted)
    game = find_game(game_id_in(form.route))
    library = ui_of(game.id).odds_library if game else "icepool"
    odds = context.later.get("odds", key, library, lambda: Odds(form))
    if odds.unavailable:
        return _no_odds("Odds need a connection the first time")
    weighing = bool(fields.text(WEIGHING))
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
    weighed = context.later.get("charts", key, library, lambda: charts(form.charts()))
    panel = h.div(".weighing", role="region", aria_label="More odds", tabindex="0")[weighed.value]
    return [panel, bar, markers]


def _no_odds(why: str) -> Node:
    """A note in place of the odds, as tall as their bar so that nothing moves when it comes."""
    return h.p(".odds.none")[why]


def _has_moved_on(context: Context) -> bool:
    """Whether this form belongs to a step of an adventure that is over, or has been undone."""
    table, draft = context.adventure, context.draft
    if table is None or not draft.text(BACK_TO_TABLE):
        return False
    return not solo.expects_a_roll(context.state, table, draft.text(CALL))


def _tip(context: Context) -> str:
    """In an adventure played alone, what the call being answered has to teach."""
    called = context.adventure and context.adventure.called
    return called.call.tip if called and called.mark == context.draft.text(CALL) else ""


def dock(
    verb: str = "Roll", summary: str = "", odds: Node = None, *, leads_on: bool = False
) -> Node:
    return [odds, _roll_buttons(verb, summary, leads_on=leads_on)]


@cached
def _roll_buttons(verb: str, summary: str, *, leads_on: bool) -> Node:
    return h.div("#rolling.rolling")[
        button("Real dice", url("roll.now", {REAL.name: 1}), "hand", "real"),
        h.button(
            ".button.primary.roll", type="submit", form="roll", data_roll=True, data_onward=leads_on
        )[h.span[verb], summary and h.small[summary]],
    ]


ROUTE = Route(screen, on_arrival=on_arrival)
