"""Offline use, updates, and living beside other sites on one origin."""

import pytest
from playwright.sync_api import expect

from tests.browser.releases import next_release, path_of, release_of

CHECK = "#/rbf/check?skill=3&tn=14"
# Resolves to how the installation of a new release ended.
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    if (!worker) return registration.waiting ? "installed" : "redundant";
    return new Promise((resolve) => (worker.onstatechange = () => resolve(worker.state)));
}"""


def kept_offline(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "", timeout=120_000)
    return page


def cached(page):
    return set(page.evaluate("caches.keys()"))


def cache_of(site, path="games/tallybones"):
    return f"tallybones:/{path}/:{release_of(site)}"


@pytest.fixture
def page(new_phone, open_app, host, snapshot):
    """A phone after one visit, with a snapshot so that its next starts are quick."""
    page = new_phone(service_worker=True).new_page()
    snapshot.give_to(page, host)
    return kept_offline(open_app(page=page))


def cut_off(page, host):
    host.files.clear()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def test_everything_works_offline_after_one_visit(new_phone, open_app, host):
    page = kept_offline(open_app(page=new_phone(service_worker=True).new_page()))
    cut_off(page, host)
    open_app(CHECK, page=page, url=f"{host.url}index.html?from=chat").tap("[data-roll]")
    expect(page.locator("[data-outcome]")).to_be_visible()
    page.evaluate("Promise.all(['icepool', 'segno'].map(tallybones.load))")


@pytest.mark.whole_chromium  # The headless shell installs nothing.
def test_chromium_would_install_it(page):
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    objections = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}


def test_an_update_waits_for_a_tap_in_each_tab_and_keeps_the_saves(page, open_app, host, site):
    open_app(CHECK, page=page).tap("[data-roll]")
    other = kept_offline(open_app(page=page.context.new_page()))
    newer = next_release(site)
    host.publish(newer)
    page.reload()
    page.get_by_role("button", name="Later").tap()
    expect(page.locator("#system [role]")).to_have_count(0)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-release", release_of(site))

    cut_off(page, host)
    page.get_by_role("button", name="Update").tap()
    expect(page.locator("html")).to_have_attribute("data-release", release_of(newer))
    kept_offline(page)

    # The other tab plays on in the old release, whose files only the cache still has.
    expect(other.locator("html")).to_have_attribute("data-release", release_of(site))
    other.evaluate("tallybones.load('segno')")
    other.get_by_role("button", name="Update").tap()
    expect(other.locator("html")).to_have_attribute("data-release", release_of(newer))
    other.close()

    kept_offline(open_app("#/log", page=page))
    expect(page.locator("[data-log-entry]")).to_have_count(1)
    assert cached(page) == {cache_of(newer)}


@pytest.mark.parametrize("fault", ["missing file", "wrong file", "stale page"])
def test_half_a_release_is_not_kept(page, open_app, host, site, fault):
    newer = next_release(site)
    pack = path_of(newer, "icepool.pack")
    faulty = {
        "missing file": {path: newer[path] for path in newer if path != pack},
        "wrong file": newer | {pack: b"<h1>Log in to use this network</h1>"},
        "stale page": newer | {"index.html": site["index.html"]},
    }
    host.publish(faulty[fault])
    assert page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    assert cached(page) == {cache_of(site)}
    expect(page.get_by_role("button", name="Update")).to_have_count(0)

    host.publish(newer)
    assert page.evaluate(CHECK_FOR_UPDATE) == "installed"


def test_other_sites_and_other_copies_keep_their_caches(page, open_app, host, site):
    page.evaluate("caches.open('neighbour').then((cache) => cache.put('/x', new Response('x')))")
    newer = next_release(site)
    nested = "games/tallybones/beta"
    kept_offline(open_app(page=page, url=host.publish(newer, nested)))
    expect(page.locator("html")).to_have_attribute("data-release", release_of(newer))
    kept_offline(open_app(page=page))
    assert cached(page) == {"neighbour", cache_of(site), cache_of(newer, nested)}


def lose(page, site, path):
    """From the offline copy, and from the browser's ordinary cache."""
    delete = "([name, path]) => caches.open(name).then((cache) => cache.delete(path))"
    assert page.evaluate(delete, [cache_of(site), path])
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_a_cache_that_is_cleared_or_has_a_hole_is_filled_again(page, open_app, host, site):
    page.evaluate("(name) => caches.delete(name)", cache_of(site))
    kept_offline(open_app(page=page))
    lose(page, site, path_of(site, "swap.js"))
    kept_offline(open_app(page=page))
    cut_off(page, host)
    kept_offline(open_app(page=page))

    lose(page, site, path_of(site, "segno.pack"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("html[data-offline]")).to_have_count(0)
    host.publish(site)
    page.context.set_offline(False)
    page.evaluate("dispatchEvent(new Event('online'))")  # Emulation sends none after a reload.
    kept_offline(page)


def test_a_hole_that_the_host_can_no_longer_fill_brings_the_next_release(page, host, site):
    lose(page, site, path_of(site, "boot.js"))
    newer = next_release(site)
    host.publish(newer)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-release", release_of(newer))
    kept_offline(page)
