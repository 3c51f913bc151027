"""The roll of a lasting effect's damage or healing."""

from typing import Any

from htpy import Node

from tallybones.play.log import Report
from tallybones.play.moves import Lapsed, Resolution
from tallybones.play.tray import EffectRoll
from tallybones.play.values import find
from tallybones.rules.notation import Sum
from tallybones.rules.refusal import quoted
from tallybones.web.core.fields import Words
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalForm, describe_total

EFFECT = Words("effect", "Effect")


class EffectForm(TotalForm[Any, EffectRoll]):
    route = EffectRoll.tag

    def __init__(self, fields: RollFields[Any]) -> None:
        super().__init__(fields)
        self._name = fields.get(EFFECT, "")
        self._effect = find(fields.sheet.effects, self._name) if fields.sheet else None

    @property
    def title(self) -> str:
        return self._effect.name if self._effect else EFFECT.label

    def parse(self) -> EffectRoll:
        if not (self._effect and self._effect.dice):
            raise Lapsed(EFFECT.label, f"{quoted(self._name)} has ended, or has no dice.")
        effect = self._effect
        return EffectRoll(self.fields.who, effect.dice, effect.name, effect.each_turn)

    def controls(self) -> Node:
        return None

    @classmethod
    def describe(cls, move: EffectRoll, resolution: Resolution[Sum]) -> Report:
        return describe_total(resolution.result, str(move.what), ["Nothing changes"])
