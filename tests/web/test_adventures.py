"""What a GM has prepared, sent to another GM."""

import json

from tests.web.fights import marked
from tests.web.phone import Phone
from tests.web.scenes import (
    begun,
    leaps,
    new_scene,
    offered,
    table_of,
    trackers_on,
    two_heroes,
    with_a_chase,
)

MARKUP = "<img src=x onerror=alert(1)> **[a](b)**"


def file_of(phone):
    return phone.open("#/scenes").tap("Send or back up").tap("Save a file").files[-1].data.decode()


def previewed(text, phone=None):
    return (phone or Phone()).open("#/import").fill("Code", text)


def imported(text, phone=None):
    return marked(previewed(text, phone), "data-confirm")


def whole_adventure():
    phone = begun(with_a_chase(two_heroes()), "Rooftops").tap("Patrol: more")
    phone.open("#/scenes").tap("Add Ann")
    phone.open(f"#/lists?new=1&table={table_of(phone).id}").type("Name", "Weather")
    return phone.type("Entries", "Rain\nFog").tap("Keep the list")


def test_an_adventure_is_previewed_and_plays_from_its_start_on_another_phone():
    text = file_of(whole_adventure())
    other = previewed(text)
    assert "2 scenes, 2 trackers, 1 list, 1 hero" in other.text()
    assert not other.state.tables.ids
    marked(other, "data-confirm").open("#/scenes?game=rbf").tap("Add Ann to the party")
    assert trackers_on(begun(other, "Rooftops")) == {"Patrol": 0, "Traitor's nerve": 0}
    assert offered(leaps(other, 3, 4)) == ["On a failure Whistles below. Patrol +2 · Harm 3 to Ann"]
    assert previewed(text, other).page.select_one("[data-confirm]").has_attr("aria-disabled")


def test_importing_an_adventure_is_one_undo():
    phone = new_scene(two_heroes(), "Rooftops", "Mine")
    before = table_of(phone)
    imported(file_of(whole_adventure()), phone)
    names = [each.name for each in table_of(phone).prepared.scenes]
    assert names == ["Rooftops", "The cells", "Rooftops (2)"]
    assert table_of(phone.tap("Undo")) == before


def test_an_imported_text_stays_text():
    text = file_of(whole_adventure())
    for words in (
        "Tiles slide underfoot.",
        "Leap the gap",
        "Whistles below.",
        "Patrol",
        "A long drop",
    ):
        text = text.replace(words, MARKUP)
    phone = begun(imported(text).open("#/scenes").tap("Add Ann to the party"), "Rooftops")
    phone.dice.queue(3, 4)
    phone.tap("<img", ".scene").tap("Roll here").tap("On a failure", ".outcomes")
    for route in "#/table", "#/journal", "#/display", "#/trackers":
        assert not phone.open(route).page.select("img")
        assert route == "#/trackers" or MARKUP in phone.text()


def test_an_outcome_that_names_what_did_not_come_does_the_rest():
    data = json.loads(file_of(whole_adventure()))
    prepared = data["data"]["adventure"]["prepared"]
    del prepared["trackers"], prepared["scenes"][0]
    phone = begun(imported(json.dumps(data), two_heroes()), "Rooftops")
    assert offered(leaps(phone, 3, 4, 6, 6))[-1] == "On a failure Whistles below. Harm 3 to Ann"
