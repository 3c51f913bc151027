"""An RBF foe: a TN, HP, armour and damage. It makes no roll of its own in a fight."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.rbf.forms.damage import DAMAGE, USUAL_DAMAGES
from tallybones.games.rbf.items import Weapon
from tallybones.games.rbf.screens.sheet import FOE_TN, tracks
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.editing import Place
from tallybones.play.house import Switches
from tallybones.play.values import COUNT, Gauge
from tallybones.rules.rbf.check import TN, TN_LADDER
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Number
from tallybones.web.forms import sheets
from tallybones.web.forms.foe import Foes, Forecaster, Statistic, attack_tile
from tallybones.web.forms.game import Section
from tallybones.web.ui.controls import card, row, tiles

TN_NOTE = "To hit it, or defend against it"


def _made(values: Mapping[str, Any], saved: Sheet | None) -> Sheet:
    sheet, damage = saved or Sheet(), words.written(values["damage"])
    first, *others = sheet.weapons or [Weapon("Attack")]
    return replace(
        sheet,
        foe_tn=values["tn"],
        hp=Gauge(values["hp"], values["hp"]),
        armour=values["armour"],
        weapons=(replace(first, damage=damage), *others),
    )


def _read(sheet: Sheet) -> Mapping[str, object]:
    damage = sheet.weapons[0].damage if sheet.weapons else ""
    return {"tn": sheet.foe_tn, "hp": sheet.hp.full, "armour": sheet.armour, "damage": damage}


def _healed(sheet: Sheet) -> Sheet:
    return replace(sheet, hp=sheet.hp.refilled(), ep=sheet.ep.refilled(), holding=())


def _play(foe: Character[Sheet], _: Switches) -> Node:
    numbers = [
        row(FOE_TN, sheets.counter(foe, Place("foe_tn"), FOE_TN), note=TN_NOTE),
        row("Armour", sheets.counter(foe, Place("armour"), "Armour")),
    ]
    attacks = [attack_tile(foe, each.name, each.damage) for each in foe.sheet.weapons]
    return h.div(".column")[card("", tracks(foe), numbers), tiles("Attacks", attacks)]


def _forecaster() -> Forecaster:
    from tallybones.games.rbf.screens.forecast import FORECASTER

    return FORECASTER


FOES = Foes(
    (
        Statistic(Number("tn", "TN", Range(1, TN.high)), TN_LADDER, note=TN_NOTE),
        Statistic(Number("hp", "HP", Range(1, 999)), (5, 10, 15, 20, 30)),
        Statistic(DAMAGE, USUAL_DAMAGES, brief="{}"),
        Statistic(Number("armour", "Armour", COUNT), usual=0),
    ),
    _made,
    _read,
    _healed,
    ladder=(
        ("Goblin", {"tn": 10}),
        ("Pirate", {"tn": 12}),
        ("Ogre", {"tn": 14}),
        ("Dragon", {"tn": 18}),
    ),
    play=_play,
    forecaster=_forecaster,
)

EDITOR = (
    Section("Body", {"foe_tn": FOE_TN, "hp": "Full HP", "armour": "Armour"}),
    Section("Attacks", {"damage": "Damage"}, "weapons", "attack"),
)
