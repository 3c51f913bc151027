"""Tables: one for each group, with nothing leaking between them."""

import json
from pathlib import Path

from tests.web.fights import goblins, next_turn, now, started, with_foes
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import answer

FORMAT_1 = Path(__file__).parents[1] / "saves" / "samples"


def members(phone):
    return [each["aria-label"] for each in phone.page.select(".member")]


def two_groups():
    """Wren and a thug on Monday; Wren 2 on Friday, where net 1 is needed."""
    phone = with_foes(Phone().sample("sof"), "sof", "Thug").tap("Set up the table")
    phone.fill("Name", "Monday").act("tables.new?game=sof").fill("Name", "Friday").tap("Net 1")
    return (
        phone.sample("sof")
        .open("#/tables")
        .tap("Friday")
        .tap("Set up")
        .tap("Seat Wren the Minstrel 2")
    )


def test_the_gm_s_door_is_on_the_first_screen_and_looking_saves_no_table():
    phone = Phone()
    assert "Table" not in phone.text("#nav")
    assert "Table" in phone.tap("Run a table").open("#/log").text("#nav")
    assert not phone.state.tables.ids


def test_each_table_has_its_own_party_foes_rules_and_log():
    phone = two_groups().tap("Done")
    assert members(phone) == members(phone.open("#/table?game=sof")) == ["Wren the Minstrel 2"]
    assert members(phone.open("#/tables").tap("Monday")) == ["Wren the Minstrel", "Thug"]
    assert members(phone.reload().open("#/table?game=sof")) == ["Wren the Minstrel", "Thug"]
    first, second = (phone.named(f"Wren the Minstrel{n}").id for n in ("", " 2"))
    rolled = [
        phone.open(f"#/sof/check?pool=2&who={who}").roll(9, 9).outcome for who in (first, second)
    ]
    assert rolled == ["success", "failure"]
    assert "Thug" not in phone.open(f"#/sof/versus?who={second}").text()
    friday = phone.state.table_of(second).id
    assert phone.open("#/log").fill("Whose rolls", friday).text(".log b") == "Failure"
    copied = phone.open(f"#/chapters?journal={friday}").tap("Copy for the chat").clipboard
    assert ("Minstrel 2: No wounds" in copied, "Minstrel:" in copied) == (True, False)


def test_settings_shows_the_rules_that_the_character_in_play_rolls_by():
    phone = two_groups().open("#/settings")
    assert "Soldiers of Fortune, at Friday" in phone.text()
    phone.tap("Net 1 to pass").open("#/sof/check?pool=2")
    assert (phone.roll(9, 9).outcome, phone.state.house.switched) == ("success", ())


def test_a_character_sits_at_one_table():
    phone = two_groups().tap("Seat Wren the Minstrel").tap("Done")
    assert members(phone) == ["Wren the Minstrel 2", "Wren the Minstrel"]
    assert members(phone.open("#/tables").tap("Monday")) == ["Thug"]


def test_deleting_a_table_takes_its_foes_and_can_be_undone():
    phone = goblins().tap("Set up").fill("GM's notes", "A trap").tap("Delete this table")
    assert len(answer(phone, "Delete").state.characters.ids) == 2
    assert "A trap" in phone.tap("Undo").open("#/table").text()


def test_the_51st_table_is_refused():
    phone = Phone()
    for _ in range(51):
        phone.app.tap("tables.new?game=rbf")
    assert (len(phone.state.tables.ids), phone.alert[:33]) == (
        50,
        "Tables: a device holds 50 at most",
    )


def test_a_restored_backup_has_its_table_in_view_with_the_fight_on():
    gm = next_turn(started(goblins()))
    code = gm.act("backup.code").clipboard
    new = Phone(f"#/import?code={code}").tap("Import", "#dock")
    assert now(new) == (1, "Vesper Quill 2")
    assert "Table" in next_turn(new).open("#/").text("#nav")
    assert "Tables that differ" in new.open(f"#/import?code={code}").text()
    assert now(new.tap("RBF table").tap("Import", "#dock")) == (1, "Vesper Quill 2")


def test_a_format_1_save_gets_a_table_for_each_game_with_foes_or_copies():
    stored = json.loads((FORMAT_1 / "format-1-storage.json").read_bytes())
    phone = Phone(storage=MemoryStorage(stored)).reload()
    tables = {each.game: each for each in phone.state.tables.newest_first()}
    assert {game: e.switched for game, e in tables.items()} == {
        "sof": ("sof.net-one",),
        "monster": (),
    }
    assert members(phone.open("#/table?game=sof")) == ["Zoë the Bard 🎻", "Guest"]
    phone.open("#/undo").tap("Deleted Drone 2")
    assert members(phone.open("#/table?game=monster")) == ["Okoye", "Drone", "Drone 2"]


def test_so_does_a_format_1_backup():
    text = (FORMAT_1 / "format-1-backup.txt").read_text("utf-8")
    phone = Phone("#/import").fill("Code", text).tap("Import", "#dock")
    tables = {each.game: each.switched for each in phone.state.tables.newest_first()}
    assert tables == {"sof": ("sof.net-one",), "monster": ()}
    assert members(phone.open("#/table?game=monster")) == ["Okoye", "Drone"]


def test_two_players_with_the_sample_are_told_apart_and_still_refresh():
    gm, players = Phone("#/table?game=rbf"), [Phone(seed=n).sample("rbf") for n in (1, 2)]

    def hand_in(player):
        code = player.open("#/share").tap("Copy a code").clipboard
        return gm.open(f"#/import?code={code}").tap("Import", "#dock")

    assert members([hand_in(each) for each in players][-1]) == ["Vesper Quill", "Vesper Quill 2"]
    hand_in(players[1].act("rbf.damage?amount=3"))
    assert gm.named("Vesper Quill 2").sheet.hp.now == 12
    assert (
        gm.open("#/dice?expr=1d6").roll(3).open("#/log").text(".log .label > span") == "3 Dice tray"
    )


def test_a_group_s_heading_and_bin_count_all_of_it():
    phone = with_foes(goblins(20), "rbf", "Rat", count=10).tap("Remove Rat × 10")
    assert len(phone.state.characters.ids) == 22


def test_a_request_with_no_skill_asks_who_rolls_when_another_game_is_in_play():
    phone = Phone().sample("rbf").sample("sof").open("#/rbf/check?tn=12")
    assert "Athletics" in phone.tap("Vesper Quill").text("h1")


def test_settings_shares_the_house_rules_that_it_shows():
    gm = with_foes(Phone().sample("sof"), "sof", "Bandit").open("#/settings").tap("Net 1")
    code = gm.tap("Share house rules").tap("Copy a code").clipboard
    assert "Net 1 to pass House rule, turned on" in Phone(f"#/import?code={code}").text()


def test_a_hero_made_at_a_table_sits_there_and_done_goes_back():
    phone = two_groups().act("tables.new?game=sof").fill("Name", "Sunday").tap("Done")
    phone.tap("Make one here").fill("Name", "Ada").tap("Done")
    assert (phone.text("h1 .name"), members(phone)) == ("Sunday", ["Ada"])
    phone.tap("Set up the table").tap("Make one here").fill("Name", "Bo").tap("Back")
    assert (phone.text("h1 .name"), members(phone)) == ("Sunday", ["Ada", "Bo"])
    assert phone.character.name == "Wren the Minstrel 2"


def test_the_first_hero_made_here_saves_the_table_and_one_undo_takes_both_back():
    phone = Phone("#/table?game=monster").tap("Make one here").fill("Name", "Ada").tap("Done")
    assert (members(phone), phone.named("Ada").game) == (["Ada"], "monster")
    phone.tap("Undo").tap("Undo")
    assert [*phone.state.tables.ids, *phone.state.characters.ids] == []


def test_a_sheet_added_while_setting_up_a_table_sits_at_that_table():
    code = Phone().sample("sof").tap("Edit").fill("Name", "Ada").tap("Share").tap("Copy a code")
    phone = two_groups().act("tables.new?game=sof").fill("Name", "Sunday")
    phone.tap("Add a player's sheet").act("import.read", text=code.clipboard)
    phone.press(phone.page.select_one("[data-confirm]"))
    assert phone.state.table_of(phone.named("Ada").id).name == "Sunday"
