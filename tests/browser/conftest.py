"""Fixtures that open the built site in Chromium at phone size.

    page = open_app("#/dice")       a new phone, with Python running and that screen shown
    open_app(page=page)             load again in the same tab (also `phone.new_page()`)
    phone = new_phone()             a browser context; see its options below

A request to another origin, an uncaught error, a traceback or a policy violation fails the test.
"""

from functools import cache, partial

import pytest
from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from tests.browser.returning import Snapshot
from tests.chromium import PHONE, launch_quickly
from tests.hosting import hosting

TIMEOUT_MS = 30_000
START_TIMEOUT_MS = 120_000
RAISE_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`The policy's ${event.violatedDirective} blocked ${event.blockedURI}`);
})"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def launch():
    # A name that is not localhost, for pages that must not be a secure context.
    lan = "--host-resolver-rules=MAP laptop.test 127.0.0.1"
    with sync_playwright() as playwright:
        yield cache(partial(launch_quickly, playwright, lan))


@pytest.fixture
def browser(launch, request):
    return launch(whole=bool(request.node.get_closest_marker("whole_chromium")))


@pytest.fixture(scope="session")
def snapshot(launch, site) -> Snapshot:
    return Snapshot(launch(whole=False), site)


@pytest.fixture
def host(site):
    """This test's own server. `host.url` is the app, and `host.publish` deploys over it."""
    with hosting(site) as host:
        yield host


@pytest.fixture
def problems():
    """What went wrong in any page. A test that causes a problem on purpose clears it."""
    found: list[str] = []
    yield found
    assert not found


@pytest.fixture
def new_phone(browser, host, problems):
    """Make a phone with its own storage. It works offline, or keeps a snapshot, on request."""
    phones: list[BrowserContext] = []
    origins = (f"{host.origin}/", f"{host.origin.replace('127.0.0.1', 'laptop.test')}/", "data:")

    def check_origin(request):
        if not request.url.removeprefix("blob:").startswith(origins):
            problems.append(f"A request to another origin: {request.url}")

    def make(*, service_worker=False, snapshot=False, **options) -> BrowserContext:
        workers = "allow" if service_worker else "block"
        phone = browser.new_context(**PHONE | {"service_workers": workers} | options)
        phones.append(phone)
        phone.set_default_timeout(TIMEOUT_MS)
        phone.on("request", check_origin)
        phone.on("weberror", lambda raised: problems.append(f"Uncaught: {raised.error}"))
        phone.on("console", lambda said: "Traceback" in said.text and problems.append(said.text))
        phone.add_init_script(RAISE_VIOLATIONS)
        if not snapshot:
            phone.add_init_script("window.Worker = class {}")  # One that never answers.
        return phone

    yield make
    for phone in phones:
        phone.close()


@pytest.fixture
def page(new_phone) -> Page:
    """A blank tab on a new phone."""
    return new_phone().new_page()


@pytest.fixture
def open_app(new_phone, host):
    def load(route="", *, page: Page | None = None, url: str | None = None) -> Page:
        page = page or new_phone().new_page()
        page.goto("about:blank")  # Otherwise a change of route alone would not load the page.
        page.goto((url or host.url) + route)
        page.wait_for_selector(
            "html[data-ready], #system [role=alert]", state="attached", timeout=START_TIMEOUT_MS
        )
        page.wait_for_selector("#system progress", state="detached")
        failure = page.locator("#system .system-card:has([role=alert])")
        assert not failure.count(), failure.text_content()
        return page

    return load
