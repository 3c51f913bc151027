"""The log's entries. Each keeps its result as it was told, so old rolls need no rules to read."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from tallybones.play.games import game_id_in
from tallybones.play.house import switch_of
from tallybones.play.values import LIST, AtMost, Id, Label, Moment, Text
from tallybones.rules.notation import MAX_SIDES
from tallybones.rules.refusal import Range, Refusal

MAX_ROLLS = 1000
INTENT = Text(300)

Line = Annotated[str, Text(2000)]
Lines = Annotated[tuple[Line, ...], LIST]
Form = dict[Label, Annotated[str, Text(5000)]]
Face = Annotated[int, Range(1, MAX_SIDES)]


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

    sides: Face
    faces: Annotated[tuple[Face, ...], AtMost(1000)]
    marks: Annotated[str, Text(1000, pattern=f"[{''.join(Mark)}]*")]
    label: Label = ""

    def __post_init__(self) -> None:
        if len(self.marks) != len(self.faces) or max(self.faces, default=1) > self.sides:
            raise Refusal("Dice", "the faces do not fit their die.")


@dataclass(frozen=True)
class NextStep:
    """A button under a result: an address (`#/…`) to open, or the name of an action."""

    label: Line
    target: Line
    once: Label = ""  # steps that share this word are one choice, to be taken once
    minor: bool = False  # seldom wanted, so it is offered quietly


@dataclass(frozen=True)
class FollowUp:
    """Names a next step: the entry that offered it, and its `once` word."""

    entry: Id
    once: Label

    @classmethod
    def parse(cls, text: str) -> "FollowUp | None":
        entry, _, once = text.partition(".")
        return cls(entry, once) if text else None


@dataclass(frozen=True)
class Report:
    outcome: Label
    verdict: Label
    tone: Tone
    detail: Line = ""
    rows: Annotated[tuple[Row, ...], AtMost(200)] = ()
    draw: Annotated[tuple[Label, ...], LIST] = ()
    working: Lines = ()
    effects: Lines = ()  # what it did to sheets
    steps: Annotated[tuple[NextStep, ...], LIST] = ()

    @property
    def is_total(self) -> bool:
        """A bare number, which the table judges for itself."""
        return self.outcome.removeprefix("-").isdigit()


@dataclass(frozen=True)
class Entry:
    id: Id
    time: Moment
    route: Label  # such as "sof/check"
    title: Line
    report: Report
    # The form and its dice, to roll again or to amend while it is the latest action.
    fields: Form = field(default_factory=dict)
    dice: Form = field(default_factory=dict)
    # A link that gives every number, to amend after the sheet has moved on.
    terms: Line = ""
    who: Label = ""
    name: Label = ""
    parties: Annotated[tuple[Id, ...], LIST] = ()  # everyone whose sheet it changed
    intent: Annotated[str, INTENT] = ""
    stakes: Annotated[str, INTENT] = ""
    house: Annotated[tuple[Label, ...], LIST] = ()
    taken: dict[Label, bool] = field(default_factory=dict)  # its offers that have been taken
    real: bool = False
    secret: bool = False
    undone: bool = False
    amended: Line = ""  # each of these two holds what the result was before
    overruled: Line = ""
    log_only: bool = False  # changed too late to change a sheet

    def __post_init__(self) -> None:
        for switch_id in self.house:
            switch_of(switch_id)

    @property
    def game(self) -> str:
        return game_id_in(self.route)


def faces_rolled(entries: Iterable[Entry]) -> dict[int, Counter[int]]:
    """For each size of die, how often each face came up. Undone rolls were still rolled."""
    tally: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for entry in entries:
        for row in entry.report.rows:
            tally[row.sides].update(row.faces)
    return {sides: faces for sides, faces in sorted(tally.items()) if faces}
