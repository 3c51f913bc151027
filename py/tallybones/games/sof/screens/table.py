"""Soldiers of Fortune at the GM's table."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.sof.forms.check import DIFFICULTIES
from tallybones.games.sof.kit import tn_of
from tallybones.games.sof.moves import VersusRoll
from tallybones.games.sof.screens.sheet import condition_card, down_switch
from tallybones.games.sof.sheet import Attribute, Sheet, Weapon
from tallybones.games.sof.wording import health_of, tiredness_of
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.rules.sof import rolls
from tallybones.rules.sof.condition import PLAIN_TN, WOUND_LEVEL, Fatigue
from tallybones.web.core import words
from tallybones.web.core.fields import Number
from tallybones.web.core.urls import Destination, url
from tallybones.web.forms.foe import Foes, Statistic, attack_tile
from tallybones.web.forms.game import ForMany, Section, TablePart, weapon_of
from tallybones.web.ui.controls import cached, card, counter, row, tile, tiles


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
        tile(each.name, str(each.value), url("#/sof/check", use=each.name, who=foe.id))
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

FOE_EDITOR = (
    Section("Pools", {"value": "Dice"}, "attributes", "pool"),
    Section("Attacks", {"tn": "TN"}, "weapons", "attack"),
)


@cached
def _glance(character: Character[Sheet], switches: Switches) -> Node:
    sheet, who = character.sheet, character.id
    heal = url("sof.heal", who=who) if sheet.wounds else ""
    worst = str(sheet.worst_wound) if sheet.wounds else "None"
    rested = "Rested" if sheet.fatigue is Fatigue.RESTED else sheet.fatigue.title()
    less, more = (url("sof.fatigue", who=who, by=by) for by in (-1, 1))
    return [
        row(
            "Worst wound",
            counter("Wounds", worst, heal, url("sof.wound", who=who)),
            note=f"Base TN {tn_of(sheet, switches)}",
        ),
        row("Fatigue", counter("Fatigue", rested, less, more)),
        down_switch(character),
    ]


def _attack(attacker: Character[Sheet], target: Character[Sheet], aim: Aim) -> RollRequest:
    own, theirs = weapon_of(attacker, aim.weapon), weapon_of(target, aim.defence)
    weapons = {"weapon": own and own.name, "foe_weapon": theirs and theirs.name}
    return VersusRoll.request(**weapons, who=attacker.id, foe=target.id)


def _health(sheet: Sheet, _: Switches) -> tuple[str, Fraction]:
    tired = sheet.fatigue is not Fatigue.NONE and tiredness_of(sheet.fatigue)
    share = 1 - Fraction(max(0, sheet.worst_wound), WOUND_LEVEL.high + 1)
    return words.sentence(words.joined(health_of(sheet.worst_wound), tired)), share


TABLE = TablePart(
    glance=_glance,
    for_many=(
        ForMany("Wound", Destination("sof.wound"), "swords"),
        ForMany("Rest or march", Destination("sof.rest"), "bed"),
    ),
    foes=FOES,
    foe_editor=FOE_EDITOR,
    attack=_attack,
    health=_health,
    difficulty=replace(DIFFICULTIES, note="The successes required"),
    rollable=lambda sheet: [each.name for each in sheet.attributes],
)
