"""The pass-or-fail Meditation check that keeps concentration through a distraction."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.odds import judged
from tallybones.rules.rbf.check import Kind, Outcome
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.rbf.magic import pass_or_fail
from tallybones.web.core.links import AFTER
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.rbf.base import TN, TNS, USUAL_TN, VERDICTS, SkillRoll
from tallybones.web.games.rbf.changes import changes
from tallybones.web.ui.controls import hint


class ConcentrationRoll(SkillRoll):
    route = "rbf/concentrate"
    topic = "concentration"
    set_by_gm = (TN,)
    kind = Kind.DEFENCE
    forced = True
    verdicts = {each: VERDICTS[each] for each in (Outcome.SUCCESS, Outcome.FAILURE)}  # noqa: RUF012

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask, (ask.sheet or Sheet()).all_skills, Defence.MEDITATION)
        self.set_tn = ask.get(TN, self.sheet.threat_tn or USUAL_TN)

    @property
    def title(self) -> str:
        return "Concentration"

    @property
    def tn(self) -> int:
        return self.set_tn

    def form(self) -> Node:
        tns = inputs.ladder(self.ask, TNS, self.set_tn, "The threat's")
        # The sheet and the blow's result both offer this check, and either one settles it.
        settled = self.ask.text(AFTER) and not self.sheet.distracted
        return [
            settled and hint("No check is owed any more. Roll only if the GM asks for another."),
            self.skill_form(),
            tns,
            self.advantage_form(),
        ]

    def odds(self) -> Mapping[Outcome, Fraction]:
        return judged(super().odds(), pass_or_fail)

    def consequence(self, outcome: Outcome) -> str:
        return "Concentration holds." if outcome.passed else "All concentration is lost."

    def perform(self, hand: Hand) -> Played:
        result = self.thrown(hand)
        result = replace(result, outcome=pass_or_fail(result.outcome))
        sheet = self.sheet.after_distraction(kept=result.outcome.passed)
        return self.played(self.told(result, effects=changes(self.sheet, sheet)), sheet, self.route)
