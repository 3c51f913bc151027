"""The display in a real browser, as a second window and by invite."""

import pytest
from playwright.sync_api import expect

from tests.browser.app.inspecting import SCHEMES, axe_violations
from tests.browser.app.linked import add_foes, has_turn, link_up, marked, route_in
from tests.browser.app.player import Player
from tests.stand_ins import standing_in

TELEVISIONS = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}
# The parts that are not whole inside the screen and their own card.
CUT_OFF = """() => [...document.querySelectorAll(".display :is(h1, h2, li, .die, .detail)")]
    .filter((each) => {
        const own = each.getBoundingClientRect();
        const room = each.closest(".result, .display").getBoundingClientRect();
        return own.top < room.top || own.bottom > room.bottom
            || own.left < room.left || own.right > room.right;
    }).map((each) => each.textContent)"""


def fits(tv):
    for size in TELEVISIONS:
        tv.page.set_viewport_size(size)
        assert tv.page.evaluate(CUT_OFF) == []
        assert tv.page.locator(".verdict h2").bounding_box()["height"] > size["height"] / 12
    for scheme in SCHEMES:
        assert not axe_violations(tv.page, scheme)


@pytest.mark.parametrize(
    ("game", "roll"),
    [
        ("sof", "check?pool=50&explode=1&intent=Talk the guard round"),
        ("monster", "attack?dice=1,1&draw=op"),
        ("rbf", "check?tn=12&advantage=2&dice=8,8,3,1&intent=Leap&stakes=A long fall"),
    ],
)
def test_a_second_window_follows_the_gm_and_fits_a_television(new_player, game, roll):
    gm = new_player(reduced_motion="reduce").sample(game)
    gm.go(f"#/foes?game={game}&name=Rat&count=9&tn=8&hp=3&damage=1d4&base=3&pool=5")
    gm.tap("Add to the table")
    gm.page.evaluate("document.querySelectorAll('#main details').forEach((e) => e.open = true)")
    with gm.page.context.expect_page() as opened:
        gm.tap("Open a display")
    opened.value.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
    tv = Player(opened.value).sees("The dice are waiting")
    marked(gm, "data-start-fight").go(f"#/{game}/{roll}").roll()
    tv.sees("Round 1").gets(gm.page.get_attribute("[data-outcome]", "data-outcome"))
    expect(tv.page.locator("#page :is(a, button, input)").filter(visible=True)).to_have_count(0)
    fits(tv)


def test_a_television_joins_by_invite_and_can_show_it(new_player):
    gm, ada, tv = new_player(), new_player(), new_player(viewport=TELEVISIONS[0], is_mobile=False)
    with standing_in("work", "hanging", "good") as relays:
        link_up(gm, [ada], f"#/live?game=rbf&relay={','.join(each.url for each in relays)}")
        invite = route_in(gm.go("#/live").sees("1 of 3 working").sees("pow: 28 bits").page)
        marked(tv.go(invite), "data-join-display").sees("Ada")
        gm.tap("Show it on the display")
        assert route_in(tv.sees("Scan to join").page) == invite
        add_foes(gm.tap("Show it on the display"))
        marked(marked(gm, "data-start-fight"), "data-next")
        has_turn(tv, "Goblin")
        ada.go("#/rbf/check?use=Athletics&tn=12&dice=7,6").roll()
        has_turn(tv.gets("success").reload().gets("success"), "Goblin")
        assert "150" not in tv.page.locator("#page").text_content()
