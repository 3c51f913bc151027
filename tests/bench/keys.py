"""Keystrokes in the editor of a crowded sheet."""

from statistics import median

from playwright.sync_api import Playwright

from tallybones.web.core.links import link
from tests.bench.phone import new_phone, settle, slow_down
from tests.bench.taps import REPEAT

EACH = 30
WORD = "Quarterstaff"
# From the key's own time stamp to the first task after the next frame.
TIME_NEXT_KEY = """() => void (bench.key = new Promise((resolve) => {
    addEventListener("keydown", (event) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - event.timeStamp);
        port2.postMessage(0);
    }), { capture: true, once: true });
}))"""


def measure_typing(playwright: Playwright, url: str, slowed: int = 4) -> dict[str, float]:
    """The median keystroke in each box, in milliseconds."""
    adding = [
        link("sheet.add", {f"new-{items}": f"{items} {number}"}, items=items)
        for items in ("skills", "weapons", "spells")
        for number in range(EACH)
    ]
    found = {}
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.goto(url)
        settle(page)
        page.evaluate(REPEAT, ["characters.new?game=rbf", *adding])
        for label, text in (("New skill", ""), ("Notes", "A long story. " * 1400)):
            box = page.get_by_label(label, exact=True)
            box.fill(text)
            times = []
            with slow_down(page, slowed):
                for letter in WORD:
                    page.wait_for_timeout(200)
                    page.evaluate(TIME_NEXT_KEY)
                    page.keyboard.press(letter)
                    times.append(page.evaluate("bench.key"))
            assert box.input_value() == text + WORD
            found[label] = median(times)
    return found
