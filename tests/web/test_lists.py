"""Keeping a list, rolling on it, and being offered it."""

import json

import pytest

from tests.live.table import Evening
from tests.web import fights
from tests.web.phone import Phone
from tests.web.steps import answer, chart

MISHAPS = "1-3 Smoke\n4–5 Sparks\n6 The wand cracks from end to end, and is useless today"


def kept(phone, name="Mishaps", text=MISHAPS, ties=(), at="#/lists"):
    phone.open(at).tap("New list").type("Name", name).type("Entries", text)
    for each in ties:
        phone.tap(each)
    return phone.tap("Keep the list")


def names(phone):
    return [each.name for each in phone.state.house.lists]


def miscast(phone):
    return phone.open("#/").tap("Ember dart").roll(2, 3)


def test_a_list_shows_its_odds_and_rolls_with_app_or_real_dice():
    phone = kept(Phone()).open("#/dice").tap("Mishaps")
    assert "1–3 Smoke 50% 4–5 Sparks 33% 6" in phone.text(".entries")
    assert chart(phone.tap("Odds"), "The likeliest")["4–5: Sparks"] == "33%"
    assert phone.roll(4).text(".verdict") == "Sparks"
    answer(phone.tap("Real dice"), 6)
    assert "useless today" in phone.text(".result .detail")
    assert "Real dice" in phone.text(".badges")
    phone.open("#/lists?edit=Mishaps").tap("Delete the list").reload()
    assert "Sparks" in phone.open("#/log").text()
    assert "none called" in phone.open("#/dice/list?list=Mishaps").alert
    assert names(phone.tap("Undo")) == ["Mishaps"]


def test_how_it_was_read_shows_before_it_is_kept():
    phone = Phone("#/lists?new=1").type("Entries", "Ann\n\nBo\nCy")
    assert "Read as 2 entries" in phone.text()
    assert "is its heading" in phone.text()
    assert names(phone.tap("Keep the list")) == ["Ann"]


def test_a_gap_is_named_and_the_text_stays():
    phone = kept(Phone(), text="1-2 Smoke\n4-6 Fire")
    assert "3" in phone.alert
    assert (names(phone), phone.reload().value("Entries")) == ([], "1-2 Smoke\n4-6 Fire")


def test_names_are_needed_and_distinct_and_an_edit_replaces():
    phone = kept(Phone())
    assert "already" in kept(phone, "mishaps").alert
    assert "Name" in kept(phone, "").alert
    phone.open("#/lists").tap("Edit Mishaps")
    assert phone.value("Entries") == MISHAPS
    phone.type("Name", "Slips").type("Entries", "Up\nDown").tap("Keep the list")
    assert names(phone) == ["Slips"]
    assert phone.tap("Slips").roll(2).text(".verdict") == "Down"


def test_a_spreadsheets_file_is_read():
    data = "d4\tLoot\r\n1-3\tA café token\r\n4\tGold\r\n".encode("utf-16")
    phone = Phone("#/lists?new=1")
    phone.app.take_file(len(data), lambda: data)
    assert "1–3 A café token 75%" in phone.settle().text(".entries")
    assert names(phone.tap("Keep the list")) == ["Loot"]


def test_a_miscast_offers_the_list_once_in_place_of_a_bare_number():
    phone = kept(Phone().sample("rbf"), ties=["Miscast"])
    assert "Mishap: 1d6" not in miscast(phone).text()
    cast = phone.state.log.ids[-1]
    assert phone.tap("Roll on Mishaps").roll(1).text(".verdict") == "Smoke"
    assert "Roll on" not in phone.open(f"#/entry?entry={cast}").text()
    assert "Roll on Mishaps" in phone.tap("Undo").text()
    assert "Roll on" not in phone.act(f"entry.overrule?entry={cast}&outcome=success").text()
    assert "Mishap: 1d4" in phone.open("#/").tap("Ember dart").roll(1, 1).text()


@pytest.mark.parametrize(
    ("link", "offered"),
    [
        ("check?pool=3&dice=1,1,2", True),
        ("check?pool=3&dice=1,2,2", False),
        ("versus?pool=2&foe_pool=2&dice=1,1&foe_dice=9,9", True),
        ("versus?pool=2&foe_pool=2&dice=1,2&foe_dice=9,9", False),
    ],
)
def test_a_fumble_offers_its_list_even_with_no_sheet(link, offered):
    phone = kept(Phone(), ties=["Fumble"]).open(f"#/sof/{link}").roll()
    assert ("Roll on Mishaps" in phone.text()) is offered


def test_a_tables_list_comes_before_the_devices():
    phone = kept(fights.goblins(), ties=["Miscast"])
    [table] = phone.state.tables.ids
    kept(phone, text="Frogs\nToads", ties=["Miscast"], at=f"#/lists?table={table}")
    assert miscast(phone).tap("Roll on Mishaps").roll(2).text(".verdict") == "Toads"
    assert phone.open("#/table").tap("Lists").tap("Mishaps").roll(1).text(".verdict") == "Frogs"
    assert phone.state.log.get(phone.state.log.ids[-1]).table == table


def test_lists_are_in_backups_and_join_those_here():
    phone = kept(fights.goblins(), ties=["Miscast"])
    [table] = phone.state.tables.ids
    kept(phone, "Loot", at=f"#/lists?table={table}").open("#/backup").tap("Copy a backup code")
    other = kept(Phone(), "Names", "Ann\nBo").open("#/import")
    assert "Mishaps A list" in other.fill("Code", phone.clipboard).text()
    assert names(other.tap("Import")) == ["Names", "Mishaps"]
    assert other.state.house.lists[1] == phone.state.house.lists[0]
    assert other.state.tables.get(table).lists[0].name == "Loot"


def test_past_the_limit_nothing_is_kept():
    text, phone = "\n".join(f"Entry {'x' * 900}" for _ in range(100)), Phone()
    for name in "ABC":
        assert not kept(phone, name, text).alert
    assert "300,000" in kept(phone, "D", text).alert
    assert names(phone) == ["A", "B", "C"]


def test_a_half_written_list_waits_and_a_kept_one_does_not():
    phone = Phone("#/lists").tap("New list").type("Entries", "# Names\nAnn\nBo").open("#/log")
    assert phone.open("#/lists").tap("New list").value("Entries") == "# Names\nAnn\nBo"
    assert phone.tap("Keep the list").tap("New list").value("Entries") == ""


def test_the_preview_offers_each_reading_and_the_kept_list_remembers_the_choice():
    phone = kept(Phone(), text="Smoke\t3\nFire\t1")
    assert "weights" in phone.alert
    assert "1–3 Smoke 75%" in phone.tap("These numbers are weights").text(".entries")
    phone.tap("Keep the list").reload().tap("Edit Mishaps")
    assert phone.text(".chip[aria-pressed=true]") == "These numbers are weights"
    phone.type("Entries", "Smoke\t3\nFire\t2").tap("Keep the list")
    assert phone.tap("Mishaps").roll(5).text(".verdict") == "Fire"


def test_the_preview_shows_the_lines_left_out_and_the_lines_at_fault():
    phone = Phone("#/lists?new=1").type("Entries", "1. Up\n2. Down\nHope that helps!")
    assert phone.text("#left-out") == "Hope that helps!"
    phone.type("Entries", "1. Up\nLeft\n3. Down\nRight\n5. In")
    assert phone.text("#at-fault") == "2 Left 4 Right"


def test_a_list_of_format_2_rolls_as_it_did_until_it_is_edited():
    phone = Phone()
    old = {"name": "Old", "text": "75% 2d6 rats\n25% Fire"}
    phone.storage.items["tallybones.house"] = json.dumps({"format": 2, "data": {"lists": [old]}})
    phone.reload().open("#/lists").tap("Edit Old").type("Name", "Same").tap("Keep the list")
    assert phone.tap("Same").roll(1).text(".verdict") == "75% 2d6 rats"
    assert "50%" in phone.text(".entries")
    phone.tap("Edit the list").type("Entries", "75% 2d6 rats\n25% Ice").tap("Roll the dice")
    phone.tap("Keep the list")
    assert phone.tap("Same").roll(75, 3, 4).text(".verdict") == "7 rats"


def with_encounters():
    phone = kept(Phone(), "Loot", "1d4×10 gold\nA boot")
    return kept(phone, "Road", "2d6+1 wolves with [[loot]]\nRain\n[[Road]]\n[[Nowhere]]").tap(
        "Road"
    )


def test_dice_and_lists_in_an_entry_are_rolled_with_it_by_the_app_or_by_hand():
    phone = with_encounters()
    assert phone.roll(1, 3, 4, 1, 2).text(".verdict") == "8 wolves with 20 gold"
    assert "Road: 1, 2d6+1 wolves with [[loot]]" in phone.text(".working")
    answer(phone.tap("Real dice"), 1, 6, 6)
    assert "Loot: d2" in phone.text("#pad")
    assert answer(phone, 2).text(".verdict") == "13 wolves with A boot"
    assert "13 wolves" in phone.reload().open("#/log").text()
    phone.open("#/lists").tap("Edit Road").tap("Roll the dice").tap("Keep the list")
    assert phone.tap("Road").roll(3).text(".verdict") == "[[Road]]"


def test_lists_within_lists_stop_five_deep_and_a_missing_one_is_told():
    phone = with_encounters().roll(*[3] * 6)
    assert (phone.text(".verdict"), len(phone.page.select(".result .die"))) == ("[[Road]]", 6)
    assert "stop 5 deep" in phone.text(".working")
    assert "no list called “Nowhere”" in phone.roll(4).text(".working")


def test_several_draws_have_no_repeats():
    phone = kept(Phone(), text="Ann\nBo\nCy\nDi").tap("Mishaps")
    phone.tap("Draws: more").tap("Draws: more").roll(2, 2, 4, 4, 2, 1)
    assert phone.text(".result .detail") == "Bo · Di · Ann"
    assert answer(phone.tap("Real dice"), 3, 3, 1, 2).text(".result .detail") == "Cy · Ann · Bo"
    assert "only 4 different" in phone.tap("Draws: more").tap("Draws: more").alert


def test_a_list_is_sent_with_those_that_it_names_and_changes_no_house_rule():
    phone = kept(with_encounters(), "Other").tap("Edit Road").tap("Send it").tap("Copy a code")
    other = Phone("#/settings").tap("Net 1").open("#/import").fill("Code", phone.clipboard)
    assert names(other.tap("Import", "#dock")) == ["Road", "Loot"]
    assert other.state.house.switched == ("sof.net-one",)


def test_a_roll_on_a_list_reaches_the_table_only_if_it_is_shared():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    kept(gm.tap("Lists"), text="Frogs\nToads", at=gm.route).tap("Mishaps").roll(1)
    gm.tap("Share it with the table").roll(2)
    evening.flush()
    for text in ada.open("#/journal").text(), gm.open("#/display?game=rbf").text():
        assert ("Frogs" in text, "Toads" in text) == (False, True)
