"""Taps and memory, on one phone whose storage fills as the run goes on."""

from dataclasses import dataclass, field
from statistics import median

from playwright.sync_api import Page, Playwright

from tallybones.games import GAMES
from tallybones.web.core.urls import url
from tests.bench.phone import new_phone, settle, slow_down

CHECK = "#/rbf/check?skill=3&tn=14"
STURDY = "sheet.set?field=hp&label=HP&full=1&to=999"
TAPS = 11
NOT_A_DOUBLE_TAP_MS = 600
# From the tap's own time stamp to the first task after the frame that shows its result.
TIME_NEXT_TAP = """() => void (bench.tap = new Promise((resolve, reject) => {
    addEventListener("click", (event) => requestAnimationFrame(() => {
        const rollsNothing = event.target.closest("[data-next], .chip");
        if (!rollsNothing && !document.querySelector("[data-outcome]")) reject(Error("No result"));
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - event.timeStamp);
        port2.postMessage(0);
    }), { capture: true, once: true });
}))"""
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


@dataclass
class Taps:
    tap_ms: dict[str, float] = field(default_factory=dict)
    fight_ms: dict[str, float] = field(default_factory=dict)
    memory: dict[int, int] = field(default_factory=dict)


def measure_taps(playwright: Playwright, url: str) -> Taps:
    found = Taps()
    with new_phone(playwright) as phone:
        phone.add_init_script(NOTE_MEMORY)
        page = phone.new_page()
        page.goto(url)
        settle(page)
        found.tap_ms["empty app"] = _median_tap(page, url)

        rolled = TAPS
        for rolls in (200, 2000):
            page.evaluate(REPEAT, ["roll.now"] * (rolls - rolled))
            found.memory[rolls], rolled = memory_of(page), rolls

        held = 0
        for characters in (50, 500):
            add_characters(page, characters - held)
            held = characters
            assert (_stored(page, "character"), _stored(page, "roll")) == (held, 1000)
            found.tap_ms[f"{held} characters and 1,000 rolls"] = _median_tap(page, url)
    found.fight_ms = _fight_taps(playwright, url)
    return found


def _fight_taps(playwright: Playwright, url: str) -> dict[str, float]:
    """A lone sheet's roll, and then on the same phone the taps of a fight of 30."""
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.goto(url)
        settle(page)
        page.evaluate(REPEAT, ["characters.sample?game=rbf", STURDY])
        times = {"a lone sheet's defence": _median_tap(page, url, "#/rbf/defend")}
        for count in (20, 9):
            page.goto(f"{url}#/foes?game=rbf&name=Goblin&tn=14&hp=8&damage=1d6&count={count}")
            page.evaluate(REPEAT, ["foes.add"])
        page.evaluate(REPEAT, ["fight.start?game=rbf", "fight.next?game=rbf"])
        fight = "#/table?game=rbf"
        times["a foe's blow in a fight of 30"] = _median_tap(page, url, fight, "#dock .turn button")
        times["Next in a fight of 30"] = _median_tap(page, url, fight, "#dock [data-next]")
    return times


def add_characters(page: Page, count: int) -> None:
    games = [GAMES[index % len(GAMES)].id for index in range(count)]
    page.evaluate(REPEAT, [url("characters.sample", game=game) for game in games])
    page.wait_for_timeout(500)  # The app notes its screen after the paint.


def _median_tap(page: Page, url: str, route: str = CHECK, button: str = "[data-roll]") -> float:
    page.goto("about:blank")
    page.goto(url + route)
    page.wait_for_selector("html[data-route]", state="attached")
    times = []
    with slow_down(page, 4):
        for _ in range(TAPS):
            page.wait_for_timeout(NOT_A_DOUBLE_TAP_MS)
            page.evaluate(TIME_NEXT_TAP)
            page.tap(button)
            times.append(page.evaluate("bench.tap"))
    return median(times)


def _stored(page: Page, kind: str) -> int:
    keys = page.evaluate("Object.keys(localStorage)")
    return sum(key.startswith(f"tallybones.{kind}.") for key in keys)


def memory_of(page: Page) -> int:
    """WebAssembly's memory, and the JavaScript and DOM heaps, after a collection."""
    page.request_gc()
    wasm = page.evaluate("pythonMemory.buffer.byteLength")
    heap = page.context.new_cdp_session(page).send("Runtime.getHeapUsage")
    return wasm + heap["usedSize"] + heap["embedderHeapUsedSize"]
