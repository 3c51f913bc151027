"""The fate roll: pure luck, with the call made first."""

from htpy import Node

from tallybones.games.sof.moves import FateRoll
from tallybones.games.sof.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.rules.notation import Sum
from tallybones.rules.sof.rolls import FATE_DICE, FATE_SIDES
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalForm, describe_total

COUNT = Number("count", "Fate dice", FATE_DICE)
CALL = Words("call", "Call")
USUAL_CALLS = ("high", "low", "odd", "even")


class FateForm(TotalForm[Sheet, FateRoll]):
    route = FateRoll.tag
    topic = "fate"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.count = fields.get(COUNT, 1)
        self.call = fields.once(CALL, "")

    @property
    def title(self) -> str:
        return "Fate roll"

    def parse(self) -> FateRoll:
        return FateRoll(self.fields.who, self.count, self.call)

    def controls(self) -> Node:
        counts = [(str(count), f"{count}d{FATE_SIDES}", "") for count in FATE_DICE.each()]
        return [
            inputs.choice(COUNT, str(self.count), counts),
            inputs.choice(CALL, self.call, inputs.plain(USUAL_CALLS), optional=True),
        ]

    def more(self) -> Node:
        return inputs.text(self.fields, CALL, "Or a call of your own")

    @classmethod
    def describe(cls, move: FateRoll, resolution: Resolution[Sum]) -> Report:
        return describe_total(resolution.result, move.call and f"Called: {move.call}")
