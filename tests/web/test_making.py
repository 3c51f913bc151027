"""Making a character: what the editor asks, and what it suggests."""

import pytest

from tests.web.phone import Phone, name_of
from tests.web.steps import added


def with_a_pistol():
    phone = added(Phone().sample("rbf"), "skills", "Guns", level=3, kind="combat")
    return phone.tap("Edit").fill("New weapon", "Pistol").tap("Add weapon")


def test_a_new_weapon_asks_for_its_skill():
    phone = with_a_pistol()
    assert (
        phone.text(".open-question .label")
        == "Which skill does Pistol use? With none, it rolls at −2."
    )
    assert not phone.tap("Guns", ".open-question").text(".open-question")
    assert phone.tap("Done").tap("Pistol").text("[data-roll] small") == "2d8+3 v TN 14"


def test_a_weapon_asks_again_once_its_skill_is_gone():
    phone = Phone().sample("rbf").tap("Edit").tap("Remove Blades")
    assert "Which skill does Sabre use?" in phone.text(".open-question")


def test_a_weapon_left_with_no_skill_says_so_wherever_it_is_rolled():
    phone = with_a_pistol().tap("Done")
    assert "Pistol 1d6 · unskilled −2" in phone.text(".tiles")
    assert phone.tap("Pistol").text("[data-roll] small") == "2d8−2 v TN 14 · unskilled"
    phone.open("#/foes?game=rbf&name=Ogre&tn=14&hp=6&damage=1d6").tap("Add to the table")
    assert "unskilled" not in phone.tap("Forecast").text("#forecast")
    warning = "Vesper Quill is unskilled with Pistol, and rolls at −2."
    assert warning in phone.tap("Pistol").text("#forecast")


def test_a_soldier_s_new_weapon_asks_for_its_attribute():
    phone = Phone().sample("sof").tap("Edit").fill("New weapon", "Maul").tap("Add weapon")
    phone.tap("Brawn", ".open-question").tap("Done").tap("Maul")
    assert phone.text("[data-roll] small").startswith("4 dice")


def new(game):
    phone = Phone()
    return phone.press(phone.page.select_one(f"[data-act$='new?game={game}']"))


# For each game: the taps between the name and Done, then a tile and what its Roll button says.
SMALL_HEROES = {
    "sof": (
        (
            "Add Charm",
            "Add Agility",
            "Add Wits",
            "Agility, Dice: more",
            "Add Crafting",
            "Add Rapier",
            "Agility",
        ),
        ("Rapier", "5 dice · TN 6"),
    ),
    "monster": (
        (
            "Add Piloting",
            "Add Engineering",
            "Add Xenobiology",
            "Piloting, Level: more",
            "Add Ballistic weapon",
            "Defensive OPs: more",
        ),
        ("Piloting", "3 or under"),
    ),
    "rbf": (
        ("Add Athletics", "Add Brawl", "Add Computers", "Brawl, Level: more", "Add Sword", "Brawl"),
        ("Sword", "2d8+2 v TN 14"),
    ),
}


@pytest.mark.parametrize("game", SMALL_HEROES)
def test_a_small_hero_takes_at_most_ten_taps(game):
    steps, (tile, terms) = SMALL_HEROES[game]
    phone = new(game).fill("Name", "Ada")
    phone.taps += 1  # on the box for the name
    for step in steps:
        [control] = (each for each in phone.controls("#main") if name_of(each) == step)
        assert not control.closest("details"), "opening a fold would be one tap more"
        phone.press(control)
    assert phone.tap("Done").taps <= 10
    assert (phone.character.name, len(phone.sheet.weapons)) == ("Ada", 1)
    assert phone.tap(tile).text("[data-roll] small").startswith(terms)


@pytest.mark.parametrize("game", SMALL_HEROES)
def test_suggestions_are_only_offered(game):
    phone = new(game)
    assert "Ideas, if you want them" in phone.text()
    assert phone.tap("Done").sheet == type(phone.sheet)()


@pytest.mark.parametrize("game", SMALL_HEROES)
def test_a_sheet_that_is_made_gets_no_more_ideas(game):
    assert "Ideas" not in Phone().sample(game).tap("Edit").text()


def test_a_suggestion_brings_its_kind_and_is_offered_again_once_undone():
    phone = new("rbf").tap("Add Brawl")
    assert [(each.name, each.kind) for each in phone.sheet.skills] == [("Brawl", "combat")]
    assert "Brawl" not in phone.text(".ideas")
    assert "Brawl" in phone.tap("Undo").text(".ideas")


@pytest.mark.parametrize(
    ("name", "told"),
    [("Brawl", "“Brawl” is already on the sheet."), ("Flying", "“Flying” is no longer suggested.")],
)
def test_a_stale_suggestion_is_refused(name, told):
    phone = new("rbf").tap("Add Brawl").act("edit.take", items="skills", name=name)
    assert (phone.alert, len(phone.sheet.skills)) == (f"Name: {told}", 1)
