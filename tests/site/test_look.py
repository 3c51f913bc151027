"""Contrast by the WCAG 2 formula. axe cannot judge text that stands on a texture."""

import re
from itertools import product

import pytest
from PIL.ImageColor import getrgb

from tallybones.games import GAMES
from tallybones.site.checkout import STATIC
from tallybones.web.table.emblems import HUES

TEXT = ("ink", "muted", "accent", "great", "good", "bad", "dire")
PAIRS = [
    *product(TEXT, ("bg", "grain", "surface")),
    *product(("ink", "muted", "accent"), ["raised"]),
    *product(("on-cover", "gilt"), ["cover"]),
    ("on-accent", "accent"),
    ("on-action", "action"),
    ("on-glory", "glory"),
    *product(["on-blood"], ("blood", "grave")),
    *product(["die-ink"], ("die-face", "die-side")),
]


def tokens(accent, scheme):
    found = {}
    for name in ("0-tokens.css", "0-worlds.css"):
        css = re.sub(r"(?s)/\*.*?\*/", "", (STATIC / "css" / name).read_text())
        for selector, body in re.findall(r"([^{}]+)\{([^{}]+)\}", css):
            ours = ":root" in selector or f'"{accent}"' in selector
            if ours and (scheme == "dark" or "dark" not in selector):
                found |= dict(re.findall(r"--([\w-]+): ([^;]+);", body))
    return found


def luminance(name, colours):
    if other := re.fullmatch(r"var\(--(.+)\)", colours[name]):
        return luminance(other[1], colours)
    shares = [each / 255 for each in getrgb(colours[name])]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("accent", [game.accent for game in GAMES])
def test_text_can_be_read_on_whatever_it_stands_on(accent, scheme):
    colours, faint = tokens(accent, scheme), {}
    for pair in PAIRS:
        darker, lighter = sorted(luminance(name, colours) + 0.05 for name in pair)
        if lighter / darker < 4.5:
            faint[pair] = round(lighter / darker, 2)
    assert not faint


def test_a_hero_s_mark_can_be_seen_on_every_hue():
    css = (STATIC / "css" / "7-fight.css").read_text()
    hues = dict(re.findall(r"\.(hue-\d+) \{ --hue: (#\w+)", css))
    assert list(hues) == [f"hue-{n}" for n in range(HUES)]
    ink = luminance("ink", {"ink": re.findall(r"--on-hue: (#\w+)", css)[0]})
    assert min((luminance(each, hues) + 0.05) / (ink + 0.05) for each in hues) >= 4.5


def test_every_font_that_the_page_names_is_served_and_has_its_licence(site):
    named = set(re.findall(r'url\("\./(fonts/[^"]+)"\)', site["index.html"].decode()))
    assert named == {path for path in site if path.startswith("fonts/")}
    assert len(named) == len(GAMES)
    for path in named:
        package = "@fontsource/" + path.removeprefix("fonts/").removesuffix(".woff2")
        notice = site["NOTICES.txt"].decode().partition(f"\n{package} ")[2]
        assert "SIL Open Font License" in notice[:1000]
