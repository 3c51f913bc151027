"""Defending, and what it costs in HP and EP."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import moved_on, points, vesper
from tests.web.steps import answer, chart

BLOW = "#/rbf/defend?tn=10&skill=1&damage=2d6+3"  # from 5 to 15; the tests roll 13
CRITICAL, SUCCESS, FAILURE, DISASTER = (8, 8), (5, 5), (4, 4), (1, 1)


@pytest.mark.parametrize(
    ("fields", "dice", "left"),
    [
        ("", FAILURE, (4, 6)),
        ("", SUCCESS, (11, 6)),
        ("", CRITICAL, (15, 6)),
        ("", DISASTER, (0, 6)),
        ("hazard=1", CRITICAL, (12, 6)),
        ("defence=meditation", SUCCESS, (15, 2)),
        ("defence=meditation", FAILURE, (4, 6)),
        ("defence=meditation&hazard=1", CRITICAL, (15, 3)),
        ("defence=resilience", SUCCESS, (6, 6)),
        ("defence=resilience&armour=7", SUCCESS, (15, 6)),
    ],
)
def test_what_each_defence_costs_in_armour_two(fields, dice, left):
    assert points(vesper(armour=2).open(f"{BLOW}&{fields}").roll(*dice, 5, 5)) == left


def test_meditation_takes_from_hp_what_ep_cannot_pay():
    phone = vesper(ep=2).open(f"{BLOW}&defence=meditation").roll(*SUCCESS, 5, 5)
    assert points(phone) == (12, 0)


@pytest.mark.parametrize("defence", ["dodge", "meditation", "resilience"])
@pytest.mark.parametrize("damage", [(1, 1), (6, 6)])
def test_a_better_verdict_never_costs_more(defence, damage):
    phone = vesper().open(f"{BLOW}&defence={defence}&hazard=1").roll(*FAILURE, *damage)
    phone.tap("Amend")
    verdicts = "Critical failure", "Failure", "Success", "Critical success"
    left = [sum(points(phone.tap(verdict))) for verdict in verdicts]
    assert left == sorted(left)
    assert left[0] < left[-1]


def test_each_defence_rolls_its_own_skill():
    phone = vesper().tap("Dodge")
    rolls = [phone.tap(each).text("[data-roll] small") for each in ("Meditation", "Resilience")]
    assert rolls == ["2d8+1 v TN 14 · 1d8 damage", "2d8−2 v TN 14 · 1d8 damage"]


def test_a_defence_out_of_reach_is_a_plain_failure():
    phone = vesper().tap("Resilience").tap("TN 16")
    assert phone.odds == {"failure": 1}
    assert (phone.roll(6).outcome, points(phone)) == ("failure", (10, 6))


def test_with_no_sheet_the_loss_is_only_told():
    assert Phone(BLOW).roll(*SUCCESS, 5, 5).text(".effect") == "6 HP lost"


def test_armour_set_aside_comes_back_after_the_blow():
    phone = vesper().tap("Dodge").tap("Armour: less")
    assert "armour 0" in phone.text("[data-roll]")
    assert points(phone.roll(5, 5, 3)) == (12, 6)
    assert points(phone.roll(5, 5, 3)) == (10, 6)


def test_a_critical_failure_gives_the_gm_one_pick():
    phone = vesper().tap("Dodge").tap("1d6").roll(*DISASTER)
    assert points(phone) == (9, 6)
    assert points(phone.tap("GM: double damage")) == (3, 6)
    assert "GM:" not in phone.text(".result")
    assert (points(phone.tap("Undo").tap("GM: break armour")), phone.sheet.armour) == ((9, 6), 0)


def test_real_dice_go_on_to_the_damage_only_when_it_matters():
    phone = answer(vesper().tap("Dodge").tap("Real dice"), 5, 5)
    assert points(answer(phone, 6)) == (10, 6)
    assert answer(phone.tap("Real dice"), 8, 8).outcome == "critical-success"
    phone.dice.queue(4)
    assert points(answer(phone.tap("Real dice"), 5, 5, "Let the app roll")) == (7, 6)


def test_damage_dice_from_a_link_are_not_kept_for_the_next_blow():
    phone = vesper().open("#/rbf/defend?damage_dice=8").roll(*CRITICAL)
    assert points(phone.roll(5, 5, 2)) == (14, 6)


def test_amending_moves_hp_even_when_play_has_moved_on():
    phone = vesper().tap("Dodge").roll(5, 5, 7).tap("Amend")
    assert points(phone) == (9, 6)
    assert points(phone.tap("TN 12")) == (13, 6)
    assert points(moved_on(phone).tap("TN 14")) == (9, 6)
    assert (phone.text(".verdict"), phone.text(".throw")) == ("Failure", "5 5 Damage 7")


def test_the_chart_compares_the_defences():
    phone = vesper().open("#/rbf/defend?tn=30&damage=1d8").tap("Odds")
    assert chart(phone, "Damage to expect") == dict.fromkeys(
        ("Dodge", "Meditation", "Resilience"), "3.5 HP"
    )


def test_damage_and_healing_by_hand_stay_within_the_gauge():
    phone = answer(vesper().tap("Take damage"), 6)
    assert (phone.taps, points(phone)) == (2, (9, 6))
    assert points(answer(phone.tap("Heal"), 20)) == (15, 6)
    assert points(answer(phone.tap("Lose EP"), 9)) == (15, 0)


def test_a_wrong_damage_die_in_a_link_is_refused_before_the_roll_and_can_be_cleared():
    phone = vesper().open("#/rbf/defend?tn=14&damage=1d6&dice=3,4&damage_dice=7")
    assert phone.alert == "Damage dice: a d6 has no face 7."
    assert phone.tap("Clear it").roll(5).outcome == "failure"
    assert points(phone) == (11, 6)
