"""The one path for a tap: run its action, save the change, redraw."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from tallybones.play.character import Character
from tallybones.play.history import recorded
from tallybones.play.log import FollowUp
from tallybones.play.recorder import Keeper
from tallybones.play.roll_input import Answers
from tallybones.play.seating import seated
from tallybones.play.state import Change, State
from tallybones.rules.refusal import Refusal
from tallybones.saves import files
from tallybones.saves.keys import LIVE
from tallybones.saves.storage import PREFIX, StorageError
from tallybones.saves.store import Store
from tallybones.web import routes
from tallybones.web.core import urls
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.drafts import DraftKeeper
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import Command, CommandResult, Copy, File, Host
from tallybones.web.core.ids import Ids
from tallybones.web.core.later import Later
from tallybones.web.core.questions import Pending, Unanswered
from tallybones.web.core.session import Session
from tallybones.web.core.unsaved import Unchanged, Unsaved, digest
from tallybones.web.painter import Painter
from tallybones.web.rolls.accounts import describe
from tallybones.web.ui.frame import Toast, Uncopied

if TYPE_CHECKING:
    from tallybones.web.live.driver import LinkDriver

TAB = f"{PREFIX}tab"
FAULT = Refusal("Tallybones", "something went wrong, and nothing was changed. Please try again.")


class App:
    """The app in one tab. Its public methods are the things that the page can tell it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._ids = Ids(host.now)
        self.store = Store(host.storage, self._ids.new)
        self.session = Session()
        self._kept_session: Session | None = None
        self._painter = Painter(host, self.store, self._context)
        self._drafts = DraftKeeper(self.store)
        self._later = Later()
        self._just_rolled = False
        self._reading_soon = False
        self._scrolled: dict[str, int] = {}  # by address, how far down it was left
        self._scroll_to = 0
        self._live: LinkDriver | None = None

    def start(self, route: str) -> None:
        self.store.load()
        with self._turn():
            self.session = self._drafts.restored(self._resumed(route))
            if self.store.upgrading_from:
                from tallybones.web.upgrade import upgrade

                upgrade(self.store, self._lone_keeper())
            if self.session.route != route:
                self._host.go(self.session.route)
            self._note_who_is_in_play()
            self._note_arrival()

    def open(self, route: str, *, returning: bool = False) -> None:
        with self._turn():
            try:
                self._leave_the_pad()
            finally:
                self._arrive(route, returning=returning)
        self._host.show(self._scroll_to, focus=True)

    def tap(self, action: str, form: Mapping[str, str] | None = None) -> None:
        name, fields = urls.split(action)
        before = self.session
        if name == "box.type":
            self._hold(Fields(form or {}))
            return
        if name == "box.leave" and not self._due():
            return
        if name.startswith("live.") and not self._linking().is_ready:
            self._linking().when_ready(partial(self.tap, action, form))
            return
        with self._turn():
            if name.startswith("pad."):
                self._use_pad(name, fields)
            elif name.startswith("box."):
                self._use_box(name, fields)
            else:
                self._leave_the_pad()
                self._run(name, {**(form or {}), **fields})
        moved = self.session.route != before.route
        if self._just_rolled and self.session.results not in {(), before.results}:
            self._host.show(0, focus=moved)
        elif moved:
            self._host.show(self._scroll_to, focus=True)

    def take_file(self, size: int, read: Callable[[], bytes]) -> None:
        """Hand a picked file, as text, to the screen that it was picked on."""
        route = self.session.route

        def hand_over(data: bytes, loaded: bool) -> None:
            if self.session.route == route:
                with self._turn():
                    if not loaded:
                        raise Refusal("File", "reading one needs a connection the first time.")
                    action = routes.route_for(urls.path_of(route)).on_file
                    self._run(action, {"text": files.decode(data), "source": "File"})

        with self._turn():
            files.check_size(size, "File")
            self._host.load(files.LIBRARY, partial(hand_over, read()))

    def storage_changed(self) -> None:
        """Reload soon. One save in another tab raises many events, and needs one reading."""

        def read_again() -> None:
            self._reading_soon = False
            self.store.load()
            self._tend_link(claim=False)
            self._painter.draw()

        if not self._reading_soon:
            self._reading_soon = True
            self._host.after_paint(read_again)

    def wake(self) -> None:
        """Catch up after sleep. A sleeping tab hears of no saves, and loses its wake lock."""
        self.store.catch_up()
        self._tend_link()
        self._keep_awake()
        self._painter.draw()

    def redraw(self) -> None:
        """For when more of the screen has come into view: it is wider, or a fold has opened."""
        self._painter.draw()

    def _linking(self) -> "LinkDriver":
        if self._live is None:
            from tallybones.web.live.driver import LinkDriver

            self._live = LinkDriver(
                self._host, self.store, self._ids.new, self._lone_keeper, self._between_taps
            )
        return self._live

    def _link_up(self) -> "LinkDriver | None":
        """The link's driver, if this phone links. Otherwise none of that code is imported."""
        wanted = self.store.text(LIVE) or urls.path_of(self.session.route) == "live"
        return self._linking() if wanted else self._live

    def _tend_link(self, *, claim: bool = True) -> None:
        if live := self._link_up():
            # A second window that shows the table must leave the link to the one in play.
            is_looking_on = urls.is_display(self.session.route) and not live.is_display
            live.tend(claim=claim and not is_looking_on)

    def _keep_awake(self) -> None:
        is_needed = urls.is_display(self.session.route) or (self._live and self._live.is_relied_on)
        self._host.stay_awake(wanted=bool(is_needed) or self.store.device.stay_awake)

    def _between_taps(self, work: Callable[[], str | Refusal | None]) -> None:
        """Run work that other phones cause, leaving alone what is being typed or asked here.

        `work` returns what to say, or None if the screen is as it was.
        """
        try:
            self._catch_up()
            said = work()
            if said is not None and routes.route_for(urls.path_of(self.session.route)).watches:
                self._note_arrival()
        except Refusal:  # another tab saved first, and has done the same work
            said = ""
        except Exception:
            self._host.report(traceback.format_exc())
            said = ""
        if isinstance(said, Refusal):
            self._painter.message = said
        elif said:
            self._painter.spoken = said
            if isinstance(self._painter.message, Toast | None):
                self._painter.message = Toast(said, self._ids.new())
        if said is not None:
            self._painter.draw()

    def _catch_up(self) -> None:
        self.store.catch_up()
        for shelf in self.store.steps, self.store.undone, self.store.events:
            if shelf.ids:
                self._ids.follow(shelf.ids[-1])

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Surround one piece of work. Handlers only return values, so a failure changes nothing."""
        self._painter.message, before = None, self.session
        try:
            self._catch_up()
            self._save_due()
            yield
            self._save_due()
        except Refusal as refusal:
            self._painter.message = refusal
        except Exception:  # whatever it was, the player is told
            self._host.report(traceback.format_exc())
            self._painter.message = FAULT
        self._tend_link()
        self._keep_awake()
        if self._has_only_rolled(before):
            self._painter.draw_results()
            self._host.before_next_tap(self._end_turn)
        else:
            self._end_turn()

    def _has_only_rolled(self, before: Session) -> bool:
        """Whether there are new results, on a screen that can stay as it is for one more frame."""
        now = self.session
        has_rolled = self._just_rolled and now.results not in {(), before.results}
        return has_rolled and now.route == before.route and not (now.asking or before.asking)

    def _end_turn(self) -> None:
        self._keep_session()
        self._painter.draw()

    def _keep_session(self) -> None:
        self._drafts.keep(self.session)
        if self.session != self._kept_session:
            with suppress(StorageError):
                self._host.tab_storage.put(TAB, self.session.as_text())
                self._kept_session = self.session

    def _context(self) -> Context:
        live = self._link_up()
        return Context(
            state=live.endpoint.state if live else self.store.state,
            live=live,
            device=self.store.device,
            session=self.session,
            platform=self._host.platform,
            now=self._host.now(),
            dice=self._host.dice,
            new_id=self._ids.new,
            later=self._later,
            stored=self.store.texts,
            room=self.store.room,
            keeper=self._keeper,
            just_rolled=self._just_rolled,
        )

    def _lone_keeper(self) -> Keeper:
        def find(who: str) -> Character[Any] | None:
            return (self._live.endpoint.state if self._live else self.store.state).characters.get(
                who
            )

        return Keeper(self._ids.new, self._host.now(), partial(describe, find))

    def _keeper(self) -> Keeper:
        linked = self._live and self._live.endpoint.linked
        return self._live.endpoint.keeper(linked) if self._live and linked else self._lone_keeper()

    def _run(
        self,
        name: str,
        fields: dict[str, str],
        given: tuple[Answers, ...] = (),
        *,
        leaving: bool = False,
    ) -> None:
        context = replace(self._context(), given=given, leaving=leaving)
        try:
            reply = routes.handler_for(name)(context, Fields(fields))
        except Unanswered as unanswered:
            pending = Pending(
                name,
                unanswered.question,
                fields,
                given=unanswered.given,
                has_verdict=unanswered.has_verdict,
            )
            self.session = replace(self.session, asking=(*self.session.asking, pending))
            self._painter.spoken = pending.question.prompt
            return
        if reply.needs:
            self._host.load(reply.needs, partial(self._run_again, reply.needs, name, fields))
            return
        if reply.action and (follow_up := FollowUp.parse(fields.get(urls.AFTER, ""))):
            reply = replace(reply, action=replace(reply.action, follow_up=follow_up))
        if leaving:
            reply = replace(reply, go=None, say="The dice stay. Finish the roll when you are ready")
        self._save(context, reply)
        self._move_on(reply)
        self._describe(reply)

    def _run_again(self, library: str, name: str, fields: dict[str, str], loaded: bool) -> None:
        self._later.libraries[library] = loaded
        self.tap(name, fields)

    def _save(self, context: Context, reply: Reply) -> None:
        state, change, device = context.state, reply.change, reply.device
        if action := reply.action:
            for table in filter(None, action.change.tables.values()) if action.imported else ():
                self._ids.follow(table.last_milestone)  # its phone's clock may be ahead
            recent, gm = context.device.tables, context.device.runs_table
            change = seated(state, action.change, self._ids.new, recent, gm=gm)
            change = recorded(state, replace(action, change=change), self._keeper())
        more: Mapping[str, str | None] = {}
        if change and self._live and self._live.endpoint.linked:
            change, more = self._live.shared(change, checked=bool(action and not action.imported))
        if change and _brings_a_first_table(state, change):
            device = replace(device or context.device, runs_table=True)
        if (change and change != Change()) or device or more:
            had_characters = bool(self.store.characters.ids)
            self.store.commit(change or Change(), device, may_shed=reply.may_shed, more=more)
            if self.store.characters.ids and not had_characters:
                self._host.ask_to_persist()
        if reply.action:
            self.session = replace(self.session, typed=())
        if reply.linking:
            reply.linking()
        if reply.discard_aside:
            self.store.discard_aside()

    def _move_on(self, reply: Reply) -> None:
        for roll_id, fields in reply.revised.items():
            self.session = self.session.revised(roll_id, fields)
        if reply.who:
            self.session = replace(self.session, who=reply.who, table="")
        for old, new in (reply.moved or {}).items():
            if held := self.session.unsaved_in(old):
                self.session = self.session.without(old).holding(replace(held, box=new))
        if reply.go is not None:
            self._host.go(reply.go)
            self._arrive(reply.go, returning=reply.returning)
        draft = self.session.draft | dict(reply.draft or {})
        self.session = replace(
            self.session,
            draft={name: text for name, text in draft.items() if text},
            typed=tuple(dict.fromkeys((*self.session.typed, *reply.typed))),
            results=self.session.results if reply.results is None else reply.results,
            asking=(),
        )
        self._just_rolled |= bool(reply.results)
        self._note_who_is_in_play()

    def _note_who_is_in_play(self) -> None:
        """Name this tab's character, or one made later in another tab would take its place."""
        if in_play := self._context().in_play:
            self.session = replace(self.session, who=in_play.id)

    def _describe(self, reply: Reply) -> None:
        if text := reply.say or (reply.action.label if reply.action else ""):
            self._painter.spoken = text
            if not (reply.results or reply.quiet):  # a result speaks for itself on screen
                self._painter.message = Toast(text, self._ids.new(), reply.see_also)
        if command := reply.command:
            self._host.run(
                command, lambda outcome: self._finish(command, reply.on_success, outcome)
            )

    def _finish(self, command: Command, on_success: str, outcome: CommandResult) -> None:
        if outcome is CommandResult.REFUSED:
            if isinstance(command, Copy):
                self._painter.message = Uncopied(command.whole or command.text)
            elif isinstance(command, File):
                self._painter.message = Uncopied(command.data.decode("utf-8-sig"), "Share")
            self._painter.draw()
        elif on_success and outcome is not CommandResult.CANCELLED:
            self.tap(on_success, {"unseen": "1"} if outcome is CommandResult.UNSEEN else {})

    def _use_pad(self, name: str, fields: dict[str, str]) -> None:
        if not self.session.asking:
            return
        *earlier, pending = self.session.asking
        if name == "pad.answer":
            answered = pending.answered(fields["field"], fields["value"])
            self._run(answered.action, answered.fields, answered.given)
            return
        if name == "pad.cancel":
            self._leave_the_pad()
            return
        asking = {
            "pad.type": (*earlier, replace(pending, typed=fields.get("typed", ""))),
            "pad.back": tuple(earlier),
        }[name]
        self.session = replace(self.session, asking=asking)

    def _leave_the_pad(self) -> None:
        """Put the pad away. A roll is kept, unfinished, only if its verdict has been seen."""
        asking, self.session = self.session.asking, replace(self.session, asking=())
        if asking and (pending := asking[-1]).has_verdict:
            self._run(pending.action, pending.fields, pending.given, leaving=True)

    def _hold(self, fields: Fields) -> None:
        """Note a keystroke in a saved box. The page shows it already, so nothing is drawn."""
        box, label, text = (fields.text(name) for name in ("box", "label", "to"))
        earlier = self.session.unsaved_in(box)
        was = earlier.was if earlier else fields.text("was")
        adds, is_draft = bool(fields.text("adds")), bool(fields.text("write"))
        held = Unsaved(box, label, text, was, self.session.route, adds, is_draft)
        is_as_saved = digest(text) == fields.text("was")
        self.session = self.session.without(box) if is_as_saved else self.session.holding(held)
        self._keep_session()
        self._painter.forget()
        if earlier and earlier.cause and is_as_saved:
            self._painter.draw()  # nothing is left to save, so nothing else would clear the cause

    def _due(self) -> list[Unsaved]:
        """The typed texts to save before the next action. A new item waits for its screen to go."""
        untried = (each for each in self.session.unsaved if not (each.cause or each.is_draft))
        return [each for each in untried if not each.adds or each.route != self.session.route]

    def _save_due(self) -> None:
        while due := self._due():
            self._save_box(due[0])

    def _save_box(self, held: Unsaved, **more: str) -> None:
        name, fields = urls.split(held.box)
        self.session = before = self.session.without(held.box)
        try:
            with suppress(Unchanged):
                self._run(name, {"to": held.text, "was": held.was, **more, **fields})
        except Refusal as refusal:
            self.session = before.holding(held.refused(refusal))
        except Exception:  # the text must outlast a fault too
            self._host.report(traceback.format_exc())
            self.session = before.holding(held.refused(FAULT))
        self.session = replace(self.session, typed=before.typed)  # it used none of the form

    def _use_box(self, name: str, fields: dict[str, str]) -> None:
        box = fields.pop("box", "")
        if name == "box.discard":
            self.session = self.session.without(box)
        elif name == "box.save":
            if held := self.session.unsaved_in(box):
                self._save_box(held, **fields)
        elif name == "box.add":
            if not (held := self.session.unsaved_in(box)):
                raise Refusal(fields["label"], "cannot be empty.")
            self._save_box(held, **fields)
        elif name == "box.done":
            here = self.session.route
            for each in self.session.unsaved:
                if each.route == here and self.session.unsaved_in(each.box):
                    self._save_box(each)
            self._painter.seeking = True
            if not any(each.route == here for each in self.session.unsaved):
                self._move_on(Reply(go=fields["to"]))

    def _arrive(self, route: str, *, returning: bool) -> None:
        self._scrolled[self.session.route] = self._host.scrolled()
        self._scroll_to = self._scrolled.get(route, 0) if returning else 0
        self.session = self.session.back_at(route) if returning else self.session.at(route)
        self._just_rolled = False
        self._painter.seeking = True
        self._later.start_over()
        self._note_arrival()
        self.session = self.session.retyped()

    def _note_arrival(self) -> None:
        if on_arrival := routes.route_for(urls.path_of(self.session.route)).on_arrival:
            context = self._context()
            reply = on_arrival(context)
            self._save(context, reply)
            draft = {**(reply.draft or {}), **self.session.draft}
            table = reply.table or self.session.table
            self.session = replace(self.session, draft=draft, table=table)

    def _resumed(self, route: str) -> Session:
        """The session to start with: this tab's after a reload, or one with a roll half made."""
        with suppress(StorageError):
            if own := Session.from_text(self._host.tab_storage.get(TAB)):
                return own if own.route == route else own.at(route)
        last = Session.from_text(self.store.cached("tab")) or Session()
        # A home-screen app always starts at its bare address.
        relaunched = self._host.platform.installed and not route
        if not relaunched:  # the last tab may still be open, and will save the rest itself
            last = replace(last, unsaved=tuple(each for each in last.unsaved if each.cause))
        return last if relaunched or (last.route == route and not last.results) else last.at(route)


def _brings_a_first_table(state: State, change: Change) -> bool:
    """An adventure played alone does not make its player a GM."""
    new = (e for e in change.tables.values() if e and e.id not in state.tables.ids)
    return any(not each.is_solo for each in new) and all(
        each.is_solo for each in filter(None, map(state.tables.get, state.tables.ids))
    )
