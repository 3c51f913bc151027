"""Basic rolls and fate rolls."""

import pytest

from tests.web.phone import Phone
from tests.web.sof.wren import wren
from tests.web.steps import added, chart, switched

SONG = "#/sof/check?pool=6&tn=8&difficulty=2"


@pytest.mark.parametrize("start", [Phone, wren])
def test_the_bard_sings_for_his_bed(start):
    phone = start().open(f"{SONG}&explode=1&dice=10,8,7,6,5,1,1&intent=Sing%20for%20supper")
    assert phone.outcome is None
    assert phone.roll().outcome == "success"
    assert "2 successes, net 0 Sing for supper" in phone.text(".result")


@pytest.mark.parametrize(
    ("dice", "outcome", "tax"),
    [
        ("8,7,7,7,2,1", "failure", "Small tax"),
        ("8,7,7,7,1,1", "fumble", "High tax"),
        ("0 7 7;7;7,1", "failure", "Small tax"),
        ("0,7,7,7,7,1,1&explode=1", "failure", "Small tax"),  # the second 1 came of a 10
    ],
)
def test_a_failure_is_taxed_and_two_ones_in_the_first_throw_fumble(dice, outcome, tax):
    phone = Phone(f"{SONG}&dice={dice}").roll()
    assert phone.outcome == outcome
    assert tax in phone.text(".result")


def test_an_exploded_ten_explodes_again():
    phone = Phone("#/sof/check?pool=1&tn=8&difficulty=3&explode=1").roll(10, 10, 8)
    assert "3 successes, net 0" in phone.text(".result")


@pytest.mark.parametrize(
    ("fields", "odds"),
    [
        ("", {"success": 0.579825, "failure": 0.349920, "fumble": 0.070255}),
        ("&explode=1", {"success": 0.610078, "failure": 0.324259, "fumble": 0.065663}),
    ],
)
def test_the_odds(fields, odds):
    assert Phone(SONG + fields).odds == pytest.approx(odds, abs=1e-6)


def test_with_net_one_needed_the_bard_fumbles_and_the_result_says_why():
    phone = switched(Phone(), "Net 1 to pass").open(f"{SONG}&dice=10,8,7,6,1,1")
    assert phone.odds["success"] == pytest.approx(0.255690, abs=1e-6)
    assert "Beat this many" in phone.text("#roll")
    assert phone.roll().outcome == "fumble"
    assert "House rule: Net 1 to pass" in phone.text(".result")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("pool=0", "Pool: must be from 1 to 50"),
        ("pool=51", "Pool: must be from 1 to 50"),
        ("pool=six", "Pool: “six”"),
        ("tn=1", "TN: must be from 2 to 10"),
        ("tn=11", "TN: must be from 2 to 10"),
        ("difficulty=0", "Difficulty: must be from 1 to 50"),
        ("difficulty=51", "Difficulty: must be from 1 to 50"),
        ("explode=2", "Tens explode: must be 0 or 1"),
        ("dice=1,2,3,4,5,6,7", "Dice: has 1 too many"),
        ("dice=1,2,3,4,5,11", "Dice: a d10 has no face 11"),
        ("modifier=-6", "Pool: its penalties leave none of its 6 to roll"),
        ("use=Charm&tap=Charm", "Helped by: the attribute being rolled"),
        ("tap=Juggling", "Helped by: Wren the Minstrel has no “Juggling”"),
    ],
)
def test_a_bad_field_is_refused_by_name_and_nothing_is_rolled(fields, refusal):
    phone = wren().open(f"{SONG}&{fields}")
    assert refusal in phone.alert
    assert refusal in phone.roll().alert
    assert not phone.state.log.ids


def test_a_roll_from_the_sheet_takes_three_taps():
    phone = wren().tap("Wits").tap("Difficulty 3").roll(6, 6, 6, 6, 5, 5, 5)
    assert (phone.taps, phone.outcome) == (3, "success")
    assert "7 dice: Wits 7 TN 6: no wounds, no fatigue Difficulty 3" in phone.text(".result")


@pytest.mark.parametrize(
    ("tap", "dice"), [("Lute", 6), ("Old tales", 5), ("Charm", 5), ("Agility", 4), ("Luck", 6)]
)
def test_tapping_adds_dice_by_rank_or_value(tap, dice):
    phone = added(wren(), "attributes", "Luck", value=8).open(f"#/sof/check?use=Brawn&tap={tap}")
    assert f"{dice} dice" in phone.text("[data-roll]")


def test_a_tap_and_modifiers_last_for_one_roll():
    phone = wren().tap("Lute").tap("Extra dice: more").tap("TN modifier: more")
    assert "Besides 2 from Lute" in phone.text("#roll")
    assert "9 dice · TN 7" in phone.text("[data-roll]")
    assert "6 dice · TN 6" in phone.roll().text("[data-roll]")


def test_a_request_for_a_skill_asks_which_attribute_it_helps():
    phone = wren().open("#/sof/check?use=lute&difficulty=3")
    assert "“Lute” is a skill" in phone.alert
    assert "9 dice" in phone.tap("Wits").text("[data-roll]")


def test_the_attributes_stay_put_when_one_is_chosen():
    phone = wren().open("#/sof/check").tap("Wits")
    assert phone.page.select("#roll > [aria-label=Attribute]")


def test_a_weapon_s_tn_replaces_the_base_tn():
    phone = wren().tap("Take a level 5 wound").open("#/sof/check?weapon=Rapier").roll()
    assert "TN 6: Rapier" in phone.text(".result")


def test_the_final_tn_is_held_at_ten():
    phone = wren().tap("Critical").open("#/sof/check?tn_modifier=2").roll()
    assert "TN 10: critical fatigue, modifier +2, held within 2–10" in phone.text(".result")


def test_the_difficulty_can_be_summed_from_its_three_kinds():
    phone = Phone("#/sof/check?difficulty=5").tap("Character: more").tap("Environment: more")
    phone.tap("Environment: more").roll()
    assert "Difficulty 3: character 1, opposition 0, environment 2" in phone.text(".result")


def test_the_charts_weigh_one_more_die_and_each_difficulty():
    phone = Phone("#/sof/check?pool=2&tn=6&difficulty=2").tap("Odds")
    assert chart(phone, "What would help")["One more die"] == "50%"
    assert list(chart(phone, "By Difficulty").values()) == ["75%", "25%", "0%", "0%", "0%"]


@pytest.mark.parametrize(
    "route",
    [
        "check?pool=50&tn=2&difficulty=50&explode=1",
        "check?use=Brawn&modifier=-3&tn_modifier=-8",
        "versus?foe_pool=1&weapon=Rapier&tap=Lute",
        "versus?foe_successes=0",
        "fate?count=2",
    ],
)
def test_the_charts_open_at_the_edges(route):
    assert wren().open(f"#/sof/{route}").tap("Odds").page.select(".chart")


def test_a_pinned_result_stays_on_the_sheet_until_it_is_removed():
    phone = wren().open(f"{SONG}&intent=Disguise").roll(8, 8, 8, 2, 2, 2).tap("Note on the sheet")
    assert "Note on the sheet" not in phone.text(".result")
    assert "Note on the sheet" in phone.tap("Undo").text(".result")
    assert "Disguise Success, net 1" in phone.tap("Note on the sheet").open("#/").reload().text()
    assert not phone.tap("Remove Disguise").sheet.standing


def test_a_secret_roll_cannot_be_pinned():
    assert "Note on the sheet" not in wren().open(f"{SONG}&secret=1").roll().text(".result")


@pytest.mark.parametrize("older", [False, True])
def test_amending_and_overruling_keep_the_dice(older):
    phone = wren().tap("Charm").roll(7, 6, 5, 2, 1, 1).tap("Amend")
    if older:
        phone.act("sof.wound?level=5")
    assert "Fumble 2 successes, net −1 7 6 5 2 1 1" in phone.tap("Difficulty 3").text(".result")
    assert "Success 3 successes, net 0 7 6 5 2 1 1" in phone.tap("TN 5").text(".result")
    assert phone.tap("Failure").text(".verdict") == "Failure"
    assert "log only" not in phone.text(".result")


def test_a_fate_roll_shows_the_call_and_then_forgets_it():
    phone = wren().tap("Fate roll").tap("2d6").tap("High").roll(6, 3)
    assert "9 Called: high" in phone.text(".result")
    assert "Called" not in phone.roll().text(".result")


def test_a_fate_roll_is_one_die_or_two():
    assert Phone("#/sof/fate").odds == pytest.approx(dict.fromkeys("123456", 1 / 6))
    assert "Fate dice: must be from 1 to 2" in Phone("#/sof/fate?count=3").alert


def test_a_roll_without_its_one_off_bonus_is_not_called_again():
    phone = wren().tap("Lute").roll()
    assert phone.text("[data-roll] span") == "Roll"
    assert phone.roll().text("[data-roll] span") == "Roll again"
