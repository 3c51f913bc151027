"""The journal in a real page."""

import csv

from playwright.sync_api import expect


def write(player, text):
    player.page.locator("[data-write]").fill(text)
    player.press(player.page.locator("[data-post]"))


def test_a_line_is_three_taps_and_a_half_written_one_outlasts_its_tab(player):
    player.sample("rbf")
    with player.within_taps(3):
        player.tap("Journal")
        player.press(player.page.locator("[data-write]"))
        player.page.keyboard.type("Rain <b>on</b> the roofs")
        player.press(player.page.locator("[data-post]"))
    expect(player.page.locator("[data-event] .notes")).to_have_text(["Rain <b>on</b> the roofs"])
    expect(player.page.locator("[data-write]")).to_have_value("")

    player.page.locator("[data-write]").press_sequentially("Half a thou")
    player.page.evaluate("sessionStorage.clear()")
    expect(player.reload().page.locator("[data-write]")).to_have_value("Half a thou")
    expect(player.page.locator("[data-event]")).to_have_count(1)


def test_it_opens_at_its_end_or_at_what_was_sought(player):
    player.sample("sof").tap("Journal")
    for word in "first", "second", "third":
        write(player, f"{word}\n" + "and so on\n" * 25)
    write(player, "The end")
    rows = player.page.locator("[data-event]")
    expect(rows.last).to_be_in_viewport()
    player.tap("Dice", "Journal")
    expect(rows.last).to_be_in_viewport()
    player.tap("Chapters").page.get_by_label("Search every chapter").fill("second")
    player.tap("Search", "second")
    expect(player.page.locator("[data-opens-here]")).to_be_in_viewport()
    expect(rows.last).not_to_be_in_viewport()


def test_the_csv_has_a_chance_though_no_odds_were_shown_since_the_start(player):
    player.sample("rbf").go("#/rbf/check?skill=2&tn=12&dice=3,4").roll()
    saved = player.tap("Journal").reload().tap("Chapters").download("Its rolls as CSV")
    _, row = csv.reader(saved.read_text("utf-8-sig").splitlines())
    assert row[-4:] == ["12", "9", "-3", str(28 / 64)]
