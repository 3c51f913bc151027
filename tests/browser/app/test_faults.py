"""What goes wrong with real storage, in a real browser."""

import json

from playwright.sync_api import expect

from tests.browser.app.player import Player

# The snapshot's fuse comes and goes on a timer of its own.
STORED = """() => Object.fromEntries(
    Object.entries(localStorage).filter(([key]) => !key.includes(".cache.fuse")))"""
FILL_UP = """() => {
    let text = "";
    for (let step = 2 ** 22; step >= 1; step /= 2) {
        try {
            localStorage.setItem("neighbour", text + "x".repeat(step));
            text += "x".repeat(step);
        } catch {}
    }
}"""


def keys(player, kind):
    stored = player.page.evaluate("Object.keys(localStorage)")
    return [key for key in stored if key.startswith(f"tallybones.{kind}.")]


def test_two_tabs_see_each_other_and_keep_their_own_character(player, new_player):
    player.sample("rbf")
    other = new_player(phone=player.page.context)
    other.tap("Take damage").key(3)
    player.sees("HP12 / 15").tap("Take damage").key(2)
    other.sees("HP10 / 15").sample("sof")
    player.reload().sees("Vesper Quill", "h1")
    other.reload().sees("Wren", "h1")


def test_a_tab_that_heard_nothing_does_not_overwrite(new_phone, new_player):
    phone = new_phone()
    phone.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    stale = new_player(phone=phone).sample("rbf")
    new_player(phone=phone).tap("Take damage").key(3)
    stale.tap("Take damage").key(2).sees("HP10 / 15")


def test_full_storage_sheds_undo_then_rolls_and_then_says_not_saved(player):
    player.sample("rbf").tap("Athletics")
    for _ in range(3):
        player.roll()
    player.page.evaluate(FILL_UP)
    neighbour = player.page.evaluate("localStorage.neighbour.length")
    player.go("#/")
    while len(keys(player, "roll")) == 3:
        steps = set(keys(player, "undo"))
        player.sample("sof")
    assert steps.isdisjoint(keys(player, "undo"))  # every step went before the first roll did
    player.sees("Storage is full", "#notices")

    while not player.page.get_by_text("Not saved.").count():
        saved = keys(player, "character")
        player.sample("sof")
    assert keys(player, "character") == saved
    backup = json.loads(player.download("Export now").read_text())
    assert len(backup["data"]["characters"]) == len(saved) + 1
    player.tap("Charm").roll().sees("6 dice")
    assert player.page.evaluate("localStorage.neighbour.length") == neighbour


def test_blocked_storage_plays_on_under_a_notice(new_phone, new_player):
    phone = new_phone()
    phone.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
            window, name, { get() { throw new DOMException("Denied", "SecurityError") } })"""
    )
    player = new_player(phone=phone).sample("rbf").tap("Take damage").key(3)
    player.sees("HP12 / 15").sees("Not saved.", "#notices [role=status]")
    assert "Vesper Quill" in player.download("Export now").read_text()


def test_damaged_data_is_set_aside_and_the_rest_plays_on(player):
    player.sample("sof").sample("rbf")
    damaged = max(keys(player, "character"))
    player.page.evaluate(
        "key => { localStorage[key] = localStorage[key].slice(0, 99); localStorage.theirs = 'x' }",
        damaged,
    )
    torn = player.page.evaluate(STORED)[damaged]
    player.reload().sees("1 record set aside", "#notices").sees("Wren", "h1").tap("Charm").roll()
    assert torn in json.loads(player.download("Export").read_text())["storage"].values()
    assert player.page.evaluate("localStorage.theirs") == "x"


def test_garbage_in_every_key_still_starts(player, host):
    player.sample("rbf").tap("Athletics").roll()
    player.page.wait_for_function("() => localStorage['tallybones.cache.tab']?.includes('check')")
    # The app must be gone first, or it may write the character that it still holds back again.
    player.page.goto(f"{host.url}NOTICES.txt")
    player.page.evaluate("Object.keys(localStorage).forEach((key) => localStorage[key] = '{\"[')")
    page = player.page.context.new_page()
    page.goto(host.url)
    page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
    Player(page).sees("set aside", "#notices").tap("Just roll").roll().has_logged(1)


def test_a_newer_releases_data_is_left_untouched(player):
    player.page.evaluate("""localStorage["tallybones.house"] = '{"format":4,"data":{}}'""")
    before = player.reload().page.evaluate(STORED)
    player.sees("newer release", "#notices").sample("sof").tap("Charm").roll()
    assert player.page.evaluate(STORED) == before


def test_an_exception_in_a_handler_changes_nothing_and_is_told(player, problems):
    player.sample("rbf")
    before = player.page.evaluate(STORED)[keys(player, "character")[0]]
    # No screen offers this: editing a list as if it were text makes the handler itself raise.
    heal = player.control("Heal")
    heal.evaluate("button => button.dataset.act = 'sheet.set?field=skills&label=Skills&to=x'")
    player.press(heal)
    expect(player.page.get_by_role("alert")).to_contain_text("nothing was changed")
    assert "Traceback" in problems.pop()
    assert player.page.evaluate(STORED)[keys(player, "character")[0]] == before
    player.tap("Take damage").key(1).sees("HP14 / 15")
