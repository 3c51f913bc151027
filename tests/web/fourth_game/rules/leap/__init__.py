"""Leap, a toy game: a d6 plus grit must reach the gap."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from tallybones.rules.odds import judged
from tallybones.rules.refusal import Range

SIDES = 6
GRIT = Range(0, 3)
GAP = Range(2, 9)


class Outcome(StrEnum):
    LANDS = "lands"
    FALLS = "falls"


@dataclass(frozen=True)
class Leap:
    grit: int
    gap: int

    def verdict(self, face: int) -> Outcome:
        return Outcome.LANDS if face + self.grit >= self.gap else Outcome.FALLS

    def odds(self) -> dict[Outcome, Fraction]:
        return judged(dict.fromkeys(range(1, SIDES + 1), Fraction(1, SIDES)), self.verdict)
