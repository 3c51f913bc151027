"""Wounds, fatigue and conditions, and the base TN that they set."""

import pytest

from tests.web.sof.wren import wren
from tests.web.steps import added, switched


def base_tn(phone):
    return int(phone.open("#/").text(".figure b"))


def test_each_wound_level_sets_its_tn():
    phone = wren().tap("Well-rested").tap("Perfect")
    seen = [base_tn(phone), base_tn(phone.tap("No wounds"))]
    seen += [base_tn(phone.tap(f"Take a level {level} wound")) for level in range(1, 6)]
    assert seen == [5, 6, 7, 8, 8, 9, 10]


def test_each_rung_of_fatigue_sets_its_tn():
    phone = wren().tap("Perfect")
    rungs = "Well-rested", "No fatigue", "Slight", "Moderate", "Severe", "Critical"
    seen = [base_tn(phone.tap(rung, "[aria-label=Fatigue]")) for rung in rungs]
    assert seen == [5, 6, 7, 8, 9, 10]


def test_the_bard_s_light_wound_and_sickness_make_tn_eight():
    phone = added(wren().tap("Take a level 1 wound"), "conditions", "Sickness")
    assert "TN 8: level 1 wound, Sickness +1" in phone.tap("Charm").roll().text(".result")
    assert base_tn(phone.open("#/").tap("Remove Sickness")) == 7


def test_the_worst_wound_counts_and_heals_a_level_at_a_time():
    phone = wren().tap("Take a level 1 wound").tap("Take a level 4 wound")
    seen = [base_tn(phone)] + [base_tn(phone.tap("Heal Wound 2 a level")) for _ in range(4)]
    assert seen == [9, 8, 8, 7, 7]
    assert base_tn(phone.tap("Heal Wound a level")) == 6


def test_a_wound_can_be_named():
    phone = wren().tap("Take a level 2 wound").tap("Name your wounds")
    assert "Level 2 wound Split lip" in phone.fill("Name of Wound", "Split lip").tap("Done").text()


def test_added_tracks_change_the_tn_the_odds_and_the_verdict():
    phone = wren().tap("Take a level 1 wound").tap("Slight")
    roll = "#/sof/check?use=Brawn&difficulty=1&dice=7,2,2,2"
    assert phone.open(roll).odds["success"] == pytest.approx(1 - 0.6**4)
    assert phone.roll().outcome == "success"

    switched(phone, "Wounds and fatigue add up").open(roll)
    assert phone.odds["success"] == pytest.approx(1 - 0.7**4)
    assert phone.roll().outcome == "failure"
    assert "TN 8: level 1 wound, slight fatigue" in phone.text(".result")
    assert "House rule: Wounds and fatigue add up" in phone.text(".result")
