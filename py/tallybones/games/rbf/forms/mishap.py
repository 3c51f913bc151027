"""The die that picks a mishap from the GM's own tables."""

from htpy import Node

from tallybones.games.rbf.moves.checks import Mishap
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.rules.notation import Sum
from tallybones.rules.rbf.check import MISHAP_DIE
from tallybones.rules.refusal import Range
from tallybones.web.core.fields import Number
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, told_total
from tallybones.web.ui.controls import hint

SIZES = sorted(set(MISHAP_DIE.values()))
SIDES = Number("sides", "Mishap die", Range(SIZES[0], SIZES[-1]))


class MishapForm(TotalRoll[Sheet, Mishap]):
    route = Mishap.tag
    topic = "outcomes"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.sides = fields.get(SIDES, SIZES[0])
        if self.sides not in SIZES:
            fields.refuse(SIDES, f"must be {' or '.join(map(str, SIZES))}, not {self.sides}.")

    @property
    def title(self) -> str:
        return "Mishap"

    def parse(self) -> Mishap:
        return Mishap(self.fields.who, self.sides)

    def form(self) -> Node:
        return hint("The GM looks this number up in the skill's own table, or improvises.")

    @classmethod
    def tell(cls, _move: Mishap, resolution: Resolution[Sum]) -> Report:
        return told_total(resolution.result, "For the GM's mishap table")
