"""The die that picks a mishap from the GM's own tables."""

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.notation import Expression, Term
from tallybones.rules.rbf.check import MISHAP_DIE
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Number
from tallybones.web.core.links import link
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of
from tallybones.web.ui.controls import hint

SIZES = sorted(set(MISHAP_DIE.values()))
SIDES = Number("sides", "Mishap die", Range(SIZES[0], SIZES[-1]))


class MishapRoll(TotalRoll[Sheet]):
    route = "rbf/mishap"
    topic = "outcomes"

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.sides = ask.get(SIDES, SIZES[0])
        if self.sides not in SIZES:
            ask.refuse(SIDES, f"must be {' or '.join(map(str, SIZES))}, not {self.sides}.")

    @property
    def title(self) -> str:
        return "Mishap"

    @property
    def expression(self) -> Expression:
        return Expression((Term(1, self.sides, 1),))

    def form(self) -> Node:
        return hint("The GM looks this number up in the skill's own table, or improvises.")

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        report = self.report(str(rolled.total), "For the GM's mishap table", rows=rows_of(rolled))
        return Played(report, link("#/rbf/mishap", sides=self.sides))
