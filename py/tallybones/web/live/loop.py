"""Keeps the link going beside the taps: loads the wire, publishes, and tells what has arrived."""

import traceback
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from htpy import Node

from tallybones.live.keeping import OWN
from tallybones.live.linker import Linker
from tallybones.live.sending import answered
from tallybones.live.taking import Wording
from tallybones.live.wire import Load, Relay, Wire
from tallybones.play.history import Action, open_offers
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.keys import LIVE
from tallybones.saves.store import Store
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Screen
from tallybones.web.core.host import Host
from tallybones.web.core.links import ASKED
from tallybones.web.live import asks, board, strip, telling
from tallybones.web.live.standing import CURRENT, OFFLINE, SENDING, Standing
from tallybones.web.ui.controls import button

TAB = f"{LIVE}.tab"  # the one that publishes: whichever was used last
UNLOADED = Refusal("Link", "it needs a connection the first time. Try again.")

Work = Callable[[], str | Refusal | None]


class Loop:
    """The `Live` of a `Context`."""

    def __init__(
        self,
        host: Host,
        store: Store,
        new_id: Callable[[], str],
        context: Callable[[], Context],
        between_taps: Callable[[Work], None],
    ) -> None:
        self._host, self._store, self._new_id = host, store, new_id
        self._between_taps = between_taps
        wording = Wording(telling.changes, lambda *ruled: telling.ruled(context(), *ruled))
        self.linker = Linker(store, host.now, new_id, host.dice, wording)
        self.is_ready = False
        self._waiting: list[Callable[[], None]] | None = None  # for the wire, while it loads
        self._tab = new_id()
        self._load = Load()
        self._relays: Sequence[Relay] = ()
        self._published: object = None  # the save that the latest page was made from
        self._publishing_soon = False
        self._trouble = self._brief = ""

    # What the app calls

    def when_ready(self, then: Callable[[], None] | None = None) -> None:
        if self._waiting is None:
            self._waiting = []
            self._host.load_wire(self._loaded)
        if then and not self._waiting:  # a second tap meanwhile is the same one
            self._waiting.append(then)

    def tend(self, *, claim: bool) -> None:
        """After anything that may have changed the saves. The tap is painted first."""
        link = self.linker.keeper.link
        if link and claim and self._store.text(TAB) != self._tab:
            with suppress(Refusal):  # another tab has just saved, and keeps it
                self._store.commit(Change(), more={TAB: self._tab})
        if not self.is_ready:
            self.when_ready()
        elif not self._publishing_soon and self._published != self._store.version:
            self._publishing_soon = True
            self._host.after_paint(lambda: self._between_taps(self._publish))

    def retold(self, context: Context, reply: Reply) -> Reply:
        if self.is_guest:
            return telling.retold(context, reply)
        if reply.action and reply.action.asks:
            spelled = ((who, asks.spelled_out(context, text)) for who, text in reply.action.asks)
            return replace(reply, action=replace(reply.action, asks=tuple(spelled)))
        return reply

    def split(
        self, context: Context, action: Action | None, change: Change | None
    ) -> tuple[Change | None, Mapping[str, str | None]]:
        """What to save here, and the link with its new letters, to be saved with it."""
        sending = self.linker.sending(self.linker.needed())
        if action or change:
            self._brief = ""
        if action:
            step_id = self._new_id()
            change = sending.acted(action, step_id)
            for entry in filter(None, action.change.log.values()):
                if not context.state.log.get(entry.id):
                    asked = entry.fields.get(ASKED, "")
                    sending.link = answered(sending.link, asked, entry.who, step_id)
        elif change:
            change = sending.moved(change)
        return change, self.linker.keeper.link_text(sending.link)

    def make_brief(self) -> None:
        self._brief = self.linker.in_brief()
        self.linker.publish()

    # What screens ask

    @property
    def table(self) -> str:
        return linked.link.table if (linked := self.linker.linked) else ""

    @property
    def is_guest(self) -> bool:
        link = self.linker.keeper.link
        return bool(link and not link.over and not link.is_gm)

    @property
    def elsewhere(self) -> Collection[str]:
        return linked.owners.keys() if (linked := self.linker.linked) else ()

    @property
    def missed(self) -> int:
        return link.missed if (link := self.linker.keeper.link) else 0

    @property
    def status(self) -> str:
        link = self.linker.keeper.link
        if link is None or link.over:
            return ""
        if not (self._is_publisher and any(each.open for each in self._relays)):
            return OFFLINE
        is_out = self._published == self._store.version and self._store.is_saving
        is_held = any(each.holds for each in self._relays)
        return CURRENT if is_out and is_held and not self._trouble else SENDING

    @property
    def standing(self) -> Standing:
        trouble = self._trouble
        if not self._store.is_saving:
            trouble = "Nothing is sent until this phone can save again."
        elif not self._is_publisher:
            trouble = "Another tab has the link. Tap anything here to take it over."
        own = self._store.text(OWN)
        return Standing(self.linker, self.status, self._relays, trouble, own, self._brief)

    def about(self, who: str) -> str:
        linked = self.linker.needed()
        key = linked.owners[who]
        is_waiting = any(each.letter.to == key for each in linked.link.waiting)
        heard = f"heard {words.ago(linked.link.peer(key).heard, self._host.now())}"
        return words.joined("linked", "a change is waiting" if is_waiting else heard)

    def offering(self, context: Context) -> list[str]:
        state = context.state
        table = state.tables.get(self.table)
        now = table and table.fight and (table.fight.id, table.fight.round)
        recent = islice(state.log.newest_first(), board.LOOK_BACK)
        heard = (e for e in recent if e.heard and e.offers and (e.fight, e.round) == now)
        return [each.id for each in heard if open_offers(state, each)][:2]

    def strip(self, context: Context) -> Node:
        try:
            return strip.strip(context, self.standing)
        except Exception:  # it is on every screen, and draws what another phone has sent
            self._host.report(traceback.format_exc())
            return button("See the link", "#/live", "link")

    def is_visited(self, context: Context) -> bool:
        if not (self.is_guest and (linked := self.linker.linked)):
            return False
        if named := context.draft.text("table"):
            return named == linked.table_id
        return context.draft.text("game") in {"", linked.link.invite.game}

    def visit(self, context: Context) -> Screen:
        return board.screen(context, self.linker.needed())

    # The wire

    @property
    def _is_publisher(self) -> bool:
        return self._store.text(TAB) == self._tab

    def _loaded(self, wire: Wire | None) -> None:
        waiting, self._waiting = self._waiting or [], None
        if wire is None:
            if waiting:
                self._between_taps(lambda: UNLOADED)
            return
        self.linker.wire, self.is_ready = wire, True
        wire.listen(self._heard, self._changed)
        self._between_taps(self._resume)
        for then in waiting:
            then()

    def _resume(self) -> str:
        if self._is_publisher:
            self.linker.settle()
        self._publish()
        return self.news()

    def _publish(self) -> str | None:
        self._publishing_soon, before = False, self._shown()
        if self._is_publisher:
            try:
                self.linker.publish()
                self._trouble = ""
            except Refusal as refusal:
                self._trouble = words.sentence(refusal.cause)
        self._carry()
        self._tidy()
        self._published = self._store.version
        return "" if before != self._shown() else None

    def _shown(self) -> Any:
        return self.status, self._trouble, self._load.own

    def _carry(self) -> None:
        load, old = self.linker.load() if self._is_publisher else Load(), self._load
        if load == old:
            return
        if (load.relays, load.topics) != (old.relays, old.topics):
            self._relays = ()
        elif load.own != old.own:
            self._relays = [replace(each, holds=False) for each in self._relays]
        self._load = load
        self.linker.wire.carry(load)

    def _tidy(self) -> None:
        """A link that is over goes once the others have been told, or after a day of trying."""
        link = self.linker.keeper.link
        if link and link.over and not link.news and self._is_publisher:
            is_told = not self._load.own or any(each.holds for each in self._relays)
            if is_told or abs(self._host.now() - link.over) > words.DAY:
                self.linker.forget()
                self._carry()

    def _heard(self, event: str) -> None:
        def hear() -> str | None:
            try:
                is_new = self._is_publisher and self.linker.hear(event)
            except Refusal:  # anyone can write to a relay
                return None
            if not is_new:
                return None
            self.tend(claim=False)
            return self.news()

        self._between_taps(hear)

    def _changed(self, relays: Sequence[Relay]) -> None:
        def note() -> str | None:
            before, self._relays = list(self._relays), relays
            self._tidy()
            return "" if before != list(relays) else None

        self._between_taps(note)

    def news(self) -> str:
        """The steps that other phones have caused since this was last asked."""
        done, self.linker.done = self.linker.done, []
        return " · ".join(each.label for each in done[-3:])
