"""A year's journal: the room that it takes, and what it adds to a start and a tap."""

from collections.abc import Iterator, Mapping
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from tests.bench.phone import new_phone, settle
from tests.bench.taps import CHECK, TAPS_A_ROUND, one_tap
from tests.web.campaign import Campaign

WEEKS, EVENTS = 52, 150
JOURNAL = "#/journal?game=rbf"
FILL = "(items) => { localStorage.clear(); Object.assign(localStorage, items); }"
# The page's own stopwatch, stopped by the first frame after `selector` appears.
UNTIL = """([route, selector]) => new Promise((resolve) => {
    const began = performance.now();
    const look = () => document.querySelector(selector)
        ? resolve(performance.now() - began) : requestAnimationFrame(look);
    location.hash = route;
    look();
})"""


class Figures(NamedTuple):
    characters: int  # of keys and values, as a browser counts them
    start_ms: float
    tap_ms: float
    opening_ms: float
    search_ms: float


def measure_journal(playwright: Playwright, url: str, rounds: int) -> dict[str, Figures]:
    campaigns = dict(_campaigns())
    times: dict[str, list[tuple[float, ...]]] = {label: [] for label in campaigns}
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.goto(url)
        settle(page)
        # The campaigns take turns, so that a busy spell on the machine falls on all of them.
        for _ in range(rounds):
            for label, items in campaigns.items():
                times[label].append(_visit(page, url, items))
    return {
        label: Figures(_size(campaigns[label]), *map(median, zip(*found, strict=True)))
        for label, found in times.items()
    }


def _campaigns() -> Iterator[tuple[str, dict[str, str]]]:
    """What storage holds. They are played in CPython, which is quicker."""
    campaign = Campaign()
    yield "Week one", dict(campaign.chapter(EVENTS).storage.items)
    for label, year, events in (
        ("A year", campaign, EVENTS),
        ("A year at ten times the events", Campaign(), 10 * EVENTS),
    ):
        while year.week < WEEKS:
            year.chapter(events)
        yield label, year.phone.storage.items


def _size(items: Mapping[str, str]) -> int:
    return sum(len((key + value).encode("utf-16-le")) // 2 for key, value in items.items())


def _visit(page: Page, url: str, items: Mapping[str, str]) -> tuple[float, ...]:
    page.goto(f"{url}NOTICES.txt")  # the app's origin, with no app running
    page.evaluate(FILL, items)
    page.goto(url + CHECK)
    start = page.evaluate("bench.ready")
    page.wait_for_selector("html[data-route]", state="attached")
    tap = median(one_tap(page, "[data-roll]") for _ in range(TAPS_A_ROUND))
    opening = page.evaluate(UNTIL, [JOURNAL, ".journal [data-event]"])
    search = page.evaluate(UNTIL, ["#/chapters?game=rbf&found=week1line0", "#main .written"])
    return start, tap, opening, search
