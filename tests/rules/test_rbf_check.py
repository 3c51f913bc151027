from fractions import Fraction

import pytest

from tallybones.rules.dice import RealDice
from tallybones.rules.rbf import Check, DiceSet, check_odds
from tallybones.rules.rbf.check import MISHAP_DIE, Kind, is_routine_for
from tallybones.rules.refusal import Refusal
from tests.rules.enumeration import enumerated


@pytest.mark.parametrize(
    ("check", "faces", "outcome", "margin"),
    [
        (Check(3, 10), [6, 7], "critical-success", 6),
        (Check(3, 10), [6, 6], "success", 5),
        (Check(3, 14), [5, 6], "success", 0),
        (Check(3, 14), [5, 5], "failure", -1),
        (Check(3, 14), [3, 3], "failure", -5),
        (Check(3, 14), [2, 3], "critical-failure", -6),
        (Check(4, 20), [8, 8], "critical-success", 0),
        (Check(6, 10, 2), [1, 1], "critical-failure", 0),
        (Check(0, 10), [6, 5], "failure", -1),
        (Check(1, 10, -3), [6, 6], "success", 0),
        (Check(3, 14, advantage=1), [1, 5, 6], "success", 0),
        (Check(3, 14, advantage=-1), [8, 8, 3], "success", 0),
        (Check(6, 8, advantage=-2), [8, 1, 8, 1], "critical-failure", 0),
        (Check(1, 17, advantage=1), [8, 1, 8], "critical-success", 0),
        (Check(2, 14, advantage=1, dice_set=DiceSet(3, 6)), [4, 1, 4, 4], "success", 0),
        (Check(1, 21, dice_set=DiceSet(1, 20)), [20], "critical-success", 0),
    ],
)
def test_the_result_table(check, faces, outcome, margin):
    dice = RealDice(faces)
    result = check.roll(dice)
    assert (result.outcome, result.margin, dice.unused) == (outcome, margin, [])


@pytest.mark.parametrize(
    ("tn", "outcome"), [(4, "critical-success"), (10, "success"), (11, "critical-failure")]
)
def test_the_switch_judges_a_minimum_roll_by_its_total_only_if_it_passes(tn, outcome):
    assert Check(6, tn, 2, minimum_by_total=True).roll(RealDice([1, 1])).outcome == outcome


@pytest.mark.parametrize(("forced", "outcome"), [(False, "impossible"), (True, "failure")])
def test_a_tn_out_of_reach_is_not_rolled(forced, outcome):
    check = Check(3, 20, advantage=5, forced=forced)
    result = check.roll(RealDice([]))
    assert (result.outcome, result.thrown, check_odds(check)) == (outcome, None, {outcome: 1})


def test_plus_three_against_fourteen():
    assert check_odds(Check(3, 14)) == {
        "critical-success": Fraction(1, 64),
        "success": Fraction(20, 64),
        "failure": Fraction(33, 64),
        "critical-failure": Fraction(10, 64),
    }


@pytest.mark.parametrize(
    "check",
    [
        Check(0, 12),
        Check(3, 14, advantage=2),
        Check(2, 10, -1, advantage=-1),
        Check(6, 8, minimum_by_total=True),
        Check(4, 16, advantage=-1, dice_set=DiceSet(3, 6)),
        Check(1, 12, advantage=1, dice_set=DiceSet(1, 20)),
    ],
)
def test_odds_match_enumeration(check):
    assert check_odds(check) == enumerated(lambda dice: check.roll(dice).outcome)


def test_mishap_dice():
    assert MISHAP_DIE == {
        ("professional", "critical-failure"): 4,
        ("combat", "critical-failure"): 4,
        ("arcane", "critical-failure"): 4,
        ("arcane", "failure"): 6,
    }


def test_only_the_skilled_skip_a_roll_and_never_for_magic():
    assert is_routine_for(1, Kind.PROFESSIONAL)
    assert not is_routine_for(0, Kind.PROFESSIONAL)
    assert not is_routine_for(6, Kind.ARCANE)


def test_a_dice_set_is_read_as_notation():
    assert [DiceSet.parse("3D6"), DiceSet.parse("d20")] == [DiceSet(3, 6), DiceSet(1, 20)]


@pytest.mark.parametrize("text", ["2d8+1", "3d8kh2", "1d6+1d8", "-2d8", "7", "2d1", "11d6", "2d51"])
def test_anything_but_one_small_set_is_refused(text):
    with pytest.raises(Refusal, match=r"^Dice set: "):
        DiceSet.parse(text)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ((7, 10), "Skill: must be from 0 to 6, not 7"),
        ((1, -1), "TN: must be from 0 to 99, not -1"),
        ((1, 10, 0, -11), "Advantage: must be from -10 to 10, not -11"),
    ],
)
def test_terms_out_of_bounds_are_refused(terms, message):
    with pytest.raises(Refusal, match=message):
        Check(*terms)
