"""A table between fights: its party and its foes, changeable in place."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import Game, game_of
from tallybones.play import seating, summaries
from tallybones.play.character import MAX_CHARACTERS, Character, Seat
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import FightSummary, Table
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.fields import Flag, Number
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, Destination, url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.screens.rules import game_tabs
from tallybones.web.table.emblems import emblem
from tallybones.web.table.here import at
from tallybones.web.table.scenes.in_play import Story
from tallybones.web.table.summary import summary_lines
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    card,
    control,
    empty,
    fold,
    hint,
    icon_button,
    menu_item,
    set_fields,
    window_item,
)
from tallybones.web.ui.icons import icon

TICK = "_tick."  # then a character's id
PAGE = 24
NAMED = 3
IN_DOCK = 1  # of the game's own things to do for everyone ticked
SHOWN = Number("shown", "Shown", Range(1, MAX_CHARACTERS + PAGE))


def screen(context: Context, table: Table, story: Story) -> Screen:
    game, state = game_of(table.game), context.state
    party, foes = (seating.members(state, table, seat) for seat in (Seat.PARTY, Seat.FOE))
    shown = context.draft.get(SHOWN, PAGE)
    present = party[:shown] + foes[:shown]
    ticked = [each for each in present if _is_ticked(context, each)]
    groups: dict[str, list[Character[Any]]] = {}
    for foe in foes:
        groups.setdefault(foe.group, []).append(foe)
    starting = control(".button.primary", at(table, "fight.start"), data_start_fight=True)
    running = [
        _summary(summaries.latest(state, table), context.draft.text("over")),
        not state.tables.ids and game_tabs("#/table", game),
        story.scene(),
        story.trackers(),
        h.div(".buttons.wide")[
            button("Scenes", at(table, "#/scenes"), "signpost"),
            button("Foes", at(table, "#/foes"), "ghost"),
            button("Loot", at(table, "#/loot"), "gift"),
        ],
        bool(party and foes)
        and h.div(".buttons.wide")[
            button("Forecast", at(table, "#/forecast"), "scale"),
            starting[icon("swords"), h.span["Start the fight"]],
        ],
    ]
    people = [
        _cards(context, table, "Party", party[:shown]) if party else _gathering(table),
        [
            _cards(context, table, _group_name(name, members), visible, members)
            for name, members in groups.items()
            if (visible := [each for each in members if each in present])
        ],
        max(len(party), len(foes)) > shown and button("Show more", set_fields(shown=shown + PAGE)),
    ]
    main = h.div(".stack.between-fights")[
        h.div(".stack")[running],
        h.div(".stack.people")[people],
        h.div(".list.card")[_seldom(game, ticked), tools(table)],
    ]
    return Screen(
        table.name if table.id else "Table",
        main,
        game.name,
        game,
        "table",
        title_link="#/tables" if state.tables.ids else "",
        tools=icon_button("Set up the table", at(table, "#/tables"), "pencil"),
        lead=[story.answers(), context.live.on_table(context, table) if context.live else None],
        dock=_for_many(table, ticked) if present else buttons(_calling(table, [])),
    )


def tools(table: Table) -> Node:
    return [
        bool(table.fight)
        and [
            menu_item("Call for a roll", at(table, "#/call"), "dices"),
            menu_item("Forecast", at(table, "#/forecast"), "scale", "The odds from here"),
            menu_item("Scenes", at(table, "#/scenes"), "signpost"),
            menu_item("Loot", at(table, "#/loot"), "gift"),
        ],
        not table.prepared.trackers
        and menu_item("Add a tracker", at(table, "#/trackers"), "timer", "A clock or a purse"),
        menu_item(
            "Link the phones", at(table, "#/live"), "link", "Sheets, turns and rolls, shared"
        ),
        window_item("Open a display", at(table, "#/display"), "tv", "For a TV or a second screen"),
        menu_item(
            "Lists", url("#/lists", table=table.id or None), "list-ordered", "Mishaps, loot, names"
        ),
        table.notes and fold("gm-notes", "GM's notes", h.p(".notes")[table.notes]),
    ]


def _summary(summary: FightSummary | None, fight_id: str) -> Node:
    if summary is None or summary.id != fight_id:
        return None
    lines = h.ul(".steps")[[h.li[line] for line in summary_lines(summary)]]
    return card("The fight is over", lines)


def _group_name(name: str, members: list[Character[Any]]) -> str:
    return f"{name} {words.TIMES} {len(members)}" if len(members) > 1 else name or "Foe"


def _gathering(table: Table) -> Node:
    return empty(
        "users",
        "Gather your party",
        hint("Each player opens Edit, then Share, and shows you the QR code or sends its code."),
        buttons(
            button("Paste a code", "#/import", "clipboard-paste", "primary"),
            button("Make one here", at(table, "tables.hero"), "plus"),
        ),
    )


def _is_ticked(context: Context, character: Character[Any]) -> bool:
    usually = character.seat is Seat.PARTY and not character.sheet.is_down
    return context.draft.get(Flag(TICK + character.id, "Tick"), usually)


def _cards(
    context: Context,
    table: Table,
    title: str,
    members: list[Character[Any]],
    removable: Sequence[Character[Any]] = (),
) -> Node:
    ids = [each.id for each in removable]
    removing = url("characters.delete", who=",".join(ids))
    is_hidden = set(ids) <= set(table.hidden)
    hiding = at(table, "fight.hide", who=",".join(ids), hidden=not is_hidden)
    cards = [
        _member(
            each,
            table.switched,
            at(table, "table.attack", who=each.id),
            "Hidden" if each.id in table.hidden else _age(context, each),
            ticked=_is_ticked(context, each),
        )
        for each in members
    ]
    return h.section(".group")[
        h.div(".heading")[
            h.h2[title],
            bool(removable)
            and [
                icon_button(f"Reveal {title}", hiding, "eye")
                if is_hidden
                else icon_button(f"Hide {title}", hiding, "eye-off"),
                icon_button(f"Remove {title}", removing, "trash"),
            ],
        ],
        h.div(".roster")[cards],
    ]


def _age(context: Context, character: Character[Any]) -> str:
    if context.live and character.id in context.elsewhere:
        return context.live.about(character.id)
    return f"copy from {words.ago(character.copied, context.now)}" if character.copied else ""


@cached
def _member(
    character: Character[Any], switches: Switches, attack: str, age: str, *, ticked: bool
) -> Node:
    ui, name, who = ui_of(character.game), character.name, character.id
    tick = control(
        ".icon-button.tick",
        set_fields(**{TICK + who: not ticked}),
        role="checkbox",
        aria_checked=str(ticked).lower(),
        aria_label=f"Include {name}",
    )[icon("check")]
    about = words.joined(
        character.sheet.is_down and "Down", *(e.name for e in character.sheet.effects), age
    )
    return h.section(".card.member", id=f"seat-{who}", aria_label=name)[
        h.div(".heading")[
            tick,
            emblem(character),
            h.a(".label", href=url(HOME, who=who))[h.h3[name], h.small[about]],
            icon_button(f"{name} attacks", attack, "swords"),
        ],
        ui.table.glance(character, switches),
    ]


def _calling(table: Table, ticked: list[Character[Any]]) -> Node:
    who = ",".join(each.id for each in ticked) or NOBODY
    return button("Call for a roll", at(table, "#/call", who=who), "dices")


def _for_many(table: Table, ticked: list[Character[Any]]) -> Node:
    usual = ui_of(table.game).table.for_many[:IN_DOCK]
    own = (button(e.label, _for(ticked, e.target), e.symbol) for e in usual)
    offers = [_calling(table, ticked), *own]
    return h.div(".for-many", role="group", aria_label="For everyone ticked")[
        h.small[f"For {_whom(ticked)}" if ticked else "Tick someone to act for them"],
        h.div(".toolbar")[offers],
    ]


def _seldom(game: Game, ticked: list[Character[Any]]) -> Node:
    rest = ui_of(game.id).table.for_many[IN_DOCK:] if ticked else ()
    return [
        menu_item(e.label, _for(ticked, e.target), e.symbol, f"For {_whom(ticked)}") for e in rest
    ]


def _for(ticked: list[Character[Any]], target: RollRequest | Destination) -> str:
    if not ticked:
        return ""
    return url_of(target.but(who=",".join(each.id for each in ticked)))


def _whom(ticked: list[Character[Any]]) -> str:
    names = ", ".join(each.name for each in ticked)
    return names if len(ticked) <= NAMED else f"the {len(ticked)} ticked"
