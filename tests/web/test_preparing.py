"""Saved foes, and scenes that are only fights: making, starting and sending them."""

import json

import pytest

from tests.web.fights import goblins, hurt, now, opened, order, started, with_foes
from tests.web.phone import Phone
from tests.web.steps import answer

HERO = "Vesper Quill"


def ambush():
    """A scene of two goblins and an ogre, made by taps."""
    phone = Phone().sample("rbf").open("#/table").tap("Scenes").tap("New scene")
    phone.fill("Name", "Ambush").fill("Notes", "At the ford")
    phone.tap("New foe").tap("Goblin").tap("HP 5").tap("1d6").fill("Notes", "Cowardly")
    phone.tap("Save the foe").tap("One more Goblin")
    phone.tap("New foe").tap("Ogre").tap("HP 20").fill("Or any dice", "2d6+1")
    return phone.tap("Save the foe")


def prepared(phone):
    return next(phone.state.tables.newest_first()).prepared


def confirmed(phone):
    return phone.press(phone.page.select_one("[data-confirm]"))


def sent(phone):
    return phone.tap("Send or back up").tap("Copy a code").clipboard


def test_a_scene_with_one_call_takes_six_taps_and_four_boxes():
    phone = Phone().sample("rbf").open("#/table?game=rbf")
    phone.taps = 0
    phone.tap("Scenes").tap("New scene").fill("Name", "Rooftops").fill("To read out", "Wet tiles.")
    phone.tap("Add a call").fill("Intent", "Leap the gap").fill("Stakes", "A long drop")
    phone.tap("Athletics").tap("TN 12").tap("Done")
    assert phone.taps == 6
    assert "Leap the gap Athletics" in phone.tap("Begin the scene").text("[data-scene]")


def test_a_scene_starts_in_three_taps_and_play_never_changes_what_is_saved():
    phone = ambush().open("#/")
    saved, phone.taps = prepared(phone), 0
    phone.tap("Table", "#nav").tap("Scenes").tap("Begin Ambush")
    assert (phone.taps, now(phone)) == (3, (1, HERO))
    assert order(phone) == [HERO, "Goblin", "Goblin 2", "Ogre"]
    assert phone.named("Goblin 2").notes == "Cowardly"
    hurt(phone, "Ogre", 7).tap("Scenes").tap("Join Ambush")
    assert order(phone)[4:] == ["Goblin 3", "Goblin 4", "Ogre 2"]
    assert [phone.named(each).sheet.hp.now for each in ("Ogre", "Ogre 2")] == [13, 20]
    answer(phone.tap("End the fight"), "End the fight")
    assert (prepared(phone.reload()), len(phone.state.characters.ids)) == (saved, 1)


def test_starting_is_one_undo_and_leaves_other_foes_out():
    phone = with_foes(ambush(), "rbf", "Rat").tap("Scenes").tap("Begin Ambush")
    assert "Rat" not in order(phone)
    assert "Rat joins" in phone.text()
    assert (order(phone.tap("Undo")), len(phone.state.characters.ids)) == ([], 2)


@pytest.mark.parametrize(
    ("name", "tn"), [("Goblin", 10), ("Pirate", 12), ("Ogre", 14), ("Dragon", 18)]
)
def test_the_ladder_gives_a_tn_and_nothing_else(name, tn):
    phone = Phone("#/foes?game=rbf").tap(name)
    assert phone.tap("Add to the table").alert == "HP: choose one for this foe."
    assert phone.tap("HP 10").tap("Add to the table").alert == "Damage: choose one for this foe."
    assert phone.fill("Or any dice", "lots").tap("Add to the table").alert.startswith("Damage:")
    assert phone.value("Or any dice") == "lots"
    sheet = phone.tap("2d6").tap("Add to the table").named(name).sheet
    assert (sheet.foe_tn, sheet.hp.full, sheet.armour, sheet.skills) == (tn, 10, 0, ())


def test_a_foe_s_sheet_and_editor_have_only_what_a_foe_needs():
    phone = goblins().tap("Goblin 2")
    phone.tap("Edit").fill("Attack, Damage", "3d4").tap("Done")
    shown = phone.text() + phone.tap("Edit").text()
    assert not [each for each in ("Hack", "Virus", "Rest", "Craft", "Spell") if each in shown]
    answer(phone.tap("Done").tap("Attack 3d4"), HERO)
    assert "Dodge against Goblin 2" in phone.text()
    assert "3d4 damage" in phone.text()
    assert "Hack a network" in phone.open("#/table").tap("Goblin 2").tap("Full sheet").text()


def test_a_wounded_foe_is_saved_unhurt_and_never_over_a_namesake():
    phone = opened(hurt(started(goblins()), "Goblin 2", 4), "Goblin 2").tap("Open the sheet")
    assert "is saved already" in phone.tap("Save this foe").tap("Save this foe").text()
    phone.tap("Armour: more").tap("Save this foe")
    found = [(e.name, e.sheet.hp.now, e.sheet.armour) for e in prepared(phone).foes]
    assert found == [("Goblin", 6, 0), ("Goblin (2)", 6, 1)]


def test_a_saved_foe_is_edited_brought_in_and_deleted_from_one_place():
    phone = ambush().open("#/table").tap("Foes").tap("Ogre", ".prepared")
    assert phone.fill("Name", "goblin").tap("Save changes").alert.startswith("Name:")
    phone.fill("Name", "Troll").tap("Armour: more").tap("Save changes")
    sheet = phone.tap("Add Troll to the table").named("Troll").sheet
    assert (sheet.armour, sheet.hp.full, sheet.weapons[0].damage) == (1, 20, "2d6+1")
    assert phone.text(".prepared").endswith("1 at the table")
    phone.tap("Troll").tap("HP 30").tap("Add to the table")
    assert (phone.named("Troll 2").sheet.hp.full, prepared(phone).foes[1].sheet) == (30, sheet)
    assert phone.tap("Foes").tap("Troll").tap("Delete").text(".prepared b") == "Goblin"
    assert "Goblin × 2, Troll × 1" in phone.tap("Undo").tap("Back").tap("Scenes").text()


def test_a_foe_is_saved_for_later_with_nobody_seated():
    phone = Phone("#/foes?game=sof&pool=3").fill("Name", "Thug").tap("Save for later")
    assert (phone.text(".prepared b"), phone.value("Name")) == ("Thug", "")
    assert not phone.state.characters.ids
    phone.fill("Name", "Spy").tap("Pool 3").tap("Save for later")
    assert (phone.text(".prepared b"), phone.value("Name")) == ("Thug Spy", "")


def test_a_foe_deleted_from_its_scene_leads_back_there():
    phone = ambush().tap("Ogre").tap("Delete")
    assert (phone.value("Name"), phone.text(".tuner b")) == ("Ambush", "Goblin")


def test_a_foe_is_edited_from_its_scene():
    phone = ambush().tap("Ogre").tap("HP 30").tap("Save the foe")
    assert phone.text(".tuner .label, .tuner .value").endswith("Ogre TN 14 · HP 30 · 2d6+1 1")


def test_a_scene_that_is_gone_leaves_the_list_on_screen():
    phone = ambush().tap("Delete").back()
    assert (phone.alert, phone.text("h1 .name")) == ("", "Scenes")
    assert "Goblin" in phone.tap("Undo").text(".tuner")


def test_the_foes_on_the_table_become_a_scene():
    phone = hurt(goblins(3), "Goblin", 2).tap("Forecast").tap("Save as a scene")
    assert "Goblin × 3" in phone.tap("Back").text()


def test_a_scene_travels_by_code_and_twice_adds_nothing():
    gm = ambush()
    other = Phone().open(f"#/import?code={sent(gm)}")
    assert "Goblin × 2, Ogre × 1" in other.text()
    assert not other.state.tables.ids
    assert prepared(confirmed(other)) == prepared(gm)
    assert "Nothing new" in other.open(f"#/import?code={gm.clipboard}").text()

    changed = sent(gm.tap("Back").tap("One more Ogre"))
    other.open(f"#/import?code={changed}")
    assert other.page.select_one("[data-confirm]").has_attr("aria-disabled")
    assert prepared(confirmed(other.tap("Ambush"))) == prepared(gm)


def test_an_import_keeps_the_table_s_own_foe_of_that_name():
    other = Phone("#/foes?game=rbf&name=Ogre&tn=14&hp=9&damage=1d6").tap("Save for later")
    code = sent(ambush())
    confirmed(other.open(f"#/import?code={code}"))
    found = {each.name: each.sheet.hp.full for each in prepared(other).foes}
    assert found == {"Ogre": 9, "Goblin": 5, "Ogre (2)": 20}
    assert "Goblin × 2, Ogre (2) × 1" in other.text()
    assert "Nothing new" in other.open(f"#/import?code={code}").text()


def test_the_preview_chooses_among_tables():
    other = Phone().act("tables.new?game=rbf").fill("Name", "Monday").act("tables.new?game=rbf")
    confirmed(other.open(f"#/import?code={sent(ambush())}").tap("Monday"))
    assert [e.name for e in other.state.tables.newest_first() if e.prepared] == ["Monday"]


def test_they_travel_by_file_and_in_a_backup():
    gm = ambush().tap("Back")
    file = gm.tap("Send or back up").tap("Save a file").files[-1].data
    for data in file, gm.act("backup.file").files[-1].data:
        other = Phone("#/import")
        other.app.take_file(len(data), lambda data=data: data)
        assert prepared(confirmed(other.settle())) == prepared(gm)


def test_a_scene_without_its_foes_is_refused():
    parcel = json.loads(ambush().tap("Send or back up").tap("Save a file").files[-1].data)
    del parcel["data"]["adventure"]["prepared"]["foes"][0]
    other = Phone("#/import").act("import.read", text=json.dumps(parcel))
    assert "counts a foe that is not saved" in other.alert
