"""A character: a name and a place at the table, around a sheet that only its game reads."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from tallybones.play.values import Id, Label, Moment, Name, Text

S_co = TypeVar("S_co", covariant=True)

MAX_CHARACTERS = 500
NOTES = Text(20_000, lines=True)


class Seat(StrEnum):
    PARTY = "party"
    AWAY = "away"
    FOE = "foe"


@dataclass(frozen=True)
class Character(Generic[S_co]):
    id: Id
    game: Label
    name: Name
    sheet: S_co
    notes: Annotated[str, NOTES] = ""
    seat: Seat = Seat.PARTY
    group: Label = ""  # what foes made together are called
    updated: Moment = 0
    copied: Moment = 0  # for a copy of another phone's sheet: when it was sent
