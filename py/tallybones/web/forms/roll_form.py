"""A roll's form: it parses fields into a move, draws controls, and words the resolution."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from htpy import Node

from tallybones.play.log import Mark, Report, Row, Tone
from tallybones.play.moves import PENDING, Move, Resolution
from tallybones.play.requests import RollRequest
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import State
from tallybones.play.tables import Aim
from tallybones.rules.notation import Thrown
from tallybones.web.core import words
from tallybones.web.core.fields import Field, Number
from tallybones.web.core.questions import Question
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.dice_questions import usual_question
from tallybones.web.forms.roll_fields import RollFields

S = TypeVar("S")
M = TypeVar("M", bound=Move[Any])


@dataclass(frozen=True)
class Verdict:
    name: str
    tone: Tone


@dataclass(frozen=True)
class Scale:
    """A number of a roll, and its usual values."""

    number: Number
    values: Sequence[int]
    lasts: bool = False  # once amended, it stays so for another go
    clears: str = ""  # a field that would otherwise be added to it again
    names: Sequence[str] = ()  # the game's own words for `values`, if it has any
    note: str = ""  # what the number means

    def name_of(self, value: int) -> str:
        return dict(zip(self.values, self.names, strict=False)).get(value, "")


class RollForm(ABC, Generic[S, M]):
    """One kind of roll on screen. `__init__` reads the fields, and alone must never raise."""

    route: ClassVar[str]  # its move's tag
    topic: ClassVar[str] = ""  # where the reference explains it
    verb: ClassVar[str] = "Roll"
    amendable: ClassVar[tuple[Scale, ...]] = ()
    verdicts: Mapping[str, Verdict] = {}  # none, for a roll that only gives a total
    unjudged: ClassVar[tuple[str, ...]] = (PENDING,)  # outcomes that are no verdict on any dice
    # The fields besides `dice` in which a link can say what chance gave.
    chance_fields: ClassVar[tuple[Field[object], ...]] = ()

    def __init__(self, fields: RollFields[S]) -> None:
        self.fields = fields

    # From fields to a move

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def parse(self) -> M: ...

    @cached_property
    def move(self) -> M:
        self.fields.check()
        return self.parse()

    def but(self, **changes: object) -> Self:
        return type(self)(self.fields.but(changes))

    # Between linked phones

    @property
    def request(self) -> RollRequest:
        return RollRequest(self.route, self.fields.texts)

    def for_player(self) -> RollRequest:
        """The request, with any of a foe's numbers that it needs and a player's phone lacks."""
        return self.request

    @classmethod
    def from_gm(cls, request: RollRequest, state: State, aim: Aim) -> RollRequest:  # noqa: ARG003
        """The GM's request, as the player would roll it. `aim` holds their last choices."""
        return request

    # Controls

    @abstractmethod
    def summary(self) -> str:
        """Every term in force, in a line."""

    @abstractmethod
    def controls(self) -> Node:
        """The controls for the two or three things that change on every roll."""

    def more(self) -> Node:
        """The other controls, which fold away under More."""
        return None

    def odds(self) -> Mapping[Any, Fraction]:
        return self.move.odds()

    def charts(self) -> Iterable[Chart]:
        return ()

    # Words. They take only the move, since a stored one is described again with no form.

    @classmethod
    @abstractmethod
    def describe(cls, move: M, resolution: Resolution[Any]) -> Report:
        """The result in words, apart from what its effects did to sheets, which its event says."""

    @classmethod
    def question(cls, move: M, wanted: NeedsInput) -> Question:  # noqa: ARG003
        so_far = cls.verdicts.get(wanted.outcome)
        return usual_question(wanted, so_far.name if so_far else "")

    @classmethod
    def carried(cls, move: M, resolution: Resolution[Any]) -> Mapping[str, str]:  # noqa: ARG003
        """Fields that the result changes, for a next roll on the same form."""
        return {}


def report(
    outcome: str,
    verdicts: Mapping[str, Verdict],
    detail: str = "",
    *,
    rows: Iterable[Row | None] = (),
    working: Iterable[object] = (),
    otherwise: Iterable[object] = (),
    effects: Iterable[object] = (),
) -> Report:
    """Build a report. Lines that are empty or False are left out."""
    verdict = verdicts.get(outcome) or Verdict(words.number(int(outcome)), Tone.EVEN)
    return Report(
        str(outcome),
        verdict.name,
        verdict.tone,
        detail,
        tuple(row for row in rows if row and row.faces),
        working=tuple(str(line) for line in working if line),
        otherwise=tuple(str(line) for line in otherwise if line),
        effects=tuple(str(line) for line in effects if line),
    )


def row_of(thrown: Thrown, label: str = "") -> Row:
    marks = (
        Mark.EXPLODED
        if exploded
        else Mark.SUCCESS
        if counted
        else Mark.PLAIN
        if kept
        else Mark.DROPPED
        for kept, exploded, counted in zip(
            thrown.kept, thrown.exploded, thrown.counted, strict=True
        )
    )
    return Row(thrown.term.sides, thrown.faces, "".join(marks), label, thrown.term.fudge)


def against(rows: Iterable[Row]) -> list[Row]:
    """The rows, marked as the other side's dice."""
    return [replace(row, theirs=True) for row in rows]
