"""The dice tray: any dice, for any game or none."""

from dataclasses import dataclass

from tallybones.play.moves import Total
from tallybones.play.values import Name, Notation
from tallybones.rules.notation import Expression, parse


@dataclass(frozen=True)
class TrayRoll(Total[object]):
    tag = "dice"
    expression: Notation

    @property
    def dice(self) -> Expression:
        return parse(self.expression)


@dataclass(frozen=True)
class ListRoll(TrayRoll):
    """It holds none of the list's entries: the log keeps the one that came up, as it was told."""

    tag = "dice/list"
    name: Name
