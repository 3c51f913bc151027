"""Chromium under an iPhone's and an iPad's user agent, with stand-ins for Safari's refusals."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.app.player import Player
from tests.browser.releases import path_of

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI} Safari/605.1.15"
AGENTS = {
    "iPhone": f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) {SAFARI} Mobile/15E148",
    "iPad": MAC,
}
# Runs ahead of Pyodide, in the page and in the worker, and knows its two modules by their exports.
SPY = """
const note = (module) => {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (names.length < 3 && /trampoline_call|JsvError_Check/.test(names)) console.log("wasm-gc");
  return module;
};
const { compile, Module } = WebAssembly;
WebAssembly.compile = (bytes) => compile(bytes).then(note);
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => note(new Module(bytes)) });
"""
HOME_SCREEN = """
navigator.standalone = true;
navigator.canShare = () => true;
window.shared = [];
navigator.share = async ({ files: [file] }) => {
    if (window.ending) throw new DOMException("No", ending);
    shared.push([file.name, await file.text()]);
};
window.locks = [];
let tapped = false;
addEventListener("click", () => (tapped = true), true);
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
    if (!tapped) throw new DOMException("No", "NotAllowedError");
    const lock = { released: false, release: () => void (lock.released = true) };
    locks.push(lock);
    return lock;
};
"""
HELD = "locks.filter((lock) => !lock.released).length"


@pytest.fixture(params=AGENTS)
def new_tab(request, new_phone):
    def make(**options):
        phone = new_phone(user_agent=AGENTS[request.param], **options)
        phone.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
        return phone.new_page()

    return make


def wasm_gc_modules(page, host, site):
    path = path_of(site, "device.js")
    host.publish(site | {path: site[path] + SPY.encode()})
    seen = []
    page.on("console", lambda said: said.text == "wasm-gc" and seen.append(said))
    return seen


def test_a_mac_keeps_wasm_gc(new_phone, open_app, host, site):
    page = new_phone(user_agent=MAC, has_touch=False, snapshot=True).new_page()
    seen = wasm_gc_modules(page, host, site)
    open_app(page=page).wait_for_selector("[data-snapshot=made]", timeout=120_000)
    assert len(seen) == 4  # two in the page, and two in the worker


def test_no_wasm_gc_is_compiled_and_the_snapshot_still_restores(new_tab, open_app, host, site):
    page = new_tab(snapshot=True)
    seen = wasm_gc_modules(page, host, site)
    open_app(page=page).wait_for_selector("[data-snapshot=made]", timeout=120_000)
    player = Player(open_app("#/rbf/check?skill=3&tn=14&dice=5,6", page=page))
    expect(page.locator("html")).to_have_attribute("data-snapshot", "restored")
    expect(page.locator("[data-odds]").first).to_be_attached()
    player.roll().gets("success")
    assert not seen


def test_a_tab_killed_by_its_snapshot_does_not_try_again(new_tab, open_app):
    page = new_tab()  # whose worker never finishes
    page.context.add_init_script("setTimeout(() => (Worker = class { _ = (self.began = true) }))")
    # Leaving in the ordinary way is not held against it.
    for _ in range(2):
        open_app(page=page).wait_for_function("() => window.began")
    page.wait_for_timeout(200)  # for the mark to reach the browser's own process
    with page.expect_event("crash"), pytest.raises(Exception, match=r"ERR_ABORTED|crashed"):
        page.goto("chrome://crash")
    page = open_app(page=page.context.new_page())
    page.wait_for_timeout(3000)  # past the idle wait
    assert not page.evaluate("window.began")


def test_a_home_screen_app_shares_its_files_and_stays_awake(new_tab, open_app, problems):
    page = new_tab()
    page.add_init_script(HOME_SCREEN)
    page.on("download", lambda download: problems.append(f"Downloaded {download.url}"))
    player = Player(open_app("#/settings", page=page)).tap("Keep the screen awake").reload()
    assert page.evaluate(HELD) == 0
    player.sample("sof").tap("Charm").roll()
    assert page.evaluate(HELD) == page.evaluate("locks.length") == 1
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function(f"() => {HELD} === 1")

    player.go("#/log").tap("Export CSV").go("#/backup")
    page.evaluate("window.ending = 'AbortError'")
    player.tap("Save a file")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.evaluate("ending = 'NotAllowedError'")
    player.tap("Save a file").sees("Share:", "[role=alert]").sees("No backup has been made")
    assert "Wren the Minstrel" in page.get_by_label("Text to copy").input_value()
    page.evaluate("ending = ''")
    player.tap("Close").tap("Save a file").sees("Last backup: just now")
    assert [name[-4:] for name, _ in page.evaluate("shared")] == [".csv", ".txt"]

    page.route("**/boot.js", lambda route: route.abort())
    page.reload()
    page.get_by_role("button", name="Export saves").tap()
    rescued = page.wait_for_function("() => shared[0]?.[1]").json_value()
    assert "Wren the Minstrel" in str(json.loads(rescued)["storage"])
    page.evaluate("window.ending = 'NotAllowedError'")
    page.get_by_role("button", name="Export saves").tap()
    expect(page.get_by_label("Saves as text")).to_be_visible()
