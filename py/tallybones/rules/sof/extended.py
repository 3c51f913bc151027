"""Extended rolls: a run of basic rolls, each bearing on the next."""

from dataclasses import dataclass

from tallybones.rules.sof.rolls import Outcome

RESOUNDING_NET = 3


@dataclass(frozen=True)
class Progress:
    rolls: int = 0
    net: int = 0
    bonus_die: bool = False
    capped: bool = False  # the work can be no better than average

    def after(self, outcome: Outcome, net: int) -> "Progress":
        if outcome is Outcome.FUMBLE:
            return Progress()
        if outcome is Outcome.FAILURE:
            return Progress(self.rolls + 1, self.net, bonus_die=False, capped=True)
        return Progress(self.rolls + 1, self.net + max(0, net), net >= RESOUNDING_NET, self.capped)
