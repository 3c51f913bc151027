"""Taps against a plain page's, and memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from tallybones.games import GAMES
from tallybones.web.core.urls import url
from tests.bench.phone import new_phone, settle, slow_down

CHECK = "#/rbf/check?skill=3&tn=14"
STURDY = "sheet.set?field=hp&label=HP&full=1&to=999"
FIGHT = "#/table?game=rbf"
TAPS_A_ROUND = 11
NOT_A_DOUBLE_TAP_MS = 450
NEWS = "#lead .result, [data-fighter][aria-current], body > h1"
# From the tap's own time stamp to the first task after the next frame, which must show the news.
TIME_NEXT_TAP = f"""() => void (bench.tap = new Promise((resolve, reject) => {{
    const news = () => [...document.querySelectorAll("{NEWS}")]
        .map((each) => each.id || each.textContent).join();
    const before = news();
    addEventListener("click", (event) => requestAnimationFrame(() => {{
        if (news() === before && !event.target.closest(".chip")) reject(Error("No result"));
        const {{ port1, port2 }} = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - event.timeStamp);
        port2.postMessage(0);
    }}), {{ capture: true, once: true }});
}}))"""
# A button that repeats is not subject to the pause that keeps a double tap from counting twice.
REPEAT = """async (actions) => {
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.repeats = "";
    for (const action of actions) {
        button.dataset.act = action;
        button.click();
        await new Promise((resolve) => setTimeout(resolve));
    }
    button.remove();
}"""
NOTE_MEMORY = """{
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module, imports) => {
        const made = await instantiate(module, imports);
        window.pythonMemory ??= imports?.env && (imports.env.memory ?? made.exports?.memory);
        return made;
    };
}"""


class Tap(NamedTuple):
    label: str
    ms: float
    plain_ms: float
    target: float | None  # for the ratio


class Stopwatch:
    """Times taps on a slowed CPU, each followed by one on a plain page with one button."""

    def __init__(self, page: Page, plain: Page, rounds: int):
        self.page, self._plain, self._rounds = page, plain, rounds
        self._url = page.url

    def time(self, label: str, target: float | None, route: str, button: str) -> Tap:
        """Each round is a new start, so that the slow first taps after one are counted."""
        ours, plain = [], []
        for _ in range(self._rounds):
            self.page.goto("about:blank")
            self.page.goto(self._url + route)
            self.page.wait_for_selector("html[data-route]", state="attached")
            for _ in range(TAPS_A_ROUND):
                plain.append(one_tap(self._plain, "button"))
                ours.append(one_tap(self.page, button))
        return Tap(label, median(ours), median(plain), target)


@contextmanager
def stopwatch(playwright: Playwright, urls: dict[str, str], rounds: int) -> Iterator[Stopwatch]:
    # Two browsers, because a tab in the background paints only once a second.
    with new_phone(playwright) as phone, new_phone(playwright) as other:
        page, plain = phone.new_page(), other.new_page()
        plain.goto(urls["button"])
        page.goto(urls["app"])
        settle(page)
        yield Stopwatch(page, plain, rounds)


def one_tap(page: Page, button: str) -> float:
    page.wait_for_timeout(NOT_A_DOUBLE_TAP_MS)
    box = page.locator(button).first.bounding_box()
    page.evaluate(TIME_NEXT_TAP)
    with slow_down(page, 4):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return page.evaluate("bench.tap")


def measure_rolls(playwright: Playwright, urls: dict[str, str], rounds: int) -> list[Tap]:
    with stopwatch(playwright, urls, rounds) as watch:
        taps = [watch.time("A roll, in an empty app", 3, CHECK, "[data-roll]")]
        watch.page.evaluate(REPEAT, ["roll.now"] * 1000)
        held = 0
        for characters in (50, 500):
            add_characters(watch.page, characters - held)
            held = characters
            assert _stored(watch.page, "character") == held
            assert _stored(watch.page, "roll") >= 1000  # the oldest are packed a batch at a time
            label = f"A roll, with {held} characters and 1,000 rolls"
            taps.append(watch.time(label, 3, CHECK, "[data-roll]"))
    return taps


def measure_fight(playwright: Playwright, urls: dict[str, str], rounds: int) -> list[Tap]:
    with stopwatch(playwright, urls, rounds) as watch:
        watch.page.evaluate(REPEAT, ["characters.sample?game=rbf", STURDY])
        defence = watch.time("A lone sheet's defence", None, "#/rbf/defend", "[data-roll]")
        for count in (20, 9):
            foes = f"#/foes?game=rbf&name=Goblin&tn=14&hp=8&damage=1d6&count={count}"
            watch.page.goto(urls["app"] + foes)
            watch.page.evaluate(REPEAT, ["foes.add"])
        watch.page.evaluate(REPEAT, ["fight.start?game=rbf", "fight.next?game=rbf"])
        return [
            defence,
            watch.time("A foe's blow, in a fight of 30", 4, FIGHT, "#dock .turn button"),
            watch.time("Next, in a fight of 30", 4, FIGHT, "#dock [data-next]"),
        ]


def measure_memory(playwright: Playwright, url: str) -> dict[int, int]:
    """Bytes in use, by the number of rolls made since a later start."""
    with new_phone(playwright) as phone:
        phone.add_init_script(NOTE_MEMORY)
        page = phone.new_page()
        page.goto(url)
        settle(page)
        page.goto("about:blank")
        page.goto(url + CHECK)
        page.wait_for_selector("html[data-route]", state="attached")
        found, rolled = {}, 0
        for rolls in (200, 2000):
            page.evaluate(REPEAT, ["roll.now"] * (rolls - rolled))
            found[rolls], rolled = memory_of(page), rolls
    return found


def add_characters(page: Page, count: int) -> None:
    games = [GAMES[index % len(GAMES)].id for index in range(count)]
    page.evaluate(REPEAT, [url("characters.sample", game=game) for game in games])
    page.wait_for_timeout(1500)  # The app notes its screen once it is idle.


def _stored(page: Page, kind: str) -> int:
    keys = page.evaluate("Object.keys(localStorage)")
    return sum(key.startswith(f"tallybones.{kind}.") for key in keys)


def memory_of(page: Page) -> int:
    """WebAssembly's memory, and the JavaScript and DOM heaps, after a collection."""
    page.request_gc()
    wasm = page.evaluate("pythonMemory.buffer.byteLength")
    heap = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")
    return wasm + heap["usedSize"] + heap["embedderHeapUsedSize"]
