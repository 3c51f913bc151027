"""Leap's sheet. Its annotations are all that saves and the editor need."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from tallybones.play.sheet import BaseSheet
from tallybones.play.values import Count
from tallybones.rules.refusal import Range

GRIT = Range(0, 3)
MOST_BRUISES = 3


@dataclass(frozen=True)
class Sheet(BaseSheet):
    terms: ClassVar = {"roll": "Roll"}

    grit: Annotated[int, GRIT] = 0
    bruises: Count = 0

    @property
    def is_down(self):
        return self.bruises >= MOST_BRUISES

    @property
    def is_hurt(self):
        return self.bruises > 0

    def seen_by_players(self):
        return Sheet(bruises=MOST_BRUISES if self.is_down else 0)
