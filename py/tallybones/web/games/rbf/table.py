"""RBF at the GM's table."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from htpy import Node

from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.rbf.items import Skill, Weapon
from tallybones.play.rbf.sheet import Sheet
from tallybones.play.tables import Aim
from tallybones.play.values import COUNT, Gauge
from tallybones.rules.rbf.check import SKILL, Kind
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Number
from tallybones.web.core.links import link
from tallybones.web.forms.game import ForMany, Table, weapon_of
from tallybones.web.games.rbf.base import TN, TNS, UNSKILLED, USUAL_SKILL, USUAL_TN
from tallybones.web.games.rbf.sheet import FOE_TN, tracks
from tallybones.web.ui.controls import cached

FOR_ANYONE = {UNSKILLED.name: "1"}


@cached
def _glance(character: Character[Sheet], _: Switches) -> Node:
    return tracks(character)


def _foe(numbers: Mapping[str, int]) -> Sheet:
    level = numbers["skill"]
    return Sheet(
        skills=(Skill("Fighting", level, Kind.COMBAT),),
        dodge=level,
        meditation=level,
        resilience=level,
        hp=Gauge(numbers["hp"], numbers["hp"]),
        armour=numbers["armour"],
        weapons=(Weapon("Attack", "Fighting", f"{numbers['dice']}d{numbers['sides']}"),),
        foe_tn=numbers["tn"],
    )


def _attack(attacker: Character[Sheet], target: Character[Sheet], aim: Aim) -> str:
    weapon = weapon_of(attacker, aim.weapon)
    if attacker.seat is Seat.FOE and target.seat is not Seat.FOE:
        # An enemy's blow is the player's roll, to defend.
        better = max((Defence.DODGE, Defence.RESILIENCE), key=lambda e: getattr(target.sheet, e))
        defence = aim.defence if aim.defence in tuple(Defence) else better
        sides = {"who": target.id, "attacker": attacker.id}
        return link("#/rbf/defend", sides, defence=defence, weapon=weapon and weapon.name)
    fields = {"weapon": weapon.name} if weapon else {"kind": Kind.COMBAT}
    return link("#/rbf/check", fields, who=attacker.id, target=target.id, deal=1)


def _health(sheet: Sheet, _: Switches) -> tuple[str, Fraction]:
    told = (
        f"HP {sheet.hp}",
        sheet.ep.full and f"EP {sheet.ep}",
        sheet.foe_tn and f"TN {sheet.tn_to_fight}",
    )
    return words.joined(*told, sheet.distractions and "check owed"), Fraction(
        sheet.hp.now, sheet.hp.full
    )


TABLE = Table(
    glance=_glance,
    for_many=(
        ForMany("Roll", link("#/rbf/check", FOR_ANYONE), "dices"),
        ForMany("Defend", "#/rbf/defend", "shield"),
        ForMany("Rest", "rbf.rest", "bed"),
        ForMany("Damage", "rbf.damage", "swords"),
        ForMany("Forced march", "sheet.set?field=exhaustion&label=Exhaustion&by=1", "hourglass"),
    ),
    foe_numbers={
        replace(TN, label=FOE_TN): USUAL_TN,
        Number("hp", "HP", Range(1, 999)): 8,
        Number("skill", "Skill", SKILL): USUAL_SKILL,
        Number("armour", "Armour", COUNT): 0,
        Number("dice", "Damage dice", Range(1, 20)): 1,
        Number("sides", "Sides on each", Range(2, 20)): 6,
    },
    foe=_foe,
    attack=_attack,
    health=_health,
    difficulty=TNS,
    for_anyone=FOR_ANYONE,
    rollable=lambda sheet: [each.name for each in sheet.all_skills],
)
