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
