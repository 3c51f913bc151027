"""scripts/picture: five screens of the real app, side by side. pytest collects nothing here."""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tallybones.site.build import build_site
from tallybones.site.checkout import ROOT
from tests.browser.app.linked import marked
from tests.browser.app.player import Player
from tests.chromium import ARGUMENTS, PHONE, find_chromium
from tests.hosting import hosting
from tests.relay import relaying

PICTURE = ROOT / "docs" / "screens.webp"
SCALE, GAP, CORNER = 1.5, 24, 28
GOBLINS = "#/foes?game=rbf&name=Goblin&count=3&tn=10&hp=5&damage=1d6"
OGRE = "#/foes?game=rbf&name=Ogre&tn=14&hp=20&damage=2d6"


def screens(solo: Player, gm: Player, guest: Player, relay: str) -> Iterator[tuple[Player, str]]:
    """Plays to each screen in turn, and yields its phone and the colour scheme to show it in."""
    yield solo.sample("sof").tap("Take a level 1 wound"), "light"

    solo.sample("monster").go("#/foes?game=monster&name=Crawler&count=2&base=3&static=2")
    marked(solo.tap("Add to the table"), "data-start-fight")
    solo.tap("Pilot Okoye attacks").tap("Crawler", within="#pad")
    yield solo.tap("Real dice").key(2), "dark"

    for _ in range(3):
        solo.sample("rbf")
    for foes in GOBLINS, OGRE:
        solo.go(foes).tap("Add to the table")
    solo.go("#/forecast?game=rbf").sees("the party wins")
    yield solo, "light"

    marked(gm.go(f"#/live?game=rbf&relay={relay}"), "data-confirm")
    invite = gm.page.locator("[data-invite]").get_attribute("data-invite")
    marked(guest.sample("rbf").go(invite[invite.index("#") :]), "data-confirm").sees("The party")
    for foes in GOBLINS, OGRE:
        gm.go(foes).tap("Add to the table")
    marked(gm, "data-start-fight")
    guest.tap("Attack Ogre", "Real dice").key(7, 6, 7).go("#/table")
    marked(gm.sees("HP 13/20"), "data-next").press(gm.page.locator("#dock .turn button").first)
    guest.page.wait_for_selector("#live-request .button")
    yield gm, "dark"
    yield guest.go("#/"), "light"


def main() -> None:
    shots = []
    with hosting(build_site()) as host, relaying() as relay, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=ARGUMENTS
        )

        def new_player() -> Player:
            page = browser.new_page(**PHONE, device_scale_factor=SCALE, reduced_motion="reduce")
            page.goto(host.url)
            page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
            return Player(page)

        for player, scheme in screens(new_player(), new_player(), new_player(), relay.url):
            page = player.page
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
