"""The log's entries. Each keeps its result as it was told, so old rolls need no rules to read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any

from tallybones.games import game_id_in
from tallybones.play.house import switch_of
from tallybones.play.journal import Filing
from tallybones.play.moves import Move, Offer, Shift
from tallybones.play.roll_input import Answers
from tallybones.play.values import ID_PATTERN, LIST, AtMost, Id, Label, Moment, Text
from tallybones.rules.dice import FUDGE, shown
from tallybones.rules.notation import MAX_SIDES
from tallybones.rules.refusal import Range, Refusal

MAX_ROLLS = 1000
INTENT = Text(300)
_ID = re.compile(ID_PATTERN)
_NOT_PEOPLE = {"table", "after", "asked", "call"}  # the fields that hold other ids

Line = Annotated[str, Text(2000)]
TextLines = Annotated[tuple[Line, ...], LIST]
Offers = Annotated[tuple[Offer[Any], ...], LIST]
FormFields = dict[Label, Annotated[str, Text(5000)]]
DieFace = Annotated[int, Range(1, MAX_SIDES)]


class Tone(StrEnum):
    GREAT = "great"
    GOOD = "good"
    EVEN = "even"
    BAD = "bad"
    DIRE = "dire"


class Mark(StrEnum):
    """What a die did. A row spells its marks as one letter a die."""

    PLAIN = "p"
    SUCCESS = "s"
    ONE = "o"
    DROPPED = "d"
    EXPLODED = "x"


@dataclass(frozen=True)
class Row:
    """Dice of one size that were thrown for one purpose."""

    sides: DieFace
    faces: Annotated[tuple[DieFace, ...], AtMost(1000)]
    marks: Annotated[str, Text(1000, pattern=f"[{''.join(Mark)}]*")]
    label: Label = ""
    fudge: bool = False
    theirs: bool = False  # thrown against the roller, so no part of their luck

    @property
    def die(self) -> int:
        return FUDGE if self.fudge else self.sides

    @property
    def shown(self) -> list[str]:
        return [shown(face, self.die) for face in self.faces]

    def __post_init__(self) -> None:
        if (
            (self.fudge and self.sides != FUDGE)
            or len(self.marks) != len(self.faces)
            or max(self.faces, default=1) > self.sides
        ):
            raise Refusal("Dice", "the faces do not fit their die.")


@dataclass(frozen=True)
class Ruling:
    """An amendment sets a `term` of the move `to` a number. An overrule gives its `outcome`."""

    term: Label = ""
    to: Shift = 0
    outcome: Label = ""
    was: Line = ""  # the result as it was told before


Rulings = Annotated[tuple[Ruling, ...], LIST]


def amended(move: Move[Any], rulings: Rulings) -> Move[Any]:
    for ruling in rulings:
        if ruling.term:
            move = move.amended(ruling.term, ruling.to)
    return move


def overrule_in(rulings: Rulings) -> str:
    return next((each.outcome for each in rulings[::-1] if each.outcome), "")


@dataclass(frozen=True)
class FollowUp:
    """Names an offer: the entry that made it, and its choice."""

    entry: Id
    choice: Label

    @classmethod
    def parse(cls, text: str) -> "FollowUp | None":
        entry, _, choice = text.partition(".")
        return cls(entry, choice) if text else None


@dataclass(frozen=True)
class Report:
    outcome: Label
    verdict: Label
    tone: Tone
    detail: Line = ""
    rows: Annotated[tuple[Row, ...], AtMost(200)] = ()
    draw: Annotated[tuple[Label, ...], LIST] = ()
    working: TextLines = ()
    # What it did to sheets. It follows the roll's event, so it is true after any later ruling.
    changes: TextLines = ()
    otherwise: TextLines = ()  # said if there are no `changes`, such as "Nothing lost"
    effects: TextLines = ()  # said either way. Formats 1 and 2 kept the changes here too.
    fell: bool = False  # one of the party went down
    won: bool = False  # the last foe did

    @property
    def consequences(self) -> tuple[str, ...]:
        return (*(self.changes or self.otherwise), *self.effects)

    @property
    def mood(self) -> Tone:
        """The tone to show the result in. A hero's fall is bad news, whatever the verdict."""
        return Tone.DIRE if self.fell else self.tone

    @property
    def is_total(self) -> bool:
        """Whether the result is a bare number, which the table judges for itself."""
        return self.outcome.removeprefix("-").isdigit()


@dataclass(frozen=True)
class Entry:
    id: Id
    time: Moment
    route: Label  # such as "sof/check"
    title: Line
    report: Report
    move: Move[Any] | None = None  # as first made; None only for some rolls of format 1
    given: Answers = field(default_factory=Answers)
    rulings: Rulings = ()
    offers: Offers = ()
    fields: FormFields = field(default_factory=dict)  # of the link that would make it again
    who: Label = ""
    name: Label = ""
    parties: Annotated[tuple[Id, ...], LIST] = ()  # everyone whom it has an effect on
    table: Label = ""
    fight: Label = ""
    round: Annotated[int, Range(0, 99_999)] = 0
    intent: Annotated[str, INTENT] = ""
    stakes: Annotated[str, INTENT] = ""
    house: Annotated[tuple[Label, ...], LIST] = ()
    taken: dict[Label, bool] = field(default_factory=dict)  # its offers that have been taken
    real: bool = False
    secret: bool = False
    unfinished: bool = False  # its dice are thrown, and a question about it is still open
    undone: bool = False
    struck_by: Label | None = None  # as on its event
    misfits: TextLines = ()  # why some of its effects no longer fit
    retried: bool = False  # the same roll had just been undone
    heard: bool = False  # it was made on a linked phone
    # For one that was heard, as on its event. A backup has no events, and must know it again.
    origin: Label = ""
    author: Label = ""
    log_only: bool = False  # it has been revised where a sheet could not follow
    filed: Filing | None = None  # None in formats 1 and 2

    def __post_init__(self) -> None:
        for switch_id in self.house:
            switch_of(switch_id)

    @property
    def game(self) -> str:
        return game_id_in(self.route)

    @property
    def named(self) -> set[str]:
        """The ids of everyone whom it involves."""
        texts = (text for name, text in self.fields.items() if name not in _NOT_PEOPLE)
        named = (each for text in texts for each in _ID.findall(text))
        return {self.who, *self.parties, *named} - {""}

    @property
    def passed(self) -> bool | None:
        """None if it neither passed nor failed, as when it is undone or waits for a secret TN."""
        if self.undone or self.report.tone is Tone.EVEN:
            return None
        return self.report.tone in {Tone.GREAT, Tone.GOOD}

    @property
    def overrule(self) -> str:
        return overrule_in(self.rulings)

    @property
    def ruled_move(self) -> Move[Any] | None:
        return self.move and amended(self.move, self.rulings)


def faces_rolled(entries: Iterable[Entry]) -> dict[int, Counter[int]]:
    """For each size of die, how often each face came up. Undone rolls were still rolled."""
    tally: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for entry in entries:
        for row in entry.report.rows:
            if not (row.fudge or row.theirs):
                tally[row.sides].update(row.faces)
    return {sides: faces for sides, faces in sorted(tally.items()) if faces}
