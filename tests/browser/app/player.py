"""A player's thumb on a real page. It counts its taps."""

import re
from contextlib import contextmanager

from playwright.sync_api import Page, expect

# Longer than the page's double-tap window, so that two taps in one place are two taps.
UNHURRIED_MS = 380


class Player:
    def __init__(self, page: Page):
        self.page = page
        self.taps = 0
        self._last = None
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            "() => document.documentElement.dataset.route === location.hash"
        )
        return self

    def go(self, route):
        self.page.evaluate("route => { location.hash = route }", route)
        return self.settle()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=120_000)
        return self.settle()

    def control(self, name, within="body"):
        """The first control whose accessible name, or else whose text, starts with `name`."""
        controls = self.page.locator(within).locator("a, button, summary").filter(visible=True)
        labelled = controls.and_(self.page.locator(f'[aria-label^="{name}"]'))
        return labelled.or_(controls.filter(has_text=re.compile(f"^{re.escape(name)}"))).first

    def press(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self._last and all(abs(a - b) < 30 for a, b in zip(spot, self._last, strict=True)):
            self.page.wait_for_timeout(UNHURRIED_MS)
        control.click()
        self._last = spot
        self.taps += 1
        return self.settle()

    def tap(self, *names, within="body"):
        for name in names:
            self.press(self.control(name, within))
        return self

    def key(self, *keys):
        for key in keys:
            self.press(self.page.locator("#pad").get_by_role("button", name=str(key), exact=True))
        return self

    def roll(self):
        return self.press(self.page.locator("[data-roll]"))

    def sample(self, game):
        return self.go("#/?who=none").press(self.page.locator(f'[data-act$="sample?game={game}"]'))

    def sees(self, text, within="#page"):
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    def gets(self, outcome):
        expect(self.page.locator("[data-outcome]")).to_have_attribute("data-outcome", outcome)
        return self

    def has_logged(self, count):
        expect(self.go("#/log").page.locator("[data-log-entry]")).to_have_count(count)
        return self

    def clipboard(self):
        self.sees("Copied", "#message")
        return self.page.evaluate("navigator.clipboard.readText()")

    def download(self, name):
        with self.page.expect_download() as caught:
            self.tap(name)
        return caught.value.path()

    @contextmanager
    def within_taps(self, most):
        """A job that starts on the play screen, and must take no more than `most` taps."""
        self.go("#/")
        start = self.taps
        yield self
        assert self.taps - start <= most
