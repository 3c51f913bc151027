"""Exact chances. icepool is imported inside functions because the page fetches it on demand."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from tallybones.rules.notation import Expression, Term

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)

# Past these, a phone would stall on an expression's exact totals.
MAX_TOTALS = 1000
MAX_STEPS = 130_000  # about 60 ms of icepool in CPython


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
    steps, spread = 0, 1
    for term in expression.terms:
        own_spread = term.keep * (term.sides - 1) + 1
        steps += _steps_to_total(term) + _steps_to_add(spread, own_spread)
        spread += own_spread - 1
    return spread <= MAX_TOTALS and steps <= MAX_STEPS


def _steps_to_add(totals: int, others: int) -> int:
    """Every total meets every other, and then has to be filed."""
    return totals * (others + 8)


def _steps_to_total(term: Term) -> int:
    count, sides, keep = term.count, term.sides, term.keep
    if keep == count:
        return sum(_steps_to_add(thrown * (sides - 1) + 1, sides) for thrown in range(1, count))
    if keep == 1:
        return count * sides
    # Fitted to timings of icepool's pools, erring on the slow side.
    return keep * sides * (count * keep * sides // 15 + 18 * count + 4 * sides)


@lru_cache(maxsize=64)
def totals(expression: Expression) -> Mapping[int, Fraction]:
    """The chance of each total of an expression, lowest first."""
    ways = ways_to_roll(expression)
    whole = sum(ways.values())
    return {total: Fraction(count, whole) for total, count in ways.items()}


@lru_cache(maxsize=64)
def ways_to_roll(expression: Expression) -> Mapping[int, int]:
    """The weight of each total. Whole numbers add up far faster than fractions do."""
    import icepool

    total: icepool.Die[int] = icepool.Die([expression.bonus])
    for term in expression.terms:
        die = icepool.d(term.sides)
        if term.keep == term.count:
            part = term.count @ die
        else:
            part = (die.highest if term.highest else die.lowest)(term.count, term.keep)
        total = total + part if term.sign > 0 else total - part
    return dict(total.items())
