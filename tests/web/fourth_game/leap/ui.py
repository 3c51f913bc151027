"""Leap on screen."""

from fractions import Fraction

from tallybones.games.leap.forms import GAPS, GRIT, JumpForm
from tallybones.games.leap.moves import Jump
from tallybones.games.leap.sheet import MOST_BRUISES, Sheet

from tallybones.play.places import Place
from tallybones.web.core.urls import url
from tallybones.web.forms import sheets
from tallybones.web.forms.foe import Foes, Statistic
from tallybones.web.forms.game import GameUI, Section, TablePart
from tallybones.web.forms.reference import Reference, Topic
from tallybones.web.ui.controls import row, tile

REFERENCE = Reference(
    "Leap is a toy, made to show how a game is added.",
    "https://example.org/leap",
    [Topic("jumping", "Jumping", "* A d6 plus grit must reach the gap. * A fall is a bruise.")],
)


def _bruises(character, _switches):
    return row("Bruises", sheets.counter(character, Place("bruises"), "Bruises"))


def _play(character, switches):
    jump = tile("Jump", f"+{character.sheet.grit}", url("#/leap/jump", who=character.id))
    return [_bruises(character, switches), jump]


def _health(sheet, _switches):
    return f"Bruises {sheet.bruises}", 1 - Fraction(sheet.bruises, MOST_BRUISES)


UI = GameUI(
    forms=(JumpForm,),
    actions={},
    changes=lambda before, after: ["A bruise"] if after.bruises > before.bruises else [],
    offer_button=lambda *_: None,
    play=_play,
    status=lambda sheet, _switches: f"Bruises {sheet.bruises}",
    summary=lambda sheet: [("Body", [f"Grit {sheet.grit}", f"Bruises {sheet.bruises}"])],
    editor=(Section("Body", {"grit": "Grit"}),),
    reference=lambda: REFERENCE,
    table=TablePart(
        glance=_bruises,
        for_many=(),
        foes=Foes(
            (Statistic(GRIT, usual=1),),
            made=lambda values, _saved: Sheet(grit=values["grit"]),
            read=lambda sheet: {"grit": sheet.grit},
            healed=lambda sheet: Sheet(grit=sheet.grit),
        ),
        attack=lambda attacker, target, _aim: Jump.request(who=attacker.id, target=target.id),
        health=_health,
        difficulty=GAPS,
        rollable=lambda _sheet: ["Jump"],
    ),
)
