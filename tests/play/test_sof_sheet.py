import pytest

from tallybones.games.sof.sheet import Attribute, Condition, Project, Sheet, Skill, Standing, Wound
from tallybones.rules.refusal import Refusal
from tallybones.rules.sof import Outcome
from tallybones.rules.sof.condition import Fatigue, Rank


def test_the_bards_tn_is_eight_from_a_light_wound_and_sickness():
    assert Sheet(conditions=(Condition("Sick", 1),)).wounded(1).health(add_tracks=False).tn == 8


def test_the_worst_wound_counts():
    sheet = Sheet(fatigue=Fatigue.SLIGHT).wounded(1).wounded(4).wounded(2)
    assert [wound.name for wound in sheet.wounds] == ["Wound", "Wound 2", "Wound 3"]
    assert (sheet.health(add_tracks=False).tn, sheet.health(add_tracks=True).tn) == (9, 10)


def test_healing_goes_a_level_at_a_time_and_stops_short_of_perfect_health():
    sheet = Sheet(perfect_health=True, fatigue=Fatigue.RESTED)
    assert sheet.health(add_tracks=False).tn == 5
    sheet = sheet.wounded(2).healed(Wound("Wound", 2))
    assert sheet.wounds == (Wound("Wound", 1),)
    sheet = sheet.healed(Wound("Wound", 1))
    assert (sheet.wounds, sheet.health(add_tracks=False).tn) == ((), 6)


def test_fatigue_stops_at_both_ends():
    ends = [Sheet().tired(steps).fatigue for steps in (-5, 1, 9)]
    assert ends == ["well-rested", "slight", "critical"]


def test_tapping_an_attribute_or_a_skill():
    sheet = Sheet((Attribute("Wits", 7),), (Skill("Lute", Rank.MASTER),))
    assert (sheet.tap_dice("wits"), sheet.tap_dice("Lute")) == (1, 2)
    with pytest.raises(Refusal, match="Tap: the sheet has no “Luck”"):
        sheet.tap_dice("Luck")


def test_a_project_finishes_at_its_length_or_when_it_is_ended():
    project = Project("Sword", length=2).after(Outcome.SUCCESS, 3)
    assert (project.finished, project.bonus_die) == (False, True)
    project = project.after(Outcome.FAILURE, -1)
    assert (project.finished, project.bonus_die, project.capped) == (True, False, True)
    assert not Project("Open", rolls=9).finished
    assert Project("Open", ended=True).finished


def test_a_fumble_or_a_restart_loses_progress_but_not_time():
    project = Project("Sword", 30, minutes=60, rolls=2, net=5, bonus_die=True, capped=True)
    assert project.after(Outcome.FUMBLE, -2) == Project("Sword", 30, minutes=90)
    assert project.restarted() == Project("Sword", 30, minutes=60)


def test_a_project_is_replaced_by_name():
    sheet = Sheet(projects=(Project("A"), Project("B"))).with_project(Project("A", rolls=1))
    assert sheet.projects == (Project("A", rolls=1), Project("B"))


def test_a_new_pinned_result_replaces_the_old():
    sheet = (
        Sheet()
        .pinned(Standing("Sneak", "Failure"))
        .pinned(Standing("Climb", "Success"))
        .pinned(Standing("sneak", "Net 2"))
    )
    assert sheet.standing == (Standing("Climb", "Success"), Standing("sneak", "Net 2"))
