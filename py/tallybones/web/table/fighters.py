"""The list of a fight: one short row each."""

from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import fights
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.tables import Table
from tallybones.web.core.context import Context
from tallybones.web.core.links import link
from tallybones.web.forms.lasting import in_brief
from tallybones.web.rolls.lookup import ui_of
from tallybones.web.table.blows import last_target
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
    sheet, name, who = fighter.sheet, fighter.name, fighter.id
    is_foe, down = fighter.seat is Seat.FOE, sheet.is_down
    told, share = ui_of(fighter.game).table.health(sheet, switches)
    effects = [h.span(".badge")[in_brief(each)] for each in sheet.effects]
    marks = {
        "id": f"fighter-{who}",
        "data-fighter": name,
        "aria-current": is_turn and "true",
        "data-down": down,
    }
    attacks = f"{name} attacks {target}".strip()
    return h.li(".foe" if is_foe else ".hero", marks)[
        h.a(href=link("#/fighter", table=table_id, who=who))[
            h.span(".emblem")[icon("skull" if down else "ghost" if is_foe else "shield")],
            h.span(".label")[
                h.span[h.b[name], h.span(".unseen")[", a foe" if is_foe else ", of the party"]],
                h.small[h.span["Down" if down else told], effects],
            ],
        ],
        control(".aim", link("table.attack", table=table_id, who=who), aria_label=attacks)[
            target and not down and h.small[target], icon("swords")
        ],
        meter(Fraction() if down else share, "hp"),
    ]
