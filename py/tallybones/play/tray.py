"""Rolls that belong to no one game: the dice tray, lists, and lasting effects."""

from dataclasses import dataclass, replace

from tallybones.play.log import Entry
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
    """A roll on a list. It holds no entries: the log keeps the text of those that came up."""

    tag = "dice/list"
    name: Name
    is_shared: bool = False  # the players may see it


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


def is_for_all_to_see(entry: Entry) -> bool:
    """For a roll of no game. One on a list is kept to its own phone, unless it is shared."""
    if entry.route != ListRoll.tag:
        return entry.game == TrayRoll.tag
    return entry.heard or (isinstance(entry.move, ListRoll) and entry.move.is_shared)
