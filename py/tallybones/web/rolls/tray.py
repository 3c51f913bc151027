"""The dice tray: any sum of dice, tapped together or typed."""

import htpy as h
from htpy import Node

from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.tray import TrayRoll
from tallybones.rules.notation import Expression, Sum
from tallybones.web.core.fields import Notation
from tallybones.web.forms import inputs
from tallybones.web.forms.result import die
from tallybones.web.forms.roll_fields import Blank, RollFields
from tallybones.web.forms.totals import TotalForm, describe_total
from tallybones.web.ui.controls import (
    cached,
    control,
    set_fields,
    text_box,
)

EXPR = Notation("expr", "Expression")
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)


class TrayForm(TotalForm[object, TrayRoll]):
    route = TrayRoll.tag

    def __init__(self, fields: RollFields[object]) -> None:
        super().__init__(fields)
        self._expression = fields.get(EXPR, Expression())

    @property
    def title(self) -> str:
        return self._expression.label or "Dice tray"

    def parse(self) -> TrayRoll:
        if EXPR not in self.fields:
            raise Blank(EXPR.label, "is empty. Tap a die, or type something like 2d6+1.")
        return TrayRoll(self.fields.who, str(self._expression))

    def controls(self) -> Node:
        return [
            _keys(),
            text_box(EXPR, self.fields.text(EXPR.name), "3d8kh2+3", code=True, enter="roll.now"),
            inputs.reading(self._expression),
        ]

    @classmethod
    def describe(cls, move: TrayRoll, resolution: Resolution[Sum]) -> Report:
        return describe_total(resolution.result, move.expression)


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
