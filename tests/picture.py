"""scripts/picture: the guides' pictures, from the real app. pytest collects nothing here."""

import io
from collections.abc import Iterator

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tallybones.site.build import build_site
from tallybones.site.checkout import ROOT
from tests.browser.app.linked import act, marked
from tests.browser.app.player import Player
from tests.chromium import ARGUMENTS, PHONE, find_chromium
from tests.hosting import hosting
from tests.relay import relaying

PICTURES = ROOT / "docs" / "pictures"
SCALE, GAP, CORNER = 1.25, 24, 28

# Each of these plays to one screen after another, and yields the phone that shows it.


def story(player: Player) -> Iterator[Player]:
    yield player
    yield player.tap("Play “The Night Shift”")
    yield player.tap("Dr Pim", "Work out what it wants")
    yield player.tap("Real dice").key(4)


def sheet(player: Player) -> Iterator[Player]:
    yield player.sample("sof").tap("Take a level 1 wound")
    player.tap("Charm").page.get_by_label("Intent").fill("Sing for supper")
    yield player
    yield player.go("#/sof/check?use=Charm&intent=Sing%20for%20supper&dice=9,8,7,4,2,1").roll()
    player.tap("What happened").page.locator("[data-write]").fill("The landlord weeps. Soup!")
    yield marked(player, "data-post").go("#/journal")


def scene(gm: Player, guest: Player, relay: str) -> Iterator[Player]:
    gm.tap("Play “Overdue”", "Run it for friends", "Add Brother Tock to the party")
    marked(gm.go(f"#/live?game=rbf&relay={relay}"), "data-confirm")
    invite = gm.page.locator("[data-invite]").get_attribute("data-invite")
    act(guest, "characters.sample?game=rbf&which=3")
    marked(guest.go(invite[invite.index("#") :]), "data-confirm").sees("The party")
    yield gm.go("#/scenes").tap("Begin The night door")
    yield gm.tap("Crack the night door", "Brother Tock")
    gm.tap("Ask the phones")
    guest.page.wait_for_selector("#live-request .button")
    yield guest
    guest.tap("Change it first", "Real dice").key(6, 5)
    yield gm.sees("On a success", ".outcomes")


def fight(gm: Player, guest: Player) -> Iterator[Player]:
    gm.go("#/scenes").tap("The stacks", "One more Shelver", "One more Shelver").sees("party wins")
    below_the_header = "(e) => scrollBy(0, e.getBoundingClientRect().top - 96)"
    gm.page.get_by_role("heading", name="Foes").evaluate(below_the_header)
    yield gm
    gm.tap("Begin the scene", "Start its fight")
    marked(marked(gm, "data-next"), "data-next").press(gm.page.locator("#dock .turn button").first)
    yield gm.tap("Nix", within="#pad")
    guest.go("#/table").page.wait_for_selector("#live-request .button")
    yield guest
    gm.go("#/loot").page.get_by_label("What").fill("Date stamp")
    yield gm.tap("Into the stash")


def photograph(player: Player) -> Image.Image:
    player.settle().page.wait_for_selector(".toast", state="hidden")
    return Image.open(io.BytesIO(player.page.screenshot()))


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    outline = (0, 0, width - 1, height - 1)
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle(outline, CORNER, fill=255)
    picture = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for place, shot in enumerate(shots):
        ImageDraw.Draw(shot).rounded_rectangle(outline, CORNER, outline="#8a8272", width=2)
        picture.paste(shot, (place * (width + GAP), 0), rounded)
    return picture


def main() -> None:
    with hosting(build_site()) as host, relaying() as relay, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=ARGUMENTS
        )

        def new_player(scheme: str = "light") -> Player:
            look = {
                "device_scale_factor": SCALE,
                "reduced_motion": "reduce",
                "color_scheme": scheme,
            }
            page = browser.new_page(**PHONE, **look)
            page.goto(host.url)
            page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
            return Player(page)

        gm, guest = new_player(), new_player("dark")
        strips = {
            "story": story(new_player()),
            "sheet": sheet(new_player()),
            "scene": scene(gm, guest, relay.url),
            "fight": fight(gm, guest),
        }
        PICTURES.mkdir(exist_ok=True)
        for name, players in strips.items():
            path = PICTURES / f"{name}.webp"
            side_by_side(list(map(photograph, players))).save(path, quality=85)
            print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
