"""Gear, counters and traits, in every game."""

import pytest

from tallybones.play.belongings import Item
from tests.web.phone import Phone
from tests.web.steps import added, answer, edited

GAMES = ("sof", "monster", "rbf")


def count(phone):
    return phone.sheet.counters[0].count


@pytest.mark.parametrize("game", GAMES)
def test_a_section_shows_only_once_it_holds_something(game):
    phone = Phone().sample(game)
    assert not phone.page.select(".belongings")
    phone.tap("Add a counter").type("New counter", "Coins").tap("Done")
    assert [each.text for each in phone.page.select(".belongings h2")] == ["Counters"]
    phone.tap("Coins: more").tap("Coins: more").tap("Coins: less")
    assert count(phone) == 1
    assert count(phone.tap("Undo").reload()) == 2


def test_a_counter_spends_gains_and_is_set_from_the_pad():
    phone = added(Phone().sample("sof"), "counters", "Coins", count=120)
    answer(phone.tap("Coins: 120"), "Spend some").act("pad.answer?field=amount&value=37")
    assert count(phone) == 83
    answer(phone.tap("Coins: 83"), "Gain some").act("pad.answer?field=amount&value=2000")
    assert "Coins 83 → 2,083" in phone.text()
    answer(phone.tap("Coins: 2,083"), "Set the count").act("pad.answer?field=to&value=0")
    assert count(phone) == 0
    assert "Spend some" not in phone.tap("Coins: 0").text("#pad")


def test_a_maximum_stops_a_count_and_takes_nothing_away():
    phone = added(Phone().sample("rbf"), "counters", "Arrows", count=3, most=3)
    assert "Arrows" in phone.act("sheet.count?name=Arrows&by=1").alert
    edited(phone, {"most": 1}, items="counters", name="Arrows")
    assert count(phone) == 3
    phone.tap("Arrows: less").act("sheet.count?name=Arrows&by=1")
    assert count(phone) == 2


@pytest.mark.parametrize(
    ("game", "term", "form", "faces", "outcome", "before", "after"),
    [
        # One die at TN 6 passes half the time; one of three does 7 times in 8.
        ("sof", "dice", "check?pool=1&tn=6&difficulty=1", (6, 6, 6), "success", 1 / 2, 7 / 8),
        ("monster", "level", "skill?level=3", (5,), "success", 0.3, 0.5),
        # 2d8 makes 12 to 15 in 14 ways, and 10 to 15 in 27; a 16 is critical.
        ("rbf", "roll", "check?skill=2&tn=14", (5, 5), "success", 14 / 64, 27 / 64),
    ],
)
def test_a_trait_is_on_for_one_roll(game, term, form, faces, outcome, before, after):
    phone = added(Phone().sample(game), "traits", "Keen", term=term, by=2)
    added(phone, "traits", "Tall").open(f"#/{game}/{form}")
    assert "Tall" not in phone.text()
    assert phone.odds[outcome] == pytest.approx(before)
    assert phone.tap("Keen").odds[outcome] == pytest.approx(after)
    assert phone.roll(*faces).outcome == outcome
    assert ("+ 2 (Keen)" if game == "rbf" else "Keen +2") in phone.text(".working")
    assert phone.odds[outcome] == pytest.approx(before)
    phone.act(f"roll.again?entry={phone.state.log.ids[-1]}")
    assert "Keen" not in phone.text(".working")


def test_a_trait_is_not_offered_to_a_roll_that_it_cannot_change():
    phone = added(Phone().sample("rbf"), "traits", "Keen", term="roll", by=2)
    assert "Keen" not in phone.open("#/rbf/damage").text()
    assert "Keen" not in phone.open("#/dice?expr=1d6").text()


def test_the_editor_asks_by_how_much_once_a_trait_changes_something():
    phone = added(Phone().sample("sof"), "traits", "Keen").open("#/edit?only=traits")
    assert not phone.page.select("#main .counter")
    phone.fill("Keen, Text", "Sharp eyes.").type("Keen, It changes", "tn").tap("Keen, By: less")
    assert "Keen Sharp eyes. TN −1" in phone.tap("Done").text(".belongings")


@pytest.mark.parametrize("game", GAMES)
def test_it_all_prints_and_travels(game):
    phone = added(Phone().sample(game), "gear", "Torch", count=3, notes="Burns an hour")
    added(added(phone, "counters", "XP", count=1200, most=2000), "traits", "Tall", text="Very")
    paper = phone.open("#/print").text(".paper")
    for line in "Torch ×3: Burns an hour", "XP 1,200 of 2,000", "Tall: Very":
        assert line in paper
    phone.open("#/backup").tap("Copy a backup code")
    other = Phone("#/import").fill("Code", phone.clipboard).tap("Import")
    assert other.named(phone.character.name).sheet == phone.sheet
    edited(other, {"most": 3000}, items="counters", name="XP")
    phone.open("#/").tap("Torch: less").open("#/backup").tap("Copy a backup code")
    told = other.open("#/import").fill("Code", phone.clipboard).text(".differences")
    assert "Torch: Count 3 2" in told
    assert "XP: Maximum 3000 2000" in told


def test_what_is_built_lands_in_the_gear_beside_the_doses():
    phone = added(Phone().sample("rbf"), "drugs", "Tonic").open("#/rbf/craft?level=1")
    assert "Lamp is in the gear" in phone.fill("Item", "Lamp").roll(5, 5).text()
    phone.roll(2, 1).roll(6, 6)
    assert phone.sheet.gear == (Item("Lamp", 2),)
    phone.open("#/rbf/craft?job=repair&item=Lamp").roll(6, 6)
    assert phone.sheet.gear == (Item("Lamp", 2),)
    gear = phone.open("#/").text(".belongings")
    assert "Tonic" in gear
    assert "Lamp" in gear
    assert phone.open("#/print").text(".paper").count("Gear") == 1
