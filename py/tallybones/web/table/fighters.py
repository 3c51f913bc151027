"""The list of a fight: one short row each."""

from fractions import Fraction
from typing import Any, NamedTuple

import htpy as h
from htpy import Element, Node

from tallybones.play import fights
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.sheet import LastingEffect
from tallybones.play.state import State
from tallybones.play.tables import Fight, Table
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import in_brief
from tallybones.web.table.blows import next_blow
from tallybones.web.table.emblems import emblem
from tallybones.web.ui.controls import Rendered, cached, control, meter
from tallybones.web.ui.icons import icon

GMS_TURN = "the GM's turn"  # all that players are told while a hidden foe acts


class Standing(NamedTuple):
    """How a fighter stands in this round."""

    is_turn: bool = False
    has_acted: bool = False
    is_waiting: bool = False
    is_hidden: bool = False


def standing_of(table: Table, who: str, turn: str) -> Standing | None:
    """None if there is no fight. `turn` is the id of whoever's turn it is."""
    if (fight := table.fight) is None:
        return None
    return Standing(who == turn, fight.has_acted(who), who in fight.waiting, who in table.hidden)


def round_heading(fight: Fight) -> Node:
    text = words.joined(f"Round {fight.round}", not fight.turn and GMS_TURN)
    return h.h2(data_round=fight.round)[text]


def listing(state: State, table: Table) -> Node:
    turn = fights.whose_turn(state, table)
    rows = [
        _row(
            each,
            table.id,
            table.switched,
            next_blow(state, table, each),
            standing_of(table, each.id, turn.id if turn else ""),
        )
        for each in fights.fighters(state, table)
    ]
    heading = round_heading(fights.fight_at(table))
    # As one piece, since htpy takes its time over each child, and there may be a hundred.
    return h.section(".fight", aria_label="The fight")[heading, h.ol[Rendered("".join(rows))]]


@cached
def _row(
    fighter: Character[Any],
    table_id: str,
    switches: Switches,
    blow: tuple[str, str],
    standing: Standing | None,
) -> Node:
    health, share = ui_of(fighter.game).table.health(fighter.sheet, switches)
    opening = h.a(href=url("#/fighter", table=table_id, who=fighter.id))
    attack = _attack_button(fighter, table_id, *blow)
    return fighter_row(fighter, health, share, opening, attack, standing)


@cached
def _attack_button(fighter: Character[Any], table_id: str, spell: str, target: str) -> Node:
    does = f"casts {spell}{target and f' on {target}'}" if spell else f"attacks {target}"
    return control(
        ".aim",
        url("table.attack", table=table_id, who=fighter.id),
        aria_label=f"{fighter.name} {does}".strip(),
    )[
        target and not fighter.sheet.is_down and h.small[target],
        icon("wand-sparkles" if spell else "swords"),
    ]


def fighter_row(
    fighter: Character[Any],
    health: str,
    share: Fraction | None,
    holder: Element,
    attack: Node,
    standing: Standing | None,
) -> Node:
    """One row of a fight. `holder` goes around the name, and `share` is how full the bar is."""
    name, is_foe, down = fighter.name, fighter.seat is Seat.FOE, fighter.sheet.is_down
    now = standing or Standing()
    states = [word for word, on in (("Hidden", now.is_hidden), ("Waiting", now.is_waiting)) if on]
    marks = {
        "id": f"fighter-{fighter.id}",
        "data-fighter": standing is not None and name,
        "aria-current": now.is_turn and "true",
        "data-down": down,
        "data-acted": now.has_acted,
    }
    condition = "Down" if down else health
    spoken = ("a foe" if is_foe else "of the party") + (", has acted" if now.has_acted else "")
    return h.li(".foe" if is_foe else ".hero", marks)[
        holder[
            _label(name, condition, tuple(states), fighter.sheet.effects),
            emblem(fighter, _state_icon(fighter, now), spoken),
        ],
        attack,
        share is not None and meter(Fraction() if down else share, "hp"),
    ]


@cached
def _label(
    name: str, condition: str, states: tuple[str, ...], effects: tuple[LastingEffect, ...]
) -> Node:
    """Each turn changes two rows, but this part of them stays as it was."""
    return h.span(".label")[
        h.span[h.b[name]],
        h.small[
            h.span[condition],
            [h.span(".badge.state")[each] for each in states],
            [h.span(".badge")[in_brief(each)] for each in effects],
        ],
    ]


def _state_icon(fighter: Character[Any], standing: Standing) -> str:
    if fighter.sheet.is_down:
        return "skull"
    if standing.has_acted:
        return "check"
    return "hourglass" if standing.is_waiting else ""
