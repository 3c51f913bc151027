"""Space Monster at the GM's table."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.monster.forms.effort import MODIFIERS
from tallybones.games.monster.moves import Attack
from tallybones.games.monster.screens.sheet import lines_card, tracks
from tallybones.games.monster.sheet import Sheet, Weapon
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.play.values import Gauge
from tallybones.rules.monster.attack import POINTS
from tallybones.rules.monster.skill import LEVEL, STARTING_HP
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Number
from tallybones.web.core.urls import Destination
from tallybones.web.forms.foe import Foes, Forecaster, Statistic, attack_tile
from tallybones.web.forms.game import ForMany, Section, TablePart, weapon_of
from tallybones.web.ui.controls import cached, card, row, tiles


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
        card("", [row(label, counters[label]) for label in ("HP", "Defensive OPs")]),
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
            Number("static", "Defensive OPs", POINTS),
            usual=0,
            note="Half start in front",
            brief="Defence {}",
        ),
        Statistic(Number("hp", "HP", Range(1, POINTS.high)), usual=STARTING_HP),
    ),
    _made,
    _read,
    _healed,
    play=_play,
    forecaster=_forecaster,
)

FOE_EDITOR = (
    Section("Defences", {"hp": "Full HP", "static": "Defensive OPs"}),
    Section("Attacks", {"base": "Base"}, "weapons", "attack"),
)


@cached
def _glance(character: Character[Sheet], _: Switches) -> Node:
    return [row(label, counter) for label, counter in tracks(character).items()]


def _attack(attacker: Character[Sheet], target: Character[Sheet], aim: Aim) -> RollRequest:
    weapon = weapon_of(attacker, aim.weapon)
    return Attack.request(
        who=attacker.id, defender=target.id, weapon=weapon and weapon.name, extra=1
    )


def _health(sheet: Sheet, _: Switches) -> tuple[str, Fraction]:
    lines = sheet.lines
    text = f"HP {sheet.hp} · defence {lines.front} in front, {lines.rear} behind"
    return text, Fraction(sheet.hp.now + sheet.static.now, sheet.hp.full + sheet.static.full)


TABLE = TablePart(
    glance=_glance,
    for_many=(
        ForMany("Defend", Attack.request(extra=1), "shield"),
        ForMany("New scenario", Destination("monster.scenario"), "refresh-cw"),
    ),
    foes=FOES,
    foe_editor=FOE_EDITOR,
    attack=_attack,
    health=_health,
    difficulty=replace(MODIFIERS, note="Added to the level, so more is easier"),
    rollable=lambda sheet: [each.name for each in sheet.skills],
)
