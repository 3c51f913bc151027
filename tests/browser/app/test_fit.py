from tests.browser.app.inspecting import SIZES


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
    player.sample("rbf").tap("Edit", "Spells")
    for kind in ("skill", "weapon", "spell"):
        for name in ("Quarterstaff", "Swordsmanship", "Counterintelligence"):
            player.page.get_by_label(f"New {kind}").fill(name)
            player.page.keyboard.press("Enter")
    player.page.get_by_label("Quarterstaff, Damage").first.fill("2d6+1d4+12")
    player.tap("Done").sees("Counterintelligence")
    for width, height in SIZES.values():
        player.page.set_viewport_size({"width": width, "height": height})
        assert not player.page.evaluate(BROKEN_WORDS), width
