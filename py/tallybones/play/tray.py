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
    """A roll on a list. It holds no entries: the log keeps the text of the one that came up."""

    tag = "dice/list"
    name: Name
