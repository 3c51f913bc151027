"""The dice tray: any sum of dice, tapped together or typed."""

import htpy as h
from htpy import Node

from tallybones.rules.notation import Expression
from tallybones.rules.refusal import Refusal
from tallybones.web.core.fields import Notation
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.result import die
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of, working_of
from tallybones.web.ui.controls import (
    cached,
    control,
    set_fields,
)

EXPR = Notation("expr", "Expression")
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class Tray(TotalRoll[object]):
    route = "dice"

    def __init__(self, ask: RollFields[object]) -> None:
        super().__init__(ask)
        self._expression = ask.get(EXPR, Expression())

    @property
    def title(self) -> str:
        return "Dice tray"

    @property
    def is_blank(self) -> bool:
        return EXPR not in self.ask

    @property
    def expression(self) -> Expression:
        if self.is_blank:
            raise Refusal(EXPR.label, "is empty. Tap a die, or type something like 2d6+1.")
        return self._expression

    def form(self) -> Node:
        return [_keys(), inputs.text(self.ask, EXPR, "3d8kh2+3", code=True)]

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        report = self.report(
            str(rolled.total),
            str(self.expression),
            rows=rows_of(rolled),
            working=[working_of(rolled)],
        )
        return Played(report, link("#/dice", expr=self.expression))


@cached
def _keys() -> Node:
    def key(face: Node, target: str, name: str) -> Node:
        return control(".key", target, data_repeats=True, aria_label=name)[face]

    return h.div(".keys.of-5.tray")[
        [
            key(die(sides, f"d{sides}"), f"dice.add?sides={sides}", f"Add a d{sides}")
            for sides in COMMON_DICE
        ],
        key("\N{MINUS SIGN}1", "dice.add?by=-1", "Take away 1"),
        key("+1", "dice.add?by=1", "Add 1"),
        key(h.small["Clear"], set_fields(expr=""), "Clear"),
    ]
