"""The direct convolution, against known figures, enumeration and icepool."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from tallybones.rules.sof import Check, Pool, Side, Versus, check_odds, versus_odds
from tests.rules.enumeration import enumerated, rounded

ERROR_BOUND = Fraction(1, 10**18)
DEPTH = 24  # cutting icepool's explosions here moves no chance by more than 1e-22


def test_the_bards_chances():
    assert rounded(check_odds(Check(Pool(6, 8), 2))) == {
        "success": 0.579825,
        "failure": 0.349920,
        "fumble": 0.070255,
    }
    assert rounded(check_odds(Check(Pool(6, 8), 2, net_one=True)))["success"] == 0.255690
    exploding = rounded(check_odds(Check(Pool(6, 8, explode=True), 2)))
    assert (exploding["success"], exploding["fumble"]) == (0.610078, 0.065663)


def test_six_dice_against_five():
    odds = versus_odds(Versus(Side(Pool(6, 6)), Side(Pool(5, 7))))
    assert rounded(odds) == {"win": 0.621955, "tie": 0.197475, "loss": 0.180570}


@pytest.mark.parametrize(
    ("size", "tn", "difficulty", "net_one"),
    list(product([1, 3], [2, 7, 10], [1, 3], [False, True])),
)
def test_a_check_matches_enumeration(size, tn, difficulty, net_one):
    check = Check(Pool(size, tn), difficulty, net_one)
    assert check_odds(check) == enumerated(lambda dice: check.roll(dice).outcome)


class UpToTens:
    """Ends a run of tens with a 2, once it is so long that the check has passed anyway."""

    def __init__(self, dice, tens):
        self._dice, self._tens = dice, tens

    def roll(self, count, sides):
        faces = self._dice.roll(count, sides) if self._tens > 0 else (2,) * count
        self._tens -= faces.count(10)
        return faces


@pytest.mark.parametrize(
    ("size", "tn", "difficulty"), [(1, 10, 4), (2, 6, 3), (3, 8, 2), (3, 9, 3)]
)
def test_an_exploding_check_matches_enumeration(size, tn, difficulty):
    check = Check(Pool(size, tn, explode=True), difficulty)
    expected = enumerated(lambda dice: check.roll(UpToTens(dice, difficulty)).outcome)
    assert check_odds(check) == expected


@pytest.mark.parametrize(
    "foe", [Side(Pool(1, 8)), Side(Pool(1, 3), 1), Side(0), Side(2), Side(3, 2)], ids=repr
)
@pytest.mark.parametrize("difficulty", [0, 1])
def test_versus_matches_enumeration(foe, difficulty):
    versus = Versus(Side(Pool(2, 6), difficulty), foe)
    assert versus_odds(versus) == enumerated(lambda dice: versus.roll(dice, dice).outcome)


def one_die(pool, depth):
    """The successes of one die with all that it explodes into."""
    die = icepool.d10.map(lambda face: int(face >= pool.tn))
    for _ in range(depth if pool.explode else 0):
        die = icepool.Die(
            [1 + die if face == 10 else int(face >= pool.tn) for face in range(1, 11)]
        )
    return die


def successes(pool, depth=DEPTH):
    return (
        icepool.Die([pool]) if isinstance(pool, int) else doubled(one_die(pool, depth), pool.size)
    )


def doubled(die, count):
    """`count @ die` in fewer steps, and capped far past anything that the tests compare with."""
    if count == 1:
        return die
    half = doubled(die, count // 2)
    return (half + half + (die if count % 2 else 0)).clip(None, 130)


@pytest.mark.parametrize(
    ("pool", "difficulty"),
    [(Pool(50, 2), 50), (Pool(50, 10), 1), (Pool(50, 6, True), 27), (Pool(15, 8, True), 20)],
    ids=repr,
)
def test_a_big_check_matches_icepool_exactly(pool, difficulty):
    def passing(die, count):
        return (doubled(die, count) if count else icepool.Die([0])).probability(">=", difficulty)

    # A run as long as the difficulty passes by itself, so cutting it there loses nothing.
    die = one_die(pool, difficulty)
    # Given that its first face is no 1, a die has one of its ten tenths fewer, all of it misses.
    weights = dict(die.items())
    weights[0] -= die.denominator() // 10
    no_one = icepool.Die(weights)
    ones = pool.size @ (icepool.d10 == 1)
    failure = sum(ones.probability(n) * (1 - passing(no_one, pool.size - n)) for n in (0, 1))
    success = passing(die, pool.size)
    expected = {"success": success, "failure": failure, "fumble": 1 - success - failure}
    assert check_odds(Check(pool, difficulty)) == {k: p for k, p in expected.items() if p}


@pytest.mark.parametrize(
    ("own", "foe"),
    [
        (Side(Pool(50, 2)), Side(Pool(50, 3), 5)),
        (Side(Pool(15, 6, True)), Side(Pool(12, 7, True))),
        (Side(Pool(1, 10, True)), Side(Pool(1, 10, True))),
        (Side(Pool(50, 2, True)), Side(Pool(50, 2, True))),
        (Side(Pool(50, 2, True), 50), Side(Pool(1, 10, True))),
        (Side(Pool(4, 5), 1), Side(Pool(50, 2, True), 50)),
        (Side(Pool(50, 2, True), 3), Side(50, 1)),
    ],
    ids=repr,
)
def test_versus_is_within_its_error_bound_of_icepool(own, foe):
    margin = (successes(own.pool) - own.difficulty) - (successes(foe.pool) - foe.difficulty)
    odds = versus_odds(Versus(own, foe))
    assert sum(odds.values()) == 1
    for outcome, comparison in ("win", ">"), ("tie", "=="), ("loss", "<"):
        assert abs(odds[outcome] - margin.probability(comparison, 0)) < ERROR_BOUND


def test_a_remote_chance_is_not_lost():
    """To beat 99 successes with 50 taken off, one die must show 150 tens in a row."""
    odds = versus_odds(Versus(Side(Pool(1, 10, True), 50), Side(99)))
    assert odds["win"] == Fraction(1, 10**150)
