"""First and later visits."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import BrowserContext, Page, Playwright

from tests.bench.link import Link
from tests.bench.phone import new_phone, slow_down


@dataclass(frozen=True)
class Visit:
    ready_ms: float
    painted_ms: float
    layout_shift: float
    downloaded: int


def first_and_later(
    playwright: Playwright, url: str, link: Link, slowdown: int, play: Callable[[Page], None] | None
) -> tuple[Visit, Visit]:
    """Visit on a new phone, `play`, close the tab, and visit again."""
    with new_phone(playwright) as phone:
        page, first = _visit(phone, url, link, slowdown)
        if play:
            play(page)
        page.close()
        return first, _visit(phone, url, link, slowdown)[1]


def _visit(phone: BrowserContext, url: str, link: Link, slowdown: int) -> tuple[Page, Visit]:
    page = phone.new_page()
    page.wait_for_timeout(500)  # The browser's own start is not the page's.
    before = link.carried
    with slow_down(page, slowdown):
        page.goto(url)
        ready = page.evaluate("bench.ready")
        downloaded = link.carried - before
        page.wait_for_timeout(300)  # Time for a late jump to show.
    painted, shift = page.evaluate("Promise.all([bench.painted, bench.shift])")
    return page, Visit(ready, painted, shift, downloaded)
