"""Double taps, early taps, and the keyboard."""

from playwright.sync_api import expect

from tests.browser.app.player import UNHURRIED_MS, Player


def double_tap(player, control):
    player.page.wait_for_timeout(UNHURRIED_MS)
    control.dblclick()
    player.settle()


def test_a_double_tap_pays_once_but_a_stepper_counts_both(player):
    player.sample("rbf").tap("Ember dart")
    double_tap(player, player.control("Advantage: more"))
    player.sees("4d8kh2", "[data-roll]")
    double_tap(player, player.page.locator("[data-roll]"))
    player.sees("EP 5/6", "h1")

    # The pad opens under the first tap, and closes under the last.
    double_tap(player, player.control("Real dice"))
    player.sees("1 of 2", "#pad").key(8)
    double_tap(player, player.control("7", "#pad"))
    player.sees("EP 4/6", "h1").has_logged(2)


def test_a_tap_that_leads_to_a_form_does_not_roll_it(player):
    player.sample("sof").tap("Charm").roll().tap("What happened")
    player.page.locator("[data-write]").fill("Soup")
    player.press(player.page.locator("[data-post]")).sees("Roll again", "#dock").has_logged(1)


def start_slowly(page, url):
    """Open the app with Python held back, and return what lets it go."""
    held = []

    def hold(route):
        held.append(route)

    page.route("**/boot.js", hold)
    with page.expect_request("**/boot.js"):
        page.goto(url, wait_until="commit")
    page.wait_for_selector("#nav a")

    def release():
        held.pop().continue_()
        page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
        return Player(page)

    return release


def test_a_tap_before_python_is_kept_and_answered_once(page, host):
    release = start_slowly(page, f"{host.url}#/rbf/check?skill=3&tn=14&dice=6,6")
    page.click("[data-roll]")
    page.wait_for_timeout(UNHURRIED_MS)
    page.click("[data-roll]")
    expect(page.get_by_text("Your tap is kept")).to_be_visible()
    release().gets("success").has_logged(1)


def boxes(page):
    """Those of all that is not inside a shut fold."""
    return page.eval_on_selector_all(
        ":is(#top, #page, #nav) :not(details:not([open]) > .stack, details:not([open]) > .stack *)",
        "all => all.map(e => JSON.stringify(e.getBoundingClientRect()))",
    )


def test_the_last_character_shows_before_python_and_nothing_jumps(player, host):
    player.sample("monster").tap("Piloting", "Spend 1").roll()
    player.page.wait_for_function(
        "() => localStorage['tallybones.cache.home']?.includes('OPs: 2.')"
    )
    page = player.page.context.new_page()
    release = start_slowly(page, host.url)
    expect(page.locator("h1")).to_contain_text("Pilot Okoye")
    expect(page.get_by_label("Vanilla OPs: 2.")).to_be_visible()
    before = boxes(page)
    page.get_by_label("Vanilla OPs: more").dblclick()
    release()
    expect(page.get_by_label("Vanilla OPs: 4.")).to_be_visible()
    assert boxes(page) == before


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reached {selector}")


def test_a_roll_by_keyboard_keeps_focus_and_is_announced(player):
    page = player.page
    for selector in ('[data-act$="sample?game=rbf"]', 'a[href*="use=Athletics"]'):
        tab_to(page, selector)
        page.keyboard.press("Enter")
        player.settle()
    tab_to(page, '[aria-label="Advantage: more"]')
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    expect(page.get_by_label("Advantage: more")).to_be_focused()

    tab_to(page, ".real")
    page.keyboard.press("Enter")
    expect(page.locator("#pad")).to_be_focused()
    tab_to(page, '[data-act$="value=7"]')
    for _ in range(4):
        page.keyboard.press("Enter")
    player.gets("success").sees("Success. 15 against TN 14", "[aria-live]")
    expect(page.locator("[data-roll]")).to_be_focused()


def test_typing_keeps_its_place_and_back_returns(player):
    page = player.go("#/dice").page
    box = page.get_by_label("Expression")
    box.press_sequentially("2d+3")
    expect(page.get_by_role("alert")).to_contain_text("Expression")
    box.press("ArrowLeft")
    box.press("ArrowLeft")
    box.press_sequentially("10")
    expect(box).to_have_value("2d10+3")
    expect(page.get_by_role("alert")).to_have_count(0)
    player.reload().sees("2d10+3", "[data-roll]").tap("Journal")
    page.go_back()
    player.settle().sees("Dice tray", "h1")


def test_the_browsers_back_keeps_a_half_made_roll_but_a_link_starts_afresh(player):
    check = "#/rbf/check?skill=3&tn=14"
    player.go(check).tap("TN 18", "Rules").page.go_back()
    player.sees("TN 18", "[data-roll]").go("#/log").go(check).sees("TN 14", "[data-roll]")
    player.tap("TN 16").page.goto(player.page.url)
    player.sees("TN 14", "[data-roll]")
