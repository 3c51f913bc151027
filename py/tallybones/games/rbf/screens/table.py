"""RBF at the GM's table."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games.rbf.forms.arms import casting, quick_spells
from tallybones.games.rbf.forms.base import TNS, UNSKILLED
from tallybones.games.rbf.forms.damage import DAMAGE, USUAL_DAMAGES
from tallybones.games.rbf.items import Weapon
from tallybones.games.rbf.moves.combat import Defend, SkillCheck
from tallybones.games.rbf.screens.sheet import FOE_TN, tracks
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.places import Place
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.play.targets import is_against_the_party
from tallybones.play.values import COUNT, Gauge, find
from tallybones.rules.rbf.check import TN, TN_LADDER, Kind
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Number
from tallybones.web.core.urls import Destination
from tallybones.web.forms import sheets
from tallybones.web.forms.foe import Foes, Forecaster, Statistic, attack_tile
from tallybones.web.forms.game import ForMany, Section, TablePart, weapon_of
from tallybones.web.ui.controls import cached, card, row, tiles

FOR_ANYONE = {UNSKILLED.name: "1"}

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

FOE_EDITOR = (
    Section("Body", {"foe_tn": FOE_TN, "hp": "Full HP", "armour": "Armour"}),
    Section("Attacks", {"damage": "Damage"}, "weapons", "attack"),
)


@cached
def _glance(character: Character[Sheet], _: Switches) -> Node:
    return tracks(character)


def _attack(attacker: Character[Sheet], target: Character[Sheet], aim: Aim) -> RollRequest:
    weapon = weapon_of(attacker, aim.weapon)
    if is_against_the_party(attacker, target):
        # An enemy's blow is the player's roll, to defend.
        better = max((Defence.DODGE, Defence.RESILIENCE), key=lambda e: getattr(target.sheet, e))
        defence = aim.defence if aim.defence in tuple(Defence) else better
        return Defend.request(
            who=target.id, attacker=attacker.id, defence=defence, weapon=weapon and weapon.name
        )
    if spell := find(quick_spells(attacker.sheet), aim.spell):
        return casting(attacker.id, spell, target.id)
    fields = {"weapon": weapon.name} if weapon else {"kind": Kind.COMBAT}
    return SkillCheck.request(**fields, who=attacker.id, target=target.id, deal=1)


def _health(sheet: Sheet, _: Switches) -> tuple[str, Fraction]:
    parts = (
        f"HP {sheet.hp}",
        sheet.ep.full and f"EP {sheet.ep}",
        sheet.foe_tn and f"TN {sheet.tn_to_fight}",
    )
    return words.joined(*parts, sheet.distractions and "check owed"), Fraction(
        sheet.hp.now, sheet.hp.full
    )


TABLE = TablePart(
    glance=_glance,
    for_many=(
        ForMany("Defend", Defend.request(), "shield"),
        ForMany("Rest or march", Destination("rbf.rest"), "bed"),
        ForMany("Damage", Destination("rbf.damage"), "swords"),
    ),
    foes=FOES,
    foe_editor=FOE_EDITOR,
    attack=_attack,
    spells=lambda sheet: {each.name: each.is_for_a_foe for each in quick_spells(sheet)},
    health=_health,
    difficulty=TNS,
    for_anyone=FOR_ANYONE,
    rollable=lambda sheet: [each.name for each in sheet.all_skills],
)
