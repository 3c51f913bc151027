"""What a tap does to a Soldiers of Fortune sheet."""

from tallybones.games.sof import effects
from tallybones.games.sof.sheet import UNNAMED_WOUND, Sheet, Standing
from tallybones.play.character import Character
from tallybones.play.moves import Effect
from tallybones.play.values import NAME, unused_name
from tallybones.rules.refusal import Range
from tallybones.rules.sof.condition import PERFECT_HEALTH, WOUND_LEVEL, Fatigue
from tallybones.web.core.fields import Choice, Fields, Number, Words
from tallybones.web.core.questions import Option, Question, Unanswered, asked
from tallybones.web.forms.game import SheetAction

LEVEL = Number("level", "Wound level", WOUND_LEVEL)
HEALTH = Number("level", "Health", Range(PERFECT_HEALTH, 0))
FATIGUE = Choice("to", "Fatigue", Fatigue)
BY = Number("by", "Fatigue", Range(-1, 1))
WHAT = Words("name", "Name", NAME)
OUTCOME = Words("outcome", "Outcome")
NET = Number("net", "Net", Range(-9999, 9999))
ROLL = Words("roll", "Roll")


Acted = tuple[Effect[Sheet], str]


def _wound(character: Character[Sheet], fields: Fields) -> Acted:
    level = asked(fields, LEVEL, "A wound of which level?")
    name = unused_name(character.sheet.wounds, UNNAMED_WOUND)
    return effects.TakeWound(character.id, level, name), ""


def _heal(character: Character[Sheet], fields: Fields) -> Acted:
    return effects.HealWound(character.id, fields.get(WHAT, "")), ""


def _recover(character: Character[Sheet], fields: Fields) -> Acted:
    return effects.Recover(character.id, fields.need(HEALTH) == PERFECT_HEALTH), ""


def _fatigue(character: Character[Sheet], fields: Fields) -> Acted:
    if BY in fields:
        return effects.Tire(character.id, fields.need(BY)), ""
    return effects.SetFatigue(character.id, fields.need(FATIGUE)), ""


def _rest(character: Character[Sheet], fields: Fields) -> Acted:
    if BY not in fields:
        options = Option("Rest", BY.name, "-1"), Option("Forced march", BY.name, "1")
        note = "A rest takes off a step of fatigue, and a march adds one"
        raise Unanswered(Question("Rest, or push on?", options=options, note=note))
    return _fatigue(character, fields)


def _restart(character: Character[Sheet], fields: Fields) -> Acted:
    return effects.Restart(character.id, fields.need(WHAT)), "restarted"


def _pin(character: Character[Sheet], fields: Fields) -> Acted:
    outcome, net, roll = fields.need(OUTCOME), fields.get(NET, None), fields.need(ROLL)
    return effects.Pin(character.id, Standing(fields.need(WHAT), "", outcome, net, roll)), ""


ACTIONS: dict[str, SheetAction[Sheet]] = {
    "wound": _wound,
    "heal": _heal,
    "recover": _recover,
    "fatigue": _fatigue,
    "rest": _rest,
    "restart": _restart,
    "pin": _pin,
}
