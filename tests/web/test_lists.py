"""Keeping a list, rolling on it, and being offered it."""

import pytest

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
