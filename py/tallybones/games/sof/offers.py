"""What may follow a Soldiers of Fortune roll."""

from dataclasses import dataclass

from tallybones.games.sof.effects import Pin
from tallybones.games.sof.sheet import Sheet, Standing
from tallybones.play.moves import Offer, Shift
from tallybones.play.values import Label, Name
from tallybones.rules.sof.rolls import VersusOutcome


@dataclass(frozen=True)
class KeepResult(Offer[Sheet]):
    tag = "sof/pin"
    choice = "pin"
    name: Name
    outcome: Label
    net: Shift | None = None

    def follow(self, roll_id: str) -> Pin:
        return Pin(self.who, Standing(self.name, "", self.outcome, self.net, roll_id), again=True)


@dataclass(frozen=True)
class WoundLoser(Offer[Sheet]):
    """Offers to wound the loser. The text has no damage rule, so the GM says how badly."""

    tag = "sof/wound"
    is_gms = True
    choice = "wound"


@dataclass(frozen=True)
class SettleTie(Offer[Sheet]):
    tag = "sof/settle"
    is_gms = True
    outcome: VersusOutcome
