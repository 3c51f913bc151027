from pprint import pformat

import pytest

from tests.browser.app.tour import tour

MISFITS = """() => {
    const found = [];
    const { clientWidth, scrollWidth } = document.documentElement;
    if (scrollWidth > clientWidth || innerWidth > clientWidth) found.push("scrolls sideways");
    for (const each of document.querySelectorAll("a, button, summary, select, textarea, input")) {
        const box = (each.type === "file" ? each.parentElement : each).getBoundingClientRect();
        const name = each.ariaLabel ?? each.textContent.slice(0, 30);
        if (!box.width) continue;
        if (Math.min(box.width, box.height) < 43.9) found.push(`${name} is small`);
        if (box.left < 0 || box.right > clientWidth + 0.5) found.push(`${name} is off the side`);
        if (each.matches("[data-roll], #nav a") && (box.top < 0 || box.bottom > innerHeight + 0.5))
            found.push(`${name} is out of reach`);
    }
    return found;
}"""
SIZES = {"small": (320, 568), "phone": (390, 844), "sideways": (667, 375), "laptop": (1280, 800)}


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_every_screen_fits_every_size(new_phone, new_player, text_size):
    found = {}
    for player, route in tour(new_phone, new_player):
        page = player.page
        page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
        for name, (width, height) in SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            if misfits := page.evaluate(MISFITS):
                found[route[:40], name] = misfits[:3]
    assert not found, pformat(found)


def test_a_double_tap_does_not_zoom_but_a_pinch_may(player):
    page = player.page
    assert page.evaluate("getComputedStyle(document.documentElement).touchAction") == "manipulation"
    viewport = page.get_attribute("meta[name=viewport]", "content")
    assert "user-scalable" not in viewport
    assert "maximum-scale" not in viewport


BROKEN_WORDS = """() => [...document.querySelectorAll(".tile :is(.label, small, b)")].flatMap(
    ({ firstChild: text }) => [...(text?.data ?? "").matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


def test_tiles_keep_words_whole(player):
    player.sample("rbf").tap("Edit", "Weapons", "Spells")
    for kind in ("skill", "weapon", "spell"):
        for name in ("Quarterstaff", "Swordsmanship", "Counterintelligence"):
            player.page.get_by_label(f"New {kind}").fill(name)
            player.page.keyboard.press("Enter")
    player.page.get_by_label("Quarterstaff, Damage").fill("2d6+1d4+12")
    player.tap("Done").sees("Counterintelligence")
    for width, height in SIZES.values():
        player.page.set_viewport_size({"width": width, "height": height})
        assert not player.page.evaluate(BROKEN_WORDS), width
