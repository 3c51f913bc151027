"""A character: a name and a place at the table, around a sheet that only its game reads."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from tallybones.play.values import Id, Label, Moment, Name, Text

S_co = TypeVar("S_co", covariant=True)

MAX_CHARACTERS = 500
NOTES = Text(20_000, lines=True)

BRANCH_DIGITS = 7  # the random end of an id
MAX_BRANCHES = 8
_BRANCH = f"[0-9a-f]{{{BRANCH_DIGITS}}}"
Branch = Annotated[str, Text(BRANCH_DIGITS, pattern=f"({_BRANCH})?")]
Lineage = Annotated[str, Text(MAX_BRANCHES * 20, pattern=f"({_BRANCH}:[0-9]{{1,9}}( |$))*")]


class Seat(StrEnum):
    PARTY = "party"
    AWAY = "away"
    FOE = "foe"


@dataclass(frozen=True)
class Character(Generic[S_co]):
    has_secret_numbers: ClassVar[bool] = False  # the real ones are on the GM's phone
    id: Id
    game: Label
    name: Name
    sheet: S_co
    # See play/lineage.py. They come before the notes, to keep a save's changed part short.
    lineage: Lineage = field(default="", compare=False, kw_only=True)
    branch: Branch = field(default="", compare=False, kw_only=True)  # where changes here count
    # The id from which events count on this sheet. An import starts it afresh, so that the events
    # before one can no longer be revised on it. Like `branch`, it never leaves the device.
    since: Label = field(default="", compare=False, kw_only=True)
    notes: Annotated[str, NOTES] = ""
    seat: Seat = Seat.PARTY
    group: Label = ""  # what foes made together are called
    sent_as: Label = ""  # for a copy that was renamed to tell it from another: its own name
    copied: Moment = 0  # for a copy of another phone's sheet: when it was sent


Characters = Callable[[str], Character[Any] | None]  # finds one by id
