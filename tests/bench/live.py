"""The reference fight on linked phones: how soon a tap shows elsewhere, and what it all weighs."""

from dataclasses import dataclass, field

from playwright.sync_api import Page, Playwright, WebSocket, expect

from tests.browser.app.linked import add_foes, is_live, link_up, marked, reference_fight
from tests.browser.app.player import Player
from tests.chromium import ARGUMENTS, PHONE, find_chromium
from tests.relay import relaying
from tests.stand_ins import standing_in

TIMEOUT_MS = 180_000
# All the pages share this computer's clock.
TIME_TAP = """() => addEventListener("click", (event) => {
    window.tapped = performance.timeOrigin + event.timeStamp;
}, { capture: true, once: true })"""
TIME_NEXT_TURN = """() => void (window.turned = new Promise((resolve) => {
    const turn = () => document.querySelector("#main [aria-current=true]")?.dataset.fighter;
    const was = turn();
    const watcher = new MutationObserver(() => {
        if (turn() === was) return;
        watcher.disconnect();
        const done = () => resolve(performance.timeOrigin + performance.now());
        requestAnimationFrame(() => setTimeout(done));
    });
    watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
}))"""


@dataclass
class Traffic:
    """The GM's phone comes first."""

    writes: list[int]
    sent: list[int]
    received: list[int]
    ms: list[float] = field(default_factory=list)

    def watch(self, page: Page, n: int) -> None:
        def out(frame: str) -> None:
            self.writes[n] += frame.startswith('["EVENT"')
            self.sent[n] += len(frame)

        def into(frame: str) -> None:
            self.received[n] += len(frame)

        def listen(socket: WebSocket) -> None:
            socket.on("framesent", out)
            socket.on("framereceived", into)

        page.on("websocket", listen)


def measure_live(playwright: Playwright, url: str, heroes: int, *manners: str) -> Traffic:
    """`manners` are those of the bad relays that are listed before the good one."""
    found = Traffic(*([0] * (heroes + 1) for _ in range(3)))
    expect.set_options(timeout=TIMEOUT_MS)
    launching = playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=ARGUMENTS
    )
    with relaying() as relay, standing_in(*manners) as bad, launching as browser:
        phones = []
        for n in range(heroes + 1):
            page = browser.new_context(**PHONE | {"service_workers": "block"}).new_page()
            page.set_default_timeout(TIMEOUT_MS)
            page.add_init_script("window.Worker = class {}")  # no snapshot is made meanwhile
            found.watch(page, n)
            page.goto(url)
            phones.append(Player(page))
        gm, *players = phones
        link_up(gm, players, f"#/live?game=rbf&relay={','.join(e.url for e in (*bad, relay))}")
        add_foes(gm)
        for counts in found.writes, found.sent, found.received:
            counts[:] = [0] * len(counts)

        def next_turn() -> None:
            """Timed from a quiet table, since here every phone shares the same cores."""
            for each in phones:
                is_live(each, "current")
            expect(gm.page.locator("#live-line")).not_to_contain_text("Waiting")
            gm.page.wait_for_timeout(400)
            gm.page.evaluate(TIME_TAP)
            players[0].page.evaluate(TIME_NEXT_TURN)
            marked(gm, "data-next")
            found.ms.append(players[0].page.evaluate("turned") - gm.page.evaluate("tapped"))

        reference_fight(gm, players, next_turn)
    return found
