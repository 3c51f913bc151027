"""Space Monster at the GM's table."""

from fractions import Fraction

from htpy import Node

from tallybones.games.monster.forms.effort import MODIFIERS
from tallybones.games.monster.moves import Attack, UseSkill
from tallybones.games.monster.screens import foe
from tallybones.games.monster.screens.sheet import tracks
from tallybones.games.monster.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.web.core.links import Destination
from tallybones.web.forms.game import ForMany, TablePart, weapon_of
from tallybones.web.ui.controls import cached, row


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
    told = f"HP {sheet.hp} · {lines.front} OP in front, {lines.rear} behind"
    return told, Fraction(sheet.hp.now + sheet.static.now, sheet.hp.full + sheet.static.full)


TABLE = TablePart(
    glance=_glance,
    for_many=(
        ForMany("Roll", UseSkill.request(), "dices"),
        ForMany("Defend", Attack.request(extra=1), "shield"),
        ForMany("New scenario", Destination("monster.scenario"), "refresh-cw"),
    ),
    foes=foe.FOES,
    foe_editor=foe.EDITOR,
    attack=_attack,
    health=_health,
    difficulty=MODIFIERS,
    rollable=lambda sheet: [each.name for each in sheet.skills],
)
