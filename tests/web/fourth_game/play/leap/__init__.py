"""Leap's sheet. Its annotations are all that saves and the editor need."""

from dataclasses import dataclass
from typing import Annotated

from tallybones.rules.leap import GRIT

from tallybones.play.kit import Kit
from tallybones.play.values import Count


@dataclass(frozen=True)
class Sheet:
    grit: Annotated[int, GRIT] = 0
    bruises: Count = 0


KIT = Kit(Sheet, "Pip", Sheet(grit=2), switches=())
