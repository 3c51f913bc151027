"""Linking real pages, and the reference fight: heroes against three goblins and an ogre."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import Page, expect

from tests.browser.app.player import Player
from tests.browser.app.tour import ACT

NAMES = "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"
FOES = "Goblin", "Goblin 2", "Goblin 3", "Ogre"


def act(player: Player, action: str) -> Player:
    """For setting the scene. It is not counted as a tap."""
    player.page.evaluate(ACT, action)
    return player.settle()


def marked(player: Player, marker: str) -> Player:
    return player.press(player.page.locator(f"#main [{marker}], #dock [{marker}]"))


def is_live(player: Player, state: str, timeout=None) -> Player:
    expect(player.page.locator("html")).to_have_attribute("data-live", state, timeout=timeout)
    return player


def link_up(gm: Player, players: list[Player], offer: str) -> None:
    marked(gm.go(offer), "data-confirm")
    invite = gm.page.locator("[data-invite]").get_attribute("data-invite")
    for name, player in zip(NAMES, players, strict=False):
        player.sample("rbf").go("#/edit").page.get_by_label("Name", exact=True).first.fill(name)
        # Sturdy enough to stand for three rounds, whatever the dice do.
        act(player.go("#/"), "sheet.set?field=hp&label=HP&full=1&to=200")
        marked(player.go(invite[invite.index("#") :]), "data-confirm").sees("The party")
    gm.go("#/table?game=rbf")


def add_foes(gm: Player) -> None:
    for foes in (
        "Goblin&count=3&tn=10&hp=150&damage=1d6",
        "Ogre&count=1&tn=12&hp=200&armour=1&damage=2d6",
    ):
        gm.go(f"#/foes?game=rbf&name={foes}").tap("Add to the table")


def has_turn(player: Player, name: str) -> Player:
    turn = player.page.locator("#main [data-fighter][aria-current=true]")
    expect(turn).to_have_attribute("data-fighter", name)
    return player


def reference_fight(gm: Player, players: list[Player], next_turn=None) -> None:
    """Three rounds. Nobody is told a number, and none is typed."""
    next_turn = next_turn or (lambda: marked(gm, "data-next"))
    marked(gm, "data-start-fight")
    for round_ in range(3):
        for n, player in enumerate(players):
            has_turn(player, NAMES[n])
            if round_:
                player.tap("Attack", within="#dock").roll()
            else:
                player.tap(f"Attack {FOES[-1 - n % 4]}").roll()
            if player.page.locator("#pad").count():  # a critical: double damage
                player.press(player.page.locator("#pad [data-act*='value=double']"))
            next_turn()
        for n, foe in enumerate(FOES):
            target = n % len(players)
            has_turn(gm, foe).press(gm.page.locator("#dock .turn button").first)
            if not round_:
                gm.tap(NAMES[target], within="#pad")
            request = players[target].page.locator("#live-request .button")
            expect(request).to_contain_text(f"against {foe}")
            players[target].press(request)
            next_turn()


def route_in(page: Page) -> str:
    """Where the QR code on the screen leads, read from a picture of it."""
    picture = page.locator("#qr:not(.stale) svg").screenshot()
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert int(found.extra["Version"]) <= 20
    return found.text[found.text.index("#") :]
