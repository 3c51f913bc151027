"""Sums and products of dice and numbers, before and after they are rolled."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import floordiv, mul

from tallybones.rules.dice import Dice
from tallybones.rules.notation.term import Term, Thrown

MAX_LENGTH = 200
OPERATIONS: dict[str, Callable[[int, int], int]] = {"*": mul, "/": floordiv}

Bounds = tuple[int, int]
Extras = Callable[[Term], int]  # how many times a term is taken to explode, at most


def _first_throw(_: Term) -> int:
    return 0


@dataclass(frozen=True)
class Expression:
    """Its `parts` and `bonus`, added up. The label makes no difference to equality."""

    parts: tuple["Term | Product", ...] = ()
    bonus: int = 0
    label: str = field(default="", compare=False)

    def __str__(self) -> str:
        dice = "".join(f"{'+' if part.sign > 0 else '-'}{part}" for part in self.parts)
        text = f"{dice}{f'{self.bonus:+}' if self.bonus or not dice else ''}".removeprefix("+")
        if len(text) > MAX_LENGTH:  # it can have fitted as "d6" and "kh", so it must again
            return re.sub(r"(?<![0-9])1(?=d)|(?<=k[hl])1(?![0-9])", "", text)
        return text

    @property
    def terms(self) -> tuple[Term, ...]:
        """Every group of dice, those in brackets too, in the order thrown."""
        return tuple(
            term
            for part in self.parts
            for term in ((part,) if isinstance(part, Term) else part.terms)
        )

    @property
    def minimum(self) -> int:
        return self.bounds()[0]

    @property
    def maximum(self) -> int:
        """Exploding dice have no highest total, so they count as the top of their first throw."""
        return self.bounds()[1]

    def bounds(self, extras: Extras = _first_throw) -> Bounds:
        low = high = self.bonus
        for part in self.parts:
            least, most = (
                part.bounds(extras(part)) if isinstance(part, Term) else part.bounds(extras)
            )
            low, high = low + least, high + most
        return low, high

    def roll(self, dice: Dice) -> "Sum":
        return Sum(tuple(part.roll(dice) for part in self.parts), self.bonus)


@dataclass(frozen=True)
class Product:
    """`first`, multiplied ("*") or divided ("/") by each of `steps` in turn, then given `sign`."""

    first: Expression
    steps: tuple[tuple[str, Expression], ...]
    sign: int = 1

    def __str__(self) -> str:
        first = str(self.first)
        # Bare, a leading minus would be read as the whole product's, and round the other way.
        text = f"({first})" if first.startswith("-") else _factor(self.first)
        return text + "".join(operator + _factor(by) for operator, by in self.steps)

    @property
    def factors(self) -> tuple[Expression, ...]:
        return self.first, *(by for _, by in self.steps)

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for factor in self.factors for term in factor.terms)

    def bounds(self, extras: Extras = _first_throw) -> Bounds:
        low, high = self.first.bounds(extras)
        for operator, by in self.steps:
            low, high = bounds_of((low, high), operator, by.bounds(extras))
        return (low, high) if self.sign > 0 else (-high, -low)

    def roll(self, dice: Dice) -> "Multiplied":
        first = self.first.roll(dice)
        return Multiplied(first, tuple((op, by.roll(dice)) for op, by in self.steps), self.sign)


def bounds_of(left: Bounds, operator: str, right: Bounds) -> Bounds:
    corners = [OPERATIONS[operator](one, other) for one in left for other in right]
    return min(corners), max(corners)


def _factor(factor: Expression) -> str:
    match factor:
        case Expression(()) | Expression((Term(),), 0):
            return str(factor)
    return f"({factor})"


@dataclass(frozen=True)
class Sum:
    """An `Expression`, rolled."""

    parts: tuple["Thrown | Multiplied", ...]
    bonus: int

    @property
    def thrown(self) -> tuple[Thrown, ...]:
        """Every group of dice, those in brackets too, in the order thrown."""
        return tuple(
            thrown
            for part in self.parts
            for thrown in ((part,) if isinstance(part, Thrown) else part.thrown)
        )

    @property
    def total(self) -> int:
        return self.bonus + sum(part.total for part in self.parts)


@dataclass(frozen=True)
class Multiplied:
    """A `Product`, rolled."""

    first: Sum
    steps: tuple[tuple[str, Sum], ...]
    sign: int

    @property
    def thrown(self) -> tuple[Thrown, ...]:
        return self.first.thrown + tuple(each for _, by in self.steps for each in by.thrown)

    @property
    def total(self) -> int:
        total = self.first.total
        for operator, by in self.steps:
            total = OPERATIONS[operator](total, by.total)
        return self.sign * total
