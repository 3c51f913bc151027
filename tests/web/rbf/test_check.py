"""The skill check, and the attack that it can be."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import moved_on, vesper
from tests.web.steps import added, answer, chart, rolled_by

CHECK = "#/rbf/check?skill=3&tn=14"


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ("dice=5,6", "success"),
        ("dice=5,5", "failure"),
        ("dice=3,3", "failure"),
        ("dice=2,3", "critical-failure"),
        ("dice=7,5&tn=10", "success"),
        ("dice=7,6&tn=10", "critical-success"),
        ("dice=8,8&tn=19", "critical-success"),
        ("dice=1,1&modifier=20", "critical-failure"),
        ("dice=8,7&skill=0", "failure"),
        ("dice=1,5,6&advantage=1", "success"),
        ("dice=8,8,4,5&advantage=-2", "failure"),
        ("dice=4,4,3&set=3d6", "success"),
        ("dice=1,20&set=1d20&advantage=1&tn=23", "critical-success"),
        ("tn=20", "impossible"),
    ],
)
def test_the_outcomes(fields, outcome):
    assert Phone(f"{CHECK}&{fields}").roll().outcome == outcome


@pytest.mark.parametrize("start", [Phone, vesper])
def test_the_odds(start):
    ways = {"critical-success": 1, "success": 20, "failure": 33, "critical-failure": 10}
    assert start().open(CHECK).odds == {outcome: n / 64 for outcome, n in ways.items()}


def test_the_lowest_roll_can_pass_if_the_table_says_so():
    easy = "#/rbf/check?skill=6&modifier=2&tn=10"
    phone = Phone(easy)
    assert phone.odds["critical-failure"] == 1 / 64
    phone.open("#/settings").tap("The lowest roll can pass").open(easy)
    assert phone.odds.keys() == {"success", "critical-success"}
    assert phone.roll(1, 1).outcome == "success"
    assert "House rule: The lowest roll can pass" in phone.text(".result")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("skill=7", "Skill: must be from 0 to 6"),
        ("tn=hard", "TN: “hard”"),
        ("advantage=11", "Advantage: must be from -10 to 10"),
        ("modifier=1.5", "Modifier: “1.5”"),
        ("set=2d8+1", "Dice set: “2d8+1” is not one set"),
        ("dice=1,2,3", "Dice: has 1 too many"),
        ("dice=9,1", "Dice: a d8 has no face 9"),
        ("dice=0,1", "Dice: a d8 has no face 0"),
        ("kind=social", "Kind: “social”"),
    ],
)
def test_a_bad_field_is_refused_by_name_and_nothing_is_rolled(fields, refusal):
    phone = Phone(f"{CHECK}&{fields}")
    assert refusal in phone.alert
    assert refusal in phone.roll().alert
    assert not phone.state.log.ids


def test_real_dice_take_two_more_taps():
    phone = answer(vesper().tap("Computers").tap("TN 12").tap("Real dice"), 4, 5)
    assert (phone.taps, phone.text(".detail")) == (5, "12 against TN 12, exactly")
    assert answer(phone.open(f"{CHECK}&dice=8").roll(), 8).outcome == "critical-success"


def test_advantage_and_the_modifier_last_for_one_roll():
    phone = vesper().tap("Computers").tap("Advantage: more").tap("Modifier: less")
    assert "3d8kh2+2 v TN 14" in phone.text("[data-roll]")
    assert "2d8+3 v TN 14" in phone.roll().text("[data-roll]")


def test_exhaustion_offers_a_disadvantage_die_that_can_be_declined():
    phone = vesper(exhaustion=2).tap("Computers")
    assert "3d8kl2+3" in phone.text("[data-roll]")
    assert "2d8+3" in phone.tap("Advantage: more").text("[data-roll]")
    assert "3d8kh2+3" in phone.tap("Exhausted").text("[data-roll]")


def test_a_link_with_no_skill_offers_the_sheet_s_own():
    phone = vesper().open("#/rbf/check?tn=12").tap("Blades").tap("Computers")
    assert "2d8+3 v TN 12" in phone.text("[data-roll]")


def test_a_skill_that_the_sheet_lacks_can_be_rolled_unskilled():
    phone = vesper().open("#/rbf/check?use=Animals")
    assert "has no “Animals”" in phone.alert
    assert "2d8−2" in phone.tap("Skill level 0").text("[data-roll]")


@pytest.mark.parametrize(
    ("kind", "dice", "die"),
    [
        ("professional", (1, 1), "1d4"),
        ("combat", (1, 1), "1d4"),
        ("arcane", (1, 1), "1d4"),
        ("arcane", (4, 4), "1d6"),
        ("professional", (4, 4), ""),
        ("defence", (1, 1), ""),
    ],
)
def test_each_kind_has_its_mishap_die(kind, dice, die):
    phone = Phone(f"{CHECK}&kind={kind}").roll(*dice)
    assert phone.text(".result .next") == (die and f"Mishap: {die}")


def test_a_mishap_is_rolled_once():
    phone = rolled_by(Phone(CHECK).roll(1, 1), "Mishap", 3)
    assert phone.outcome == "3"
    assert not phone.page.select("[data-roll]")
    assert phone.tap("Undo").roll(4).outcome == "4"
    assert "Mishap die: must be 4 or 6" in phone.open("#/rbf/mishap?sides=5").alert


def test_routine_work_needs_no_roll_but_does_need_a_skill():
    phone = vesper().tap("Computers").tap("Routine")
    assert (phone.outcome, phone.page.select(".result .die")) == ("success", [])
    assert "Routine" not in phone.open("#/").tap("Unskilled").text()
    assert "Routine" not in phone.open("#/rbf/check?use=Pyromancy").text()


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize(("tn", "verdict"), [(12, "Success"), (14, "Failure"), (20, "Impossible")])
def test_a_secret_tn_is_entered_after_the_roll(tn, verdict, older):
    phone = vesper().tap("Computers").tap("The TN is secret")
    assert not phone.odds
    assert phone.roll(4, 6).text(".verdict") == "13"
    answer((moved_on(phone) if older else phone).tap("Enter the TN"), tn)
    assert (phone.text(".verdict"), phone.text(".throw")) == (verdict, "4 6")
    assert "Amended" not in phone.text(".result")


def test_the_charts_weigh_advantage_and_each_tn():
    phone = Phone(CHECK).tap("Odds")
    assert chart(phone, "What would help")["+1 to the roll"] == "44%"
    assert chart(phone, "By TN")["TN 18"] == "5%"
    assert "TN 0" not in chart(phone.tap("The TN is secret"), "By TN")


@pytest.mark.parametrize(
    "route",
    [
        "check?advantage=10&modifier=99&tn=0",
        "check?skill=0&tn=99",
        "cast?level=3&surcharge=20&who=none&skill=6",
        "defend?damage=0&tn=99&hazard=1",
        "defend?damage=99d99",
        "concentrate",
        "hack?task=use&interface=0",
        "craft?level=6",
        "damage?damage=1d4-9",
        "drug?level=5",
        "mishap?sides=6",
    ],
)
def test_the_charts_open_at_the_edges(route):
    assert vesper().open(f"#/rbf/{route}").tap("Odds").page.select(".chart")


@pytest.mark.parametrize("older", [False, True])
def test_amending_keeps_the_dice_even_through_an_impossible_tn(older):
    phone = vesper().tap("Athletics").roll(5, 6).tap("Amend")
    if older:
        moved_on(phone)
    assert phone.tap("TN 20").text(".verdict") == "Impossible"
    assert "Success 12 against TN 12, exactly 5 6" in phone.tap("TN 12").text(".result")
    assert "Failure 11 against TN 12, 1 short" in phone.tap("Modifier -1").text(".result")
    assert "Mishap" in phone.tap("Critical failure").text(".result")


def test_a_hit_rolls_the_weapon_s_damage_and_a_miss_does_not():
    phone = vesper().tap("Sabre").roll(2, 8)
    assert "damage" not in phone.text(".result")
    assert rolled_by(phone.roll(6, 6), "Roll damage", 7).outcome == "7"
    assert "Roll damage" in phone.tap("Undo").open("#/log").tap("Success").text()


def test_a_hit_with_real_dice_leaves_the_damage_to_real_dice_too():
    phone = answer(vesper().tap("Sabre").tap("Real dice"), 6, 6).tap("Roll damage")
    assert len(phone.state.log.ids) == 1
    assert answer(phone.tap("Real dice"), 7).outcome == "7"


def test_a_critical_hit_is_one_choice_of_two():
    phone = vesper().tap("Sabre").roll(8, 8)
    entry = phone.state.log.ids[-1]
    assert rolled_by(phone, "Double damage", 5).outcome == "10"
    assert not phone.open(f"#/entry?entry={entry}").page.select(".result .next")
    assert rolled_by(phone.tap("Undo"), "Damage and an effect", 5).outcome == "5"


def test_an_older_miss_made_a_hit_still_knows_its_damage():
    phone = added(vesper(), "weapons", "Maul", skill="Blades", damage="2d6+3").tap("Maul")
    moved_on(phone.roll(4, 4).tap("Amend")).tap("TN 10")
    assert rolled_by(phone, "Roll damage", 6, 6).outcome == "15"


@pytest.mark.parametrize("fields", ["use=Athletics&tn=20", "weapon=Sabre", "use=Dodge"])
def test_the_impossible_and_the_dangerous_are_never_routine(fields):
    phone = vesper().open(f"#/rbf/check?{fields}")
    assert "Routine" not in phone.text("#roll")
    assert phone.act("roll.now?_waiver=routine").alert.startswith("Routine: ")


def test_a_rename_carries_through_the_sheet():
    phone = added(vesper(), "modifications", "Sabre", statistic="accuracy").tap("Edit")
    for old, new in (("Blades", "Swords"), ("Pyromancy", "Fire"), ("Sabre", "Cutlass")):
        phone.fill(f"Name of {old}", new)
    assert "2d8+3" in phone.tap("Done").tap("Cutlass").text("[data-roll]")
    assert "2d8+3" in phone.open("#/").tap("Ember dart").text("[data-roll]")


def test_a_links_advantage_is_net_of_exhaustion_for_that_roll():
    phone = vesper(exhaustion=1).open("#/rbf/check?skill=3&tn=14&advantage=0&dice=5,6")
    assert phone.odds["success"] == 20 / 64
    assert phone.roll().outcome == "success"
    assert "3d8kl2+3" in phone.text("[data-roll]")


@pytest.mark.parametrize(("dice", "cause"), [("9,1", "no face 9"), ("1,2,3", "1 too many")])
def test_wrong_dice_are_refused_even_for_the_impossible(dice, cause):
    assert cause in vesper().open(f"#/rbf/check?skill=0&tn=20&dice={dice}").alert


def test_amending_out_of_reach_keeps_the_dice_and_is_a_step_of_its_own():
    phone = vesper().tap("Athletics").roll(8, 7).tap("Amend").tap("TN 20")
    assert (phone.text(".verdict"), phone.text(".die")) == ("Impossible", "8 7")
    assert phone.tap("Undo").text("#message").startswith("Undone: TN amended to 20: Vesper Quill")


def test_a_defence_asked_for_by_name_leads_to_its_damage():
    phone = vesper().open("#/rbf/check?use=meditation&tn=16&intent=Duck").tap("Defend against")
    assert phone.roll(6, 6, 5).sheet.hp.now == 15 - (5 - 1)
    assert "Duck" in phone.text(".result")
