"""What a tap does to a Soldiers of Fortune sheet."""

from dataclasses import replace

from tallybones.play.sof.sheet import Sheet
from tallybones.play.values import NAME, Text, require
from tallybones.rules.refusal import Range
from tallybones.rules.sof.condition import PERFECT_HEALTH, WOUND_LEVEL, Fatigue
from tallybones.web.core.fields import Choice, Fields, Number, Words
from tallybones.web.core.questions import asked
from tallybones.web.forms.game import SheetAction

LEVEL = Number("level", "Wound level", WOUND_LEVEL)
HEALTH = Number("level", "Health", Range(PERFECT_HEALTH, 0))
FATIGUE = Choice("to", "Fatigue", Fatigue)
BY = Number("by", "Fatigue", Range(-1, 1))
WHAT = Words("name", "Name", NAME)
RESULT = Words("result", "Result", Text(200))


def _wound(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    level = asked(fields, LEVEL, "A wound of which level?")
    return sheet.wounded(level), f"level {level} wound"


def _heal(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    """One level off the wound named, or off the worst."""
    if WHAT in fields:
        wound = require(sheet.wounds, fields.need(WHAT), "Wound")
    elif sheet.wounds:
        wound = max(sheet.wounds, key=lambda each: each.level)
    else:
        return sheet, "no wound to heal"
    told = f"down to level {wound.level - 1}" if wound.level > 1 else "healed"
    return sheet.healed(wound), f"{wound.name} {told}"


def _recover(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    perfect = fields.need(HEALTH) == PERFECT_HEALTH
    told = "in perfect health" if perfect else "no wounds"
    return replace(sheet, wounds=(), perfect_health=perfect), told


def _fatigue(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    if BY in fields:
        sheet = sheet.tired(fields.need(BY))
    else:
        sheet = replace(sheet, fatigue=fields.need(FATIGUE))
    return sheet, f"fatigue {sheet.fatigue}"


def _restart(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    project = require(sheet.projects, fields.need(WHAT), "Project")
    return sheet.with_project(project.restarted()), f"restarted {project.name}"


def _pin(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    name = fields.need(WHAT)
    return sheet.pinned(name, fields.need(RESULT)), f"pinned {name}"


ACTIONS: dict[str, SheetAction[Sheet]] = {
    "wound": _wound,
    "heal": _heal,
    "recover": _recover,
    "fatigue": _fatigue,
    "restart": _restart,
    "pin": _pin,
}
