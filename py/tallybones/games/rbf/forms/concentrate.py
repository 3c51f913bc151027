"""The pass-or-fail Meditation check that keeps concentration through a distraction."""

from htpy import Node

from tallybones.games.rbf.forms.base import (
    LASTING_TNS,
    MODIFIERS,
    TN,
    TNS,
    USUAL_TN,
    VERDICTS,
    CheckForm,
    told_check,
)
from tallybones.games.rbf.moves.magic import Concentrate
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.defence import Defence
from tallybones.web.core.fields import Number
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields

OWED = Number("owed", "Check owed", TN.range)


class ConcentrationForm(CheckForm[Concentrate]):
    route = Concentrate.tag
    topic = "concentration"
    amendable = (LASTING_TNS, MODIFIERS)
    verdicts = {each: VERDICTS[each] for each in (Outcome.SUCCESS, Outcome.FAILURE)}  # noqa: RUF012

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields, (fields.sheet or Sheet()).all_skills, Defence.MEDITATION)
        # With none named, it settles the check at its own TN, or one whose TN nobody has said.
        owed, tn = self.sheet.distractions, fields.get(TN, None)
        fitting = (each for each in sorted(owed, reverse=True) if tn is None or each in {tn, 0})
        self.owed = fields.get(OWED, next(fitting, None))
        self.tn = self.owed or USUAL_TN if tn is None else tn
        if self.owed is not None:
            fields.implied[OWED.name] = str(self.owed)

    @property
    def title(self) -> str:
        return "Concentration"

    def parse(self) -> Concentrate:
        owed = self.owed if self.fields.sheet else None
        return Concentrate(self.fields.who, self.terms(self.tn), bool(self.sheet.holding), owed)

    def form(self) -> Node:
        tns = inputs.ladder(self.fields, TNS, self.tn, "The threat's")
        return [self.skill_form(), tns, self.advantage_form()]

    @classmethod
    def tell(cls, move: Concentrate, resolution: Resolution[CheckResult]) -> Report:
        told = {
            Outcome.SUCCESS: "Concentration holds.",
            Outcome.FAILURE: "All concentration is lost.",
        }
        return told_check(move, resolution.result, consequences=told)
