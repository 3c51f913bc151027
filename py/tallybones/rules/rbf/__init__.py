"""RBF: 2d8 + skill against a target number, with four degrees of result."""

from tallybones.rules.rbf.check import Check, DiceSet, Outcome
from tallybones.rules.rbf.odds import check_odds

__all__ = ["Check", "DiceSet", "Outcome", "check_odds"]
