import random
from collections import Counter
from itertools import combinations

import pytest

from tallybones.rules.monster import Unit, fight_odds
from tallybones.rules.refusal import Refusal
from tests.rules.naive_fight import assert_figures, played_out

PARTY = [Unit(3, 2, 2, 3), Unit(4, 1, 1, 3)]
MONSTER = Unit(5, 3, 3, 3)


def test_the_reference_fight():
    assert_figures(fight_odds(PARTY, [MONSTER]), [0.632577, 0.624282, 0.367423, 7.840487])


def naive(party, foes, order, turn, strictly_under, overflow_lost):
    """From the rules alone: both d10s, and every hand that could be drawn."""
    everyone = party + foes

    def blow(attacker, own, _, lines):
        unit, (front, rear, hp), left = everyone[attacker], lines, Counter()
        level = unit.base + unit.modifier - 1
        if own[2] < (unit.full_hp or unit.hp):
            level -= unit.critical_penalty if own[2] == 1 else unit.wounded_penalty
        for face in range(1, 11):
            damage = face if face + strictly_under <= level else 0
            for second in range(1, 11):
                drawn = second if damage == 1 and second + strictly_under <= unit.base else 0
                drawn += 0 if overflow_lost and front else max(0, damage - front)
                hands = list(combinations("o" * rear + "h" * hp, min(drawn, rear + hp)))
                for hand in hands:
                    after = max(0, front - damage), rear - hand.count("o"), hp - hand.count("h")
                    left[after if after[2] else (0, 0, 0)] += 0.01 / len(hands)
        return left

    bodies = [(each.front, each.rear, each.hp) for each in everyone]
    return played_out(bodies, len(party), order, turn, lambda lines: lines[2], blow)


@pytest.mark.parametrize("seed", range(28))
def test_small_fights_agree_with_a_naive_enumeration(seed):
    pick = random.Random(seed)

    def unit(hp):
        return Unit(
            pick.randint(6, 9),
            pick.randint(0, 3),
            pick.randint(0, 2),
            hp,
            modifier=pick.randint(-1, 3),
            full_hp=pick.choice([None, 3, 4]),
            wounded_penalty=pick.randint(0, 2),
            critical_penalty=pick.randint(0, 2),
        )

    def side():
        hps = [pick.randint(1, 3), *pick.choices(range(4), k=pick.randint(0, 1))]
        return [unit(hp) for hp in pick.sample(hps, len(hps))]

    party, foes = side(), side()
    order = pick.sample(range(len(party + foes)), len(party + foes))
    turn = pick.randrange(len(order))
    house = {"strictly_under": bool(seed & 1), "overflow_lost": bool(seed & 2)}
    odds = fight_odds(party, foes, order=order, turn=turn, **house)
    assert_figures(odds, naive(party, foes, order, turn, **house))


def test_the_extra_op_leaves_a_base_of_one_harmless():
    with pytest.raises(Refusal, match="Foes: nobody on this side can do any harm to the party"):
        fight_odds(PARTY, [Unit(1, 0, 0, 3)])


def test_wounds_that_leave_a_unit_unable_to_hit():
    frail = Unit(3, 0, 0, 3, wounded_penalty=2, critical_penalty=2)
    # The first to be wounded never strikes back, so the two are never both helpless.
    assert_figures(fight_odds([frail], [frail]), naive([frail], [frail], [0, 1], 0, False, False))
    # These two could hit at 1 HP, but neither can bring the other to it.
    stuck = Unit(3, 0, 0, 2, full_hp=3, wounded_penalty=2)
    with pytest.raises(Refusal, match="may never end"):
        fight_odds([stuck], [stuck])


def test_very_deep_lines_are_refused():
    with pytest.raises(Refusal, match=r"too large to solve: .* to meet lines, .* is 15,000"):
        fight_odds([Unit(5, 0, 0, 1)], [Unit(5, 99, 99, 99)])


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("Base", {"base": 10}),
        ("Front", {"front": -1}),
        ("Rear", {"rear": 100}),
        ("HP", {"hp": -1}),
        ("Modifier", {"modifier": 1000}),
        ("Full HP", {"full_hp": 2}),
        ("Wounded penalty", {"wounded_penalty": -1}),
        ("Critical penalty", {"critical_penalty": 10}),
    ],
)
def test_a_bad_unit_is_refused_by_field(field, terms):
    with pytest.raises(Refusal) as refusal:
        Unit(**{"base": 3, "front": 2, "rear": 2, "hp": 3} | terms)
    assert refusal.value.field == field
