"""The skill check that every other RBF procedure is built on."""

from dataclasses import dataclass
from enum import StrEnum

from tallybones.rules.dice import Dice
from tallybones.rules.notation import Expression, Term, Thrown, parse
from tallybones.rules.refusal import Range, Refusal, quoted

SKILL = Range(0, 6)
TN = Range(0, 99)
ADVANTAGE = Range(-10, 10)
UNSKILLED = -2
CRITICAL_MARGIN = 6
TN_LADDER = (10, 12, 14, 16, 18, 20)
MAX_SET_DICE = 10
MAX_SET_TOTAL = 100


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "critical-success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical-failure"
    IMPOSSIBLE = "impossible"

    @property
    def passed(self) -> bool:
        return self in {Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS}


class Kind(StrEnum):
    PROFESSIONAL = "professional"
    COMBAT = "combat"
    ARCANE = "arcane"
    DEFENCE = "defence"


# The sides of the die that picks a mishap from the GM's own tables.
MISHAP_DIE = {
    (Kind.PROFESSIONAL, Outcome.CRITICAL_FAILURE): 4,
    (Kind.COMBAT, Outcome.CRITICAL_FAILURE): 4,
    (Kind.ARCANE, Outcome.CRITICAL_FAILURE): 4,
    (Kind.ARCANE, Outcome.FAILURE): 6,
}


@dataclass(frozen=True)
class DiceSet:
    count: int = 2
    sides: int = 8

    def __post_init__(self) -> None:
        if not (1 <= self.count <= MAX_SET_DICE and self.sides > 1 and self.top <= MAX_SET_TOTAL):
            raise Refusal(
                "Dice set",
                f"takes up to {MAX_SET_DICE} dice of 2 or more sides, totalling at most "
                f"{MAX_SET_TOTAL}, not {self}.",
            )

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def top(self) -> int:
        return self.count * self.sides

    @classmethod
    def parse(cls, text: str) -> "DiceSet":
        match parse(text, "Dice set"):
            case Expression((Term(count, sides) as term,), 0) if term == Term(count, sides, count):
                return cls(count, sides)
        raise Refusal("Dice set", f"{quoted(text)} is not one set of dice, such as 3d6 or 1d20.")


USUAL_SET = DiceSet()


@dataclass(frozen=True)
class CheckResult:
    outcome: Outcome
    thrown: Thrown | None = None  # nothing is thrown at a TN out of reach
    total: int = 0
    margin: int = 0


@dataclass(frozen=True)
class Check:
    """`forced` marks a check that a character cannot decline: a defence, or concentration.

    With `minimum_by_total`, the lowest roll is no disaster when it still meets the TN.
    """

    skill: int
    tn: int
    modifier: int = 0
    advantage: int = 0
    dice_set: DiceSet = USUAL_SET
    forced: bool = False
    minimum_by_total: bool = False

    def __post_init__(self) -> None:
        SKILL.check("Skill", self.skill)
        TN.check("TN", self.tn)
        ADVANTAGE.check("Advantage", self.advantage)

    @property
    def bonus(self) -> int:
        return (self.skill or UNSKILLED) + self.modifier

    @property
    def term(self) -> Term:
        count, sides = self.dice_set.count, self.dice_set.sides
        return Term(count + abs(self.advantage), sides, count, highest=self.advantage >= 0)

    @property
    def expression(self) -> Expression:
        return Expression((self.term,), self.bonus)

    @property
    def within_reach(self) -> bool:
        return self.dice_set.top + self.bonus >= self.tn

    def verdict(self, kept: int) -> Outcome:
        """The outcome when the kept dice add up to `kept`."""
        if not self.within_reach:
            return Outcome.FAILURE if self.forced else Outcome.IMPOSSIBLE
        margin = kept + self.bonus - self.tn
        if kept == self.dice_set.count and not (self.minimum_by_total and margin >= 0):
            return Outcome.CRITICAL_FAILURE
        if kept == self.dice_set.top or margin >= CRITICAL_MARGIN:
            return Outcome.CRITICAL_SUCCESS
        if margin >= 0:
            return Outcome.SUCCESS
        return Outcome.CRITICAL_FAILURE if margin <= -CRITICAL_MARGIN else Outcome.FAILURE

    def roll(self, dice: Dice) -> CheckResult:
        if not self.within_reach:
            return CheckResult(self.verdict(self.dice_set.top))
        return self.judge(self.term.roll(dice))

    def judge(self, thrown: Thrown) -> CheckResult:
        total = thrown.total + self.bonus
        return CheckResult(self.verdict(thrown.total), thrown, total, total - self.tn)


def is_routine_for(skill: int, kind: Kind) -> bool:
    """Whether calm, safe work may go without a roll. Magic never does, nor does a defence."""
    return skill > 0 and kind not in {Kind.ARCANE, Kind.DEFENCE}
