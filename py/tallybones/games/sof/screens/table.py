"""Soldiers of Fortune at the GM's table."""

from fractions import Fraction

from htpy import Node

from tallybones.games.sof.forms.check import DIFFICULTIES
from tallybones.games.sof.kit import tn_of
from tallybones.games.sof.moves import BasicRoll, VersusRoll
from tallybones.games.sof.screens import foe
from tallybones.games.sof.screens.sheet import down_switch
from tallybones.games.sof.sheet import Sheet
from tallybones.games.sof.wording import health_of, tiredness_of
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.requests import RollRequest
from tallybones.play.tables import Aim
from tallybones.rules.sof.condition import WOUND_LEVEL, Fatigue
from tallybones.web.core import words
from tallybones.web.core.links import Destination, link
from tallybones.web.forms.game import ForMany, TablePart, weapon_of
from tallybones.web.ui.controls import cached, counter, row


@cached
def _glance(character: Character[Sheet], switches: Switches) -> Node:
    sheet, who = character.sheet, character.id
    heal = link("sof.heal", who=who) if sheet.wounds else ""
    worst = str(sheet.worst_wound) if sheet.wounds else "None"
    rested = "Rested" if sheet.fatigue is Fatigue.RESTED else sheet.fatigue.title()
    less, more = (link("sof.fatigue", who=who, by=by) for by in (-1, 1))
    return [
        row(
            "Worst wound",
            counter("Wounds", worst, heal, link("sof.wound", who=who)),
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
        ForMany("Roll", BasicRoll.request(), "dices"),
        ForMany("Wound", Destination("sof.wound"), "swords"),
        ForMany("Forced march", Destination("sof.fatigue", {"by": 1}), "hourglass"),
        ForMany("Rest a step", Destination("sof.fatigue", {"by": -1}), "bed"),
    ),
    foes=foe.FOES,
    foe_editor=foe.EDITOR,
    attack=_attack,
    health=_health,
    difficulty=DIFFICULTIES,
    rollable=lambda sheet: [each.name for each in sheet.attributes],
)
