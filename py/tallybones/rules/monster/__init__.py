"""Attack of the Really Big Space Monster: one d10, rolled under a level."""

from typing import TYPE_CHECKING

from tallybones.rules.monster.attack import Attack, AttackOutcome, Lines, Point
from tallybones.rules.monster.odds import attack_odds, hp_loss_odds, skill_odds
from tallybones.rules.monster.skill import Outcome, SkillRoll

__all__ = [
    "Attack",
    "AttackOutcome",
    "Lines",
    "Outcome",
    "Point",
    "SkillRoll",
    "Unit",
    "attack_odds",
    "fight_odds",
    "hp_loss_odds",
    "skill_odds",
]

if TYPE_CHECKING:
    from tallybones.rules.monster.forecast import Unit, fight_odds
else:

    def __getattr__(name: str) -> object:
        """Load the forecast's names on first use, as most players never ask for one."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tallybones.rules.monster import forecast

        return getattr(forecast, name)
