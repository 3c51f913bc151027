from itertools import product

import pytest

from tallybones.rules.notation import parse
from tallybones.rules.rbf import Check, DiceSet, Outcome
from tallybones.rules.rbf.defence import Defence, Loss, Threat
from tallybones.rules.rbf.odds import expected_loss
from tests.rules.enumeration import enumerated

BEST_FIRST = Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS, Outcome.FAILURE, Outcome.CRITICAL_FAILURE


@pytest.mark.parametrize(
    ("defence", "success"),
    [("dodge", Loss(hp=5)), ("meditation", Loss(hp=2, ep=3)), ("resilience", Loss(hp=11))],
)
def test_fifteen_damage_against_two_armour(defence, success):
    threat = Threat(Defence(defence), parse("2d8+4"), armour=2, ep=3)
    losses = [threat.loss(outcome, 15) for outcome in BEST_FIRST]
    assert losses == [Loss(), success, Loss(hp=13), Loss(hp=20)]


@pytest.mark.parametrize(
    ("defence", "rolled", "loss"),
    [
        ("dodge", 20, Loss(hp=4)),  # the minimum of 6, less armour
        ("dodge", 7, Loss(hp=1)),  # a plain success would cost only this
        ("meditation", 20, Loss(hp=1, ep=3)),
        ("resilience", 6, Loss(hp=2)),
    ],
)
def test_a_critical_success_against_a_hazard(defence, rolled, loss):
    threat = Threat(Defence(defence), parse("2d8+4"), armour=2, ep=3, hazard=True)
    assert threat.loss(Outcome.CRITICAL_SUCCESS, rolled) == loss


@pytest.mark.parametrize("text", ["1d4", "2d8+4", "1d6-4", "1d4-1d8", "1d2-9", "9"])
def test_a_better_outcome_never_costs_more(text):
    damage = parse(text)
    for terms in product(Defence, [damage], range(12), [0, 2, 30], [False, True]):
        threat = Threat(*terms)
        for rolled in range(damage.minimum, damage.maximum + 1):
            losses = [threat.loss(outcome, rolled) for outcome in BEST_FIRST]
            costs = [loss.hp + loss.ep for loss in losses]
            assert costs == sorted(costs), (threat, rolled)
            assert all(loss.hp >= 0 and 0 <= loss.ep <= threat.ep for loss in losses)


@pytest.mark.parametrize(("defence", "hazard"), list(product(Defence, [False, True])))
def test_expected_loss_matches_enumeration(defence, hazard):
    check = Check(2, 12, dice_set=DiceSet(1, 20), forced=True)
    threat = Threat(defence, parse("2d4+3"), armour=1, ep=2, hazard=hazard)

    def play(dice):
        outcome = check.roll(dice).outcome
        rolled = threat.damage.roll(dice).total if threat.needs_damage_roll(outcome) else 0
        return threat.loss(outcome, rolled)

    losses = enumerated(play).items()
    hp, ep = (sum(getattr(loss, unit) * p for loss, p in losses) for unit in ("hp", "ep"))
    assert expected_loss(check, threat) == (hp, ep)


def test_damage_is_rolled_only_when_it_can_matter():
    attack, hazard = (Threat(Defence.DODGE, parse("1d8"), hazard=on) for on in (False, True))
    assert [attack.needs_damage_roll(each) for each in BEST_FIRST] == [False, True, True, False]
    assert [hazard.needs_damage_roll(each) for each in BEST_FIRST] == [True, True, True, False]
