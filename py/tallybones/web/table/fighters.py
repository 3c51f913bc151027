"""The list of a fight: one short row each."""

from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Element, Node

from tallybones.play import fights
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.tables import Table
from tallybones.play.targets import last_target
from tallybones.web.core.context import Context
from tallybones.web.core.urls import url
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.lasting_effects import in_brief
from tallybones.web.ui.controls import cached, control, meter
from tallybones.web.ui.icons import icon


def listing(context: Context, table: Table) -> Node:
    state, fight = context.state, fights.fight_at(table)
    turn = fights.whose_turn(state, table)
    rows = [
        _row(each, table.id, table.switched, target.name if target else "", is_turn=each is turn)
        for each in fights.fighters(state, table)
        for target in [last_target(state, table, each)]
    ]
    return h.section(".fight", aria_label="The fight")[
        h.h2(data_round=fight.round)[f"Round {fight.round}"], h.ol[rows]
    ]


@cached
def _row(
    fighter: Character[Any], table_id: str, switches: Switches, target: str, *, is_turn: bool
) -> Node:
    health, share = ui_of(fighter.game).table.health(fighter.sheet, switches)
    opening = h.a(href=url("#/fighter", table=table_id, who=fighter.id))
    attack = control(
        ".aim",
        url("table.attack", table=table_id, who=fighter.id),
        aria_label=f"{fighter.name} attacks {target}".strip(),
    )[target and not fighter.sheet.is_down and h.small[target], icon("swords")]
    return fighter_row(fighter, health, share, opening, attack, is_turn=is_turn)


def fighter_row(
    fighter: Character[Any],
    health: str,
    share: Fraction | None,
    holder: Element,
    attack: Node,
    *,
    is_turn: bool,
    is_fighting: bool = True,
) -> Node:
    """One row of a fight. `holder` goes around the name, and `share` is how full the bar is."""
    name, is_foe, down = fighter.name, fighter.seat is Seat.FOE, fighter.sheet.is_down
    effects = [h.span(".badge")[in_brief(each)] for each in fighter.sheet.effects]
    marks = {
        "id": f"fighter-{fighter.id}",
        "data-fighter": is_fighting and name,
        "aria-current": is_turn and "true",
        "data-down": down,
    }
    return h.li(".foe" if is_foe else ".hero", marks)[
        holder[
            h.span(".emblem")[icon("skull" if down else "ghost" if is_foe else "shield")],
            h.span(".label")[
                h.span[h.b[name], h.span(".unseen")[", a foe" if is_foe else ", of the party"]],
                h.small[h.span["Down" if down else health], effects],
            ],
        ],
        attack,
        share is not None and meter(Fraction() if down else share, "hp"),
    ]
