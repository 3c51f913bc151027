"""Making a character: what the editor asks, and what it suggests."""

from tests.web.phone import Phone
from tests.web.steps import added


def with_a_pistol():
    phone = added(Phone().sample("rbf"), "skills", "Guns", level=3, kind="combat")
    return phone.tap("Edit").fill("New weapon", "Pistol").tap("Add weapon")


def test_a_new_weapon_asks_for_its_skill():
    phone = with_a_pistol()
    assert phone.text(".open-question .label") == "Which skill does Pistol use? With none, it rolls at −2."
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
