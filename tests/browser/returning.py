"""Gives a new phone the snapshot that an earlier visit made, which spares it a cold start."""

from playwright.sync_api import Browser, Page

from tallybones.site.checkout import Files, inside
from tests.chromium import PHONE
from tests.hosting import SUB_PATH, Host, hosting

# Where static/start/snapshot.js keeps it.
WITH_STORE = f"""async (work) => {{
    const done = (request, event = "success") =>
        new Promise((resolve) => request.addEventListener(event, () => resolve(request.result)));
    const opening = indexedDB.open("tallybones:/{SUB_PATH}/");
    opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
    const database = await done(opening);
    const transaction = database.transaction("snapshots", "readwrite");
    const request = work(transaction.objectStore("snapshots"));
    await done(transaction, "complete");
    database.close();
    return request.result;
}}"""
READ = f"""async (release) => Object.keys(
    (window.parts = await ({WITH_STORE})((store) => store.get(release))))"""
DOWNLOAD = """(name) => Object.assign(document.createElement("a"),
    { href: URL.createObjectURL(parts[name]), download: name }).click()"""
WRITE = f"""async ([release, names]) => {{
    const parts = {{}};
    for (const name of names) parts[name] = await (await fetch(name)).blob();
    await ({WITH_STORE})((store) => store.put(parts, release));
}}"""


class Snapshot:
    """Made by the app itself, on one first visit."""

    def __init__(self, browser: Browser, site: Files):
        self._parts: Files = {}
        with hosting(site) as host, browser.new_context(**PHONE, service_workers="block") as phone:
            page = phone.new_page()
            page.goto(host.url)
            page.wait_for_selector("html[data-snapshot=made]", state="attached", timeout=120_000)
            self._release = page.get_attribute("html", "data-release")
            for name in page.evaluate(READ, self._release):
                with page.expect_download() as caught:
                    page.evaluate(DOWNLOAD, name)
                self._parts[name] = caught.value.path().read_bytes()

    def give_to(self, page: Page, host: Host) -> None:
        host.files.update(inside("snapshot", self._parts | {"index.html": b""}))
        page.goto(f"{host.origin}/snapshot/")
        page.evaluate(WRITE, [self._release, list(self._parts)])
