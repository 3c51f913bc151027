"""Exact chances. icepool is imported inside functions because the page fetches it on demand."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, repeat
from math import comb, lcm
from operator import add, mul, sub
from typing import TypeVar

from tallybones.rules.notation import Expression, Product, Term
from tallybones.rules.notation.expression import OPERATIONS, bounds_of

K = TypeVar("K", bound=Hashable)
V = TypeVar("V", bound=Hashable)

# Past these, a phone would stall on an expression's exact totals.
MAX_TOTALS = 2000
MAX_STEPS = 130_000  # about 60 ms of icepool in CPython
# Exploding dice have no last total. Runs rarer than one in this many are counted together.
RAREST = 10**18

Ways = Mapping[int, int]  # the weight of each total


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
    """A sum over one denominator. The built-in `sum` would reduce the fraction at every step."""
    whole = lcm(*{each.denominator for each in fractions})
    shares = (each.numerator * (whole // each.denominator) for each in fractions)
    return Fraction(sum(map(mul, shares, weights or repeat(1))), whole)


def mean(chances: Mapping[int, Fraction]) -> Fraction:
    return exact_sum(chances.values(), chances)


def has_odds(expression: Expression) -> bool:
    """Whether `totals` can answer while a player waits."""
    size, steps = _cost(expression)
    return size <= MAX_TOTALS and steps <= MAX_STEPS


def _cost(expression: Expression) -> tuple[int, int]:
    """At most how many totals there are, and the steps to find them. Plain dice come free."""
    terms = [part for part in expression.parts if isinstance(part, Term)]
    low, high = Expression(tuple(terms)).bounds(_most_extras)
    size, spread, steps = high - low + 1, 1, 0
    if size > MAX_TOTALS:
        return size, MAX_STEPS + 1
    for term in filter(_is_uneven, terms):
        least, most = term.bounds(_most_extras(term))
        own_size = _most_extras(term) + 1 if term.explode else most - least + 1
        # To add a term, every total so far meets each of its own, and then has to be filed.
        steps += spread * (own_size + 8) + (_steps_to_keep(term) if term.keep < term.count else 0)
        if term.explode:  # its weights run to hundreds of digits
            steps += term.count * size // 2
        spread += most - least
    for product in (part for part in expression.parts if isinstance(part, Product)):
        own_size, own_steps = _product_cost(product)
        least, most = product.bounds(_most_extras)
        low, high = low + least, high + most
        steps += own_steps + size * (own_size + 8)
        size = min(size * own_size, high - low + 1)
    return size, steps


def _product_cost(product: Product) -> tuple[int, int]:
    size, steps = _cost(product.first)
    low, high = product.first.bounds(_most_extras)
    for operator, by in product.steps:
        own_size, own_steps = _cost(by)
        low, high = bounds_of((low, high), operator, by.bounds(_most_extras))
        steps += own_steps + size * (own_size + 8)
        size = min(size * own_size, high - low + 1)
    return size, steps


def _is_uneven(term: Term) -> bool:
    """Whether there is more to it than adding up dice whose values are equally likely."""
    return term.keep < term.count or term.explode or term.target is not None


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
def ways_to_roll(expression: Expression) -> Ways:
    """The weight of each total, lowest first. Whole numbers add up far faster than fractions."""
    ways = _ways_of_terms([part for part in expression.parts if isinstance(part, Term)])
    for product in (part for part in expression.parts if isinstance(part, Product)):
        own = ways_to_roll(product.first)
        for operator, by in product.steps:
            own = _combined(own, OPERATIONS[operator], ways_to_roll(by))
        ways = _combined(ways, add if product.sign > 0 else sub, own)
    return {total + expression.bonus: ways[total] for total in sorted(ways)}


def _ways_of_terms(terms: list[Term]) -> Ways:
    ways: Ways = {0: 1}
    for term in filter(_is_uneven, terms):
        ways = _combined(ways, add if term.sign > 0 else sub, _uneven_ways(term))
    row = [ways.get(total, 0) for total in range(min(ways), max(ways) + 1)]
    lowest = min(ways)
    for term in terms:
        if term.explode:  # the faces that stop it: any but the top
            even = Term(term.count, term.sides - 1, term.count, sign=term.sign)
        elif _is_uneven(term):
            continue
        else:
            even = term
        lowest += even.bounds()[0]
        for _ in range(even.count):
            row = _with_die(row, even.sides)
    return {total: weight for total, weight in enumerate(row, lowest) if weight}


def _uneven_ways(term: Term) -> Ways:
    count, sides = term.count, term.sides
    if term.explode:
        return {extras * sides: weight for extras, weight in enumerate(_explosions(count, sides))}
    if term.target is not None:
        hits = sum(map(term.worth, range(1, sides + 1)))
        row = (comb(count, n) * hits**n * (sides - hits) ** (count - n) for n in range(count + 1))
        return dict(enumerate(row))
    import icepool

    die = icepool.d(sides)
    return dict((die.highest if term.highest else die.lowest)(count, term.keep).items())


@lru_cache(maxsize=128)
def _explosions(count: int, sides: int) -> list[int]:
    """The weight of each number of top faces, the last standing for that many or more."""
    # Exactly n of them has comb(count + n - 1, n) * (sides - 1)**count in sides**(count + n).
    weights: list[int] = []
    weight, rest, whole = (sides - 1) ** count, sides**count, sides**count
    while rest * RAREST >= whole:
        weights.append(weight)
        rest, whole = (rest - weight) * sides, whole * sides
        weight = weight * (count + len(weights) - 1) // len(weights)
    return [each * sides ** (len(weights) - n) for n, each in enumerate(weights)] + [rest]


def _most_extras(term: Term) -> int:
    return len(_explosions(term.count, term.sides)) - 1 if term.explode else 0


def _combined(left: Ways, operation: Callable[[int, int], int], right: Ways) -> Ways:
    ways: defaultdict[int, int] = defaultdict(int)
    for one, weight in left.items():
        for other, other_weight in right.items():
            ways[operation(one, other)] += weight * other_weight
    return ways


def _with_die(row: list[int], sides: int) -> list[int]:
    """Each new weight is a run of `sides` old ones, so one pass does what takes icepool `sides`."""
    gap = [0] * sides
    return list(accumulate(map(sub, row + gap[1:], gap + row)))
