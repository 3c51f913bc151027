"""A Space Monster foe: an attack, and two lines to get through."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.monster.screens.sheet import lines_card, tracks
from tallybones.games.monster.sheet import Sheet, Weapon
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.values import Gauge
from tallybones.rules.monster.attack import POINTS
from tallybones.rules.monster.skill import LEVEL, STARTING_HP
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Number
from tallybones.web.forms.foe import Foes, Forecaster, Statistic, attack_tile
from tallybones.web.forms.game import Section
from tallybones.web.ui.controls import card, row, tiles


def _made(values: Mapping[str, Any], saved: Sheet | None) -> Sheet:
    sheet, static = saved or Sheet(), values["static"]
    front = sheet.front if static == sheet.static.full else static // 2
    first, *others = sheet.weapons or [Weapon("Attack")]
    return replace(
        sheet,
        weapons=(replace(first, base=values["base"]), *others),
        static=Gauge(static, static),
        front=front,
        split=front,
        hp=Gauge(values["hp"], values["hp"]),
    )


def _read(sheet: Sheet) -> Mapping[str, object]:
    base = sheet.weapons[0].base if sheet.weapons else ""
    return {"base": base, "static": sheet.static.full, "hp": sheet.hp.full}


def _healed(sheet: Sheet) -> Sheet:
    return replace(sheet.in_new_scenario(), hp=sheet.hp.refilled())


def _play(foe: Character[Sheet], _: Switches) -> Node:
    counters = tracks(foe)
    return h.div(".column")[
        lines_card(foe),
        tiles("Attacks", [attack_tile(foe, e.name, str(e.base)) for e in foe.sheet.weapons]),
        card("", [row(label, counters[label]) for label in ("HP", "Static OPs")]),
    ]


def _forecaster() -> Forecaster:
    from tallybones.games.monster.screens.forecast import FORECASTER

    return FORECASTER


FOES = Foes(
    (
        Statistic(
            Number("base", "Weapon's base", LEVEL),
            range(2, 7),
            note="Yours to choose",
            brief="Base {}",
        ),
        Statistic(
            Number("static", "Static OPs", POINTS),
            usual=0,
            note="Half start in front",
            brief="OPs {}",
        ),
        Statistic(Number("hp", "HP", Range(1, POINTS.high)), usual=STARTING_HP),
    ),
    _made,
    _read,
    _healed,
    play=_play,
    forecaster=_forecaster,
)

EDITOR = (
    Section("Defences", {"hp": "Full HP", "static": "Static OPs"}),
    Section("Attacks", {"base": "Base"}, "weapons", "attack"),
)
