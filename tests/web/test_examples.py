"""Each text's worked example, played through the screens on a character made there."""

import pytest

from tests.web.phone import Phone
from tests.web.steps import answer


def test_the_bards_song():
    phone = Phone().act("characters.new?game=sof").fill("Name", "Alayen")
    phone.fill("New attribute", "Charm").tap("Add attribute")
    phone.tap("Charm, Dice: more").tap("Charm, Dice: more")
    phone.fill("New condition", "Sickness").tap("Add condition")
    phone.tap("Done").tap("Take a level 1 wound")
    assert "8 Base TN Level 1 wound, Sickness +1" in phone.text()

    phone.tap("Charm").tap("Difficulty 2").tap("Tens explode").tap("Real dice")
    answer(phone, "Enter each face", 10, 8, 7, 6, 1, 1, 5)
    assert (phone.outcome, phone.text(".detail")) == ("success", "2 successes, net 0")
    assert phone.reload().text(".detail") == "2 successes, net 0"
    assert "Alayen" in phone.text("h1")
    assert len(phone.open("#/log").page.select("[data-log-entry]")) == 1


def test_the_second_degree_skill_with_one_op():
    phone = Phone().sample("monster").tap("Xenobiology").tap("Spend 1")
    assert phone.odds["success"] == pytest.approx(0.3)
    assert answer(phone.tap("Real dice"), 3).outcome == "success"
    assert "Degree 3" in phone.text()
    assert "1 OP spent" in phone.text()


def test_the_attack_that_leaves_two_ops_and_one_hp():
    phone = Phone().sample("monster")
    phone.open("#/monster/attack?base=3&modifier=-1&front=2&rear=2&hp=3&dice=1,3&draw=op,hp,hp")
    assert phone.roll().outcome == "penetration"
    assert "Drawn OP HP HP" in phone.text()
    assert "2 defensive OP and 1 HP left" in phone.text()
    assert "Critically wounded" in phone.open("#/").reload().text()
    assert len(phone.page.select(".token.op")) == 2


def test_a_level_two_spell_in_ep_and_then_in_hp():
    phone = answer(Phone().sample("rbf").tap("Heat shield").tap("Real dice"), 4, 5)
    assert phone.outcome == "success"
    assert "12 against TN 12" in phone.text()
    assert "EP 4/6" in phone.text("h1")

    answer(phone.open("#/").tap("End Heat shield").tap("Lose EP"), 4)
    assert "HP 7/15" in phone.tap("Heat shield").roll().tap("Pay 8 HP").text("h1")
