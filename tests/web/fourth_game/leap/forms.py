"""The form for Leap's one move."""

from tallybones.games.leap import moves, sheet
from tallybones.games.leap.moves import SIDES, Jump, Outcome
from tallybones.games.leap.sheet import Sheet

from tallybones.play.log import Mark, Row, Tone
from tallybones.web.core.fields import Number
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_form import RollForm, Scale, Verdict, report

GRIT = Number("grit", "Grit", sheet.GRIT)
GAP = Number("gap", "Gap", moves.GAP)
GAPS = Scale(GAP, (4, 5, 6, 7), lasts=True)
VERDICTS = {Outcome.LANDS: Verdict("Lands", Tone.GOOD), Outcome.FALLS: Verdict("Falls", Tone.BAD)}


class JumpForm(RollForm[Sheet, Jump]):
    route = Jump.tag
    title = "Jump"
    amendable = (GAPS,)
    verdicts = VERDICTS

    def __init__(self, fields):
        super().__init__(fields)
        self.grit = fields.get(GRIT, (fields.sheet or Sheet()).grit)
        self.gap = fields.get(GAP, 5)
        self.target = fields.target(inputs.TARGET)

    def parse(self):
        bonus = self.grit + sum(self.fields.modifiers("roll").values())
        return Jump(self.fields.who, bonus, self.gap, self.target.id if self.target else "")

    def summary(self):
        return f"{self.move.dice} v {self.gap}"

    def controls(self):
        return [
            inputs.targets(self.fields, inputs.TARGET, {}),
            inputs.ladder(self.fields, GAPS, self.gap),
        ]

    @classmethod
    def describe(cls, move, resolution):
        row = Row(SIDES, (resolution.result,), Mark.PLAIN.value)
        return report(resolution.outcome, VERDICTS, rows=[row])
