"""The start: its progress, the ways in which it fails, and the places where it must not."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.releases import next_release, path_of, without_module

CHECK = "#/rbf/check?skill=3&tn=14"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, {
        configurable: true,
        get() { throw new DOMException("Blocked", "SecurityError"); },
    });
}"""


def hold(page, pattern):
    """Keep the requests that match waiting, in the returned list."""
    held = []
    page.route(pattern, lambda route, _request: held.append(route))
    return held


def test_progress_follows_the_download_and_goes_when_python_runs(page, host):
    held = hold(page, "**/app.pack")
    with page.expect_request("**/app.pack"):
        page.goto(host.url)
    status = page.locator("#system [role=status]")
    assert 0.5 < status.locator("progress").evaluate("(bar) => bar.value") < 1
    assert "tap is kept" not in status.inner_text()
    page.evaluate("document.documentElement.dataset.waiting = ''")
    assert "tap is kept" in status.inner_text()

    held[0].continue_()
    expect(page.locator("html")).to_have_attribute("data-ready", "")
    expect(page.locator("#system [role]")).to_have_count(0)


@pytest.mark.parametrize(
    "name", ["boot.js", "pyodide.asm.mjs", "wasm.pack", "stdlib.pack", "app.pack", "core.js"]
)
def test_a_missing_file_is_reported(page, host, site, name):
    host.publish({path: site[path] for path in site if path != path_of(site, name)})
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    expect(page.locator("progress")).to_have_count(0)


@pytest.mark.parametrize("name", ["wasm.pack", "stdlib.pack"])
def test_a_file_cut_short_is_reported_and_not_trusted_again(page, host, site, name):
    path = path_of(site, name)
    host.publish(site | {path: site[path][:100_000]})
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    host.publish(site)
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("html")).to_have_attribute("data-ready", "")


def test_a_silent_connection_is_reported_and_the_start_can_still_finish(page, host):
    page.clock.install()
    held = hold(page, "**/app.pack")
    with page.expect_request("**/app.pack"):
        page.goto(host.url)
    page.clock.fast_forward("01:00")
    expect(page.get_by_role("alert")).to_contain_text("Nothing has arrived")
    held[0].continue_()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("data-ready", "")


def test_when_python_raises_the_saves_get_out_and_a_retry_works(page, host, site, problems):
    host.publish(without_module(site, "tallybones/web/browser.pyc"))
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("Python met an error")
    saves = {"tallybones.example": '{"name": "Zoë 🎲"', "tallybones.other": ""}
    page.evaluate("(keys) => Object.assign(localStorage, keys)", saves | {"neighbour": "theirs"})
    page.reload()

    with page.expect_download() as download:
        page.get_by_role("button", name="Export saves").tap()
    assert download.value.suggested_filename.endswith(".txt")
    exported = json.loads(download.value.path().read_bytes())
    assert exported == {"app": "tallybones", "storage": saves}
    page.get_by_text("Saves as text, and details").tap()
    assert json.loads(page.get_by_role("textbox", name="Saves as text").input_value()) == exported
    expect(page.locator("#system pre")).to_contain_text("ModuleNotFoundError")
    assert all("ModuleNotFoundError" in each for each in problems)
    problems.clear()

    host.publish(next_release(site))
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator("html")).to_have_attribute("data-ready", "")


@pytest.mark.parametrize("feature", ["WebAssembly", "WebAssembly.Tag"])
def test_an_old_browser_is_told_so(page, host, feature):
    page.add_init_script(f"delete window.{feature}")
    page.goto(host.url)
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_a_browser_without_javascript_is_told_so(new_phone, host):
    page = new_phone(java_script_enabled=False).new_page()
    page.goto(host.url)
    expect(page.locator("#system p")).to_be_visible()


def test_it_rolls_with_every_kind_of_storage_blocked(new_phone, open_app):
    page = new_phone(snapshot=True).new_page()
    page.add_init_script(BLOCK_STORAGE)
    open_app(CHECK, page=page).tap("[data-roll]")
    expect(page.locator("[data-outcome]")).to_be_visible()


def test_it_rolls_on_plain_http(new_phone, open_app, host):
    page = new_phone(service_worker=True).new_page()
    open_app(CHECK, page=page, url=host.url.replace("127.0.0.1", "laptop.test"))
    assert not page.evaluate("isSecureContext")
    page.tap("[data-roll]")
    expect(page.locator("[data-outcome]")).to_be_visible()


def test_a_library_loads_once_and_a_failed_load_can_be_retried(open_app):
    page = open_app()
    load = "tallybones.load('segno').then(() => 'loaded', () => 'failed')"
    page.route("**/segno.pack", lambda route: route.abort())
    assert page.evaluate(load) == "failed"
    page.unroute("**/segno.pack")
    assert page.evaluate(load) == "loaded"
    page.route("**/segno.pack", lambda route: route.abort())
    assert page.evaluate(load) == "loaded"


def test_markup_that_slips_into_the_page_does_not_run(open_app, problems):
    page = open_app()
    page.evaluate("""() => {
        document.body.insertAdjacentHTML("beforeend",
            `<script type="py">import js; js.window.ran = "Python"</script>
             <p id="slip" onclick="window.ran = 'JavaScript'">`);
        slip.click();
    }""")
    page.evaluate("tallybones.load('segno')")  # Long enough for PyScript to have noticed.
    assert page.evaluate("window.ran") is None
    assert "script-src" in problems.pop()


IN_PYTHON = """async (code) => {
    const config = JSON.parse(document.querySelector("[type=py]").getAttribute("config"));
    const { loadPyodide } = await import(new URL(config.interpreter, location));
    return (await loadPyodide()).runPython(code);
}"""
IS_PRECOMPILED = """
from precompiled import BY_HASH
from tallybones.play.tables import Table
any(each is Table.__init__.__code__ for outer in BY_HASH.values()
    for each in outer.co_consts[0].co_consts)
"""


def test_a_first_visit_runs_the_dataclass_methods_that_the_build_compiled(open_app):
    assert open_app().evaluate(IN_PYTHON, IS_PRECOMPILED) is True
