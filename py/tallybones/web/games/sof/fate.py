"""The fate roll: pure luck, with the call made first."""

from htpy import Node

from tallybones.play.sof.sheet import Sheet
from tallybones.rules.notation import Expression, Term
from tallybones.rules.sof.rolls import FATE_DICE, FATE_SIDES
from tallybones.web.core.fields import Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of, working_of

COUNT = Number("count", "Fate dice", FATE_DICE)
CALL = Words("call", "Call")
USUAL_CALLS = ("high", "low", "odd", "even")


class FateRoll(TotalRoll[Sheet]):
    route = "sof/fate"
    topic = "fate"
    one_offs = (CALL.name,)

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.count = ask.get(COUNT, 1)
        self.call = ask.get(CALL, "")

    @property
    def title(self) -> str:
        return "Fate roll"

    @property
    def expression(self) -> Expression:
        return Expression((Term(self.count, FATE_SIDES, self.count),))

    def form(self) -> Node:
        counts = [(str(count), f"{count}d{FATE_SIDES}", "") for count in FATE_DICE.each()]
        return [
            inputs.choice(COUNT, str(self.count), counts),
            inputs.choice(CALL, self.call, inputs.plain(USUAL_CALLS), optional=True),
        ]

    def more(self) -> Node:
        return inputs.text(self.ask, CALL, "Or a call of your own")

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        report = self.report(
            str(rolled.total),
            self.call and f"Called: {self.call}",
            rows=rows_of(rolled),
            working=[working_of(rolled)],
        )
        return Played(report, link("#/sof/fate", count=self.count))
