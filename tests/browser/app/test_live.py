"""Linked phones, with the real wire and a real relay on loopback."""

import json
import re

import pytest
from playwright.sync_api import expect

from tallybones.site.relay import announced
from tests.browser.app.inspecting import flaws
from tests.browser.app.linked import (
    act,
    add_foes,
    has_turn,
    is_live,
    link_up,
    marked,
    reference_fight,
    route_in,
)
from tests.browser.app.player import Player
from tests.relay import relaying

# As iOS leaves them after a sleep: open, and never to be heard from again.
HANGING_SOCKETS = """{
    const sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); sockets.push(this); }
    };
    window.hang = () => {
        for (const each of sockets) Object.assign(each, { send() {}, onmessage: null });
    };
}"""


@pytest.fixture
def relay():
    with relaying() as running:
        yield running


@pytest.fixture
def phones(new_phone, open_app):
    """Each notes the files that it fetches, its sockets, and the frames that it gets and sends."""

    def make(url=None):
        page = new_phone().new_page()
        page.add_init_script(HANGING_SOCKETS)
        fetched, sockets, frames = [], [], []

        def note(text):
            frames.append(text)

        def watch(socket):
            sockets.append(socket.url)
            socket.on("framesent", note)
            socket.on("framereceived", note)

        page.on("websocket", watch)
        page.on("request", lambda request: fetched.append(request.url))
        player = Player(open_app(page=page, url=url))
        player.fetched, player.sockets, player.frames = fetched, sockets, frames
        return player

    return make


def health(player, name):
    return player.page.locator(f'#main [data-fighter="{name}"] .label small')


def scanned(giver, taker):
    """The giver's page crosses as QR codes, read from pictures of the screen."""
    page = giver.go("#/live").tap("No signal?").page
    page.wait_for_selector("#qr:not(.stale) svg")
    for number in range(1, page.locator('[aria-label^="Part "]').count() + 1):
        giver.tap(f"Part {number}")
        taker.go(route_in(page))
    giver.go("#/table")
    return marked(taker, "data-confirm")


@pytest.mark.first_visit
def test_the_reference_fight_on_three_phones(phones, relay):
    gm, *players = everyone = [phones() for _ in range(3)]
    assert not [url for each in everyone for url in each.fetched if "wire" in url]
    assert not gm.go(f"#/live?game=rbf&relay={relay.url}").sees(relay.url).sockets
    link_up(gm, players, f"#/live?game=rbf&relay={relay.url}")
    add_foes(gm)
    before = sum(each.taps for each in everyone)
    reference_fight(gm, players)
    taps = sum(each.taps for each in everyone) - before
    print(f"{taps} taps")
    assert taps <= 65
    for each in everyone:
        is_live(has_turn(each, "Ada"), "current")
        expect(each.page.locator("#main [data-round]")).to_have_attribute("data-round", "4")
        for name, owner in zip(("Ada", "Bo"), players, strict=True):
            expect(health(each, name)).to_have_text(health(owner, name).text_content())
    gm.has_logged(18).go("#/journal").sees("Round 3")
    assert {url for each in everyone for url in each.sockets} == {f"{relay.url}/"}
    assert not [frame for frame in gm.frames if re.search('Goblin|"rbf"', frame)]
    assert max(map(len, gm.frames)) < 65_536


def test_linked_screens_fit_and_pass_axe(phones, relay):
    gm, ada = phones(), phones()
    link_up(gm, [ada], f"#/live?game=rbf&relay={relay.url}")
    add_foes(gm)
    marked(marked(gm, "data-start-fight"), "data-next")
    gm.press(gm.page.locator("#dock .turn button").first)
    ada.page.wait_for_selector("#live-request .button")
    found = {}
    for name, phone in ("GM", gm), ("player", ada):
        phone.page.emulate_media(reduced_motion="reduce")
        for route, heading in ("#/table", "RBF"), ("#/live", "Link"), ("#/", "Ada"):
            found[name, route] = flaws(phone.go(route).sees(heading, "h1").page)
    assert not any(found.values()), found


def test_nothing_is_lost_to_a_killed_wiped_or_strict_relay_or_to_sleep(phones, relay):
    gm, ada = phones(), phones()
    link_up(gm, [ada], f"#/live?game=rbf&relay={relay.url}")
    who = gm.page.locator(".member").get_attribute("id").removeprefix("seat-")

    def hurt(phone, amount):
        act(phone, f"rbf.damage?who={who}&amount={amount}")

    def agree(hp, timeout=None):
        expect(ada.page.locator(".fight")).to_contain_text(f"HP {hp}/200", timeout=timeout)
        expect(gm.page.locator(".member")).to_contain_text(f"{hp} / 200", timeout=timeout)
        for each in gm, ada:
            is_live(each, "current", timeout)

    relay.kill()
    hurt(is_live(gm, "offline"), 1)
    hurt(is_live(ada, "offline"), 2)
    ada.go("#/rbf/check?use=Athletics&tn=12").roll()
    is_live(ada.reload(), "offline")
    scanned(ada, gm).sees("197 / 200")
    relay.start()
    agree(197)

    # It comes back empty while Ada is away, and the GM's phone gives it her page again.
    ada.page.goto("about:blank")
    relay.kill()
    gm.frames.clear()
    relay.start()
    is_live(gm, "current")
    for _ in range(100):
        sent = [json.loads(each)[1] for each in gm.frames if each.startswith('["EVENT",{')]
        if len({each["pubkey"] for each in sent}) == 2:
            break
        gm.page.wait_for_timeout(200)
    else:
        pytest.fail("The relay was not refilled")
    ada.page.go_back()
    agree(197, 120_000)

    ada.page.evaluate("hang()")
    hurt(gm, 4)
    is_live(gm, "current").sees("Waiting for Ada", "#dock")
    ada.sees("HP 197/200").page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    agree(193)

    relay.kill()
    relay.start(writes_a_minute=6)
    is_live(gm, "current")
    for _ in range(12):
        hurt(gm, 1)
        gm.page.wait_for_timeout(150)
    agree(181, 120_000)
    assert [frame for frame in gm.frames if "rate-limited" in frame]


def test_a_site_served_with_a_relay_links_over_plain_http(phones, relay, host, site):
    url = host.publish(announced(site, relay.port)).replace("127.0.0.1", "laptop.test")
    gm, ada = phones(url), phones(url)
    assert not gm.page.evaluate("isSecureContext")
    # The list is checked before anything is agreed to, so that no public relay can be reached.
    listed = gm.go("#/live?game=rbf").page.locator(".live-relays").text_content()
    assert listed == f"ws://laptop.test:{relay.port}"
    link_up(gm, [ada], f"#/live?game=rbf&relay={listed}")
    is_live(gm.sees("Ada"), "current")
