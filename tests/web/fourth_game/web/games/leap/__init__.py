"""Leap on screen."""

from fractions import Fraction

from tallybones.play.leap import Sheet
from tallybones.web.games.leap.jump import GAPS, GRIT, JumpForm
from tallybones.web.games.leap.reference import REFERENCE

from tallybones.play.editing import Place
from tallybones.web.core.links import link
from tallybones.web.forms import sheets
from tallybones.web.forms.foe import Foes, Statistic
from tallybones.web.forms.game import ForMany, GameUI, Section, TablePart
from tallybones.web.ui.controls import row, tile


def _bruises(character, _switches):
    return row("Bruises", sheets.counter(character, Place("bruises"), "Bruises"))


def _play(character, switches):
    jump = tile("Jump", f"+{character.sheet.grit}", link("#/leap/jump", who=character.id))
    return [_bruises(character, switches), jump]


UI = GameUI(
    rolls=(JumpForm,),
    actions={},
    changes=lambda before, after: ["A bruise"] * (after.bruises - before.bruises),
    offered=lambda *_: None,
    modifiable=lambda _sheet: ("roll",),
    play=_play,
    status=lambda sheet, _switches: f"Bruises {sheet.bruises}",
    summary=lambda sheet: [("Body", [f"Grit {sheet.grit}", f"Bruises {sheet.bruises}"])],
    editor=(Section("Body", {"grit": "Grit"}),),
    reference=lambda: REFERENCE,
    table=TablePart(
        glance=_bruises,
        for_many=(ForMany("Roll", "#/leap/jump", "dices"),),
        foes=Foes(
            (Statistic(GRIT, usual=1),),
            made=lambda values, _saved: Sheet(grit=values["grit"]),
            read=lambda sheet: {"grit": sheet.grit},
            healed=lambda sheet: Sheet(grit=sheet.grit),
        ),
        attack=lambda _attacker, target, _aim: link("#/leap/jump", who=target.id),
        health=lambda sheet, _switches: (f"Bruises {sheet.bruises}", Fraction(1)),
        difficulty=GAPS,
        rollable=lambda _sheet: ["Jump"],
    ),
)
