"""What the journal adds to the record: where each row is filed, written lines, and chapters."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from tallybones.play.values import ID_LENGTH, AtMost, Id, Label, Moment, Text
from tallybones.rules.refusal import Range

LINE = Text(5000, lines=True)
CHAPTERS = AtMost(2000)
NOBODYS = "0" * ID_LENGTH  # the id of the journal for rolls with no sheet and no table
MOST_AHEAD = 10 * 365 * 24 * 60 * 60 * 1000  # milliseconds


class Audience(StrEnum):
    """How much of a row may be told to a player who joins later."""

    ALL = "all"  # it is only about the party
    VERDICT = "verdict"  # its working could hold a foe's numbers
    NONE = "none"  # it involves a foe whom the players had not met


@dataclass(frozen=True)
class Filing:
    journal: Label  # the id of a table or of a lone character, or `NOBODYS`
    # Where it comes in the story: a time, by the fastest clock among the linked phones. It is the
    # same on all of them, and an answer always comes after what it answers.
    place: Moment
    audience: Audience = Audience.NONE
    fight: Label = ""
    round: Annotated[int, Range(0, 99_999)] = 0


@dataclass(frozen=True)
class Written:
    text: Annotated[str, LINE]  # empty once it is deleted
    by: Label = ""  # the writer's name, at a linked table
    is_private: bool = False
    about: Label = ""  # the first id of the roll that it tells the outcome of


@dataclass(frozen=True)
class Chapter:
    starts: Moment = 0  # the first `place` that is in it
    name: Label = ""
    time: Moment = 0


@dataclass(frozen=True)
class Journal:
    """What is kept about one journal besides its rows. A journal needs none until it has these."""

    id: Id
    chapters: Annotated[tuple[Chapter, ...], CHAPTERS] = ()
    ahead: Annotated[int, Range(0, MOST_AHEAD)] = 0  # how far places are ahead of this clock
    heard: Label = ""  # the id of the last row that came from another phone
    seen: Label = ""  # what `heard` was when this phone last looked
    # These two are for another phone's table, so that its journal outlasts the link.
    name: Label = ""
    game: Label = ""


@dataclass(frozen=True)
class Bundle:
    """Rows of one journal that are too old to revise, packed. See play/archive.py."""

    id: Id
    journal: Label
    first: Moment  # the least and the greatest `place` in it
    last: Moment
    packed: Annotated[str, Text(1_000_000)]
    is_secret: bool = False  # its rows are secret rolls, which no backup holds
    is_open: bool = False  # more rows may be added to it
    is_recalled: bool = False  # the GM's phone sent its rows, which this one had missed


def time_in(record_id: str) -> int:
    """The time that an id starts with."""
    return int(record_id[:11], 16)
