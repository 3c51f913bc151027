import pytest

from tallybones.rules.dice import RealDice
from tallybones.rules.refusal import Refusal
from tallybones.rules.sof import Check, Outcome, Pool, Side, Versus
from tallybones.rules.sof.condition import (
    PERFECT_HEALTH,
    RANK_DICE,
    Fatigue,
    base_tn,
    final_tn,
    tapped_attribute_dice,
)
from tallybones.rules.sof.extended import Progress
from tallybones.rules.sof.rolls import combined_difficulty


def test_the_bards_song():
    """Charm 6, lightly wounded and sick. The text lists seven faces, so his 10 exploded."""
    tn = base_tn(1, Fatigue.NONE, [+1])
    result = Check(Pool(6, tn, explode=True), 2).roll(RealDice([10, 8, 7, 6, 5, 1, 1]))
    assert (tn, result.outcome, result.throw.successes, result.net) == (8, "success", 2, 0)
    assert (result.throw.first, result.throw.extra) == ((10, 8, 7, 6, 5, 1), (1,))


@pytest.mark.parametrize(
    ("faces", "usually", "with_net_one"),
    [
        ([8, 9, 10, 2], "success", "success"),
        ([8, 9, 7, 1], "success", "failure"),
        ([8, 9, 1, 1], "success", "fumble"),
        ([8, 7, 2, 1], "failure", "failure"),
        ([8, 7, 1, 1], "fumble", "fumble"),
        ([1, 1, 1, 1], "fumble", "fumble"),
    ],
)
def test_passing_and_fumbling(faces, usually, with_net_one):
    assert Check(Pool(4, 8), 2).roll(RealDice(faces)).outcome == usually
    assert Check(Pool(4, 8), 2, net_one=True).roll(RealDice(faces)).outcome == with_net_one


def test_tens_explode_only_when_asked_and_then_may_chain():
    faces = [10, 10, 3, 10, 2, 9]
    assert Pool(3, 8).throw(RealDice(faces)).successes == 2
    throw = Pool(3, 8, explode=True).throw(RealDice(faces))
    assert (throw.successes, throw.extra) == (4, (10, 2, 9))


def test_an_exploding_ten_never_causes_a_fumble():
    assert Check(Pool(3, 8, True), 3).roll(RealDice([10, 10, 1, 1, 1])).outcome == "failure"


@pytest.mark.parametrize(
    ("own", "foe", "outcome", "margin", "fumbles"),
    [
        ([6, 7, 8], [7, 6, 2], "win", 2, (False, False)),
        ([6, 1, 1], [1, 1, 6], "win", 1, (False, True)),
        ([6, 1, 1], [1, 1, 7], "tie", 0, (False, False)),
        ([5, 1, 1], [1, 1, 7], "loss", -1, (True, False)),
    ],
)
def test_versus_gives_each_side_its_own_tn(own, foe, outcome, margin, fumbles):
    result = Versus(Side(Pool(3, 6)), Side(Pool(3, 7))).roll(RealDice(own), RealDice(foe))
    assert (result.outcome, result.margin) == (outcome, margin)
    assert (result.fumbled, result.foe_fumbled) == fumbles


@pytest.mark.parametrize(("own", "foe", "margin"), [(0, 0, 1), (1, 0, 0), (2, 0, -1), (1, 2, 2)])
def test_a_difficulty_comes_off_its_own_sides_successes(own, foe, margin):
    versus = Versus(Side(Pool(3, 6), own), Side(2, foe))
    assert versus.roll(RealDice([6, 6, 6]), RealDice([])).margin == margin


def test_the_printed_base_tns():
    wounds = [PERFECT_HEALTH, 0, 1, 2, 3, 4, 5]
    assert [base_tn(wound, Fatigue.RESTED) for wound in wounds] == [5, 6, 7, 8, 8, 9, 10]
    fatigues = ["well-rested", "none", "slight", "moderate", "severe", "critical"]
    assert [base_tn(PERFECT_HEALTH, Fatigue(each)) for each in fatigues] == [5, 6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("wound", "fatigue", "worse", "added"),
    [
        (1, "slight", 7, 8),
        (2, "slight", 8, 9),
        (1, "well-rested", 7, 6),
        (PERFECT_HEALTH, "none", 6, 5),
        (PERFECT_HEALTH, "well-rested", 5, 5),
        (4, "severe", 9, 10),
    ],
)
def test_wounds_with_fatigue(wound, fatigue, worse, added):
    assert base_tn(wound, Fatigue(fatigue)) == worse
    assert base_tn(wound, Fatigue(fatigue), add_tracks=True) == added


def test_conditions_move_the_tn_after_the_tracks_are_capped():
    assert base_tn(5, Fatigue.CRITICAL, [-2, 1], add_tracks=True) == 9


def test_a_final_tn_stays_within_2_and_10():
    assert [final_tn(5, -4), final_tn(6, 1), final_tn(10, 1)] == [2, 7, 10]


def test_the_printed_tapping_table():
    assert [tapped_attribute_dice(value) for value in (1, 5, 6, 7, 8, 20)] == [0, 0, 1, 1, 2, 2]
    assert RANK_DICE == {"apprentice": 0, "proficient": 1, "journeyman": 1, "master": 2}


def test_difficulty_adds_three_categories_and_is_at_least_one():
    assert [combined_difficulty(1, 2, 3), combined_difficulty(0, 0, 0)] == [6, 1]


def test_an_extended_roll():
    resounding = Progress().after(Outcome.SUCCESS, 3)
    assert resounding == Progress(rolls=1, net=3, bonus_die=True)
    assert resounding.after(Outcome.SUCCESS, 2) == Progress(rolls=2, net=5)
    failed = resounding.after(Outcome.FAILURE, -1)
    assert failed == Progress(rolls=2, net=3, capped=True)
    assert failed.after(Outcome.SUCCESS, 4) == Progress(3, 7, bonus_die=True, capped=True)
    assert failed.after(Outcome.FUMBLE, -2) == Progress(0, 0, bonus_die=False, capped=False)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pool(0, 6), "Pool: must be from 1 to 50, not 0"),
        (lambda: Pool(51, 6), "Pool: must be from 1 to 50, not 51"),
        (lambda: Pool(5, 1), "TN: must be from 2 to 10, not 1"),
        (lambda: Pool(5, 11), "TN: must be from 2 to 10, not 11"),
        (lambda: Check(Pool(5, 6), 0), "Difficulty: must be from 1 to 50, not 0"),
        (lambda: Side(Pool(5, 6), -1), "Difficulty: must be from 0 to 50, not -1"),
        (lambda: Side(-1), "Successes: must be from 0 to 99, not -1"),
    ],
)
def test_terms_out_of_bounds_are_refused(make, message):
    with pytest.raises(Refusal, match=message):
        make()
