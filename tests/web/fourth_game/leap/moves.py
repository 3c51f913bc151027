"""Leap's one move, and what a fall does."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from tallybones.games.leap.sheet import Sheet

from tallybones.play.moves import Clash, Effect, Move, Resolution, Shift
from tallybones.play.values import Label
from tallybones.rules.notation import parse
from tallybones.rules.odds import judged
from tallybones.rules.refusal import Range

SIDES = 6
GAP = Range(2, 9)


class Outcome(StrEnum):
    LANDS = "lands"
    FALLS = "falls"


@dataclass(frozen=True)
class Bruise(Effect[Sheet]):
    tag = "leap/bruise"

    def apply(self, sheet):
        return replace(sheet, bruises=sheet.bruises + 1)


@dataclass(frozen=True)
class Jump(Move[Sheet]):
    """A landing bruises the `target`, if there is one. A fall bruises the jumper."""

    tag = "leap/jump"
    bonus: Shift
    gap: Annotated[int, GAP]
    target: Label = ""

    @property
    def dice(self):
        return parse(f"1d{SIDES}{self.bonus:+}")

    @property
    def clash(self):
        return Clash(self.who, self.target) if self.target else None

    def verdict(self, face):
        return Outcome.LANDS if face + self.bonus >= self.gap else Outcome.FALLS

    def odds(self):
        return judged(dict.fromkeys(range(1, SIDES + 1), Fraction(1, SIDES)), self.verdict)

    def resolve(self, source):
        [face] = source.dice().roll(1, SIDES)
        outcome = source.verdict(self.verdict(face))
        bruised = self.target if outcome is Outcome.LANDS else self.who
        return Resolution(outcome, face, (Bruise(bruised),))
