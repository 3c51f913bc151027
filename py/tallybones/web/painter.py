"""From a context to the page, in the order that a player needs it.

A roll's result is painted at once, and the rest of its screen after that frame. Odds come next,
and the screen for the next start last. Only the regions, or rows, that differ are sent to the page.
"""

import traceback
from collections.abc import Callable
from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.games import Game, find_game
from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves import format as save_format
from tallybones.saves.store import Store
from tallybones.web import routes
from tallybones.web.core import urls
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.host import Host
from tallybones.web.core.rows import without_painted_rows
from tallybones.web.core.session import Session
from tallybones.web.rolls import results
from tallybones.web.ui import boxes, frame
from tallybones.web.ui.controls import OPEN_FOLDS, button, empty
from tallybones.web.ui.frame import Message
from tallybones.web.ui.pad import pad

OF_ANY_GAME = {"dice", "journal"}  # tabs whose screens wear the look of the game in play


class Painter:
    def __init__(self, host: Host, store: Store, context: Callable[[], Context]) -> None:
        self._host = host
        self._store = store
        self._context = context
        self._painted: dict[str, str] = {}
        self._marks: dict[str, str] = {}
        # The regions that wait for later work, or None if the whole screen does.
        self._waiting: dict[str, Node] | None = None
        self._settling = self._resting = False
        self._home_shows: object = None
        self.message: Message = None
        self.spoken = ""
        self.seeking = True  # the next paint brings unsaved text into view

    def forget(self) -> None:
        """Paint every region next time, because a control on the page was changed by hand."""
        for region in "main", "dock":
            self._painted.pop(region, None)

    def draw_results(self) -> None:
        """Paint only the results of the rolls just made. `draw` must follow."""
        context = self._context()
        context.later.cancel()
        self._paint(context, {"lead": _html(results.cards(context))}, is_whole=False)

    def draw(self) -> None:
        context = self._context()
        context.later.cancel()
        try:
            self._draw(context, self._screen(context))
        except Exception:  # the parts that are given as functions run only as they are drawn
            self._draw(context, self._after_a_fault())

    def _draw(self, context: Context, screen: Screen) -> None:
        later = context.later
        self._waiting = None if later.waiting else {}
        message = self.message or screen.refusal
        remedy = screen.remedy if str(message) == str(screen.refusal) else ""
        regions = {"message": _html(frame.message(message, remedy)), "announce": _html(self.spoken)}
        # Text that is not saved must be found wherever it is, so that its fold can be opened.
        # A draft for the journal needs no finding, as it is always in the dock.
        needs_every_fold = any(not each.is_draft for each in context.session.unsaved)
        open_folds = None if needs_every_fold else self._host.open_folds()
        for name, whole in self._nodes(context, screen).items():
            node, jobs_before = OPEN_FOLDS.provider(open_folds, whole), later.waiting
            regions[name] = _html(node)
            if self._waiting is not None and later.waiting > jobs_before:
                self._waiting[name] = node
        regions["notices"] = self._notices(context, regions["main"] + regions["dock"])
        if screen.is_bare:
            regions = dict.fromkeys(regions, "") | {"main": regions["main"]}
            self._waiting = None
        if isinstance(self.message, Refusal):
            self.forget()  # so that a refused choice goes back to what is saved
        self._marks = _marks(context, screen)
        self._paint(context, regions, is_whole=True)

    def _paint(self, context: Context, regions: dict[str, str], *, is_whole: bool) -> None:
        marks = {**self._marks, "ready": ""}
        if context.live and (status := context.live.status):
            marks["live"] = status
        if is_whole and not context.later.waiting:
            marks["route"] = context.session.route
        if self.seeking and context.session.unsaved:
            marks["seek"] = ""
        self.seeking = False
        changed = {
            name: without_painted_rows(html, self._painted.get(name, ""))
            for name, html in regions.items()
            if html != self._painted.get(name)
        }
        self._host.paint(changed, marks)
        self._painted |= regions
        if is_whole and not self._settling:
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
        except Exception:
            return self._after_a_fault()

    def _after_a_fault(self) -> Screen:
        """Whatever it was, the tabs and the backup must stay in reach."""
        self._host.report(traceback.format_exc())
        return _dead_end(Refusal("Tallybones", "this screen could not be drawn."))

    def _nodes(self, context: Context, screen: Screen) -> dict[str, Node]:
        asking = context.session.asking
        with_table = context.device.runs_table or screen.tab == "table"
        with_table |= bool(context.live and context.live.is_guest)
        strip = context.live.strip(context) if context.live and not asking else None
        has_news = bool(context.live and context.live.has_news) and screen.tab != "journal"
        has_aside = bool(screen.beside) and self._host.is_wide()
        return {
            "top": frame.top(screen, **_history(context)),
            "lead": [results.cards(context), screen.lead],
            "main": screen.main,
            "aside": has_aside and routes.fight_beside(context, screen.beside),
            "dock": pad(asking[-1], can_go_back=len(asking) > 1, leads_on=bool(context.adventure))
            if asking
            else [strip, screen.dock],
            "nav": frame.tabs(screen.tab, with_table=with_table, has_news=has_news),
        }

    def _notices(self, context: Context, main: str) -> str:
        """These are drawn last, since drawing the rest may have found damaged records."""
        return _html([frame.notices(self._store), boxes.out_of_sight(context.session, main)])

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
            if not self._resting:
                self._resting = True
                self._host.when_idle(self._leave_for_next_start)
            return
        try:
            if not later.run():
                self._settling = True
                self._host.after_paint(self._settle)
                return
        except Exception:  # rolling works without odds
            self._host.report(traceback.format_exc())
        if self._waiting is None:
            self.draw()
        else:
            later.cancel()
            regions = {name: _html(node) for name, node in self._waiting.items()}
            self._paint(context, regions, is_whole=True)

    def _leave_for_next_start(self) -> None:
        """The play screen, in the form that static/page.js paints before Python has started."""
        self._resting, context = False, self._context()
        if urls.is_display(context.session.route):
            return  # an installed app that started there would have no way out
        self._store.cache("tab", context.session.as_text())
        notices = self._painted["notices"]
        shows = (
            context.in_play,
            context.in_play and context.state.switches_for(context.in_play),
            context.device,
            context.in_play or tuple(context.state.tables.ids),  # the welcome lists adventures
            notices,
            _history(context),
        )
        if shows != self._home_shows:
            self._home_shows = shows
            home = replace(context, session=Session(context.session.who), live=None)
            screen = self._screen(home)
            marks = {**_marks(home, screen), "release": context.platform.release}
            regions = {name: _html(node) for name, node in self._nodes(home, screen).items()}
            regions["notices"] = self._notices(home, regions["main"])
            saved = {"regions": regions, "marks": marks}
            self._store.cache("home", save_format.dumps(saved))


def _html(node: Node) -> str:
    return "".join(h.fragment[node].iter_chunks())


def _history(context: Context) -> dict[str, bool]:
    return {"can_undo": bool(context.state.steps.ids), "can_redo": bool(context.state.undone.ids)}


def _marks(context: Context, screen: Screen) -> dict[str, str]:
    game = screen.game or (_game_in_play(context) if screen.tab in OF_ANY_GAME else None)
    accent = game.accent if game else ""
    return {"accent": accent, "theme": context.device.theme, "title": screen.title}


def _game_in_play(context: Context) -> Game | None:
    """That of the table that this tab last ran, or else of its character."""
    return find_game(context.session.table or (context.in_play.game if context.in_play else ""))


def _dead_end(refusal: Refusal) -> Screen:
    way_out = button("Back to play", urls.HOME, look="primary")
    return Screen("Tallybones", empty("info", "Nothing to show here", way_out), refusal=refusal)
