"""Soldiers of Fortune at the GM's table."""

from tests.web.sof.wren import wren
from tests.web.steps import answer, group_form


def with_a_bandit():
    return wren().open("#/foes?game=sof&name=Bandit&pool=3&tn=8").tap("Add to the table")


def test_a_foe_fights_with_its_weapon_whoever_attacks():
    phone = with_a_bandit().tap("Bandit attacks").tap("Wren", "#pad")
    assert "3 dice · TN 8 v 5 dice at TN 6" in phone.text("[data-roll]")
    phone.open("#/table").tap("Wren the Minstrel attacks").tap("Bandit", "#pad")
    assert "5 dice · TN 6 v 3 dice at TN 8" in phone.text("[data-roll]")


def test_out_of_combat_a_foe_rolls_at_its_base_tn():
    phone = with_a_bandit()
    phone.act(f"sof.wound?level=1&who={phone.named('Bandit').id}")
    phone.open("#/sof/versus?use=Wits").tap("Bandit")
    assert "v 3 dice at TN 7" in phone.text("[data-roll]")


def test_wounds_and_fatigue_change_in_place():
    phone = answer(wren().open("#/table").tap("Wounds: more"), 3).tap("Wounds: less")
    phone.tap("Fatigue: more")
    assert ([each.level for each in phone.sheet.wounds], phone.sheet.fatigue) == ([2], "slight")


def test_a_forced_march_tires_everyone_with_one_undo():
    phone = wren().tap("Severe").sample("sof").open("#/table")

    def fatigue():
        return [each.sheet.fatigue for each in phone.state.characters_of("sof")]

    assert "Forced march" not in phone.text()
    for _ in range(2):
        answer(phone.tap("Rest or march"), "Forced march")
    assert fatigue() == ["critical", "moderate"]
    answer(phone.tap("Rest or march"), "Rest")
    assert fatigue() == ["severe", "slight"]
    phone.tap("Undo")
    assert fatigue() == ["critical", "moderate"]


def test_everyone_rolls_at_their_own_tn():
    phone = group_form(wren().tap("Critical").sample("sof").open("#/table"))
    phone.tap("Brawn").roll(*[7] * 8)
    assert phone.text(".verdict") == "Failure Success"


def test_in_a_group_a_foe_rolls_its_one_pool():
    phone = group_form(with_a_bandit().tap("Include Bandit")).roll()
    assert [len(each.select(".die")) for each in phone.page.select(".result")] == [6, 3]


def test_the_loser_of_a_fight_can_be_wounded_once():
    phone = with_a_bandit().tap("Wren the Minstrel attacks").tap("Bandit", "#pad")
    phone.roll(*[9] * 6, 2, 2, 2).tap("Wound Bandit").tap("3", "#pad")
    assert phone.named("Bandit").sheet.worst_wound == 3
    assert "Wound Bandit" not in phone.text(".result")
