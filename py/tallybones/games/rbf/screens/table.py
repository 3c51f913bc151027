"""RBF at the GM's table."""

from fractions import Fraction

from htpy import Node

from tallybones.games.rbf.forms.base import TNS, UNSKILLED
from tallybones.games.rbf.moves.combat import Defend, SkillCheck
from tallybones.games.rbf.screens import foe
from tallybones.games.rbf.screens.sheet import tracks
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.rules.rbf.check import Kind
from tallybones.rules.rbf.defence import Defence
from tallybones.web.core import words
from tallybones.web.core.links import Destination
from tallybones.web.forms.game import ForMany, TablePart, weapon_of
from tallybones.web.ui.controls import cached

FOR_ANYONE = {UNSKILLED.name: "1"}
FORCED_MARCH = Destination("sheet.set", {"field": "exhaustion", "label": "Exhaustion", "by": 1})


@cached
def _glance(character: Character[Sheet], _: Switches) -> Node:
    return tracks(character)


def _attack(attacker: Character[Sheet], target: Character[Sheet], aim: Aim) -> RollRequest:
    weapon = weapon_of(attacker, aim.weapon)
    if attacker.seat is Seat.FOE and target.seat is not Seat.FOE:
        # An enemy's blow is the player's roll, to defend.
        better = max((Defence.DODGE, Defence.RESILIENCE), key=lambda e: getattr(target.sheet, e))
        defence = aim.defence if aim.defence in tuple(Defence) else better
        return Defend.request(
            who=target.id, attacker=attacker.id, defence=defence, weapon=weapon and weapon.name
        )
    fields = {"weapon": weapon.name} if weapon else {"kind": Kind.COMBAT}
    return SkillCheck.request(**fields, who=attacker.id, target=target.id, deal=1)


def _health(sheet: Sheet, _: Switches) -> tuple[str, Fraction]:
    told = (
        f"HP {sheet.hp}",
        sheet.ep.full and f"EP {sheet.ep}",
        sheet.foe_tn and f"TN {sheet.tn_to_fight}",
    )
    return words.joined(*told, sheet.distractions and "check owed"), Fraction(
        sheet.hp.now, sheet.hp.full
    )


TABLE = TablePart(
    glance=_glance,
    for_many=(
        ForMany("Roll", SkillCheck.request(**FOR_ANYONE), "dices"),
        ForMany("Defend", Defend.request(), "shield"),
        ForMany("Rest", Destination("rbf.rest"), "bed"),
        ForMany("Damage", Destination("rbf.damage"), "swords"),
        ForMany("Forced march", FORCED_MARCH, "hourglass"),
    ),
    foes=foe.FOES,
    foe_editor=foe.EDITOR,
    attack=_attack,
    health=_health,
    difficulty=TNS,
    for_anyone=FOR_ANYONE,
    rollable=lambda sheet: [each.name for each in sheet.all_skills],
)
