"""Exact chances for pools, by direct convolution: icepool needs over a second at 50 dice.

A row of weights is indexed by successes, and cut off at a length past which the verdict
no longer changes. All weights are whole numbers out of one power of ten.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from tallybones.rules.odds import gathered
from tallybones.rules.sof.rolls import (
    FUMBLE_ONES,
    SIDES,
    Check,
    Outcome,
    Pool,
    Side,
    Throw,
    Versus,
    VersusOutcome,
)

# Two exploding pools have no last term. Runs of more tens than this are counted together,
# which moves a chance by less than 1e-18.
LONGEST_RUN = 40


def check_odds(check: Check) -> dict[Outcome, Fraction]:
    """The chance of each outcome that can happen."""
    rows, whole = _by_ones(check.pool, check.needed)
    ways: Counter[Outcome] = Counter()
    for ones, row in enumerate(rows):
        for successes, weight in enumerate(row):
            ways[check.verdict(Throw(successes, ones))] += weight
    ways[check.verdict(Throw(check.needed, 0))] += whole - ways.total()
    return gathered((outcome, Fraction(ways[outcome], whole)) for outcome in Outcome)


def versus_odds(versus: Versus) -> dict[VersusOutcome, Fraction]:
    """The chance of each outcome that can happen."""
    # Far enough for either side to explode past anything the other is likely to reach.
    reach = max(_size(versus.own), _size(versus.foe)) + abs(versus.margin(0)) + LONGEST_RUN
    own, own_whole = _successes(versus.own.pool, reach)
    foe, foe_whole = _successes(versus.foe.pool, reach)
    verdicts = {lead: versus.verdict(lead) for lead in range(-len(foe), len(own))}
    ways: Counter[VersusOutcome] = Counter()
    for mine, weight in enumerate(own):
        against = dict.fromkeys(VersusOutcome, 0)
        for theirs, foe_weight in enumerate(foe):
            against[verdicts[mine - theirs]] += foe_weight
        ways.update({outcome: weight * total for outcome, total in against.items()})
    return gathered((each, Fraction(ways[each], own_whole * foe_whole)) for each in VersusOutcome)


def _size(side: Side) -> int:
    return side.pool.size if isinstance(side.pool, Pool) else side.pool


@lru_cache(maxsize=32)
def _successes(pool: Pool | int, reach: int) -> tuple[list[int], int]:
    """The weight of each number of successes, the last standing for that many or more."""
    if isinstance(pool, int):
        return [0] * pool + [1], 1
    row, whole = _no_dice(pool, reach if pool.explode else pool.size)
    for _ in range(pool.size):
        row = _with_die(row, pool)
    return [*row, whole - sum(row)], whole


@lru_cache(maxsize=64)
def _by_ones(pool: Pool, length: int) -> tuple[list[list[int]], int]:
    """A row each for no 1s in the first throw, a single 1, and enough to fumble."""
    start, whole = _no_dice(pool, length)
    rows = [start] + [[0] * length] * FUMBLE_ONES
    for _ in range(pool.size):
        grown = [_with_die(row, pool) for row in rows]
        for ones, row in enumerate(rows[:-1]):
            for successes, weight in enumerate(row):
                # One face in ten is a 1, which moves that share up a row.
                grown[ones][successes] -= weight // SIDES
                grown[ones + 1][successes] += weight // SIDES
        rows = grown
    return rows, whole


def _no_dice(pool: Pool, length: int) -> tuple[list[int], int]:
    # Large enough to be divided exactly by every die that could be thrown.
    whole: int = SIDES ** (pool.size + length if pool.explode else pool.size)
    return [whole] + [0] * (length - 1), whole


def _with_die(row: list[int], pool: Pool) -> list[int]:
    hits = sum(map(pool.is_success, range(1, SIDES)))
    misses = SIDES - 1 - hits
    grown = []
    below = after_ten = 0
    for weight in row:
        grown.append((misses * weight + hits * below + after_ten) // SIDES)
        # A 10 scores one. If it explodes, the whole die is still to come on top of that.
        below, after_ten = weight, grown[-1] if pool.explode else weight
    return grown
