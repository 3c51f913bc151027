"""Whatever is typed is saved, or stays in its box with the cause beside it."""

import random
from dataclasses import replace

import pytest

from tallybones.play.shapes import shapes as shapes_of
from tallybones.play.values import Text
from tests.web.phone import Phone

REFUSED = {
    "long notes": ("Notes", "\n" + "x" * 20_001, "the limit is 20000"),
    "a long name": ("Name", "x" * 61, "the limit is 60"),
    "a name in use": ("Name of Blades", "athletics", "already on the sheet"),
    "no name": ("Name of Blades", "", "cannot be empty"),
    "half a sum": ("Sabre, Damage", "2d6+", "Damage:"),
    "a new name in use": ("New weapon", "sabre", "already on the sheet"),
}
WAYS_OUT = {
    "the arrow": lambda phone: phone.tap("Back"),
    "the browser's Back": Phone.back,
    "a tab": lambda phone: phone.tap("Journal"),
}


def editor():
    return Phone().sample("rbf").tap("Edit")


def cause(phone, label):
    return phone.text(f"#main #{phone.box(label)['aria-describedby']} [role=alert]")


@pytest.mark.parametrize("case", REFUSED)
def test_done_stays_with_a_refused_text_until_it_is_discarded(case):
    label, text, why = REFUSED[case]
    phone = editor()
    before, saved = phone.character, phone.value(label)
    for step in (lambda: phone.type(label, text).tap("Done"), phone.reload):
        step()
        assert phone.value(label) == text
        assert why in cause(phone, label)
        assert "seek" in phone.marks
    assert (phone.tap("Discard").value(label), phone.alert) == (saved, "")
    assert (phone.tap("Done").route, phone.character) == ("#/", before)


@pytest.mark.parametrize("way_out", WAYS_OUT)
@pytest.mark.parametrize("case", REFUSED)
def test_a_refused_text_is_told_of_elsewhere_and_found_again(case, way_out):
    label, text, why = REFUSED[case]
    phone = WAYS_OUT[way_out](editor().type(label, text)).reload()
    assert f"Not saved: {label}." in phone.text("#notices")
    assert phone.tap("Show me").value(label) == text
    assert why in cause(phone, label)
    assert not phone.text("#notices")


@pytest.mark.parametrize("way_out", [*WAYS_OUT.values(), lambda phone: phone.tap("Done")])
def test_good_text_is_saved_by_any_way_out(way_out):
    notes = ("All work and no play.\n" * 910)[:20_000]
    phone = way_out(editor().type("New weapon", "Axe").type("Notes", notes)).reload()
    assert (phone.character.notes, phone.sheet.weapons[-1].name) == (notes, "Axe")
    assert not phone.app.session.unsaved


def test_a_reload_saves_a_text_but_leaves_half_a_new_name_in_its_box():
    phone = editor()
    weapons = phone.sheet.weapons
    phone.fill("New weapon", "Lo").type("Name", "Vera").reload().tap("Armour: more")
    assert (phone.character.name, phone.sheet.weapons) == ("Vera", weapons)
    assert phone.value("New weapon") == "Lo"


def test_keystrokes_draw_nothing_and_make_one_step(monkeypatch):
    phone = editor()
    steps, notes = len(phone.state.steps.ids), phone.character.notes
    with monkeypatch.context() as patched:
        patched.setattr(phone, "paint", lambda *_: pytest.fail("painted"))
        for label in ("Notes", "New spell"):
            for length in range(1, 6):
                phone.type(label, "Hello"[:length])
    assert phone.act("box.leave").character.notes == "Hello"
    assert len(phone.state.steps.ids) == steps + 1
    assert phone.tap("Undo").value("Notes") == notes


def test_a_text_that_comes_to_the_same_makes_no_step():
    phone = editor()
    steps = list(phone.state.steps.ids)
    phone.fill("Name", " Vesper  Quill ").fill("New skill", "  ").tap("Done")
    assert (phone.state.steps.ids, phone.route) == (steps, "#/")


@pytest.mark.parametrize("name", ["Vera", "Vesper Quill"])
def test_mending_a_text_clears_its_cause(name):
    phone = editor().fill("Name", "x" * 61).fill("Name", name)
    assert (phone.character.name, phone.alert) == (name, "")


def test_add_with_nothing_typed_says_so():
    assert editor().tap("Add spell").alert == "New spell: cannot be empty."


def test_a_name_that_starts_like_the_stand_in_is_shown():
    assert editor().fill("Name", "New character witness").value("Name") == "New character witness"


def test_a_refused_text_follows_its_things_new_name():
    phone = editor().fill("Sabre, Damage", "2d6+").fill("Name of Sabre", "Foil")
    assert (phone.value("Foil, Damage"), phone.text("#notices")) == ("2d6+", "")


def test_a_text_whose_box_is_gone_can_still_be_copied():
    phone = editor().fill("Sabre, Damage", "2d6+").tap("Remove Sabre")
    assert phone.value("What you typed") == "2d6+"
    assert phone.tap("Undo").value("Sabre, Damage") == "2d6+"


def test_one_characters_text_is_not_shown_in_anothers_box():
    phone = editor().fill("Name", "x" * 61).sample("sof").tap("Edit")
    assert phone.value("Name") == phone.character.name


def test_a_text_of_several_lines_on_a_sheet_gets_a_text_area(monkeypatch):
    phone = Phone().sample("rbf").tap("Edit").tap("Add Modification").fill("Name of Sabre", "Lamp")
    shapes = shapes_of(type(phone.sheet.modifications[0]))
    long = replace(shapes["statistic"], limit=Text(20_000, lines=True))
    monkeypatch.setitem(shapes, "statistic", long)
    assert phone.reload().box("Lamp, +1 to").name == "textarea"
    assert phone.fill("Lamp, +1 to", "One\nTwo").sheet.modifications[0].statistic == "One\nTwo"


@pytest.mark.parametrize(
    ("choice", "notes"),
    [
        ("Keep both", "Both\nFirst\nSecond"),
        ("Keep mine", "Both\nSecond"),
        ("Take the other", "Both\nFirst"),
    ],
)
@pytest.mark.parametrize("hears", [True, False])
def test_two_tabs_that_type_in_one_box_are_given_both_versions(choice, notes, hears):
    first = editor().fill("Notes", "Both")
    second = Phone(first.route, storage=first.storage).type("Notes", "Both\nSecond")
    first.fill("Notes", "Both\nFirst")
    if hears:
        second.app.storage_changed()
        second.settle().type("Notes", "Both\nSecond")
    second.tap("Done").reload()
    assert cause(second, "Notes") == "Notes: was changed elsewhere while you typed."
    assert second.value("Notes") == "Both\nSecond"
    assert second.value("The other version") == second.character.notes == "Both\nFirst"
    assert not second.tap(choice).alert
    assert second.value("Notes") == first.reload().character.notes == notes


def test_two_tabs_that_type_in_different_boxes_both_save():
    first = editor()
    second = Phone(first.route, storage=first.storage).type("Sabre, Damage", "3d4")
    first.fill("Notes", "First")
    assert not second.tap("Done").alert
    assert (second.character.notes, second.sheet.weapons[0].damage) == ("First", "3d4")


@pytest.mark.parametrize("seed", range(5))
def test_no_line_is_lost_however_two_tabs_take_turns(seed):
    chance = random.Random(seed)
    first = editor().fill("Notes", "Title")
    tabs = [first, Phone(first.route, storage=first.storage)]
    boxes, lines = {}, [f"Line {number}" for number in range(12)]
    for line in lines:
        tab = chance.choice(tabs)
        boxes[tab] = f"{boxes.get(tab, tab.value('Notes'))}\n{line}"
        tab.type("Notes", boxes[tab])
        tab = chance.choice(tabs)
        if chance.random() < 0.6:
            chance.choice([tab.reload, lambda tab=tab: tab.act("box.leave")])()
            boxes.pop(tab, None)
    for tab in tabs:
        if tab.reload().alert:
            tab.tap("Keep both")
    assert sorted(first.reload().character.notes.split("\n")) == sorted(["Title", *lines])


@pytest.mark.parametrize(
    ("route", "label"),
    [
        ("#/dice", "Favourite's name"),
        ("#/dice", "Expression"),
        ("#/foes?game=rbf", "Name"),
        ("#/call?game=rbf", "Stakes"),
        ("#/import", "Code"),
    ],
)
def test_a_forms_text_outlasts_a_tab_and_a_reload(route, label):
    phone = Phone(route).type(label, "2d6+").reload().tap("Journal").reload()
    assert phone.open(route).value(label) == "2d6+"


def test_an_intent_waits_for_its_roll_and_no_longer():
    phone = Phone().sample("rbf").tap("Dodge").tap("TN 16").type("Intent", "Duck")
    assert phone.tap("Play").tap("Dodge").value("Intent") == "Duck"
    assert "TN 16" in phone.text("[data-roll]")
    assert phone.roll().tap("Play").tap("Dodge").value("Intent") == ""


def test_someone_elses_link_opens_as_it_says_whatever_was_typed():
    phone = Phone("#/dice?expr=2d6").type("Expression", "9d9").tap("Journal")
    assert phone.open("#/dice?expr=2d6").value("Expression") == "2d6"
