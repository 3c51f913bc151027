import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from tallybones.rules.rbf import Foe, Hero, fight_odds
from tallybones.rules.refusal import Refusal
from tests.rules.naive_fight import assert_figures, played_out

PARTY = [Hero(3, "1d8", 15, 1, "dodge", 2), Hero(2, "1d6+1", 12, 2, "resilience", 1)]
GOBLIN = Foe(10, "1d6", 6)
# Each expression's equally likely totals.
DAMAGE = {
    "3": [3],
    "1d6": [1, 2, 3, 4, 5, 6],
    "1d4+2": [3, 4, 5, 6],
    "1d8-3": [-2, -1, 0, 1, 2, 3, 4, 5],
    "2d3": [2, 3, 3, 4, 4, 4, 5, 5, 6],
    "2d3kh1+1": [2, 3, 3, 3, 4, 4, 4, 4, 4],
}


@pytest.mark.parametrize(
    ("foes", "figures"),
    [
        ([GOBLIN, Foe(12, "1d8", 10, 1)], [0.895998, 0.281743, 0.104002, 4.887864]),
        ([GOBLIN, GOBLIN, Foe(14, "2d6", 20, 1)], [0.007216, 0.997645, 0.992784, 4.642295]),
    ],
)
def test_the_reference_fights(foes, figures):
    assert_figures(fight_odds(PARTY, foes), figures)


@cache
def degrees(skill, modifier, advantage, tn, by_total):
    """The chance of each degree from 0, a disaster, to 3, a critical: from the rules alone."""
    bonus = (skill or -2) + modifier
    if 16 + bonus < tn:
        return {1: 1}
    chances = Counter()
    for faces in product(range(1, 9), repeat=2 + abs(advantage)):
        kept = sum(sorted(faces, reverse=advantage > 0)[:2])
        margin = kept + bonus - tn
        degree = (margin > -6) + (margin >= 0) + (margin >= 6)
        if kept == 2 and not (by_total and margin >= 0):
            degree = 0
        chances[3 if kept == 16 else degree] += 1 / 8 ** len(faces)
    return chances


def naive(party, foes, order, turn, by_total):
    everyone = party + foes

    def blow(attacker, _, target, hp):
        striker, struck = everyone[attacker], everyone[target]
        totals, armour, left = DAMAGE[striker.damage], struck.armour, Counter()
        for total in totals:
            if striker in party:
                terms = striker.skill, striker.modifier, striker.advantage, struck.tn
                losses = 0, 0, total - armour, 2 * total - armour
            else:
                terms = struck.defence_skill, struck.defence_modifier, struck.defence_advantage
                terms += (striker.tn,)
                met = total // 2 - armour if struck.defence == "dodge" else total - 2 * armour
                losses = max(totals), total - armour, met, 0
            for degree, chance in degrees(*terms, by_total).items():
                left[max(0, hp - max(0, losses[degree]))] += chance / len(totals)
        return left

    return played_out([each.hp for each in everyone], len(party), order, turn, bool, blow)


@pytest.mark.parametrize("seed", range(60))
def test_small_fights_agree_with_a_naive_enumeration(seed):
    pick = random.Random(seed)

    def side(make):
        hps = [pick.randint(1, 6), *pick.choices(range(7), k=pick.randint(0, 2))]
        pick.shuffle(hps)
        return [make(pick.choice(list(DAMAGE)), hp, pick.randint(0, 2)) for hp in hps]

    def hero(*body):
        return Hero(
            pick.randint(0, 6),
            *body,
            pick.choice(["dodge", "resilience"]),
            pick.randint(0, 6),
            modifier=pick.randint(-1, 4),
            advantage=pick.randint(-1, 2),
            defence_modifier=pick.randint(-6, 3),
            defence_advantage=pick.randint(-2, 1),
        )

    party, foes = side(hero), side(lambda *body: Foe(pick.randint(6, 13), *body))
    order = pick.sample(range(len(party + foes)), len(party + foes))
    turn, by_total = pick.randrange(len(order)), bool(seed % 2)
    odds = fight_odds(party, foes, order=order, turn=turn, minimum_by_total=by_total)
    assert_figures(odds, naive(party, foes, order, turn, by_total))


def test_the_lowest_roll_hits_only_under_the_house_rule():
    duel = [Hero(6, "1", 1, modifier=2, defence_modifier=-20)], [Foe(10, "1", 1)]
    assert_figures(fight_odds(*duel), [63 / 64, 1 / 64, 1], within=1e-15)
    assert_figures(fight_odds(*duel, minimum_by_total=True), [1, 0, 1], within=0)


def test_a_foe_out_of_reach_is_a_certain_loss_if_another_can_be_hurt():
    odds = fight_odds(PARTY, [GOBLIN, Foe(30, "1d6", 6)])
    assert (odds.win, odds.down) == (0, (1, 1))


def test_a_tiny_chance_of_harm_keeps_its_precision():
    # The hero hurts only with twelve 8s and then sixty 2s, and is hurt only on twelve 1s.
    hero = Hero(1, "60d2-119", 1, 99, advantage=-10, defence_modifier=30, defence_advantage=10)
    odds = fight_odds([hero], [Foe(17, "1", 1)])
    assert [odds.win, odds.rounds] == pytest.approx([2**-60, 8**12], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("party", "foes", "message"),
    [
        (PARTY, [Foe(10, "1d6", 6, armour=16)], "Party: nobody on this side can do any harm"),
        (PARTY, [Foe(20, "1d6", 6)], "Party: nobody on this side can do any harm"),
        (PARTY, [Foe(10, "1d4-4", 6)], "Foes: nobody on this side can do any harm"),
        (PARTY, [GOBLIN, Foe(30, "0", 6)], "Fight: may never end"),
        ([Hero(3, "9d99", 999)], [Foe(9, "1", 999)], "with so many results is 150,150"),
    ],
)
def test_a_fight_with_no_answer_is_refused(party, foes, message):
    with pytest.raises(Refusal, match=message):
        fight_odds(party, foes)


def test_a_stalemate_that_cannot_be_reached_is_no_reason_to_refuse():
    # The first foe always fells the one hero who could get past it, before that hero's turn.
    party = [Hero(6, "1d6", 1, defence_modifier=-30), Hero(1, "0", 1, defence_modifier=-30)]
    odds = fight_odds(party, [GOBLIN, Foe(30, "0", 1)], order=[2, 0, 1, 3])
    assert_figures(odds, [0, 1, 1, 2], within=1e-12)


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("Skill", {"skill": 7}),
        ("Damage", {"damage": "a big axe"}),
        ("Damage", {"damage": ""}),
        ("Damage", {"damage": "200d1000"}),
        ("HP", {"hp": -1}),
        ("HP", {"hp": 1000}),
        ("Armour", {"armour": -1}),
        ("Defence", {"defence": "meditation"}),
        ("Defence skill", {"defence_skill": -1}),
        ("Modifier", {"modifier": 1000}),
        ("Advantage", {"advantage": 11}),
        ("Defence modifier", {"defence_modifier": -1000}),
        ("Defence advantage", {"defence_advantage": -11}),
    ],
)
def test_a_bad_hero_is_refused_by_field(field, terms):
    with pytest.raises(Refusal) as refusal:
        Hero(**{"skill": 3, "damage": "1d6", "hp": 10} | terms)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("field", "terms"),
    [("TN", (100, "1d6", 6)), ("Damage", (10, "d", 6)), ("HP", (10, "1d6", -6))],
)
def test_a_bad_foe_is_refused_by_field(field, terms):
    with pytest.raises(Refusal) as refusal:
        Foe(*terms)
    assert refusal.value.field == field
