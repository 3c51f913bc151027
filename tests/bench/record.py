"""A ruling far back in the record, and how much a link keeps."""

from statistics import median

from playwright.sync_api import Playwright

from tests.bench.phone import new_phone, settle
from tests.bench.taps import NOT_A_DOUBLE_TAP_MS, REPEAT, STURDY, TIME_NEXT_TAP
from tests.live.table import Evening, link_size
from tests.web.steps import added

BACK = 300
CHANGES = 1000
FIRST_ROLL = """() => Object.keys(localStorage)
    .filter((key) => key.startsWith("tallybones.roll.")).sort()[0].split(".")[2]"""


def measure_rulings(playwright: Playwright, url: str, rounds: int) -> dict[str, float]:
    """Every later event is a blow on the same sheet, so each is replayed and its row rewritten."""
    times: dict[str, list[float]] = {"the first after a start": [], "the next": []}
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.goto(url)
        settle(page)
        page.evaluate(REPEAT, ["characters.sample?game=rbf", STURDY])
        page.goto(f"{url}#/rbf/defend?damage=3&tn=30")
        page.evaluate(REPEAT, ["roll.now"] * (BACK + 1))
        entry = f"{url}#/entry?entry={page.evaluate(FIRST_ROLL)}"
        for _ in range(rounds):
            page.goto("about:blank")
            page.goto(entry)
            page.wait_for_selector("html[data-route]", state="attached")
            for found, outcome in zip(times.values(), ("critical-success", "failure"), strict=True):
                page.wait_for_timeout(NOT_A_DOUBLE_TAP_MS)
                page.evaluate(TIME_NEXT_TAP)
                page.tap(f"[data-act$='outcome={outcome}']")
                found.append(page.evaluate("bench.tap"))
    return {label: median(found) for label, found in times.items()}


def measure_link() -> dict[str, int]:
    """In bytes, the largest on any phone. Sizes need no browser, so this runs in CPython."""
    sizes = {}
    for label, is_away in ("all taken", False), ("all waiting for one phone", True):
        evening = Evening(2)
        gm, ada = evening.gm, added(evening.players[0], "counters", "Coins")
        evening.flush().gm.open("#/settings")
        if is_away:
            evening.network.offline.add(ada)
        for n in range(1, CHANGES + 1):
            gm.app.tap(f"sheet.count?who={ada.character.id}&name=Coins&by=1")
            if n % 10 == 0:
                gm.settle()
                evening.flush()
        sizes[label] = max(map(link_size, evening.phones))
    return sizes
