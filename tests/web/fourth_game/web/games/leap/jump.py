"""The form for Leap's one move."""

from tallybones.play.leap import Jump, Sheet
from tallybones.rules.leap import SIDES, Outcome

from tallybones.play.log import Mark, Row, Tone
from tallybones.rules import leap
from tallybones.web.core.fields import Number
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Roll, Scale, Verdict, report

GRIT = Number("grit", "Grit", leap.GRIT)
GAP = Number("gap", "Gap", leap.GAP)
GAPS = Scale(GAP, (4, 5, 6, 7), lasts=True)
VERDICTS = {Outcome.LANDS: Verdict("Lands", Tone.GOOD), Outcome.FALLS: Verdict("Falls", Tone.BAD)}


class JumpForm(Roll[Sheet, Jump]):
    route = Jump.tag
    title = "Jump"
    amendable = (GAPS,)
    verdicts = VERDICTS

    def __init__(self, fields):
        super().__init__(fields)
        self.grit, self.gap = fields.get(GRIT, (fields.sheet or Sheet()).grit), fields.get(GAP, 5)

    def parse(self):
        return Jump(self.fields.who, self.grit, self.gap)

    def summary(self):
        return f"{self.move.dice} v {self.gap}"

    def form(self):
        return inputs.ladder(self.fields, GAPS, self.gap)

    @classmethod
    def tell(cls, move, resolution):
        row = Row(SIDES, (resolution.result,), Mark.PLAIN.value)
        return report(resolution.outcome, VERDICTS, rows=[row])
