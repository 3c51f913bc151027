"""The whole app in plain CPython, tapped through its own HTML as a player would.

phone = Phone("#/")                 a new device; Phone(storage=other.storage) is a second tab
phone.tap("Sample", within=".game") by visible text or accessible name
phone.dice.queue(3, 8)              the app's next faces; after those, seeded ones
phone.roll()                        Roll; then phone.outcome, phone.alert, phone.text()
"""

import random
import re

from tallybones.saves.storage import PREFIX, StorageError
from tallybones.web.app import App
from tallybones.web.core.host import CommandResult, Copy, File, Platform
from tests.web.element import Element

REGIONS = ("top", "notices", "lead", "main", "aside", "message", "dock", "nav", "announce")
PAGE = """<header id="top">{top}</header>
<div id="notices">{notices}</div><div id="lead">{lead}</div><div id="main">{main}</div>
<div id="aside">{aside}</div><div id="message">{message}</div><div id="dock">{dock}</div>
<nav id="nav">{nav}</nav><div id="announce">{announce}</div>"""
START = 1_800_000_000_000


class MemoryStorage:
    """Like localStorage: `quota` counts the characters of keys and values."""

    def __init__(self, items=None, quota=None):
        self.items = dict(items or {})
        self.quota = quota
        self.blocked = False

    def size(self):
        return sum(len(key) + len(text) for key, text in self.items.items())

    def everything(self):
        self._check()
        return {key: text for key, text in self.items.items() if key.startswith(PREFIX)}

    def get(self, key):
        self._check()
        return self.items.get(key)

    def put(self, key, text):
        self._check()
        if text is None:
            self.items.pop(key, None)
            return
        growth = len(text) - len(self.items[key]) if key in self.items else len(key) + len(text)
        if self.quota is not None and growth > 0 and self.size() + growth > self.quota:
            raise StorageError
        self.items[key] = text

    def _check(self):
        if self.blocked:
            raise StorageError


class LoadedDice:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._queued = []

    def queue(self, *faces):
        self._queued += faces

    def roll(self, count, sides):
        return tuple(
            self._queued.pop(0) if self._queued else self._random.randint(1, sides)
            for _ in range(count)
        )


class EveryFold:
    """A test need not open a fold before it taps what is inside."""

    def __contains__(self, fold_id):
        return True


EVERY_FOLD = EveryFold()


class Phone:
    """The app's host, and the player's thumb."""

    def __init__(self, route="", *, storage=None, platform=None, seed=0, network=None):
        self.storage = storage or MemoryStorage()
        self.network = network  # see tests/live/network.py
        self.tab_storage = MemoryStorage()
        self.dice = LoadedDice(seed)
        self.platform = platform or Platform(address="https://example.org/tallybones/")
        self.time = START
        self.route = route
        self.history = []
        self.clipboard = None
        self.clipboard_works = True
        self.files = []
        self.share_sheet = CommandResult.DONE  # how it ends
        self.faults = []
        self.taps = 0
        self.wide = False
        self.folds = EVERY_FOLD
        self.scroll = 0
        self.asked_to_persist = False
        self._html, self._page = None, None
        self.reload()

    # The host

    def now(self):
        return self.time

    def is_wide(self):
        return self.wide

    def open_folds(self):
        return self.folds

    def paint(self, regions, marks):
        for name, html in regions.items():
            self.regions[name] = with_same_rows(html, self.regions[name])
        self.marks = marks

    def scrolled(self):
        return self.scroll

    def show(self, scrolled, *, focus):
        self.scroll = scrolled

    def go(self, route):
        self.history.append(self.route)
        self.route = route

    def after_paint(self, work):
        self._later.append(work)

    before_next_tap = when_idle = after_paint

    def after(self, milliseconds, work):
        self._timers.append((self.time + milliseconds, work))

    def load(self, library, done):
        self._later.append(lambda: done(True))

    def load_wire(self, done):
        self._later.append(lambda: done(self.network and self.network.wire(self)))

    def run(self, command, done):
        outcome = CommandResult.DONE
        if isinstance(command, File):
            self.files.append(command)
            shared = command.share or not self.platform.can_download
            outcome = self.share_sheet if shared else CommandResult.UNSEEN
        elif isinstance(command, Copy) and self.clipboard_works:
            self.clipboard = command.text
        elif isinstance(command, Copy):
            outcome = CommandResult.REFUSED
        self._later.append(lambda: done(outcome))

    def stay_awake(self, *, wanted):
        self.awake = wanted

    def ask_to_persist(self):
        self.asked_to_persist = True

    def report(self, fault):
        self.faults.append(fault)

    # The player

    def reload(self):
        self.regions, self._later, self._timers = dict.fromkeys(REGIONS, ""), [], []
        self.app = App(self)
        self.app.start(self.route)
        return self.settle()

    def settle(self):
        """Let time pass, and fail on any fault that the test has not cleared first."""
        while self._later:
            self._later.pop(0)()
        self.time += 1000
        assert not self.faults, self.faults.pop()
        return self

    def wait(self, seconds):
        """Leave the phone alone. Only this makes its timers go off."""
        end = self.time + seconds * 1000
        while self._timers and (timer := min(self._timers, key=lambda each: each[0]))[0] <= end:
            self._timers.remove(timer)
            self.time = max(self.time, timer[0])
            timer[1]()
            self.settle()
        self.time = max(self.time, end)
        return self

    def open(self, route):
        self.go(route)
        self.app.open(route)
        return self.settle()

    def back(self):
        """The browser's Back, not the arrow on the page."""
        self.route = self.history.pop()
        self.app.open(self.route, returning=True)
        return self.settle()

    def act(self, action, /, **form):
        self.app.tap(action, form)
        return self.settle()

    def controls(self, within=""):
        return self.page.select(f"{within} :is(a[href], button)")

    def tap(self, name, within=""):
        """The first control with this name; failing that, the first whose name starts so."""
        named = [(name_of(each), each) for each in self.controls(within)]
        found = [each for called, each in named if called == name] or [
            each for called, each in named if called.startswith(name)
        ]
        assert found, f"No {name!r} among {[called for called, _ in named]}"
        return self.press(found[0])

    def press(self, control):
        self.taps += 1
        if control.name == "a":
            return self.open(control["href"])
        if control.get("type") == "submit":
            form = control.closest("form")
            if control.has_attr("form"):
                form = self.page.select_one(f"#{control['form']}")
            values = {box["name"]: box.get("value", "") for box in form.select("input[name]")}
            return self.act(form["data-act"], **values)
        assert control.get("data-act"), f"{name_of(control)!r} is disabled"
        return self.act(control["data-act"])

    def box(self, label):
        for box in self.page.select("input, select, textarea"):
            if label == (box.get("aria-label") or box.closest("label").select_one("span").own_text):
                return box
        raise AssertionError(f"No field called {label!r}")

    def value(self, label):
        box = self.box(label)
        return box.get("value", box.text)

    def type(self, label, text):
        """Type into, or choose from, the field with this label, and stay in it."""
        box = self.box(label)
        if box.has_attr("data-box"):
            marks = {name: box.get(f"data-{name}", "") for name in ("box", "was", "adds", "write")}
            return self.act("box.type", **marks, label=label, to=text)
        if box.has_attr("data-draft"):
            verb = "set" if box.name == "select" else "type"
            return self.act(f"form.{verb}", **{box["name"]: text})
        return self.act(box["data-act"], to=text)

    def fill(self, label, text):
        """Type, and leave the field. A pasted code is read."""
        box = self.box(label)
        self.type(label, text)
        if box.name == "textarea" and (form := box.closest("form")) and form.get("id") == "import":
            return self.act(form["data-act"], **{box["name"]: text})
        return self.act("box.leave")

    def roll(self, *faces):
        self.dice.queue(*faces)
        return self.press(self.page.select_one("[data-roll]"))

    def sample(self, game):
        return self.act(f"characters.sample?game={game}&which=0")

    # What is on screen

    @property
    def page(self):
        html = PAGE.format(**self.regions)
        if html != self._html:
            self._html, self._page = html, Element.parse(html)
        return self._page

    def text(self, selector="#top, #notices, #lead, #main, #message, #dock"):
        return " ".join(filter(None, (each.words for each in self.page.select(selector))))

    @property
    def alert(self):
        return self.text("[role=alert]")

    @property
    def outcome(self):
        marked = self.page.select_one("[data-outcome]")
        return marked and marked["data-outcome"]

    @property
    def odds(self):
        return {e["data-odds"]: float(e["data-p"]) for e in self.page.select("[data-odds]")}

    @property
    def state(self):
        return self.app.store.state

    @property
    def character(self):
        return self.state.characters.get(self.app.session.who)

    @property
    def sheet(self):
        return self.character.sheet

    def named(self, name):
        return next(each for each in self.state.characters.newest_first() if each.name == name)


def name_of(control):
    return control.get("aria-label") or control.words


def with_same_rows(html, painted):
    """The markup, with each stand-in replaced by the row that is on the page."""

    def row(stand_in):
        start = painted.rindex("<li ", 0, painted.index(stand_in[1]) + 1)
        return painted[start : painted.index("</li>", start)] + "</li>"

    return re.sub(r'<li( id="[^"]+") data-same></li>', row, html)
