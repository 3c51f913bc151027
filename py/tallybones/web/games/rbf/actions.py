"""What a tap does to an RBF sheet."""

from collections.abc import Callable
from dataclasses import replace

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.rbf.magic import REST_HOURS
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.questions import Option, Question, Unanswered, asked
from tallybones.web.forms.game import SheetAction
from tallybones.web.games.rbf.changes import changes

AMOUNT = Number("amount", "Amount", Range(1, 999))
HOURS = Number("hours", "Hours", Range(1, 999))


def _by_amount(prompt: str, change: Callable[[Sheet, int], Sheet]) -> SheetAction[Sheet]:
    def act(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
        after = change(sheet, asked(fields, AMOUNT, prompt))
        return after, ". ".join(changes(sheet, after)) or "no change"

    return act


def _rest(sheet: Sheet, fields: Fields) -> tuple[Sheet, str]:
    if HOURS not in fields:
        spells = (REST_HOURS * count for count in (1, 2, 3, 6))
        options = tuple(Option(f"{hours} hours", HOURS.name, str(hours)) for hours in spells)
        note = f"Each full {REST_HOURS} hours gives 1 + Meditation EP"
        raise Unanswered(Question("Rest or meditate for how long?", options=options, note=note))
    hours = fields.need(HOURS)
    after = sheet.rested(hours)
    return after, ", ".join([f"{hours} hours' rest", *(changes(sheet, after) or ["no EP gained"])])


def _break_armour(sheet: Sheet, _: Fields) -> tuple[Sheet, str]:
    return replace(sheet, armour=0), f"armour {sheet.armour} broken"


def _wave_off(sheet: Sheet, _: Fields) -> tuple[Sheet, str]:
    return sheet.after_distraction(kept=True), "no concentration check"


ACTIONS: dict[str, SheetAction[Sheet]] = {
    "damage": _by_amount("Lose how many HP?", lambda sheet, n: sheet.damaged(Loss(hp=n))),
    "heal": _by_amount("Heal how many HP?", lambda sheet, n: sheet.restored(hp=n)),
    "drain": _by_amount("Lose how many EP?", lambda sheet, n: sheet.paid(Loss(ep=n))),
    "regain": _by_amount("Gain how many EP?", lambda sheet, n: sheet.restored(ep=n)),
    "rest": _rest,
    "break": _break_armour,
    "wave-off": _wave_off,
}
