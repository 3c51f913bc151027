"""RBF: 2d8 + skill against a target number, with four degrees of result."""

from typing import TYPE_CHECKING

from tallybones.rules.rbf.check import Check, DiceSet, Outcome
from tallybones.rules.rbf.odds import check_odds

__all__ = ["Check", "DiceSet", "Foe", "Hero", "Outcome", "check_odds", "fight_odds"]

if TYPE_CHECKING:
    from tallybones.rules.rbf.forecast import Foe, Hero, fight_odds
else:

    def __getattr__(name: str) -> object:
        """Load the forecast's names on first use, as most players never ask for one."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tallybones.rules.rbf import forecast

        return getattr(forecast, name)
