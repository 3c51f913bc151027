"""From a context to the page: only the regions that differ are painted."""

import traceback
from collections.abc import Callable
from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves import format as save_format
from tallybones.saves.store import Store
from tallybones.web import routes
from tallybones.web.core import urls
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.host import Host
from tallybones.web.core.session import Session
from tallybones.web.ui import boxes, frame
from tallybones.web.ui.controls import button, empty
from tallybones.web.ui.frame import Message
from tallybones.web.ui.pad import pad


class Painter:
    def __init__(self, host: Host, store: Store, context: Callable[[], Context]) -> None:
        self._host = host
        self._store = store
        self._context = context
        self._painted: dict[str, str] = {}
        self._settling = False
        self._home_shows: object = None
        self.message: Message = None
        self.spoken = ""
        self.seeking = True  # the next paint brings unsaved text into view

    def forget(self) -> None:
        """Paint every region next time, because a control on the page was changed by hand."""
        self._painted["main"] = ""

    def draw(self) -> None:
        context = self._context()
        context.later.cancel()
        screen = self._screen(context)
        message = self.message or screen.refusal
        remedy = screen.remedy if str(message) == str(screen.refusal) else ""
        regions = self._regions(context, screen)
        regions |= {
            "message": _html(frame.message(message, remedy)),
            "announce": _html(self.spoken),
        }
        if isinstance(self.message, Refusal):
            self.forget()  # so that a refused choice goes back to what is saved
        marks = {**_marks(context, screen), "ready": ""}
        if context.live and (status := context.live.status):
            marks["live"] = status
        if not context.later.waiting:
            marks["route"] = context.session.route
        if self.seeking and context.session.unsaved:
            marks["seek"] = ""
        self.seeking = False
        changed = {name: html for name, html in regions.items() if html != self._painted.get(name)}
        self._host.paint(changed, marks)
        self._painted = regions
        if not self._settling:
            self._settling = True
            self._host.after_paint(self._settle)

    def _screen(self, context: Context) -> Screen:
        path = urls.path_of(context.session.route)
        try:
            if screen := routes.route_for(path).screen:
                return screen(context)
            raise Refusal("Address", f"there is no screen called {quoted(path)}.")
        except Refusal as refusal:
            return _dead_end(refusal)
        except Exception:  # whatever it was, the tabs and the backup must stay in reach
            self._host.report(traceback.format_exc())
            return _dead_end(Refusal("Tallybones", "this screen could not be drawn."))

    def _regions(self, context: Context, screen: Screen) -> dict[str, str]:
        asking = context.session.asking
        with_table = context.device.runs_table or screen.tab == "table"
        with_table |= bool(context.live and context.live.is_guest)
        main = _html(screen.main)
        dock = [context.live.strip(context) if context.live else None, screen.dock]
        nodes = {
            "top": frame.top(screen, **_history(context)),
            "lead": screen.lead,
            "aside": screen.beside and routes.fight_beside(context, screen.beside),
            "dock": pad(asking[-1], can_go_back=len(asking) > 1) if asking else dock,
            "nav": frame.tabs(screen.tab, with_table=with_table),
            # Notices come last, since drawing the rest may have found damaged records.
            "notices": [frame.notices(self._store), boxes.out_of_sight(context.session, main)],
        }
        return {"main": main} | {name: _html(node) for name, node in nodes.items()}

    def _settle(self) -> None:
        """After the paint: work out the odds, then leave the next start something to show."""
        context = self._context()
        later = context.later
        if library := later.missing_library:

            def go_on(loaded: bool) -> None:
                later.libraries[library] = loaded
                self._settle()

            self._host.load(library, go_on)
            return
        self._settling = False
        if not later.waiting:
            self._leave_for_next_start(context)
            return
        try:
            if not later.run():
                self._settling = True
                self._host.after_paint(self._settle)
                return
        except Exception:  # rolling works without odds
            self._host.report(traceback.format_exc())
        self.draw()

    def _leave_for_next_start(self, context: Context) -> None:
        """The play screen, in the form that static/page.js paints before Python has started."""
        self._store.cache("tab", context.session.as_text())
        notices = self._painted["notices"]
        shows = (
            context.in_play,
            context.in_play and context.state.switches_for(context.in_play),
            context.device,
            notices,
            _history(context),
        )
        if shows != self._home_shows:
            self._home_shows = shows
            home = replace(context, session=Session(context.session.who), live=None)
            screen = self._screen(home)
            marks = {**_marks(home, screen), "release": context.platform.release}
            saved = {"regions": self._regions(home, screen), "marks": marks}
            self._store.cache("home", save_format.dumps(saved))


def _html(node: Node) -> str:
    return "".join(h.fragment[node].iter_chunks())


def _history(context: Context) -> dict[str, bool]:
    return {"can_undo": bool(context.state.steps.ids), "can_redo": bool(context.state.undone.ids)}


def _marks(context: Context, screen: Screen) -> dict[str, str]:
    accent = screen.game.accent if screen.game else ""
    return {"accent": accent, "theme": context.device.theme, "title": screen.title}


def _dead_end(refusal: Refusal) -> Screen:
    way_out = button("Back to play", urls.HOME, look="primary")
    return Screen("Tallybones", empty("info", "Nothing to show here", way_out), refusal=refusal)
