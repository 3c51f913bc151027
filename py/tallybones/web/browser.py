"""The only module that touches the browser."""

import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from tallybones.rules.dice import RandomDice
from tallybones.saves.keys import CACHE
from tallybones.saves.storage import PREFIX, StorageError
from tallybones.web.app import App
from tallybones.web.core.host import Command, CommandResult, Copy, File, Platform

JsObject = Any

_LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\]")
_WIDE = "(min-width: 900px) and (min-height: 481px)"  # as in 7-fight.css
_SEEN = "seen"  # marks a history entry, so that Back can be told from a link to the same address
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def _object(**members: object) -> JsObject:
    return to_js(members, dict_converter=js.Object.fromEntries)


def _settled(promise: JsObject, done: Callable[[bool], None]) -> None:
    js.tallybones.page.whenSettled(promise, create_once_callable(done))


def _unshared(error: JsObject) -> CommandResult:
    # A second tap while the share sheet is open is an invalid state, and no refusal.
    dismissed = error.name in {"AbortError", "InvalidStateError"}
    return CommandResult.CANCELLED if dismissed else CommandResult.REFUSED


def _utc_offset(moment: int) -> int:
    return -int(js.Date.new(moment).getTimezoneOffset())


class WakeLock:
    """Keeps the screen on. The browser may refuse, and drops it when the page is hidden."""

    def __init__(self) -> None:
        self._held: JsObject = None
        self._wanted = self._asking = False

    def keep(self, *, wanted: bool) -> None:
        self._wanted = wanted
        if self._held is not None and (not wanted or self._held.released):
            self._held.release()
            self._held = None
        if wanted and self._held is None and not self._asking:
            self._asking = True
            js.navigator.wakeLock.request("screen").then(self._answer, lambda _: self._answer(None))

    def _answer(self, lock: JsObject) -> None:
        self._held, self._asking = lock, False
        if not self._wanted:
            self.keep(wanted=False)


class BrowserStorage:
    """`localStorage` or `sessionStorage`. Even naming one can throw, so each use is guarded."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _area(self) -> JsObject:
        """Fetched once, since each crossing into JavaScript costs about as much as a write."""
        return getattr(js, self._name)

    def everything(self) -> dict[str, str]:
        try:
            # One crossing into Python, where a call for each key would make two thousand.
            texts: dict[str, str] = json.loads(js.tallybones.page.stored(self._name, PREFIX))
        except JsException as error:
            raise StorageError from error
        return texts

    def get(self, key: str) -> str | None:
        try:
            text = self._area.getItem(key)
        except (JsException, AttributeError) as error:
            raise StorageError from error
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                self._area.removeItem(key)
            else:
                self._area.setItem(key, text)
        except (JsException, AttributeError) as error:
            raise StorageError from error


class Browser:
    def __init__(self) -> None:
        self._page = js.tallybones.page
        self._navigator = js.navigator
        self._wake_lock = WakeLock()
        self.storage = BrowserStorage("localStorage")
        self.tab_storage = BrowserStorage("sessionStorage")
        self.width = js.matchMedia(_WIDE)
        self.dice = RandomDice()
        self.platform = self._survey()
        if hasattr(self._navigator, "storage"):
            self._note_persistence(self._navigator.storage.persisted())

    def _survey(self) -> Platform:
        navigator, location = self._navigator, js.location
        only_here = bool(_LOOPBACK.fullmatch(location.hostname))
        port = js.document.documentElement.getAttribute("data-relay-port")
        # Behind an HTTPS proxy the relay's own port is of no use.
        has_relay = isinstance(port, str) and location.protocol == "http:"
        return Platform(
            usual_relays=js.document.documentElement.getAttribute("data-relays") or "",
            relay=f"ws://{location.hostname}:{port}" if has_relay else "",
            address=location.origin + location.pathname,
            release=js.document.documentElement.getAttribute("data-release") or "",
            installed=js.matchMedia("(display-mode: standalone)").matches
            or getattr(navigator, "standalone", False) is True,
            ios=js.tallybones.system.IOS,
            borrowed_address=location.protocol == "http:" and not only_here,
            only_here=only_here,
            can_share=hasattr(navigator, "canShare"),
            can_stay_awake=hasattr(navigator, "wakeLock"),
            utc_offset=_utc_offset,
        )

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def is_wide(self) -> bool:
        return bool(self.width.matches)

    def open_folds(self) -> frozenset[str]:
        return frozenset(self._page.openFolds().split())

    def paint(self, regions: Mapping[str, str], marks: Mapping[str, str]) -> None:
        self._page.paint(json.dumps({"regions": regions, "marks": marks}))

    def scrolled(self) -> int:
        return int(js.scrollY)

    def show(self, scrolled: int, *, focus: bool) -> None:
        if focus:
            js.scrollTo(0, scrolled)
            js.document.getElementById("page").focus(_object(preventScroll=True))
        else:
            self._page.scrollWithFrame(scrolled)

    def go(self, route: str) -> None:
        js.history.pushState(_SEEN, "", route)

    def after_paint(self, work: Callable[[], None]) -> None:
        self._page.afterPaint(create_once_callable(work))

    def before_next_tap(self, work: Callable[[], None]) -> None:
        self._page.beforeNextTap(create_once_callable(work))

    def when_idle(self, work: Callable[[], None]) -> None:
        self._page.whenIdle(create_once_callable(work))

    def after(self, milliseconds: int, work: Callable[[], None]) -> None:
        js.setTimeout(create_once_callable(work), milliseconds)

    def load(self, library: str, done: Callable[[bool], None]) -> None:
        _settled(js.tallybones.load(library), done)

    def load_wire(self, done: Callable[[Any], None]) -> None:
        from tallybones.live.wire import Bridge

        def hand_over(loaded: bool) -> None:
            done(Bridge(js.tallybones.wire, create_proxy) if loaded else None)

        _settled(js.tallybones.loadWire(), hand_over)

    def run(self, command: Command, done: Callable[[CommandResult], None]) -> None:
        if isinstance(command, Copy):
            self._copy(
                command.text, lambda ok: done(CommandResult.DONE if ok else CommandResult.REFUSED)
            )
        elif isinstance(command, File):
            self._send(command, done)
        else:
            js.print()

    def _copy(self, text: str, done: Callable[[bool], None]) -> None:
        if hasattr(self._navigator, "clipboard"):
            _settled(self._navigator.clipboard.writeText(text), done)
            return
        # Plain HTTP has no clipboard API, only the old way.
        focused, box = js.document.activeElement, js.document.createElement("textarea")
        box.value, box.className, box.readOnly = text, "unseen", True
        box.style.whiteSpace = "pre"  # or line breaks and trailing spaces may be lost
        js.document.getElementById("foot").append(box)
        box.select()
        copied = js.document.execCommand("copy") is True
        box.remove()
        focused.focus()
        self.after_paint(lambda: done(copied))

    def _send(self, file: File, done: Callable[[CommandResult], None]) -> None:
        made = js.File.new(to_js([file.data]), file.name, _object(type=file.mime))
        shared, platform = _object(files=[made]), self.platform
        to_share = file.share or not platform.can_download
        if to_share and platform.can_share and self._navigator.canShare(shared):
            sharing = self._navigator.share(shared)
            sharing.then(lambda _: done(CommandResult.DONE), lambda error: done(_unshared(error)))
        elif platform.can_download:
            anchor = js.document.createElement("a")
            anchor.href, anchor.download = js.URL.createObjectURL(made), file.name
            anchor.click()
            js.setTimeout(create_once_callable(lambda: js.URL.revokeObjectURL(anchor.href)), 60_000)
            self.after_paint(lambda: done(CommandResult.UNSEEN))
        else:
            self.after_paint(lambda: done(CommandResult.REFUSED))

    def stay_awake(self, *, wanted: bool) -> None:
        self._wake_lock.keep(wanted=wanted and self.platform.can_stay_awake)

    def ask_to_persist(self) -> None:
        if hasattr(self._navigator, "storage"):
            self._note_persistence(self._navigator.storage.persist())

    def _note_persistence(self, promise: JsObject) -> None:
        def note(granted: object) -> None:
            self.platform = replace(self.platform, storage_persists=granted is True)

        promise.then(note, note)

    def report(self, fault: str) -> None:
        js.console.error(fault)


def _whole(text: str) -> str:
    """The text without half emoji, which a keyboard can leave behind and no file could hold."""
    return _HALF_A_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", text)


def _follow_history(app: App) -> None:
    def mark_as_seen() -> None:
        with suppress(JsException):  # Safari limits how often
            js.history.replaceState(_SEEN, "")

    def on_hash(_: JsObject = None) -> None:
        if js.location.hash != app.session.route:
            app.open(js.location.hash)
        mark_as_seen()

    def on_history(event: JsObject) -> None:
        app.open(js.location.hash, returning=event.state == _SEEN)
        mark_as_seen()

    on_hash()
    # Following a link to the address already shown fires popstate, but no hashchange.
    js.addEventListener("popstate", create_proxy(on_history))
    js.addEventListener("hashchange", create_proxy(on_hash))


def start() -> None:
    """Draw the screen, answer the taps that were kept, and listen for more."""
    browser = Browser()
    app = App(browser)

    def on_tap(message: str) -> None:
        tap = json.loads(message)
        if tap.get("route", app.session.route) != app.session.route:
            app.open(tap["route"])
        app.tap(tap["action"], {name: _whole(text) for name, text in tap["form"].items()})

    def on_file(size: int, data: JsObject) -> None:
        app.take_file(size, data.to_bytes)

    def on_storage(event: JsObject) -> None:
        key = event.key if isinstance(event.key, str) else PREFIX  # no key: it was all cleared
        if key.startswith(PREFIX) and not key.startswith(CACHE):
            app.storage_changed()

    def on_visibility(_: JsObject) -> None:
        if not js.document.hidden:
            app.wake()

    page = js.tallybones.page
    app.start(page.firstRoute())
    page.connect(create_proxy(on_tap), create_proxy(on_file), create_proxy(app.redraw))
    _follow_history(app)
    browser.width.addEventListener("change", create_proxy(lambda _: app.redraw()))
    js.addEventListener("storage", create_proxy(on_storage))
    js.document.addEventListener("visibilitychange", create_proxy(on_visibility))
