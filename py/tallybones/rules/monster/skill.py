"""Skill rolls, and the wound states that bear on them."""

from dataclasses import dataclass, field
from enum import StrEnum

from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Range

SIDES = 10
LEVEL = Range(1, 9)
STORY_RATING = Range(1, 6)  # the level of the roll for a free OP
STARTING_HP = 3


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"


class WoundState(StrEnum):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    CRITICAL = "critically wounded"
    DEAD = "dead"


@dataclass(frozen=True)
class SkillResult:
    outcome: Outcome
    face: int
    # A failure that the GM overrules is no better than the best honest success.
    best: int = field(default=SIDES, compare=False, repr=False)

    @property
    def degree(self) -> int:
        return min(self.face, self.best) if self.outcome is Outcome.SUCCESS else 0

    @property
    def rolls_again(self) -> bool:
        """A successful 1 earns a second roll: for a free OP, or to penetrate."""
        return self.outcome is Outcome.SUCCESS and self.face == 1


@dataclass(frozen=True)
class SkillRoll:
    """A roll against `base` + `modifier`, which includes any OPs spent."""

    base: int
    modifier: int = 0
    strictly_under: bool = False

    def __post_init__(self) -> None:
        LEVEL.check("Level", self.base)

    @property
    def level(self) -> int:
        return self.base + self.modifier

    def judge(self, face: int) -> SkillResult:
        best = self.level - 1 if self.strictly_under else self.level
        return SkillResult(Outcome.SUCCESS if face <= best else Outcome.FAILURE, face, max(1, best))

    def roll(self, dice: Dice) -> SkillResult:
        return self.judge(*dice.roll(1, SIDES))


def wound_state(hp: int, full: int) -> WoundState:
    if hp == 0:
        return WoundState.DEAD
    if hp == full:
        return WoundState.UNHURT
    return WoundState.CRITICAL if hp == 1 else WoundState.WOUNDED
