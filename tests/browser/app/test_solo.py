"""An adventure on a first visit, from before Python has started to its end."""

import pytest
from playwright.sync_api import expect

from tests.browser.app.player import Player


def open_without_python(page, url):
    """Returns what lets it start."""
    held = []

    def hold(route):
        held.append(route)

    page.route("**/wasm.pack", hold)
    # The request follows a read of IndexedDB, so a quick tap could come before it.
    with page.expect_request("**/wasm.pack"):
        page.goto(url, wait_until="domcontentloaded")
    return lambda: held.pop().continue_()


@pytest.mark.first_visit
def test_the_wait_is_spent_reading_and_the_marked_control_leads_to_an_ending(page, host):
    release = open_without_python(page, host.url)
    page.locator('[data-adventure="monster"]').click()
    expect(page.locator("#main")).to_contain_text("Something is eating the ship")
    page.locator("[data-onward]").click()
    release()
    page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
    player = Player(page).sees("What do you do?")
    while not page.locator("[data-ending]").count():
        assert player.taps < 150
        player.press(page.locator("[data-onward]").last)
    player.tap("Read it all").sees("Dot Marchetti: Work out what it wants")


@pytest.mark.first_visit
def test_an_invite_says_at_once_what_is_coming(page, host):
    open_without_python(page, f"{host.url}#/live?join={'ab' * 64}&game=rbf")
    expect(page.locator("#main")).to_contain_text("Your GM has invited you")
    page.unroute_all(behavior="ignoreErrors")
