"""Skill rolls, the OPs that they cost, and the one that they can earn."""

import pytest

from tests.web.monster.okoye import okoye
from tests.web.phone import Phone
from tests.web.steps import chart, switched

EXAMPLE = "#/monster/skill?level=2&spend=1"


@pytest.mark.parametrize("start", [Phone, okoye])
def test_a_second_degree_skill_with_one_op(start):
    phone = start().open(f"{EXAMPLE}&dice=3")
    assert phone.odds == pytest.approx({"success": 0.3, "failure": 0.7})
    assert phone.roll().outcome == "success"
    assert phone.text(".detail") == "Degree 3"


def test_ops_are_paid_once_even_on_a_failure_and_undo_returns_them():
    phone = okoye().tap("Xenobiology").tap("Spend 2").tap("Modifier: more").roll(6)
    assert (phone.outcome, phone.sheet.vanilla) == ("failure", 1)
    assert "Level 5: Xenobiology 2, OP +2, modifier +1" in phone.text(".result")
    assert (phone.roll(3).outcome, phone.sheet.vanilla) == ("failure", 1)
    assert phone.tap("Undo").tap("Undo").sheet.vanilla == 3


def test_flavoured_ops_go_first_when_chosen():
    phone = okoye().tap("Xenobiology").tap("Spend 4")
    assert "Spend: 4 OP asked, but only 3 left" in phone.roll().alert
    phone.tap("Science").tap("Spend 2").roll(5)
    assert (phone.sheet.vanilla, phone.sheet.flavoured[0].ops.now) == (2, 0)


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [("level=9&spend=1&dice=0", "success"), ("level=1&modifier=-1&dice=1", "failure")],
)
def test_level_ten_is_certain_and_level_zero_hopeless(fields, outcome):
    phone = Phone(f"#/monster/skill?{fields}")
    assert phone.odds == {outcome: 1}
    assert phone.roll().outcome == outcome
    assert "free OP" not in phone.text()


def test_strictly_under_fails_the_example():
    phone = switched(Phone(), "Strictly under").open(EXAMPLE)
    assert phone.odds["success"] == pytest.approx(0.2)
    assert phone.roll(3).outcome == "failure"
    assert "House rule: Strictly under" in phone.text(".result")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("level=0", "Level: must be from 1 to 9"),
        ("level=10", "Level: must be from 1 to 9"),
        ("spend=-1", "Spend: must be from 0"),
        ("dice=11", "Dice: a d10 has no face 11"),
        ("dice=1,1", "Dice: has 1 too many"),
        ("flavour=Luck", "has no “Luck”"),
    ],
)
def test_a_bad_field_is_refused_and_nothing_is_paid(fields, refusal):
    phone = okoye().open(f"{EXAMPLE}&{fields}").roll()
    assert refusal in phone.alert
    assert (phone.sheet.vanilla, phone.outcome) == (3, None)


def test_a_request_for_a_missing_skill_offers_the_sheet_s_own():
    phone = okoye().open("#/monster/skill?use=Cookery")
    assert "has no “Cookery”" in phone.alert
    assert "2 or under" in phone.tap("Xenobiology").text("[data-roll]")
    assert "4 or under" in phone.tap("Piloting").text("[data-roll]")


@pytest.mark.parametrize(("hp", "level"), [(3, 4), (2, 3), (1, 1)])
def test_the_table_s_wound_penalties_come_off_the_level(hp, level):
    phone = okoye(wounded_penalty=1, critical_penalty=3, hp=hp).tap("Piloting")
    assert phone.odds["success"] == pytest.approx(level / 10)


def test_wounds_are_shown_but_cost_nothing_until_the_table_says_so():
    phone = okoye(hp=1)
    assert "Critically wounded" in phone.text()
    assert phone.tap("Piloting").odds["success"] == pytest.approx(0.4)


def test_a_one_earns_a_single_roll_for_a_free_op():
    phone = okoye().tap("Piloting").roll(1).tap("Roll for a free OP")
    assert phone.odds["success"] == pytest.approx(0.1)
    assert phone.roll(1).sheet.vanilla == 4
    assert "Roll for a free OP" not in phone.text()
    assert not phone.page.select("[data-roll]")

    assert phone.tap("Undo").sheet.vanilla == 3
    assert phone.tap("Story rating 4").tap("Real dice").tap("5", "#pad").outcome == "failure"
    assert phone.sheet.vanilla == 3
    assert phone.tap("Amend").tap("Story rating 5").sheet.vanilla == 4
    assert phone.tap("Failure").sheet.vanilla == 3


def test_a_story_is_rated_up_to_six():
    assert "Story rating: must be from 1 to 6" in Phone("#/monster/free-op?level=7").alert


@pytest.mark.parametrize("older", [False, True])
def test_amending_and_overruling_never_touch_the_ops_paid(older):
    phone = okoye().open(EXAMPLE).roll(4).tap("Amend")
    if older:
        phone.act("monster.split?by=1")
    assert "Success Degree 4" in phone.tap("All modifiers 2").text(".result")
    assert phone.tap("Failure").text(".verdict") == "Failure"
    assert phone.sheet.vanilla == 2


def test_the_chart_shows_what_each_op_buys():
    phone = okoye().tap("Xenobiology").tap("Odds")
    assert list(chart(phone, "By Spend").values()) == ["20%", "30%", "40%", "50%", "60%"]
    assert chart(phone.open("#/monster/free-op").tap("Odds"), "By Story rating")


@pytest.mark.parametrize(("modifier", "degree"), [(0, 2), (-5, 1)])
def test_an_overruled_failure_is_no_better_than_the_best_success(modifier, degree):
    phone = okoye().open(f"#/monster/skill?level=2&modifier={modifier}").roll(10)
    result = phone.tap("Amend").tap("Success").text(".result")
    assert f"Degree {degree} " in result
    assert "free OP" not in result


def test_the_log_does_not_offer_a_free_op_a_second_time():
    phone = okoye().tap("Piloting").roll(1).tap("Roll for a free OP").roll(1).tap("Amend")
    assert "Roll again" not in phone.text("#dock")
    assert phone.act("roll.again", entry=phone.state.log.ids[-1]).alert.startswith("Next step")
    assert phone.sheet.vanilla == 3 + 1
