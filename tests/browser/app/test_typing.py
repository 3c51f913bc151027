"""Typing with a real keyboard, focus and history."""

import pytest
from playwright.sync_api import expect

from tests.browser.app.test_taps import start_slowly


def box(player, label):
    return player.page.get_by_label(label, exact=True)


def test_the_browsers_back_saves_the_box_in_focus(player):
    box(player.sample("rbf").tap("Edit"), "Name").fill("Vera")
    player.page.go_back()
    player.settle().sees("Vera", "h1")


def test_a_refused_text_is_brought_into_view_by_done_and_after_a_reload(player):
    damage = box(player.sample("rbf").tap("Edit", "Spells", "What it does"), "Ember dart, Damage")
    damage.fill("2d6+")
    player.tap("Spells", "Done")
    for step in (player.settle, player.reload, lambda: player.tap("Journal", "Show me")):
        step()
        expect(damage).to_have_value("2d6+")
        expect(damage).to_be_in_viewport()
        expect(player.page.get_by_role("alert")).to_be_in_viewport()
    damage.fill("2d6+1")
    player.tap("Done").sees("2d6+1")


def test_a_tap_lands_though_the_cause_of_a_refusal_moves_its_control(player):
    box(player.sample("rbf").tap("Edit"), "Name of Athletics").fill("Blades")
    box(player, "Computers, Level: more").tap()
    player.sees("already on the sheet")
    expect(box(player, "Computers, Level: 4. Enter a number")).to_be_visible()


def test_a_reload_in_the_middle_of_a_word_loses_nothing(player):
    box(player.sample("rbf").tap("Edit", "Spells"), "New spell").press_sequentially("Lo")
    box(player, "Notes").fill("n" * 20_000)
    expect(box(player.reload(), "Notes")).to_have_value("n" * 20_000)
    expect(box(player, "New spell")).to_have_value("Lo")
    expect(box(player, "New spell")).to_be_visible()


def test_text_typed_before_python_has_started_is_kept(player):
    page = player.sample("rbf").tap("Edit").page
    address = page.url
    page.goto("about:blank")
    release = start_slowly(page, address)
    box(player, "Name").fill("Ver")
    release()
    page.keyboard.type("a")
    player.tap("Done").sees("Vera", "h1")


def test_the_keyboard_goes_on_from_a_renamed_thing_and_from_a_new_one(player):
    keyboard = player.sample("rbf").tap("Edit").page.keyboard
    box(player, "Name of Blades").fill("Swords")
    keyboard.press("Tab")
    expect(box(player, "Remove Swords")).to_be_focused()
    box(player, "New skill").focus()
    keyboard.type("Lore\nRiding\n")
    expect(box(player, "Name of Lore")).to_be_visible()
    expect(box(player, "Name of Riding")).to_be_visible()
    expect(box(player, "New skill")).to_have_value("")


def test_two_tabs_in_one_box_keep_both(player, new_player):
    player.sample("rbf").tap("Edit")
    other = new_player("#/edit", phone=player.page.context)
    box(other, "Notes").fill("Second")
    box(player, "Notes").fill("First")
    player.tap("Done")
    expect(box(other, "The other version")).to_have_value("First")
    other.page.keyboard.type("!")
    other.tap("Keep both")
    expect(player.page.locator(".notes")).to_have_text("First\nSecond!")


def test_enter_does_its_own_boxs_job(player):
    player.go("#/dice?expr=8d6").tap("More")
    box(player, "Favourite's name").press_sequentially("Fireball\n")
    player.sees("Fireball", ".tiles")
    box(player, "Intent").press_sequentially("Burn it\n")
    expect(box(player, "Intent")).not_to_be_focused()
    box(player, "Expression").press("Enter")
    player.has_logged(1).sees("Burn it")


@pytest.mark.first_visit
def test_a_format_s_library_is_fetched_only_for_a_list_that_needs_it(player):
    fetched = []
    player.page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    box = player.go("#/lists?new=1").page.get_by_role("textbox", name="Entries")
    box.fill('1-3,"Smoke, thick"\n4,Fire')
    player.sees("1–3Smoke, thick75%")
    assert "html.pack" not in fetched
    box.fill("<ol><li>Smoke<li>Fire &amp; ash</ol>")
    player.sees("2Fire & ash50%")
    assert "markdown_it.pack" not in fetched
    box.fill("| d4 | Smell |\n|-|-|\n| 1-3 | [Smoke](a) |\n| 4 | **Fire** |")
    player.sees("1–3Smoke75%").tap("Keep the list").reload().tap("Smell").roll().sees("on 1d4")
    assert fetched.count("markdown_it.pack") == fetched.count("html.pack") == 1
