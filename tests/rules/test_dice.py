import random

import pytest

from tallybones.rules.dice import FUDGE, RandomDice, RealDice, TooFewDice, kept
from tallybones.rules.refusal import Refusal


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(random.Random(1)).roll(500, 8)) == {1, 2, 3, 4, 5, 6, 7, 8}


def test_the_default_dice_ignore_the_global_generator():
    """A memory snapshot freezes that generator, so every start would roll alike."""
    state = random.getstate()
    first = RandomDice().roll(40, 10)
    random.setstate(state)
    assert RandomDice().roll(40, 10) != first


def test_real_dice_are_handed_out_in_order():
    dice = RealDice([3, 0, 7, 2])
    assert (dice.roll(2, 10), dice.roll(1, 8), dice.unused) == ((3, 10), (7,), [2])


def test_double_zero_is_a_hundred():
    assert RealDice([0, 10]).roll(2, 100) == (100, 10)


def test_a_fudge_face_is_refused_with_how_to_give_it():
    with pytest.raises(Refusal, match="1 for −, 2 for 0 or 3 for"):
        RealDice([0]).roll(1, FUDGE)


@pytest.mark.parametrize(("face", "sides"), [(0, 8), (9, 8), (-1, 10), (11, 10)])
def test_a_face_that_the_die_lacks_is_refused(face, sides):
    with pytest.raises(Refusal, match=f"Foe dice: a d{sides} has no face {face}"):
        RealDice([face], "Foe dice").roll(2, sides)


def test_too_few_dice_says_how_many_are_missing():
    with pytest.raises(TooFewDice, match="Dice: needs 2 more d6") as short:
        RealDice([4]).roll(3, 6)
    assert (short.value.missing, short.value.sides) == (2, 6)


def test_the_earlier_of_equal_dice_is_kept():
    assert kept((5, 8, 5), 2, highest=True) == (True, True, False)
    assert kept((5, 2, 5), 2, highest=False) == (True, True, False)
