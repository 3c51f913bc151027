"""Crafting, brewing, and taking what was brewed."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import moved_on, points, vesper
from tests.web.steps import answer, rolled_by


def crafting(job, **values):
    return vesper(**values).tap("Craft or brew").tap(job)


def doses(phone):
    return sum(each.doses for each in phone.sheet.drugs)


def test_the_level_table():
    phone = crafting("Repair")
    rows = [phone.tap(f"Item level {n}").text("[aria-label='Item level'] small") for n in "123456"]
    assert rows == [
        "TN 10, 1 h",
        "TN 12, 3 h",
        "TN 14, 6 h",
        "TN 16, 12 h",
        "TN 18, 1 week",
        "TN 20 (inferred), GM sets the time",
    ]


def test_extra_time_replaces_the_roll_up_to_the_crafter_s_level():
    phone = crafting("Build").tap("Take extra time")
    assert (phone.outcome, phone.text(".throw")) == ("success", "")
    assert "Take extra time" not in phone.tap("Item level 3").text()
    assert phone.roll(5, 6).outcome == "failure"


def test_unhurried_work_never_gains_dice_when_amended():
    phone = moved_on(crafting("Build").tap("Take extra time").tap("Amend")).tap("TN 18")
    assert (phone.text(".verdict"), phone.text(".throw")) == ("Success", "")


def test_another_skill_can_do_the_work():
    assert "2d8+3" in crafting("Brew").tap("Computers").text("[data-roll]")


def test_an_item_takes_one_modification():
    phone = crafting("Modify")
    assert "Item: name the item" in phone.roll().alert
    assert not phone.tap("Sabre").roll(4, 4).sheet.modifications
    assert phone.roll(5, 5).text(".effect") == "Sabre: +1 damage"
    assert "already has its one modification" in phone.tap("Accuracy").roll().alert


@pytest.mark.parametrize(("statistic", "total", "damage"), [("Damage", 14, 5), ("Accuracy", 15, 4)])
def test_a_modified_weapon_rolls_with_its_plus_one(statistic, total, damage):
    phone = crafting("Modify").tap("Sabre").tap(statistic).tap("Take extra time")
    assert f"{total} against TN 14" in phone.open("#/").tap("Sabre").roll(6, 6).text(".detail")
    assert rolled_by(phone, "Roll damage", 4).outcome == str(damage)


def test_a_brewed_dose_heals_once():
    phone = answer(crafting("Brew", hp=5).tap("Healing").tap("Real dice"), 5, 5)
    assert points(phone.open("#/").tap("Level 2 healing drug").roll(3)) == (8, 6)
    assert "No dose of “Level 2 healing drug” is left" in phone.text("#main")
    assert not phone.page.select("[data-roll]")
    assert (points(phone.tap("Undo")), doses(phone)) == ((5, 6), 1)


def test_amending_a_brew_adds_or_removes_its_one_dose():
    phone = crafting("Brew").tap("Mana").roll(4, 5).tap("Amend")
    assert [doses(phone.tap(each)) for each in ("Modifier 1", "Modifier 2", "Failure")] == [1, 1, 0]
    assert doses(moved_on(phone).tap("Success")) == 1


@pytest.mark.parametrize(("level", "dice"), [(2, "1d4"), (3, "1d8"), (4, "3d4"), (5, "4d4")])
def test_a_drug_s_dice_come_from_its_level(level, dice):
    assert Phone(f"#/rbf/drug?level={level}").text("[data-roll] small") == dice


@pytest.mark.parametrize("level", [1, 6])
def test_no_dice_are_made_up_for_other_levels(level):
    assert "only at levels 2 to 5" in Phone(f"#/rbf/craft?job=brew&drug=mana&level={level}").alert


def test_a_found_mana_drug_fills_ep_no_further_than_full():
    phone = vesper(ep=1).tap("Take a drug").tap("Mana").tap("1d8").tap("Real dice")
    assert points(answer(phone, 8)) == (15, 6)


def test_a_brew_s_name_gives_its_level():
    phone = crafting("Brew").tap("Healing").roll(6, 6).tap("Item level 3").roll(7, 7)
    assert [(each.name, each.level) for each in phone.sheet.drugs] == [
        ("Level 2 healing drug", 2),
        ("Level 3 healing drug", 3),
    ]


def test_an_item_named_for_a_modification_is_not_what_gets_brewed():
    phone = crafting("Modify").fill("Item", "Pistol").tap("Brew").roll()
    assert "Brew what?" in phone.text("#pad")
    assert not phone.sheet.gear


@pytest.mark.parametrize("job", ["Modify", "Repair"])
def test_an_item_named_for_another_job_is_not_what_gets_built(job):
    phone = crafting(job).fill("Item", "Pistol").tap("Build").roll(6, 6)
    assert (phone.outcome, phone.sheet.gear) == ("success", ())
