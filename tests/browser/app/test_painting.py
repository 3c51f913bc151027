"""What is painted when: the result first, lists by row, and nothing that is hidden."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.app.inspecting import SIZES
from tests.browser.app.linked import act, add_foes, marked
from tests.browser.app.tour import crowded_device

NOW = """() => ({
    results: document.querySelectorAll("[data-outcome]").length,
    verb: document.querySelector("[data-roll] span").textContent,
    route: document.documentElement.dataset.route ?? null,
})"""
ROLL = "document.querySelector('[data-roll]').click()"


def test_a_result_is_painted_before_the_rest_of_its_screen(player):
    page = player.go("#/rbf/check?skill=3&tn=14").page
    first = page.evaluate(f"() => {{ {ROLL}; return ({NOW})() }}")
    assert first == {"results": 1, "verb": "Roll", "route": None}
    player.settle()
    whole = {"results": 1, "verb": "Roll again", "route": "#/rbf/check?skill=3&tn=14"}
    assert page.evaluate(NOW) == whole


def test_a_tap_that_comes_before_the_next_frame_finds_the_whole_screen(player):
    page = player.go("#/dice?expr=1d6").page
    expect(page.locator("[data-undo]")).to_have_attribute("aria-disabled", "true")
    page.evaluate(f"() => {{ {ROLL}; document.querySelector('[data-undo]').click() }}")
    player.settle().sees("Undone", "#lead")


def fight(player):
    add_foes(player.sample("rbf"))
    return marked(player, "data-start-fight")


def test_next_touches_only_the_two_rows_that_change(player):
    page = fight(player).page
    page.evaluate("""() => {
        window.touched = new Set();
        new MutationObserver((changes) => changes.forEach(
            ({ target }) => touched.add(target.closest?.("li")?.dataset.fighter ?? "the list"),
        )).observe(
            document.querySelector(".fight ol"),
            { attributes: true, childList: true, subtree: true },
        );
    }""")
    marked(player, "data-next")
    assert page.evaluate("[...touched]") == ["Vesper Quill", "Goblin"]


def test_rows_that_move_keep_what_they_show(player):
    rows = fight(player).page.locator("#main [data-fighter]")
    shown, ogre = rows.all_text_contents(), rows.last.get_attribute("id").removeprefix("fighter-")
    act(player, f"fight.move?who={ogre}&by=-3")
    assert rows.all_text_contents() == [shown[place] for place in (0, 4, 1, 2, 3)]


def test_the_fight_beside_a_roll_is_built_only_where_it_shows(player):
    page = fight(player).go("#/rbf/check?use=Athletics").page
    expect(page.locator("#aside *")).to_have_count(0)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator("#aside [data-fighter]").filter(visible=True)).to_have_count(5)


def test_a_fold_is_built_when_it_opens_and_stays_open_through_a_tap(player):
    fold = fight(player).page.locator("#fold-fight-more")
    expect(fold.locator(".stack > *")).to_have_count(0)
    marked(player.tap("More to do").sees("Real dice for the foes"), "data-next")
    expect(fold.get_by_text("Real dice for the foes")).to_be_visible()


def test_a_page_of_the_rules_is_built_when_it_opens(player):
    shut = player.go("#/rules?game=rbf").page.locator(".prose").last
    expect(shut.locator("li")).to_have_count(0)
    shut.locator("summary").tap()
    expect(shut.locator("li").first).to_be_visible()


def test_opening_the_last_fight_in_the_journal_leaves_the_page_at_its_start(player):
    fight(player)
    for _ in range(20):
        act(player, "rbf.damage?amount=1")
        act(player, "sheet.set?field=hp&label=HP&by=1")
    act(player, "fight.end?game=rbf&sure=1")
    page = player.go("#/journal?game=rbf").page
    page.locator(".battle summary").tap()
    expect(page.locator(".battle [data-event]")).to_have_count(40)
    expect(page.locator(".battle summary")).to_be_in_viewport()


LOOKS = """() => [...document.querySelectorAll("#top, #top *, #page, #page *, #nav, #nav *")]
    .filter((each) => each.getClientRects().length)
    .map((each) => {
        const { color, background, border, font } = getComputedStyle(each);
        const box = JSON.stringify(each.getBoundingClientRect());
        return [each.getAttribute("class"), box, color, background, border, font].join(" ");
    })"""
DISABLE_LATER_STYLE = "off => { document.querySelector('body > style').disabled = off }"


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_the_style_that_comes_later_changes_nothing_on_a_first_screen(new_phone, new_player, size):
    items, stops = crowded_device()
    width, height = SIZES[size]
    phone = new_phone(viewport={"width": width, "height": height})
    phone.add_init_script(f"location.host && Object.assign(localStorage, {json.dumps(items)})")
    phone.route("**/*.woff2", lambda font: font.abort())  # the display type is meant to change
    player = new_player(phone=phone)
    act(player, "rbf.damage?amount=99")
    for stop in stops[:4]:  # each game's play screen, and the welcome
        page = player.go(stop.route).page
        whole = page.evaluate(LOOKS)
        page.evaluate(DISABLE_LATER_STYLE, True)
        first = page.evaluate(LOOKS)
        page.evaluate(DISABLE_LATER_STYLE, False)
        assert first == whole
