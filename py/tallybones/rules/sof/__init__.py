"""Soldiers of Fortune, by Lacco: pools of d10s against a target number on each die."""

from tallybones.rules.sof.odds import check_odds, versus_odds
from tallybones.rules.sof.rolls import Check, Outcome, Pool, Side, Versus, VersusOutcome

__all__ = [
    "Check",
    "Outcome",
    "Pool",
    "Side",
    "Versus",
    "VersusOutcome",
    "check_odds",
    "versus_odds",
]
