"""What each kind of roll supplies. The screen, the odds, the log and amending are shared."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.log import Mark, NextStep, Report, Row, Tone
from tallybones.rules.notation import Thrown
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Field, Number
from tallybones.web.forms.hand import DICE, Hand
from tallybones.web.forms.roll_fields import RollFields, amended

S = TypeVar("S")


@dataclass(frozen=True)
class Verdict:
    name: str
    tone: Tone

    @property
    def passes(self) -> bool:
        return self.tone in {Tone.GREAT, Tone.GOOD}


@dataclass(frozen=True)
class Scale:
    """A number of a roll, and its usual values."""

    number: Number
    values: Sequence[int]


@dataclass(frozen=True)
class Bar:
    label: str
    share: Fraction
    text: str
    current: bool = False

    @classmethod
    def of(cls, label: str, chance: Fraction, *, current: bool = False) -> "Bar":
        return cls(label, chance, words.percent(chance), current)


@dataclass(frozen=True)
class Chart:
    title: str
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Played:
    report: Report
    terms: str  # a link that gives every number
    sheets: tuple[Character[Any], ...] = ()


class Roll(ABC, Generic[S]):
    """`__init__` reads the fields and must not raise. Everything else may refuse."""

    route: ClassVar[str]
    verdicts: ClassVar[Mapping[str, Verdict]] = {}  # none, for a roll that only gives a total
    given: ClassVar[tuple[Field[object], ...]] = (DICE,)  # real dice that a link can carry
    one_offs: ClassVar[tuple[str, ...]] = ()
    amendable: ClassVar[tuple[Scale, ...]] = ()
    set_by_gm: ClassVar[tuple[Number, ...]] = ()  # once amended, these stay so for another go
    difficulty: ClassVar[Scale | None] = None
    for_anyone: ClassVar[Mapping[str, str]] = {}  # fields that let a sheet roll a name it lacks
    library: ClassVar[str] = "icepool"  # what its odds need
    verb: ClassVar[str] = "Roll"
    topic: ClassVar[str] = ""  # where the reference explains it
    no_odds: ClassVar[str] = "Too many dice for exact odds"

    def __init__(self, ask: RollFields[S]) -> None:
        self.ask = ask

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def felt(self) -> Mapping[str, Verdict]:
        """The verdicts, as good or bad news for whoever holds the phone."""
        return self.verdicts

    @property
    def spent(self) -> tuple[str, ...]:
        """The fields that clear once this is rolled."""
        return self.one_offs

    @property
    def implied(self) -> Mapping[str, str]:
        """What its link leaves unsaid. It joins the form on arrival, so no later edit flips it."""
        return {}

    @property
    def lasting(self) -> tuple[str, ...]:
        """The fields that describe a fight, and so are as they were left in its next round."""
        return ()

    @property
    def as_amended(self) -> Mapping[str, str]:
        """Its fields, with what the GM has since corrected in place of what was first said."""
        corrected = {each.name: self.ask.text(amended(each).name) for each in self.set_by_gm}
        return {**self.ask.texts, **{name: text for name, text in corrected.items() if text}}

    @property
    def is_blank(self) -> bool:
        """Nothing has been chosen yet, so there is nothing to complain of."""
        return False

    @abstractmethod
    def summary(self) -> str:
        """Every term in force, in a line."""

    @abstractmethod
    def form(self) -> Node:
        """The two or three things that change on every roll."""

    def more(self) -> Node:
        """The rest, which folds away."""
        return None

    @abstractmethod
    def command(self) -> str:
        """Its first throw, in dice notation."""

    def bot_command(self) -> str:
        return self.command()

    @abstractmethod
    def odds(self) -> Mapping[Any, Fraction]:
        """By outcome. Empty if they cannot be known."""

    def more_odds(self) -> Mapping[str, Fraction]:
        """Chances that are marked on the page but are no part of the bar."""
        return {}

    def charts(self) -> Iterable[Chart]:
        return ()

    @abstractmethod
    def perform(self, hand: Hand) -> Played: ...

    def but(self, **changes: object) -> Self:
        return type(self)(self.ask.but(changes))

    def chance_to_pass(self) -> Fraction:
        self.ask.check()
        passing = (p for outcome, p in self.odds().items() if self.verdicts[outcome].passes)
        return sum(passing, Fraction())

    def compared(self, title: str, ways: Mapping[str, Self], current: str = "Now") -> Chart:
        """The chance to pass in each of some other `ways` to roll, where they are allowed."""
        bars = []
        for label, roll in ways.items():
            try:
                bars.append(Bar.of(label, roll.chance_to_pass(), current=label == current))
            except Refusal:
                continue
        return Chart(title, bars)

    def across(self, scale: Scale, current: int) -> Chart:
        label = scale.number.label
        ways = {
            f"{label} {words.number(value)}": self.but(**{scale.number.name: value})
            for value in sorted({*scale.values, current})
        }
        return self.compared(f"By {label}", ways, f"{label} {words.number(current)}")

    def report(
        self,
        outcome: str,
        detail: str = "",
        *,
        rows: Iterable[Row | None] = (),
        working: Iterable[object] = (),
        effects: Iterable[object] = (),
        steps: Iterable[NextStep] = (),
    ) -> Report:
        """Lines that are empty or False are left out, so callers can write `if` as `and`."""
        verdict = self.felt.get(outcome) or Verdict(words.number(int(outcome)), Tone.EVEN)
        return Report(
            str(outcome),
            verdict.name,
            verdict.tone,
            detail,
            tuple(row for row in rows if row and row.faces),
            working=tuple(str(line) for line in working if line),
            effects=tuple(str(line) for line in effects if line),
            steps=tuple(steps),
        )

    def with_sheet(self, sheet: S | None) -> tuple[Character[S], ...]:
        """The roller with a new sheet, if there is a roller and the sheet has changed."""
        character = self.ask.character
        if character is None or sheet is None or sheet == character.sheet:
            return ()
        return (replace(character, sheet=sheet),)


def row_of(thrown: Thrown, label: str = "") -> Row:
    marks = "".join(Mark.PLAIN if kept else Mark.DROPPED for kept in thrown.kept)
    return Row(thrown.term.sides, thrown.faces, marks, label)
