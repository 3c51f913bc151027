"""Exact chances. icepool is imported inside functions because the page fetches it on demand."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from tallybones.rules.notation import Expression

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)

# Past these, a phone would stall on an expression's exact totals.
MAX_TOTALS = 1000
MAX_WORK = 45_000


def gathered(chances: Iterable[tuple[K, Fraction]]) -> dict[K, Fraction]:
    """Add up the chances of equal outcomes, leaving out those that cannot happen."""
    sums: defaultdict[K, Fraction] = defaultdict(Fraction)
    for outcome, chance in chances:
        if chance:
            sums[outcome] += chance
    return dict(sums)


def judged(chances: Mapping[K, Fraction], verdict: Callable[[K], V]) -> dict[V, Fraction]:
    """Apply a verdict to every possible throw."""
    return gathered((verdict(throw), chance) for throw, chance in chances.items())


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction())


def within_reach(expression: Expression) -> bool:
    """Whether `totals` can answer while a player waits."""
    spread = expression.maximum - expression.minimum + 1
    # Roughly icepool's steps: each die meets every partial sum with every face.
    work = sum(
        (term.count - 1) * term.keep * term.sides * (term.sides + term.keep * 2)
        for term in expression.terms
    )
    joins = sum(term.keep * term.sides * spread for term in expression.terms[1:])
    return spread <= MAX_TOTALS and work + joins <= MAX_WORK


@lru_cache(maxsize=64)
def totals(expression: Expression) -> Mapping[int, Fraction]:
    """The chance of each total of an expression, lowest first."""
    import icepool

    total: icepool.Die[int] = icepool.Die([expression.bonus])
    for term in expression.terms:
        die = icepool.d(term.sides)
        if term.keep == term.count:
            part = term.count @ die
        else:
            part = (die.highest if term.highest else die.lowest)(term.count, term.keep)
        total = total + part if term.sign > 0 else total - part
    ways = total.denominator()
    return {value: Fraction(count, ways) for value, count in total.items()}
