import pytest

from tallybones.web.core.host import Platform
from tests.web.phone import Phone

GAMES = ("sof", "monster", "rbf")


def names(phone):
    return sorted(each.name for each in phone.state.characters.newest_first())


def test_a_first_visit_offers_each_game_with_a_sample():
    phone = Phone()
    assert phone.text(".game h2").startswith("Soldiers of Fortune")
    assert [len(card.select("[data-act*=sample]")) for card in phone.page.select(".game")] == [
        1
    ] * 3
    assert "Table" not in phone.text("#nav")


@pytest.mark.parametrize("game", GAMES)
def test_a_character_is_created_named_duplicated_switched_and_deleted(game):
    phone = Phone().act(f"characters.new?game={game}")
    phone.fill("Name", "  Zoë  🎲 ").fill("Notes", "One\r\nTwo").tap("Duplicate")
    assert names(phone) == ["Zoë 🎲", "Zoë 🎲 2"]
    assert (phone.character.name, phone.character.notes) == ("Zoë 🎲 2", "One\nTwo")

    phone.open("#/characters").tap("Zoë 🎲").tap("Edit").tap("Delete").reload()
    assert names(phone) == ["Zoë 🎲 2"]
    phone.tap("Undo")
    assert phone.character.name == "Zoë 🎲"


def test_lists_take_the_players_own_names():
    phone = Phone().act("characters.new?game=sof")
    phone.fill("New attribute", "Nerve & guile?").tap("Add attribute")
    phone.tap("Nerve & guile?, Dice: more").tap("Nerve & guile?, Dice: more")
    phone.fill("Name of Nerve & guile?", "Pluck=1").tap("Done").tap("Pluck=1")
    assert "6 dice" in phone.text("[data-roll]")


@pytest.mark.parametrize(
    ("label", "text", "told"),
    [
        ("Name", "  ", "Name: cannot be empty."),
        ("Name", "x" * 61, "Name: is 61 characters long; the limit is 60."),
        ("Notes", "x" * 20_001, "Notes: is 20001 characters long; the limit is 20000."),
        ("Name of Blades", "athletics", "Name: “athletics” is already on the sheet."),
        ("Name of Blades", "", "Name: cannot be empty."),
        ("Sabre, Damage", "1d", "Damage: “1d” is not a number or dice such as 2d6 or 3d8kh2."),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_edit_is_refused_by_name_and_changes_nothing(label, text, told):
    phone = Phone().sample("rbf").tap("Edit")
    before = phone.character
    assert phone.fill(label, text).alert == told
    assert phone.reload().character == before


def test_a_lower_maximum_takes_the_points_down_with_it():
    phone = Phone().sample("rbf").tap("Take damage").tap("3", "#pad").tap("Edit")
    phone.tap("Full HP: 15").tap("10", "#pad")
    assert (phone.sheet.hp.now, phone.sheet.hp.full) == (10, 10)


def test_the_pad_turns_to_digits_for_a_large_number():
    phone = Phone().sample("rbf").tap("Edit").tap("Full HP: 15").tap("A larger number")
    for key in ("1", "2", "9", "Delete a digit", "0", "OK"):
        phone.tap(key, "#pad")
    assert phone.sheet.hp.full == 120


def test_the_501st_character_is_refused():
    phone = Phone("#/foes?game=sof&name=Rat&pool=3&count=20")
    for _ in range(25):
        phone.open("#/foes?game=sof&name=Rat&pool=3&count=20").act("foes.add")
    assert len(phone.state.characters.ids) == 500
    assert phone.sample("sof").alert.startswith("Characters: a device holds 500 at most.")
    assert len(phone.state.characters.ids) == 500


@pytest.mark.parametrize("game", GAMES)
def test_names_stay_text_on_every_screen(game):
    hostile = '<img src=x py-click="1">&amp;"'
    phone = Phone().sample(game).tap("Edit").fill("Name", hostile).fill("Notes", hostile)
    phone.fill("New skill", hostile).tap("Add skill").tap("Done").tap(hostile, "#main")
    phone.fill("Intent", hostile).roll()
    entry = phone.state.log.ids[-1]
    for screen in (
        "",
        "edit",
        "log",
        "undo",
        "table",
        "journal",
        "chapters",
        "print",
        "characters",
        "request",
    ):
        phone.open(f"#/{screen}")
        assert not phone.page.select("img, [py-click]")
    assert hostile in phone.open(f"#/entry?entry={entry}").text("#lead")


def test_storage_is_asked_to_persist_once_there_is_a_character():
    phone = Phone("#/dice?expr=d6").roll()
    assert not phone.asked_to_persist
    assert phone.sample("sof").asked_to_persist


def test_an_iphone_is_told_to_install_once_the_character_has_been_played():
    phone = Phone(platform=Platform(ios=True)).sample("sof")
    assert not phone.text("[role=status]")
    phone.tap("Charm")
    for _ in range(5):
        phone.roll()
    assert "Safari may clear" in phone.open("#/").text("[role=status]")
    assert "It starts empty" in phone.tap("Show me how").text()
    assert not phone.open("#/").tap("Not now").text("[role=status]")


def test_a_borrowed_address_advises_a_backup_until_one_is_made():
    phone = Phone(platform=Platform(borrowed_address=True)).sample("sof")
    assert "Saves belong to this address" in phone.text("[role=status]")
    phone.tap("Back up").tap("Save a file").tap("Yes")
    assert not phone.open("#/").text("[role=status]")
    phone.time += 3 * 24 * 3600 * 1000
    assert "Last backup: 3 days ago" in phone.open("#/settings").text()


def test_a_distraction_ends_with_the_concentration_that_it_threatened():
    phone = Phone().sample("rbf").tap("Heat shield").roll(8, 8).open("#/")
    assert "Keep concentration" in phone.tap("Take damage").tap("1", "#pad").text()
    phone.tap("End Heat shield").tap("Concentrate on a task").fill("New task", "Piloting")
    assert "Keep concentration" not in phone.tap("Add task").tap("Done").text()


@pytest.mark.parametrize("way_out", ["Done", "Back"])
def test_a_name_typed_but_not_added_is_kept(way_out):
    phone = Phone().act("characters.new?game=sof").fill("New attribute", "Brawn").tap(way_out)
    assert "Brawn" in phone.text(".tiles")


def test_a_full_list_refuses_in_the_same_words_from_add_and_from_done():
    phone = Phone().act("characters.new?game=monster")
    for number in range(100):
        phone.app.tap("edit.add?items=skills", {"to": f"Skill {number}"})
    refusal = phone.fill("New skill", "One more").tap("Add skill").alert
    assert refusal.startswith("Skills:")
    assert (phone.tap("Done").alert, len(phone.sheet.skills)) == (refusal, 100)
