"""Gear, drugs, modified items and viruses are one inventory."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import vesper


def stocked():
    phone = vesper().tap("Add gear").fill("New item", "Rope").tap("Add item")
    return phone.tap("Add Mana drug").tap("Add Modification").tap("Viruses: more")


def test_the_editor_has_one_section_for_them():
    titles = [each.words for each in vesper().tap("Edit").page.select("#main summary, #main h2")]
    assert titles.count("Inventory") == 1
    assert not {"Gear", "Drugs", "Modified items", "Viruses"} & set(titles)


def test_all_four_kinds_are_added_there_and_share_one_card():
    phone = stocked().tap("Done")
    card = "Inventory Mana drug 1 dose · 1d4 mana Take Sabre Modified +1 damage Viruses 1 Rope 1"
    assert phone.text(".belongings") == card
    assert phone.tap("Edit inventory").value("Name of Mana drug") == "Mana drug"


def test_there_is_always_another_drug_and_modification_to_add():
    phone = stocked().tap("Add Another mana drug").tap("Add Modification").tap("Add Modification")
    assert [each.name for each in phone.sheet.drugs] == ["Mana drug", "Another mana drug"]
    assert [each.name for each in phone.sheet.modifications] == ["Sabre", "Rope", "Item"]


@pytest.mark.parametrize("items", ["gear", "drugs", "modifications"])
def test_a_link_to_any_of_its_lists_opens_it(items):
    assert vesper().open(f"#/edit?only={items}").text("#main h2") == "Inventory"


def test_a_game_with_only_gear_calls_it_that():
    assert Phone().sample("sof").tap("Add gear").text("#main h2") == "Gear"
