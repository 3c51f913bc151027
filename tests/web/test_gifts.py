"""The stash, gifts and awards on one phone."""

import pytest

from tests.web.phone import Phone
from tests.web.scenes import awarded, count, stashed, table_of, two_heroes
from tests.web.solo import at_the_opening, onward, run_on
from tests.web.steps import added, answer, edited, told


def sheet_of(phone, name):
    return phone.open(f"#/?who={phone.named(name).id}")


def held(phone, thing):
    """By Ann, by Bo, and in the stash."""
    sheets = phone.named("Ann").sheet, phone.named("Bo").sheet, table_of(phone).stores
    return [count(each, thing) for each in sheets]


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_a_thing_is_given_in_two_taps_with_its_notes_as_one_event(game):
    phone = added(stashed(two_heroes(game), "Rope"), "gear", "Keycard")
    phone.open("#/edit").fill("Keycard, Notes", "Level 3").open("#/")
    phone.taps, before = 0, len(phone.state.events.ids)
    answer(phone.tap("Give Keycard"), "Ann")
    assert (phone.taps, len(phone.state.events.ids) - before) == (2, 1)
    assert phone.reload().named("Ann").sheet.gear[-1].notes == "Level 3"
    assert held(phone, "Keycard") == [1, 0, 0]
    assert told(phone.tap("Journal"))[-1] == "Bo gives Keycard to Ann"
    assert held(phone.tap("Undo"), "Keycard") == [0, 1, 0]


def test_everyone_is_awarded_in_four_taps():
    phone = two_heroes().open("#/")
    phone.taps = 0
    answer(phone.tap("Table", "#nav").tap("Loot").tap("XP"), 3)
    assert (phone.taps, held(phone, "XP")) == (4, [3, 3, 0])
    assert held(awarded(phone, "XP", 2), "XP") == [5, 5, 0]


def test_the_stash_is_shared_out_and_keeps_the_remainder():
    phone = answer(stashed(two_heroes(), "Coins", 11).tap("Give Coins"), "Everyone, 5 each")
    assert held(phone, "Coins") == [5, 5, 1]
    answer(sheet_of(phone, "Bo").tap("Give Coins"), "The party's stash", 4)
    assert held(phone, "Coins") == [5, 1, 5]


def test_striking_out_a_gift_takes_back_a_later_one_that_rested_on_it():
    phone = answer(stashed(two_heroes(), "Keycard").tap("Give Keycard"), "Ann")
    answer(sheet_of(phone, "Ann").tap("Give Keycard"), "Bo")
    phone.tap("Journal").tap("Ann takes Keycard").tap("Strike")
    assert held(phone, "Keycard") == [0, 0, 1]
    assert "no “Keycard” left to give" in phone.text()
    assert held(phone.tap("Undo"), "Keycard") == [0, 1, 0]


def test_a_gift_that_would_pass_a_maximum_is_refused_whole():
    phone = added(sheet_of(stashed(two_heroes(), "Arrows", 9), "Bo"), "counters", "Arrows", most=5)
    answer(phone.open("#/loot").tap("Give Arrows"), "Bo", "All 9")
    assert phone.alert == "Bo: “Arrows” would come to 9, and its maximum is 5."
    assert held(phone, "Arrows") == [0, 0, 9]


def test_a_player_alone_is_shown_nothing_to_give_with():
    phone = added(Phone().sample("sof"), "gear", "Rope").open("#/")
    assert phone.page.select(".alone .give")
    assert not phone.sample("sof").back().page.select(".alone")


def test_the_hero_of_an_adventure_cannot_put_things_where_they_could_not_get_them_back():
    phone = onward(at_the_opening("rbf"))
    hero = run_on(phone).members[0]
    assert phone.open(f"#/?who={hero}").page.select(".alone .give")
    phone.act(
        "gift.give",
        who=hero,
        items="weapon",
        name=phone.state.characters.get(hero).sheet.weapons[0].name,
    )
    assert phone.alert == "Gift: there is nobody here to give it to."


def test_loot_needs_a_name_and_keeps_its_number():
    phone = stashed(two_heroes(), " ", 7)
    assert phone.alert.startswith("What:")
    assert "How many 7" in phone.text("#loot")


def weapons(phone, name):
    return [each.name for each in phone.named(name).sheet.weapons]


@pytest.mark.parametrize(
    ("game", "name", "stat"),
    [("sof", "Rapier", "tn"), ("monster", "Slug pistol", "base"), ("rbf", "Sabre", "damage")],
)
def test_a_weapon_keeps_its_numbers_and_a_second_of_its_name_is_numbered(game, name, stat):
    phone = sheet_of(two_heroes(game), "Bo")
    own = phone.sheet.weapons[0]
    answer(phone.tap(f"Give {name}"), "Ann")
    assert (weapons(phone, "Ann"), weapons(phone, "Bo")) == ([name, f"{name} 2"], [])
    assert getattr(phone.reload().named("Ann").sheet.weapons[1], stat) == getattr(own, stat)
    assert f"Give {name} to" not in phone.text()
    assert sheet_of(phone, "Ann").tap(f"{name} 2").page.select("[data-roll]")
    assert phone.tap("Undo").named("Bo").sheet.weapons == (own,)
    assert weapons(phone, "Ann") == [name]


def test_a_modified_weapon_passes_through_the_stash_with_its_modification():
    phone = sheet_of(stashed(two_heroes(), "Rope"), "Bo")
    added(phone, "weapons", "Maul", damage="2d6")
    added(phone, "modifications", "Maul").open("#/")
    answer(phone.tap("Give Maul"), "The party's stash")
    assert (weapons(phone, "Bo"), phone.sheet.modifications) == (["Sabre"], ())
    answer(phone.reload().open("#/loot").tap("Give Maul"), "Ann")
    assert "Maul 2d6+1" in sheet_of(phone, "Ann").text()
    assert not table_of(phone).stores.equipment


def doses(phone, name):
    return [(each.name, each.level, each.doses) for each in phone.named(name).sheet.drugs]


def test_doses_join_the_same_drug_and_stay_apart_from_another_of_its_name():
    phone = added(sheet_of(two_heroes(), "Bo"), "drugs", "Tonic", level=3, doses=4).open("#/")
    answer(phone.tap("Give Tonic"), "Ann", 1)
    answer(phone.tap("Give Tonic"), "Ann", 2)
    assert (doses(phone, "Ann"), doses(phone, "Bo")) == ([("Tonic", 3, 3)], [("Tonic", 3, 1)])
    edited(phone, {"level": 5}, items="drugs", name="Tonic")
    answer(phone.open("#/").tap("Give Tonic"), "Ann")
    assert doses(phone, "Ann") == [("Tonic", 3, 3), ("Tonic 2", 5, 1)]


def test_viruses_can_be_given():
    phone = edited(sheet_of(two_heroes(), "Bo"), {"viruses": 3}).open("#/")
    answer(phone.tap("Give Viruses"), "Ann", 2)
    assert [phone.named(each).sheet.viruses for each in ("Ann", "Bo")] == [2, 1]
