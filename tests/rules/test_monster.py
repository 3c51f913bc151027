from fractions import Fraction
from itertools import product

import pytest

from tallybones.rules.dice import RealDice
from tallybones.rules.monster import (
    Attack,
    Lines,
    SkillRoll,
    attack_odds,
    hp_loss_odds,
    skill_odds,
)
from tallybones.rules.monster.attack import EXTRA_OP
from tallybones.rules.monster.skill import wound_state
from tallybones.rules.refusal import Refusal
from tests.rules.enumeration import enumerated, rounded


def struck(attack, lines, dice):
    """The whole of an attack: its blow, its draw and the lines that are left."""
    blow = attack.roll(dice)
    impact = attack.impact(blow, lines)
    return blow, impact.after(lines.draw(impact.drawn, dice))


def test_a_second_degree_skill_with_one_op():
    roll = SkillRoll(2, +1)
    result = roll.roll(RealDice([3]))
    assert (result.outcome, result.degree, result.rolls_again) == ("success", 3, False)
    assert skill_odds(roll)["success"] == Fraction(30, 100)


def test_the_attack_that_leaves_two_ops_and_one_hp():
    # The second line is laid out OPs first, so picks 1, 4 and 3 are an OP and two HP.
    blow, left = struck(Attack(3, EXTRA_OP), Lines(2, 2, 3), RealDice([1, 3, 1, 4, 3]))
    assert (blow.outcome, blow.damage, blow.penetration) == ("penetration", 1, 3)
    assert left == Lines(front=1, rear=1, hp=1)
    assert wound_state(left.hp, 3) == "critically wounded"


def test_the_chances_of_that_attack():
    attack = Attack(3, -1)
    assert rounded(attack_odds(attack)) == {"miss": 0.8, "hit": 0.17, "penetration": 0.03}
    losses = rounded(hp_loss_odds(attack, Lines(2, 2, 3)))
    assert list(losses.items()) == [("0", 0.975), ("1", 0.015), ("2", 0.009), ("3", 0.001)]


@pytest.mark.parametrize(
    ("level", "tenths", "strictly"), [(-1, 0, 0), (0, 0, 0), (1, 1, 0), (10, 10, 9), (12, 10, 10)]
)
def test_the_level_has_no_cap(level, tenths, strictly):
    for switched, passing in (False, tenths), (True, strictly):
        roll = SkillRoll(5, level - 5, strictly_under=switched)
        assert skill_odds(roll) == enumerated(lambda dice, roll=roll: roll.roll(dice).outcome)
        assert skill_odds(roll).get("success", 0) == Fraction(passing, 10)


def test_only_a_one_that_succeeds_rolls_again():
    assert SkillRoll(1).judge(1).rolls_again
    assert not SkillRoll(1, -1).judge(1).rolls_again
    assert not SkillRoll(1, strictly_under=True).judge(1).rolls_again


@pytest.mark.parametrize(
    ("attack", "faces", "outcome", "penetration"),
    [
        (Attack(3, +4), [1, 4], "hit", 0),
        (Attack(3, -2), [1, 3], "penetration", 3),
        (Attack(3, strictly_under=True), [1, 3], "hit", 0),
        (Attack(3), [1, 1], "penetration", 1),
        (Attack(3, -3), [1], "miss", 0),
    ],
)
def test_penetration_is_against_the_bare_base_and_never_chains(attack, faces, outcome, penetration):
    dice = RealDice(faces)
    blow = attack.roll(dice)
    assert (blow.outcome, blow.penetration, dice.unused) == (outcome, penetration, [])


@pytest.mark.parametrize(
    ("front", "lost", "left"),
    [
        (4, False, Lines(1, 0, 5)),
        (1, False, Lines(0, 0, 3)),
        (1, True, Lines(0, 0, 5)),
        (0, True, Lines(0, 0, 2)),
    ],
)
def test_three_points_of_damage_and_the_overflow_switch(front, lost, left):
    attack = Attack(3, overflow_lost=lost)
    assert struck(attack, Lines(front, 0, 5), RealDice([3, 1, 1, 1]))[1] == left


def test_damage_stops_when_nothing_is_left():
    assert struck(Attack(9), Lines(1, 1, 1), RealDice([9, 1, 1]))[1] == Lines(0, 0, 0)


@pytest.mark.parametrize("lines", [Lines(2, 2, 3), Lines(0, 1, 3), Lines(1, 3, 1), Lines(0, 0, 0)])
@pytest.mark.parametrize(("strict", "lost"), list(product([False, True], repeat=2)))
def test_attack_odds_match_enumeration_with_the_draws(lines, strict, lost):
    attack = Attack(4, +1, strict, lost)
    assert attack_odds(attack) == enumerated(lambda dice: attack.roll(dice).outcome)
    expected = enumerated(lambda dice: lines.hp - struck(attack, lines, dice)[1].hp)
    assert hp_loss_odds(attack, lines) == expected


def test_wound_states():
    states = [wound_state(hp, 3) for hp in (3, 2, 1, 0)]
    assert states == ["unhurt", "wounded", "critically wounded", "dead"]
    assert wound_state(1, 1) == "unhurt"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SkillRoll(0), "Level: must be from 1 to 9, not 0"),
        (lambda: Attack(10), "Base: must be from 1 to 9, not 10"),
        (lambda: Lines(0, -1, 3), "Rear: must be from 0 to 99, not -1"),
        (lambda: Lines(5, 1, 1).draw(3, RealDice([1] * 3)), "Points drawn: must be from 0 to 2"),
    ],
)
def test_terms_out_of_bounds_are_refused(make, message):
    with pytest.raises(Refusal, match=message):
        make()
