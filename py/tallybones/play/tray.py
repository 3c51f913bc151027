"""Rolls that belong to no one game: the dice tray, lists, and lasting effects."""

from dataclasses import dataclass, replace

from tallybones.play.moves import Resolution, Total
from tallybones.play.roll_input import RollInput
from tallybones.play.sheet import EachTurn, TakeEachTurn
from tallybones.play.values import Name, Notation
from tallybones.rules.notation import Expression, Sum, parse


@dataclass(frozen=True)
class TrayRoll(Total[object]):
    tag = "dice"
    expression: Notation

    @property
    def dice(self) -> Expression:
        return parse(self.expression)


@dataclass(frozen=True)
class ListRoll(TrayRoll):
    """A roll on a list. It holds no entries: the log keeps the text of the one that came up."""

    tag = "dice/list"
    name: Name


@dataclass(frozen=True)
class EffectRoll(TrayRoll):
    """One turn's damage or healing, from a lasting effect on the roller."""

    tag = "dice/effect"
    name: Name
    what: EachTurn

    def resolve(self, source: RollInput) -> Resolution[Sum]:
        resolution = super().resolve(source)
        if (amount := resolution.result.total) < 1:
            return resolution
        return replace(resolution, effects=(TakeEachTurn(self.who, self.name, self.what, amount),))


OPEN_ROUTES = (TrayRoll.tag, EffectRoll.tag)  # those that players may see. A list is the GM's.
