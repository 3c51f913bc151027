"""The GM's table, on a player's phone."""

from fractions import Fraction
from itertools import islice
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.live.link_record import LinkedTable
from tallybones.play import fights, seating, turns
from tallybones.play.character import Character, Seat
from tallybones.play.house import switch_of
from tallybones.play.log import Entry
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.urls import url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.result import badge_list, badges, headline
from tallybones.web.table import each_turn
from tallybones.web.table.blows import next_blow
from tallybones.web.table.fighters import Standing, fighter_row, round_heading, standing_of
from tallybones.web.table.scenes.clocks import open_trackers
from tallybones.web.table.scenes.loot import stash_rows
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
)
from tallybones.web.ui.icons import icon

ROLLS_SHOWN = 5
LOOK_BACK = 30


def screen(context: Context, linked: LinkedTable) -> Screen:
    state, record = context.state, linked.link
    game, table = game_of(record.invite.game), state.table_of(record.who)
    if table is None or table.id != linked.table_id:
        waiting = empty(
            "hourglass",
            "Waiting for the GM's phone",
            hint("The table shows here once it has given you a seat. You can play meanwhile."),
            buttons(button("See the link", "#/live", "link")),
        )
        return Screen(record.invite.name, waiting, game.name, game, "table")
    rules = ", ".join(switch_of(each).name for each in table.switched)
    ended = [e for e in table.fought if not table.fight and context.now - e.time < words.DAY // 4]
    trackers = (rows := open_trackers(table)) and card("", rows)
    main = [
        _scene(table),
        not table.fight and trackers,
        _listing(context, linked, table),
        bool(table.fight) and trackers,
        (stash := stash_rows(table, record.who))
        and card("The party's stash", stash, look="belongings"),
        [
            card("The last fight", h.ul(".steps")[[h.li[e] for e in summary_lines(one)]])
            for one in ended
        ],
        _rolls(context, table),
        rules and hint(f"House rules: {rules}."),
        bool(state.tables.ids) and menu_item("Your own tables", "#/tables", "users"),
    ]
    dock = _dock(context, linked, table)
    return Screen(table.name, main, game.name, game, "table", dock=dock)


def _scene(table: Table) -> Node:
    if (scene := table.scene) is None:
        return None
    text = scene.text and h.p(".notes.aloud")[scene.text]
    if table.fight and text:
        return h.div(data_scene=scene.name)[fold("scene", scene.name, text)]
    heading = h.div(".heading")[h.h2[scene.name]]
    return h.section(".card.scene", data_scene=scene.name)[heading, text]


def _listing(context: Context, linked: LinkedTable, table: Table) -> Node:
    state, fight, own = context.state, table.fight, linked.link.who
    hurt = {each.face.id for each in linked.board.figures if each.hurt} if linked.board else set()
    present = fights.fighters(state, table) if fight else seating.members(state, table)
    is_in = bool(fight and own in fight.order)
    rows = [
        _row(
            each,
            *public_health(each, table, is_hurt=each.id in hurt),
            url("live.attack", target=each.id) if is_in and each.seat is Seat.FOE else "",
            standing_of(table, each.id, fight.turn if fight else ""),
        )
        for each in present
    ]
    heading = round_heading(fight) if fight else h.h2["The party"]
    return bool(rows) and h.section(".fight.visited", aria_label=table.name)[heading, h.ol[rows]]


def public_health(
    fighter: Character[Any], table: Table, *, is_hurt: bool
) -> tuple[str, Fraction | None]:
    if fighter.has_secret_numbers:
        return "Hurt" if is_hurt else "Unhurt", None
    return ui_of(fighter.game).table.health(fighter.sheet, table.switched)


@cached
def _row(
    fighter: Character[Any],
    text: str,
    share: Fraction | None,
    attack: str,
    standing: Standing | None,
) -> Node:
    aim = (
        attack
        and not fighter.sheet.is_down
        and control(".aim", attack, aria_label=f"Attack {fighter.name}")[icon("swords")]
    )
    return fighter_row(fighter, text, share, h.div(".figure"), aim, standing)


def _rolls(context: Context, table: Table) -> Node:
    recent = islice(context.state.log.newest_first(), LOOK_BACK)
    entries = (e for e in recent if e.table == table.id and e.id not in context.session.results)
    rows = [_roll(each) for each in islice(entries, ROLLS_SHOWN)]
    return bool(rows) and card("Latest rolls", h.ul(".live-rolls")[rows])


def _roll(entry: Entry) -> Node:
    report = entry.report
    return h.li(f".{report.mood}")[
        h.span(".label")[
            h.span[h.b[report.verdict], " ", headline(entry)],
            bool(report.consequences) and h.small[words.joined(*report.consequences)],
            badge_list(tuple(badges(entry))),
        ]
    ]


def _dock(context: Context, linked: LinkedTable, table: Table) -> Node:
    state, record = context.state, linked.link
    if not (table.fight and record.who in table.fight.order):
        return None
    is_ours = table.fight.turn == record.who and not any(slot.ends for slot, _ in linked.waiting)
    if is_ours:
        ending = control(".button.primary", "live.end-turn", data_next=True)
    else:
        ending = control(".button", "", data_next=True)
    may_wait = is_ours and turns.may_wait(state, table)
    spell, target = next_blow(state, table, context.character(record.who))
    label, symbol = ("Cast", "wand-sparkles") if spell else ("Attack", "swords")
    return [
        each_turn.offers(state, table, only=record.who),
        h.div(".turn")[
            button(label, "live.attack", symbol, note=words.joined(spell, target)),
            icon_button("Wait", "live.end-turn?waits=1" if may_wait else "", "hourglass"),
            ending[h.span["End turn"], icon("arrow-right")],
        ],
    ]
