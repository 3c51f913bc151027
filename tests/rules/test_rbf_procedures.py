"""Magic, crafting and hacking."""

from fractions import Fraction

import pytest

from tallybones.rules.rbf import Check, Outcome, check_odds, crafting, hacking, magic
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.refusal import Refusal


def passing(check):
    return sum(chance for outcome, chance in check_odds(check).items() if outcome.passed)


@pytest.mark.parametrize(
    ("level", "tn", "at_level", "at_eight"),
    [
        (1, 10, 56, 100),
        (2, 12, 44, 95),
        (3, 14, 33, 84),
        (4, 16, 23, 67),
        (5, 18, 16, 44),
        (6, 20, 9, 23),
    ],
)
def test_the_printed_spell_table(level, tn, at_level, at_eight):
    assert (magic.spell_cost(level), magic.spell_tn(level)) == (level, tn)
    assert round(100 * passing(Check(level, tn))) == at_level
    assert round(100 * passing(Check(6, tn, 2, minimum_by_total=True))) == at_eight


def test_without_the_switch_only_the_tables_certainty_changes():
    chances = [passing(Check(6, tn, 2)) for tn in (10, 12, 14, 16, 18, 20)]
    assert chances[0] == Fraction(63, 64)
    assert [round(100 * each) for each in chances] == [98, 95, 84, 67, 44, 23]


def test_a_level_two_spell_with_no_ep_costs_eight_hp():
    assert magic.payment(magic.spell_cost(2), ep=0, hp=15) == Loss(hp=8)


def test_ep_are_spent_before_hp():
    assert magic.payment(2, ep=6, hp=15) == Loss(ep=2)
    assert magic.payment(3, ep=1, hp=8) == Loss(hp=8, ep=1)
    with pytest.raises(Refusal, match="EP: 2 short, which costs 8 HP; only 7 left"):
        magic.payment(3, ep=1, hp=7)


def test_a_discount_never_pays_the_caster():
    assert [magic.spell_cost(2, change) for change in (1, -1, -5)] == [3, 1, 0]


def test_a_spell_needs_a_skill_of_its_level():
    magic.check_may_cast(3, 3)
    with pytest.raises(Refusal, match="level 4 needs an arcane skill of 4 or more, not 3"):
        magic.check_may_cast(3, 4)


def test_rest_counts_full_blocks_of_four_hours():
    assert [magic.rest_ep(hours, 2) for hours in (3, 4, 7, 8)] == [0, 3, 3, 6]
    assert magic.rest_ep(4, 0) == 1


def test_concentration_is_pass_or_fail():
    assert magic.pass_or_fail(Outcome.CRITICAL_SUCCESS) == "success"
    assert magic.pass_or_fail(Outcome.CRITICAL_FAILURE) == "failure"


def test_the_crafting_table():
    assert {n: (row.tn, row.minutes, row.drug_dice) for n, row in crafting.RECIPES.items()} == {
        1: (10, 60, None),
        2: (12, 180, "1d4"),
        3: (14, 360, "1d8"),
        4: (16, 720, "3d4"),
        5: (18, 10080, "4d4"),
        6: (20, None, None),
    }


def test_time_replaces_a_roll_only_up_to_ones_skill():
    assert [crafting.may_take_time(2, level) for level in (1, 2, 3)] == [True, True, False]


def test_hacking():
    assert hacking.MINUTES == {"crack": 20, "use": 0, "alter": 60}
    assert [task for task in hacking.Task if task.needs_access] == ["use", "alter"]
    assert [hacking.hack_tn(14, 4, 1), hacking.hack_tn(2, 0, 5)] == [17, 0]
