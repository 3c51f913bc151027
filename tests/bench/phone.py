"""A Chromium with a new profile on disk, where caches behave as they do on a phone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import BrowserContext, Page, Playwright

from tests.chromium import ARGUMENTS, PHONE, find_chromium

TIMEOUT_MS = 60_000
STOPWATCH = """
window.bench = { shift: 0 };
bench.ready = new Promise((resolve) => {
    const check = () => document.querySelector("html[data-ready]") && resolve(performance.now());
    const watched = { subtree: true, attributeFilter: ["data-ready"] };
    new MutationObserver(check).observe(document, watched);
    addEventListener("DOMContentLoaded", check);
});
bench.painted = new Promise((resolve) => {
    new PerformanceObserver((list) => {
        const [paint] = list.getEntriesByName("first-contentful-paint");
        if (paint) resolve(paint.startTime);
    }).observe({ type: "paint" });
});
new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) bench.shift += entry.value;
}).observe({ type: "layout-shift" });
"""


@contextmanager
def new_phone(playwright: Playwright) -> Iterator[BrowserContext]:
    with tempfile.TemporaryDirectory() as profile:
        phone = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(playwright), args=ARGUMENTS, **PHONE
        )
        phone.set_default_timeout(TIMEOUT_MS)
        phone.add_init_script(STOPWATCH)
        try:
            yield phone
        finally:
            phone.close()


@contextmanager
def slow_down(page: Page, times: int) -> Iterator[None]:
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
    yield
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def settle(page: Page) -> None:
    """Wait until the app has its offline copy and its snapshot."""
    page.wait_for_selector("html[data-offline][data-snapshot]", state="attached")
