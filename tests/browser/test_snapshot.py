"""Later starts restore a snapshot of Python's memory, and do without it whenever they must."""

import re

import pytest
from playwright.sync_api import expect

from tallybones.saves.store import ROLL
from tests.browser.releases import next_release

SPOIL = """async (spoil) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
    const opening = indexedDB.open(`tallybones:${location.pathname}`);
    await done(opening);
    const all = () => opening.result.transaction("snapshots", "readwrite").objectStore("snapshots");
    const { release } = document.documentElement.dataset;
    const reading = all().get(release);
    await done(reading);
    const memory = new Uint8Array(await reading.result.memory.arrayBuffer());
    const spoiled = {
        header: () => memory.fill(0, 0, 4),
        length: () => memory.slice(0, 1000),
        heap: () => memory.fill(0, 4e6),
    };
    await done(all().put({ ...reading.result, memory: new Blob([spoiled[spoil]()]) }, release));
}"""


@pytest.fixture
def page(new_phone, open_app):
    """A phone that has made its snapshot."""
    page = open_app(page=new_phone(snapshot=True).new_page())
    expect(page.locator("html")).to_have_attribute("data-snapshot", "made", timeout=120_000)
    return page


@pytest.fixture
def returning(new_phone, host, snapshot):
    """A phone that was given one, which is quicker."""
    page = new_phone(snapshot=True).new_page()
    snapshot.give_to(page, host)
    return page


def restored(page):
    return page.get_attribute("html", "data-snapshot") == "restored"


def test_a_restored_start_fetches_no_pack_and_has_fresh_dice_and_ids(page, open_app):
    page.route("**/*.pack", lambda route: route.abort())
    results = set()
    for _ in range(2):
        open_app("#/dice?expr=10d1000", page=page).tap("[data-roll]")
        assert restored(page)
        results.add(page.inner_text("#lead"))
        page.evaluate("Promise.all(['icepool', 'segno'].map(tallybones.load))")
    assert len(results) == 2
    # An id is the time, then seven random digits.
    keys = page.evaluate("Object.keys(localStorage)")
    assert len({key[-7:] for key in keys if key.startswith(ROLL)}) == 2
    names = page.evaluate("indexedDB.databases().then((all) => all.map(({ name }) => name))")
    assert names == ["tallybones:/games/tallybones/"]


def test_the_next_release_does_not_use_it(returning, open_app, host, site):
    page = open_app(page=returning)
    assert restored(page)
    host.publish(next_release(site))
    assert not restored(open_app(page=page))


@pytest.mark.whole_chromium  # In the headless shell a WebAssembly trap crashes the tab.
@pytest.mark.parametrize("spoil", ["header", "length", "heap"])
def test_a_damaged_snapshot_gives_a_normal_start(returning, open_app, spoil):
    page = open_app(page=returning)
    assert restored(page)
    page.evaluate(SPOIL, spoil)
    open_app("#/dice?expr=2d6", page=page).tap("[data-roll]")
    expect(page.locator("[data-outcome]")).to_have_text(re.compile(r"\d"))
    assert not restored(page)
