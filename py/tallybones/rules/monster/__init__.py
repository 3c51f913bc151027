"""Attack of the Really Big Space Monster: one d10, rolled under a level."""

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
    "attack_odds",
    "hp_loss_odds",
    "skill_odds",
]
