"""Keystrokes in the editor of a crowded sheet."""

import json
from statistics import median

from playwright.sync_api import Playwright

from tests.bench.phone import new_phone, settle
from tests.web.phone import Phone
from tests.web.steps import added

EACH = 30
WORD = "Quarterstaff"
NEXT_FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def measure_typing(playwright: Playwright, url: str) -> dict[str, float]:
    """The main thread's CPU time for the median keystroke in each box, in milliseconds."""
    device = Phone().act("characters.new?game=rbf").open("#/log")
    for items in ("skills", "weapons", "spells"):
        for number in range(EACH):
            added(device, items, f"{items} {number}")
    found = {}
    with new_phone(playwright) as phone:
        stored = json.dumps(device.storage.items)
        phone.add_init_script(f"location.host && Object.assign(localStorage, {stored})")
        page = phone.new_page()
        page.goto(f"{url}#/edit")
        settle(page)
        tools = phone.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent() -> float:
            page.evaluate(NEXT_FRAME)
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        for label, text in (("New skill", ""), ("Notes", "A long story. " * 1400)):
            box = page.get_by_label(label, exact=True)
            box.fill(text)
            times = []
            for letter in WORD:
                before = spent()
                page.keyboard.press(letter)
                times.append(spent() - before)
            assert box.input_value() == text + WORD
            found[label] = median(times)
    return found
