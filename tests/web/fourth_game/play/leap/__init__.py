"""Leap's sheet, whose annotations are all that saves and the editor need, and its one move."""

from dataclasses import dataclass, replace
from typing import Annotated

from tallybones.rules.leap import GAP, GRIT, SIDES, Leap, Outcome

from tallybones.play.kit import Kit
from tallybones.play.moves import Effect, Move, Resolution
from tallybones.play.sheet import BaseSheet
from tallybones.play.values import Count
from tallybones.rules.notation import parse


@dataclass(frozen=True)
class Sheet(BaseSheet):
    grit: Annotated[int, GRIT] = 0
    bruises: Count = 0


@dataclass(frozen=True)
class Bruise(Effect[Sheet]):
    tag = "leap/bruise"

    def apply(self, sheet):
        return replace(sheet, bruises=sheet.bruises + 1)


@dataclass(frozen=True)
class Jump(Move[Sheet]):
    tag = "leap/jump"
    grit: Annotated[int, GRIT]
    gap: Annotated[int, GAP]

    @property
    def dice(self):
        return parse(f"1d{SIDES}+{self.grit}")

    def odds(self):
        return Leap(self.grit, self.gap).odds()

    def resolve(self, source):
        [face] = source.dice().roll(1, SIDES)
        outcome = source.verdict(Leap(self.grit, self.gap).verdict(face))
        return Resolution(outcome, face, (Bruise(self.who),) * (outcome is Outcome.FALLS))


KIT = Kit(Sheet, "Pip", Sheet(grit=2), switches=(), moves=(Jump,))
