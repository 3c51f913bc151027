"""The one path for a tap: read it, run its action, save the change, redraw what differs."""

import random
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module

import htpy as h
from htpy import Node

from tallybones.play.log import Sequel
from tallybones.play.state import Change
from tallybones.play.undo import undoable
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves.storage import PREFIX, StorageError
from tallybones.saves.store import Store
from tallybones.web import frame, links, routes
from tallybones.web.controls import button, empty
from tallybones.web.fields import Fields
from tallybones.web.frame import Message, Toast, Uncopied
from tallybones.web.host import Copy, Errand, Host
from tallybones.web.later import Later
from tallybones.web.pad import pad
from tallybones.web.questions import Pending, Unanswered
from tallybones.web.scene import Reply, Scene, Screen
from tallybones.web.session import Session

TAB = f"{PREFIX}tab"
FAULT = Refusal("Tallybones", "something went wrong, and nothing was changed. Please try again.")


class App:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.store = Store(host.storage, self._new_id)
        self.session = Session()
        self._later = Later()
        self._message: Message = None
        self._spoken = ""
        self._just_rolled = False
        self._painted: dict[str, str] = {}
        self._settling = False
        self._reading_soon = False
        self._last_moment = 0
        self._home_is_stale = True

    # What the page can tell the app

    def start(self, route: str) -> None:
        self.store.load()
        self.session = self._resumed(route)
        if self.session.route != route:
            self.host.go(self.session.route)
        self.host.stay_awake(wanted=self.store.device.stay_awake)
        with self._turn():
            self._greet()

    def open(self, route: str) -> None:
        with self._turn():
            self._arrive(route)
        self.host.show_top(focus=True)

    def tap(self, action: str, form: Mapping[str, str] | None = None) -> None:
        name, fields = links.split(action)
        route, results = self.session.route, self.session.results
        with self._turn():
            if name.startswith("pad."):
                self._use_pad(name, fields)
            else:
                self.session = replace(self.session, asking=())
                self._run(name, {**(form or {}), **fields})
        if route != self.session.route or results != self.session.results:
            self.host.show_top(focus=route != self.session.route)

    def take_file(self, size: int, read: Callable[[], bytes]) -> None:
        unpacking = import_module("tallybones.saves.unpacking")  # not needed to start
        with self._turn():
            unpacking.check_size(size, "File")
            self._run("import.read", {"text": unpacking.decode(read()), "source": "File"})

    def storage_changed(self) -> None:
        """One save in another tab is many events, and needs only one reading."""

        def read_again() -> None:
            self._reading_soon = False
            self.store.load()
            self._draw()

        if not self._reading_soon:
            self._reading_soon = True
            self.host.after_paint(read_again)

    def wake(self) -> None:
        """A sleeping tab is told of nothing, and loses its hold on the screen."""
        self.host.stay_awake(wanted=self.store.device.stay_awake)
        self.store.catch_up()
        self._draw()

    # Acting

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Handlers only return values, so one that fails has changed nothing."""
        self._message = None
        try:
            self.store.catch_up()
            yield
        except Refusal as refusal:
            self._message = refusal
            self._painted.pop("main", None)  # a refused edit goes back to what is saved
        except Exception:
            self.host.report(traceback.format_exc())
            self._message = FAULT
        with suppress(StorageError):
            self.host.tab_storage.put(TAB, self.session.as_text())
        self._draw()

    def _run(self, name: str, fields: dict[str, str]) -> None:
        scene = self._scene()
        try:
            reply = routes.action_for(name)(scene, Fields(fields))
        except Unanswered as unanswered:
            pending = Pending(name, unanswered.question, fields | unanswered.carry)
            self.session = replace(self.session, asking=(*self.session.asking, pending))
            self._spoken = pending.question.prompt
            return
        if reply.deed and (sequel := Sequel.parse(fields.get("after", ""))):
            reply = replace(reply, deed=replace(reply.deed, sequel=sequel))
        self._save(scene, reply)
        self._move_on(scene, reply)

    def _save(self, scene: Scene, reply: Reply) -> None:
        change = undoable(scene.state, reply.deed, self._new_id()) if reply.deed else reply.change
        if change or reply.device:
            had_characters = bool(self.store.characters.ids)
            self.store.commit(change or Change(), reply.device)
            self._home_is_stale = True
            if self.store.characters.ids and not had_characters:
                self.host.ask_to_persist()
        if reply.discard_aside:
            self.store.discard_aside()
        if reply.device:
            self.host.stay_awake(wanted=reply.device.stay_awake)

    def _move_on(self, scene: Scene, reply: Reply) -> None:
        if reply.go is not None:
            self.host.go(reply.go)
            self._arrive(reply.go)
        # Naming whoever is in play keeps another tab's new character from taking over.
        who = reply.who or (scene.in_play.id if scene.in_play else self.session.who)
        draft = self.session.draft | dict(reply.draft or {})
        self.session = replace(
            self.session,
            who=who,
            table="" if reply.who else self.session.table,
            draft={name: text for name, text in draft.items() if text},
            results=self.session.results if reply.results is None else reply.results,
            asking=(),
        )
        self._home_is_stale |= reply.who is not None
        if reply.results:
            self._just_rolled, self._spoken = True, reply.say
        elif text := reply.say or (reply.deed.label if reply.deed else ""):
            self._message, self._spoken = Toast(text, self._moment()), text
        if errand := reply.errand:
            self.host.run(errand, lambda done: self._finish(errand, reply.on_success, done=done))

    def _finish(self, errand: Errand, on_success: str, *, done: bool) -> None:
        if done and on_success:
            self.tap(on_success)
        elif not done and isinstance(errand, Copy):
            self._message = Uncopied(errand.text)
            self._draw()

    def _use_pad(self, name: str, fields: dict[str, str]) -> None:
        if not self.session.asking:
            return
        *earlier, pending = self.session.asking
        if name == "pad.answer":
            self._run(pending.action, pending.answered(fields["field"], fields["value"]))
            return
        asking = {
            "pad.type": (*earlier, replace(pending, typed=fields.get("typed", ""))),
            "pad.back": tuple(earlier),
            "pad.cancel": (),
        }[name]
        self.session = replace(self.session, asking=asking)

    def _arrive(self, route: str) -> None:
        self.session = self.session.at(route)
        self._just_rolled = False
        self._later.start_over()
        self._greet()

    def _greet(self) -> None:
        if greeter := routes.greeter_for(links.path_of(self.session.route)):
            scene = self._scene()
            reply = greeter(scene)
            self._save(scene, reply)
            self.session = replace(self.session, table=reply.table or "")

    def _resumed(self, route: str) -> Session:
        own = None
        with suppress(StorageError):
            own = Session.from_text(self.host.tab_storage.get(TAB))
        last = own or Session.from_text(self.store.cached("tab")) or Session()
        if own:
            resumes = last.route == route
        elif self.host.platform.installed and not route:
            resumes = True  # a home-screen app always starts at its bare address
        else:
            resumes = last.route == route and not last.results
        session = last if resumes else last.at(route)
        in_play = replace(self._scene(), session=session).in_play
        return replace(session, who=in_play.id) if in_play else session

    def _moment(self) -> int:
        """The time, but never the same twice, nor earlier than the last undo step."""
        latest = self.store.steps.ids[-1:]
        with suppress(ValueError):
            self._last_moment = max([self._last_moment, *(int(each[:11], 16) for each in latest)])
        self._last_moment = max(self.host.now(), self._last_moment + 1)
        return self._last_moment

    def _new_id(self) -> str:
        return f"{self._moment():011x}{random.SystemRandom().getrandbits(28):07x}"

    def _scene(self) -> Scene:
        return Scene(
            self.store.state,
            self.store.device,
            self.session,
            self.host.platform,
            self.host.now(),
            self.host.dice,
            self._new_id,
            self._later,
            self.store.texts,
            self._just_rolled,
        )

    # Drawing

    def _draw(self) -> None:
        self._later.cancel()
        scene = self._scene()
        screen = self._screen(scene)
        regions = self._regions(scene, screen)
        remedy = "" if self._message else screen.remedy
        if isinstance(self._message, Refusal) and str(self._message) == str(screen.refusal):
            remedy = screen.remedy
        regions["message"] = _html(frame.message(self._message or screen.refusal, remedy))
        regions["announce"] = _html(self._spoken)
        changed = {name: html for name, html in regions.items() if html != self._painted.get(name)}
        marks: dict[str, str | None] = {**_marks(scene, screen), "ready": ""}
        if not self._later.waiting:
            marks["route"] = self.session.route
        self.host.paint(changed, marks)
        self._painted = regions
        if not self._settling:
            self._settling = True
            self.host.after_paint(self._settle)

    def _screen(self, scene: Scene) -> Screen:
        try:
            return routes.screen_for(links.path_of(scene.session.route))(scene)
        except Refusal as refusal:
            return _dead_end(refusal)
        except Exception:
            self.host.report(traceback.format_exc())
            return _dead_end(Refusal("Tallybones", "this screen could not be drawn."))

    def _regions(self, scene: Scene, screen: Screen) -> dict[str, str]:
        asking = scene.session.asking
        with_table = scene.device.runs_table or screen.tab == "table"
        nodes = {
            "top": frame.top(screen, can_undo=bool(scene.state.steps.ids)),
            "lead": screen.lead,
            "main": screen.main,
            "dock": pad(asking[-1], can_go_back=len(asking) > 1) if asking else screen.dock,
            "nav": frame.tabs(screen.tab, with_table=with_table),
            "notices": frame.notices(self.store),  # last: drawing may have found damage
        }
        return {name: _html(node) for name, node in nodes.items()}

    def _settle(self) -> None:
        """After the paint: work out odds, then leave what the next start can show at once."""
        if library := self._later.missing_library:
            self.host.load(library, lambda loaded: self._loaded(library, loaded=loaded))
            return
        self._settling = False
        if self._later.waiting:
            try:
                self._later.run()
            except Exception:
                self.host.report(traceback.format_exc())
            self._draw()
            return
        self.store.cache("tab", self.session.as_text())
        if self._home_is_stale:
            self._home_is_stale = False
            self.store.cache("home", self.home())

    def _loaded(self, library: str, *, loaded: bool) -> None:
        self._later.libraries[library] = loaded
        self._settle()

    def home(self) -> str:
        """The play screen, in the form that static/page.js paints before Python has started."""
        scene = replace(self._scene(), session=Session(self.session.who))
        screen = self._screen(scene)
        marks = {**_marks(scene, screen), "release": self.host.platform.release}
        return save_format.dumps({"regions": self._regions(scene, screen), "marks": marks})


def _html(node: Node) -> str:
    return "".join(h.fragment[node].iter_chunks())


def _marks(scene: Scene, screen: Screen) -> dict[str, str]:
    accent = screen.game.accent if screen.game else ""
    return {"accent": accent, "theme": scene.device.theme, "title": screen.title}


def _dead_end(refusal: Refusal) -> Screen:
    way_out = button("Back to play", links.HOME, look="primary")
    return Screen("Tallybones", empty("info", "Nothing to show here", way_out), refusal=refusal)
