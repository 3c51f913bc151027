"""Where a move gets its dice and its choices: the app, the pad, a test, or a stored roll."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, TypeVar

from tallybones.play.values import LIST, AtMost, Label
from tallybones.rules.dice import Dice, Faces, RealDice, TooFewDice
from tallybones.rules.refusal import Range, Refusal, quoted

E = TypeVar("E", bound=StrEnum)

DICE = "dice"  # the name of a move's main throw
APP = "app"  # chosen for a throw, it leaves those dice to the app


@dataclass(frozen=True)
class GivenDice:
    """The faces for one purpose, in the order thrown."""

    name: Label
    faces: Annotated[tuple[Annotated[int, Range(0, 10**8)], ...], AtMost(2000)] = ()
    real: bool = False


@dataclass(frozen=True)
class Answers:
    """All that a move has taken from outside. With the same again, it resolves the same."""

    throws: Annotated[tuple[GivenDice, ...], LIST] = ()
    choices: dict[Label, Label] = field(default_factory=dict)
    real: bool = False  # faces are asked for, not rolled

    def throw(self, name: str) -> GivenDice | None:
        return next((each for each in self.throws if each.name == name), None)

    def with_faces(self, name: str, faces: Faces, *, real: bool = True) -> "Answers":
        old = self.throw(name) or GivenDice(name, (), real)
        others = tuple(each for each in self.throws if each.name != name)
        return replace(self, throws=(*others, replace(old, faces=old.faces + faces)))

    def with_choice(self, name: str, value: str) -> "Answers":
        return replace(self, choices=self.choices | {name: value})


@dataclass(frozen=True)
class MoreFaces:
    name: str
    sides: int
    missing: int
    so_far: Faces


@dataclass(frozen=True)
class OneOf:
    name: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class HowMany:
    name: str
    range: Range


Thrown = tuple[tuple[str, int, Faces], ...]  # each throw so far: its name, its die and its faces


class NeedsInput(Exception):
    """A move cannot go on. Add the answer to `given`, and resolve it again."""

    def __init__(
        self,
        need: MoreFaces | OneOf | HowMany,
        given: Answers,
        so_far: str = "",
        thrown: Thrown = (),
    ) -> None:
        super().__init__(need)
        self.need = need
        self.given = given
        self.outcome = so_far  # the verdict, if the dice have already given one
        self.thrown = thrown


def label_of(throw: str) -> str:
    return throw.replace("_", " ").capitalize()


class RollInput:
    """Hands a move its dice and choices, from `given` or else from the app's dice or the player.

    Whatever it rolls is added to `given`, so a question midway never costs a roll its dice. `again`
    marks a stored roll that is being judged anew, which may need fewer dice than it has.
    """

    def __init__(
        self, given: Answers, dice: Dice, *, overrule: str = "", again: bool = False
    ) -> None:
        self.given = given
        self.again = again
        self.was_real = False
        self._dice = dice
        self._overrule = overrule
        self._outcome = ""
        self._used: dict[str, int] = {}
        self._sides: dict[str, int] = {}

    def faces(self, name: str = DICE) -> Faces:
        throw = self.given.throw(name)
        return throw.faces if throw else ()

    def is_real(self, name: str = DICE) -> bool:
        throw = self.given.throw(name)
        return throw.real if throw else self.given.real and self.given.choices.get(name) != APP

    def dice(self, name: str = DICE, *, real: bool | None = None) -> Dice:
        return _Named(self, name, self.is_real(name) if real is None else real)

    def take(self, name: str, count: int, sides: int, *, real: bool) -> Faces:
        start = self._used.get(name, 0)
        if not real and (missing := start + count - len(self.faces(name))) > 0:
            self.given = self.given.with_faces(name, self._dice.roll(missing, sides), real=False)
        try:
            faces = RealDice(self.faces(name)[start:], label_of(name)).roll(count, sides)
        except TooFewDice as lack:
            raise self._wanted(MoreFaces(name, sides, lack.missing, self.faces(name))) from None
        self._used[name], self._sides[name] = start + count, sides
        self.was_real |= real and count > 0
        return faces

    def choose(self, name: str, *options: str) -> str:
        if (chosen := self.given.choices.get(name)) not in options:
            raise self._wanted(OneOf(name, options))
        return chosen

    def count(self, name: str, limits: Range) -> int:
        """A number that the player reads off real dice."""
        if (answer := self.given.choices.get(name)) is None:
            raise self._wanted(HowMany(name, limits))
        if not answer.isdecimal():
            raise Refusal(label_of(name), f"{quoted(answer)} is not a count.")
        self.was_real = True
        return limits.check(label_of(name), int(answer))

    def verdict(self, judged: E) -> E:
        """The dice's outcome, unless the GM has overruled it."""
        if self._overrule and self._overrule not in tuple(type(judged)):
            raise Refusal("Verdict", "this roll cannot be overruled to that.")
        self._outcome = outcome = type(judged)(self._overrule or judged)
        return outcome

    def finish(self) -> None:
        for name, used in self._used.items():
            if (extra := len(self.faces(name)) - used) and used and self.is_real(name):
                dice = "die" if used == 1 else "dice"
                raise Refusal(
                    label_of(name), f"has {extra} too many; this roll takes {used} {dice}."
                )

    def _wanted(self, need: MoreFaces | OneOf | HowMany) -> NeedsInput:
        thrown = tuple(
            (name, self._sides[name], self.faces(name)[:n]) for name, n in self._used.items()
        )
        return NeedsInput(need, self.given, self._outcome, thrown)


@dataclass(frozen=True)
class _Named:
    source: RollInput
    name: str
    real: bool

    def roll(self, count: int, sides: int) -> Faces:
        return self.source.take(self.name, count, sides, real=self.real)
