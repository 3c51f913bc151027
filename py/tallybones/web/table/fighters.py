"""The list of a fight: one short row each."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Element, Node

from tallybones.play import fights
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.state import State
from tallybones.play.tables import Fight, Table
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import in_brief
from tallybones.web.table.blows import next_blow
from tallybones.web.table.emblems import emblem
from tallybones.web.ui.controls import cached, control, meter
from tallybones.web.ui.icons import icon

GMS_TURN = "the GM's turn"  # all that players are told while a hidden foe acts


@dataclass(frozen=True)
class Standing:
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
    return h.section(".fight", aria_label="The fight")[heading, h.ol[rows]]


@cached
def _row(
    fighter: Character[Any],
    table_id: str,
    switches: Switches,
    blow: tuple[str, str],
    standing: Standing | None,
) -> Node:
    health, share = ui_of(fighter.game).table.health(fighter.sheet, switches)
    opening, (spell, target) = h.a(href=url("#/fighter", table=table_id, who=fighter.id)), blow
    does = f"casts {spell}{target and f' on {target}'}" if spell else f"attacks {target}"
    attack = control(
        ".aim",
        url("table.attack", table=table_id, who=fighter.id),
        aria_label=f"{fighter.name} {does}".strip(),
    )[
        target and not fighter.sheet.is_down and h.small[target],
        icon("wand-sparkles" if spell else "swords"),
    ]
    return fighter_row(fighter, health, share, opening, attack, standing)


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
    badges = [
        *(h.span(".badge.state")[each] for each in states),
        *(h.span(".badge")[in_brief(each)] for each in fighter.sheet.effects),
    ]
    marks = {
        "id": f"fighter-{fighter.id}",
        "data-fighter": standing is not None and name,
        "aria-current": now.is_turn and "true",
        "data-down": down,
        "data-acted": now.has_acted,
    }
    spoken = [", a foe" if is_foe else ", of the party", now.has_acted and ", has acted"]
    return h.li(".foe" if is_foe else ".hero", marks)[
        holder[
            emblem(fighter, _state_icon(fighter, now)),
            h.span(".label")[
                h.span[h.b[name], h.span(".unseen")[spoken]],
                h.small[h.span["Down" if down else health], badges],
            ],
        ],
        attack,
        share is not None and meter(Fraction() if down else share, "hp"),
    ]


def _state_icon(fighter: Character[Any], standing: Standing) -> str:
    if fighter.sheet.is_down:
        return "skull"
    if standing.has_acted:
        return "check"
    return "hourglass" if standing.is_waiting else ""
