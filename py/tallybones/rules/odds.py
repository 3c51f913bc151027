"""Exact chances. icepool is imported inside functions because the page fetches it on demand."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, filterfalse, repeat
from math import lcm
from operator import mul, sub
from typing import TypeVar

from tallybones.rules.notation import Expression, Term

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)

# Past these, a phone would stall on an expression's exact totals.
MAX_TOTALS = 2000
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


def exact_sum(fractions: Collection[Fraction], weights: Iterable[int] | None = None) -> Fraction:
    """Over one denominator: `sum` would reduce the fraction at every step."""
    whole = lcm(*{each.denominator for each in fractions})
    shares = (each.numerator * (whole // each.denominator) for each in fractions)
    return Fraction(sum(map(mul, shares, weights or repeat(1))), whole)


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return exact_sum(chances.values(), chances)


def within_reach(expression: Expression) -> bool:
    """Whether `totals` can answer while a player waits. Dropping dice is what takes the time."""
    steps, spread = 0, 1
    for term in filter(_drops_dice, expression.terms):
        own_spread = term.keep * (term.sides - 1) + 1
        # To add a term, every total so far meets each of its own, and then has to be filed.
        steps += _steps_to_keep(term) + spread * (own_spread + 8)
        spread += own_spread - 1
    return expression.maximum - expression.minimum < MAX_TOTALS and steps <= MAX_STEPS


def _drops_dice(term: Term) -> bool:
    return term.keep < term.count


def _steps_to_keep(term: Term) -> int:
    count, sides, keep = term.count, term.sides, term.keep
    if keep == 1:
        return count * sides
    # Fitted to timings of icepool's pools, erring on the slow side.
    return keep * sides * (count * keep * sides // 15 + 18 * count + 4 * sides)


@lru_cache(maxsize=32)
def totals(expression: Expression) -> Mapping[int, Fraction]:
    """The chance of each total of an expression, lowest first."""
    ways = ways_to_roll(expression)
    whole = sum(ways.values())
    return {total: Fraction(count, whole) for total, count in ways.items()}


@lru_cache(maxsize=32)
def ways_to_roll(expression: Expression) -> Mapping[int, int]:
    """The weight of each total. Whole numbers add up far faster than fractions do."""
    import icepool

    kept: icepool.Die[int] = icepool.Die([0])
    for term in filter(_drops_dice, expression.terms):
        die = icepool.d(term.sides)
        part = (die.highest if term.highest else die.lowest)(term.count, term.keep)
        kept = kept + part if term.sign > 0 else kept - part
    row = list(kept.quantities())
    for term in filterfalse(_drops_dice, expression.terms):
        for _ in range(term.count):
            row = _with_die(row, term.sides)
    return dict(enumerate(row, expression.minimum))


def _with_die(row: list[int], sides: int) -> list[int]:
    """Each new weight is a run of `sides` old ones, so one pass does what takes icepool `sides`."""
    gap = [0] * sides
    return list(accumulate(map(sub, row + gap[1:], gap + row)))
