"""When the fonts come, and what moves."""

import pytest
from playwright.sync_api import expect

LOADED = "[...document.fonts].filter((face) => face.status === 'loaded').length"
NOTE_READY = """new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
ASKED_AFTER_READY = """performance.getEntriesByType("resource")
    .filter((each) => each.name.endsWith(".woff2")).map((each) => each.startTime >= readyAt)"""
# Read in the tap's own task, before anything has had time to finish.
ROLL_AND_LIST_WHAT_MOVES = """() => {
    document.querySelector("[data-roll]").click();
    const frames = document.querySelector(".big").getAnimations({ subtree: true })
        .flatMap((each) => each.effect.getKeyframes());
    return [...new Set(frames.flatMap(Object.keys))];
}"""
TIMING = {"offset", "computedOffset", "easing", "composite"}


@pytest.mark.first_visit
def test_a_first_visit_asks_for_no_font_until_it_is_ready(new_phone, new_player):
    phone = new_phone()
    phone.add_init_script(NOTE_READY)
    page = new_player(phone=phone).page
    page.wait_for_function(f"() => {LOADED} === 3")
    assert page.evaluate(ASKED_AFTER_READY) == [True] * 3


@pytest.mark.parametrize(
    ("motion", "moved"), [("no-preference", {"transform", "opacity"}), ("reduce", set())]
)
def test_a_big_moment_moves_only_what_is_cheap_and_only_if_welcome(new_player, motion, moved):
    player = new_player("#/sof/check?pool=3&dice=1,1,2", reduced_motion=motion)
    assert set(player.page.evaluate(ROLL_AND_LIST_WHAT_MOVES)) - TIMING == moved


def test_the_browsers_bar_takes_each_games_colour(player):
    colours = set()
    for game in "sof", "monster", "rbf":
        header = player.sample(game).page.locator("#top")
        colour = header.evaluate("top => getComputedStyle(top).backgroundColor")
        expect(player.page.locator("meta[name=theme-color]").first).to_have_attribute(
            "content", colour
        )
        colours.add(colour)
    assert len(colours) == 3
