"""Leap's one roll."""

from dataclasses import replace
from typing import ClassVar

from tallybones.play.leap import Sheet
from tallybones.rules.leap import SIDES, Leap, Outcome

from tallybones.play.log import Mark, Row, Tone
from tallybones.rules import leap
from tallybones.web.core.fields import Number
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Played, Roll, Scale, Verdict

GRIT = Number("grit", "Grit", leap.GRIT)
GAP = Number("gap", "Gap", leap.GAP)
GAPS = Scale(GAP, (4, 5, 6, 7))


class Jump(Roll[Sheet]):
    route = "leap/jump"
    title = "Jump"
    difficulty = GAPS
    amendable = (GAPS,)
    verdicts: ClassVar = {
        Outcome.LANDS: Verdict("Lands", Tone.GOOD),
        Outcome.FALLS: Verdict("Falls", Tone.BAD),
    }

    def __init__(self, ask):
        super().__init__(ask)
        self.sheet = ask.sheet or Sheet()
        self.leap = Leap(ask.get(GRIT, self.sheet.grit), ask.final(GAP, ask.get(GAP, 5)))

    def summary(self):
        return f"{self.command()} v {self.leap.gap}"

    def command(self):
        return f"1d{SIDES}+{self.leap.grit}"

    def form(self):
        return inputs.ladder(self.ask, GAPS, self.leap.gap)

    def odds(self):
        return self.leap.odds()

    def perform(self, hand):
        faces = hand.dice().roll(1, SIDES)
        outcome = self.ask.verdict(self.leap.verdict(*faces))
        after = replace(self.sheet, bruises=self.sheet.bruises + (outcome is Outcome.FALLS))
        return Played(
            self.report(outcome, rows=[Row(SIDES, faces, Mark.PLAIN.value)]),
            link("#/leap/jump", grit=self.leap.grit, gap=self.leap.gap),
            self.with_sheet(after),
        )
