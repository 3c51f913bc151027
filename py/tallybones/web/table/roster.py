"""The GM's table: the party and the foes of one game, changeable in place."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play.character import MAX_CHARACTERS, Character, Seat
from tallybones.play.games import Game, find_game
from tallybones.play.house import Switches
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Choice, Fields, Flag, Number
from tallybones.web.core.links import HOME, link, split
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.roll_fields import CHOOSING
from tallybones.web.games.registry import ui_of
from tallybones.web.screens.rules import chosen_game, game_tabs
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    control,
    empty,
    fold,
    hint,
    icon_button,
    menu_item,
    set_fields,
    switch,
)
from tallybones.web.ui.icons import icon

SEAT = Choice("seat", "Seat", Seat)
TICK = "_tick."  # then a character's id
PAGE = 24
NAMED = 3
SHOWN = Number("shown", "Shown", Range(1, MAX_CHARACTERS + PAGE))


def seated(context: Context, game_id: str, seat: Seat) -> list[Character[Any]]:
    return [each for each in context.state.cast_of(game_id) if each.seat is seat]


def table_game(context: Context) -> Game:
    """The address's game; failing that the one last run in this tab, or the one in play."""
    last = find_game(context.session.table)
    return last if last and not context.draft.text("game") else chosen_game(context)


def screen(context: Context) -> Screen:
    game = table_game(context)
    party, foes, away = (
        seated(context, game.id, seat) for seat in (Seat.PARTY, Seat.FOE, Seat.AWAY)
    )
    shown = context.draft.get(SHOWN, PAGE)
    present = party[:shown] + foes[:shown]
    ticked = [each for each in present if _is_ticked(context, each)]
    more = max(len(party), len(foes)) > shown
    main = [
        game_tabs("#/table", game),
        h.div(".toolbar")[
            button("Add foes", link("#/foes", game=game.id), "swords"),
            button("Request a roll", link("#/request", game=game.id), "qr-code"),
            bool(party) and button("Odds grid", link("#/grid", game=game.id), "dices"),
            button("Secret roll", _secret_roll(game), "eye-off"),
        ],
        _cards(context, "Party", party[:shown]) if party else _gathering(),
        [
            _cards(context, _group_name(name, members), members, removable=True)
            for name, group in groupby(foes[:shown], lambda each: each.group)
            for members in [list(group)]
        ],
        more and button("Show more", set_fields(shown=shown + PAGE)),
        h.div(".list.card")[
            menu_item("Recap the evening", "#/recap", "scroll-text"),
            bool(party) and menu_item("Add a player's sheet", "#/import", "upload"),
        ],
        bool(present or away) and _seating(party[:shown], away[:shown]),
    ]
    dock = bool(present) and _for_many(game, ticked)
    return Screen("Table", main, game.name, game, "table", dock=dock)


def _secret_roll(game: Game) -> str:
    return link(f"#/{game.id}/{game.first_roll}", who=NOBODY, secret=1)


def _group_name(name: str, members: list[Character[Any]]) -> str:
    return f"{name} {words.TIMES} {len(members)}" if len(members) > 1 else name or "Foe"


def _gathering() -> Node:
    return empty(
        "users",
        "Gather your party",
        hint("Each player opens Edit, then Share, and shows you the QR code or sends its code."),
        buttons(
            button("Paste a code", "#/import", "clipboard-paste", "primary"),
            button("Make one here", "#/characters", "plus"),
        ),
    )


def _is_ticked(context: Context, character: Character[Any]) -> bool:
    usually = character.seat is Seat.PARTY and _can_act(character)
    return context.draft.get(Flag(TICK + character.id, "Tick"), usually)


def _can_act(character: Character[Any]) -> bool:
    is_dead = ui_of(character.game).table.is_dead
    return character.seat is not Seat.AWAY and not is_dead(character.sheet)


def _cards(
    context: Context, title: str, members: list[Character[Any]], *, removable: bool = False
) -> Node:
    removing = link("characters.delete", who=",".join(each.id for each in members))
    return h.section(".group")[
        h.div(".heading")[
            h.h2[title], removable and icon_button(f"Remove {title}", removing, "trash")
        ],
        h.div(".roster")[[_card(context, each) for each in members]],
    ]


def _card(context: Context, character: Character[Any]) -> Node:
    age = f"copy from {words.ago(character.copied, context.now)}" if character.copied else ""
    switches = context.state.house.of_game(character.game)
    return _member(character, switches, age, ticked=_is_ticked(context, character))


@cached
def _member(character: Character[Any], switches: Switches, age: str, *, ticked: bool) -> Node:
    ui, name, who = ui_of(character.game), character.name, character.id
    tick = control(
        ".icon-button.tick",
        set_fields(**{TICK + who: not ticked}),
        role="checkbox",
        aria_checked=str(ticked).lower(),
        aria_label=f"Include {name}",
    )[icon("check")]
    about = words.joined(ui.status(character.sheet, switches), age)
    return h.section(".card.member", id=f"seat-{who}", aria_label=name)[
        h.div(".heading")[
            tick,
            h.a(".label", href=link(HOME, who=who))[h.h3[name], h.small[about]],
            icon_button(f"{name} attacks", link("table.attack", who=who), "swords"),
        ],
        ui.table.glance(character, switches),
    ]


def _for_many(game: Game, ticked: list[Character[Any]]) -> Node:
    table = ui_of(game.id).table

    def target(text: str) -> str:
        name, fields = split(text)
        if ticked and name == f"#/{game.id}/{game.first_roll}":
            # Left unnamed, each would roll the first thing on their own sheet.
            first = next(iter(table.rollable(ticked[0].sheet)), "")
            fields |= {"use": first, CHOOSING.name: "1"}
        return link(name, fields, who=",".join(each.id for each in ticked)) if ticked else ""

    offers = [button(each.label, target(each.target), each.symbol) for each in table.for_many]
    whom = (
        ", ".join(each.name for each in ticked)
        if len(ticked) <= NAMED
        else f"the {len(ticked)} ticked"
    )
    return h.div(".for-many", role="group", aria_label="For everyone ticked")[
        h.small[f"For {whom}" if ticked else "Tick someone to act for them"],
        h.div(".toolbar")[offers],
    ]


def _seating(party: list[Character[Any]], away: list[Character[Any]]) -> Node:
    def seat(character: Character[Any], *, here: bool) -> Node:
        move = link("table.seat", who=character.id, seat=Seat.AWAY if here else Seat.PARTY)
        return switch(character.name, move, on=here)

    everyone = sorted(party + away, key=lambda each: each.id)
    rows = [seat(each, here=each.seat is Seat.PARTY) for each in everyone]
    return bool(rows) and fold("seating", "Who is here tonight", rows)


def _seat(context: Context, fields: Fields) -> Reply:
    character, seat = context.character(fields.text("who")), fields.need(SEAT)
    told = "joins the party" if seat is Seat.PARTY else "sits out"
    return Reply(context.saving(f"{character.name} {told}", replace(character, seat=seat)))


def _attack(context: Context, fields: Fields) -> Reply:
    attacker = context.character(fields.text("who"))
    if target := fields.text("target"):
        return Reply(go=ui_of(attacker.game).table.attack(attacker, context.character(target)))
    others = [e for e in context.state.cast_of(attacker.game) if _can_act(e) and e != attacker]
    opposed = [each for each in others if each.seat is not attacker.seat] or others
    if not opposed:
        raise Refusal("Attack", "there is nobody to attack. Add foes first.")
    options = tuple(Option(each.name, "target", each.id) for each in opposed[-2 * PAGE :])
    raise Unanswered(Question(f"{attacker.name} attacks whom?", options=options))


def on_arrival(context: Context) -> Reply:
    """Opening the table once is what puts it among the tabs. Ticks stay as they were left."""
    device = None if context.device.runs_table else replace(context.device, runs_table=True)
    left = context.session.last_visit_to("table")
    ticks = (
        {name: text for name, text in left.draft.items() if name.startswith(TICK)} if left else {}
    )
    return Reply(device=device, table=table_game(context).id, draft=ticks)


ROUTE = Route(screen, {"seat": _seat, "attack": _attack}, on_arrival=on_arrival)
