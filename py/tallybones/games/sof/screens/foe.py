"""A Soldiers of Fortune foe: a pool and a weapon."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.sof.screens.sheet import condition_card, down_switch
from tallybones.games.sof.sheet import Attribute, Sheet, Weapon
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.rules.sof import rolls
from tallybones.rules.sof.condition import PLAIN_TN, Fatigue
from tallybones.web.core.fields import Number
from tallybones.web.core.links import link
from tallybones.web.forms.foe import Foes, Statistic, attack_tile
from tallybones.web.forms.game import Section
from tallybones.web.ui.controls import card, tile, tiles


def _made(values: Mapping[str, Any], saved: Sheet | None) -> Sheet:
    sheet = saved or Sheet()
    pool, *attributes = sheet.attributes or [Attribute("Pool")]
    weapon, *weapons = sheet.weapons or [Weapon("Weapon")]
    return replace(
        sheet,
        attributes=(replace(pool, value=values["pool"]), *attributes),
        weapons=(replace(weapon, tn=values["tn"]), *weapons),
    )


def _read(sheet: Sheet) -> Mapping[str, object]:
    return {
        "pool": sheet.attributes[0].value if sheet.attributes else "",
        "tn": sheet.weapons[0].tn if sheet.weapons else "",
    }


def _healed(sheet: Sheet) -> Sheet:
    return replace(sheet, wounds=(), fatigue=Fatigue.NONE, standing=(), down=False)


def _play(foe: Character[Sheet], switches: Switches) -> Node:
    sheet = foe.sheet
    pools = [
        tile(each.name, str(each.value), link("#/sof/check", use=each.name, who=foe.id))
        for each in sheet.attributes
    ]
    return h.div(".column")[
        condition_card(foe, switches),
        tiles("Attacks", [attack_tile(foe, e.name, f"TN {e.tn}") for e in sheet.weapons]),
        tiles("Pools", pools),
        card("", down_switch(foe)),
    ]


FOES = Foes(
    (
        Statistic(Number("pool", "Pool", rolls.POOL), range(3, 9), note="Yours to choose"),
        Statistic(Number("tn", "Weapon TN", rolls.TN), usual=PLAIN_TN),
    ),
    _made,
    _read,
    _healed,
    play=_play,
)

EDITOR = (
    Section("Pools", {"value": "Dice"}, "attributes", "pool"),
    Section("Attacks", {"tn": "TN"}, "weapons", "attack"),
)
