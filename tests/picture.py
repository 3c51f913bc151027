"""scripts/picture: four screens of the real app, side by side. pytest collects nothing here."""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tallybones.site.build import build_site
from tallybones.site.checkout import ROOT
from tests.browser.app.player import Player
from tests.chromium import ARGUMENTS, PHONE, find_chromium
from tests.hosting import hosting

PICTURE = ROOT / "docs" / "screens.webp"
SCALE, GAP, CORNER = 1.5, 24, 28


def screens(player: Player) -> Iterator[str]:
    """Plays to each screen in turn, and yields the colour scheme to show it in."""
    player.sample("sof").tap("Take a level 1 wound")
    yield "light"
    player.go("#/sof/check?use=Charm&explode=1&intent=Sing for supper&dice=10,8,7,5,3,1,9").roll()
    yield "dark"
    player.sample("monster").go("#/monster/attack?extra=1&dice=1,3&draw=op,hp,hp").roll()
    yield "light"
    player.sample("rbf").tap("Heat shield", "Odds")
    yield "dark"


def main() -> None:
    shots = []
    with hosting(build_site()) as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=ARGUMENTS
        )
        page = browser.new_page(**PHONE, device_scale_factor=SCALE, reduced_motion="reduce")
        page.goto(host.url)
        for scheme in screens(Player(page)):
            page.emulate_media(color_scheme=scheme)
            page.wait_for_selector(".toast", state="hidden")
            page.wait_for_selector(f"html[data-scheme={scheme}]", state="attached")
            shots.append(Image.open(io.BytesIO(page.screenshot())))

    width, height = shots[0].size
    outline = (0, 0, width - 1, height - 1)
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle(outline, CORNER, fill=255)
    picture = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for place, shot in enumerate(shots):
        ImageDraw.Draw(shot).rounded_rectangle(outline, CORNER, outline="#8a8272", width=2)
        picture.paste(shot, (place * (width + GAP), 0), rounded)
    picture.save(PICTURE, quality=88)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
