"""Keeps the link going beside the taps: loads the wire, publishes, and tells what has arrived."""

import traceback
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from htpy import Node

from tallybones.live.endpoint import Endpoint
from tallybones.live.link_record import name_of_person
from tallybones.live.saved_link import OWN
from tallybones.live.wire import Load, Relay, Wire
from tallybones.play.events import Event
from tallybones.play.recorder import Keeper
from tallybones.play.state import Change
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.saves.keys import LIVE
from tallybones.saves.store import Store
from tallybones.web.core import words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.host import Host
from tallybones.web.live import board, gm_choices, line, news, strip
from tallybones.web.live.status import CURRENT, OFFLINE, SENDING, LinkStatus
from tallybones.web.ui.controls import button

TAB = f"{LIVE}.tab"  # the one that publishes: whichever was used last
UNLOADED = Refusal("Link", "it needs a connection the first time. Try again.")
TICK = 2000  # milliseconds between two looks at the clock
NEWS_STAYS = 45_000

Work = Callable[[], str | Refusal | None]


class LinkDriver:
    """Runs the link for the app, and answers screens as the `LinkView` of their `Context`."""

    def __init__(
        self,
        host: Host,
        store: Store,
        new_id: Callable[[], str],
        keeper: Callable[[], Keeper],
        between_taps: Callable[[Work], None],
    ) -> None:
        self._host, self._store, self._new_id = host, store, new_id
        self._between_taps = between_taps
        self.endpoint = Endpoint(store, host.now, new_id, host.dice, keeper, news.describe)
        self.is_ready = False
        self._waiting: list[Callable[[], None]] | None = None  # for the wire, while it loads
        self._tab = new_id()
        self._load = Load()
        self._relays: Sequence[Relay] = ()
        self._published: object = None  # the save that the latest page was made from
        self._publishing_soon = False
        self._trouble = self._brief = ""
        self._started = host.now()
        self._is_ticking = False
        self._time_shown: object = None

    # What the app calls

    def when_ready(self, then: Callable[[], None] | None = None) -> None:
        if self._waiting is None:
            self._waiting = []
            self._host.load_wire(self._loaded)
        if then and not self._waiting:  # a second tap meanwhile is the same one
            self._waiting.append(then)

    def tend(self, *, claim: bool) -> None:
        """Publish after the next paint if the saves have changed. `claim` makes this tab do it."""
        link = self.endpoint.saved.link
        if link and claim and self._store.text(TAB) != self._tab:
            with suppress(Refusal):  # another tab has just saved, and keeps it
                self._store.commit(Change(), more={TAB: self._tab})
        if link and not self._is_ticking:
            self._is_ticking = True
            self._host.after(TICK, lambda: self._between_taps(self._tick))
        if not self.is_ready:
            self.when_ready()
        elif not self._publishing_soon and self._published != self._store.version:
            self._publishing_soon = True
            self._host.after_paint(lambda: self._between_taps(self._publish))

    def shared(self, change: Change, *, checked: bool) -> tuple[Change, Mapping[str, str | None]]:
        """What to save of a change, and the link with its new posts, to be saved with it."""
        outbox, self._brief = self.endpoint.outbox(self.endpoint.needed()), ""
        change = outbox.made_here(change, checked=checked)
        return change, self.endpoint.saved.link_text(outbox.link)

    def make_brief(self) -> None:
        self._brief = self.endpoint.in_brief()
        self.endpoint.publish()

    # What screens ask

    @property
    def table(self) -> str:
        return linked.link.table if (linked := self.endpoint.linked) else ""

    @property
    def is_guest(self) -> bool:
        link = self.endpoint.saved.link
        return bool(link and not (link.over or link.is_gm or link.is_display))

    @property
    def is_display(self) -> bool:
        link = self.endpoint.saved.link
        return bool(link and link.is_display)

    @property
    def is_relied_on(self) -> bool:
        """Whether this screen should stay on. A GM's phone that is locked applies no blow."""
        link = self.endpoint.saved.link
        return bool(link and link.is_gm and not (link.over or link.may_sleep))

    @property
    def elsewhere(self) -> Collection[str]:
        return linked.owners.keys() if (linked := self.endpoint.linked) else ()

    @property
    def missed(self) -> int:
        return link.missed if (link := self.endpoint.saved.link) else 0

    @property
    def status(self) -> str:
        link = self.endpoint.saved.link
        if link is None or link.over:
            return ""
        if not (self._is_publisher and any(each.open for each in self._relays)):
            return OFFLINE
        is_out = self._published == self._store.version and self._store.is_saving
        is_held = any(each.holds for each in self._relays)
        return CURRENT if is_out and is_held and not self._trouble else SENDING

    @property
    def link_status(self) -> LinkStatus:
        trouble = self._trouble
        if not self._store.is_saving:
            trouble = "Nothing is sent until this phone can save again."
        elif not self._is_publisher:
            trouble = "Another tab has the link. Tap anything here to take it over."
        own = self._store.text(OWN)
        return LinkStatus(
            self.endpoint, self.status, self._relays, trouble, own, self._brief, self._started
        )

    def about(self, who: str) -> str:
        linked = self.endpoint.needed()
        key = linked.owners[who]
        is_waiting = any(each.key == key for each in self.link_status.waiting(linked))
        heard = f"heard {words.ago(linked.link.peer(key).heard, self._host.now())}"
        return words.joined("linked", "a change is waiting" if is_waiting else heard)

    @property
    def requests(self) -> Sequence[Event]:
        return self.endpoint.requests

    @property
    def has_news(self) -> bool:
        linked = self.endpoint.linked
        journal = linked and self.endpoint.state.journals.get(linked.table_id)
        return bool(journal and journal.heard != journal.seen)

    def writer_at(self, journal: str) -> str:
        linked = self.endpoint.linked
        if linked is None or linked.table_id != journal:
            return ""
        return name_of_person(self.endpoint.state.characters.get, linked.link.person)

    def reword(self, line: Event, text: str) -> None:
        self.endpoint.reword(line, text)

    def may_strike(self, event: Event) -> bool:
        linked, shared = self.endpoint.linked, event.shared
        if not (linked and shared and linked.link.shares(event)) or linked.link.is_gm:
            return True
        return linked.link.who in {shared.author, *shared.keepers} and not event.request

    def on_table(self, context: Context, table: Table) -> Node:
        linked = self.endpoint.linked
        is_here = linked and linked.link.is_gm and linked.link.table == table.id
        return gm_choices.on_table(context, table) if linked and is_here else None

    def strip(self, context: Context) -> Node:
        try:
            return strip.strip(context, self.link_status)
        except Exception:  # it is on every screen, and draws what another phone has sent
            self._host.report(traceback.format_exc())
            return button("See the link", "#/live", "link")

    def is_visited(self, context: Context) -> bool:
        if not (self.is_guest and (linked := self.endpoint.linked)):
            return False
        if named := context.draft.text("table"):
            return named == linked.table_id
        return context.draft.text("game") in {"", linked.link.invite.game}

    def visit(self, context: Context) -> Screen:
        return board.screen(context, self.endpoint.needed())

    # Time

    def _tick(self) -> str | None:
        """Clear old news, and redraw if the passing of time has changed what the screen says."""
        self._is_ticking, now = False, self._host.now()
        self.tend(claim=False)
        if (linked := self.endpoint.linked) is None:
            return None
        link = linked.link
        if link.news and self._is_publisher:
            if not link.news_shown:
                self.endpoint.save(replace(link, news_shown=now))
            elif abs(now - link.news_shown) > NEWS_STAYS:
                self.endpoint.save(replace(link, news=(), news_shown=0))
                return ""
        late = not link.is_gm and line.overdue(linked, self.link_status.waiting(linked), now)
        before, self._time_shown = self._time_shown, (now // words.MINUTE, late)
        return "" if before != self._time_shown else None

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
        self.endpoint.wire, self.is_ready = wire, True
        wire.listen(self._heard, self._changed)
        self._between_taps(self._resume)
        for then in waiting:
            then()

    def _resume(self) -> str:
        if self._is_publisher:
            self.endpoint.settle()
        self._publish()
        return self.news()

    def _publish(self) -> str | None:
        self._publishing_soon, before = False, self._shown()
        if self._is_publisher:
            try:
                self.endpoint.follow_holders()
                self.endpoint.publish()
                self._trouble = ""
            except Refusal as refusal:
                self._trouble = words.sentence(refusal.cause)
        self._carry()
        self._tidy()
        self._published = self._store.version
        return "" if before != self._shown() else None

    def _shown(self) -> Any:
        return self.status, self._trouble, self._load.own, self._store.events.ids[-1:]

    def _carry(self) -> None:
        load, old = self.endpoint.load() if self._is_publisher else Load(), self._load
        if load == old:
            return
        is_same_table = load.topics == old.topics
        self._relays = [each for each in self._relays if is_same_table and each.url in load.relays]
        if load.own != old.own:
            self._relays = [replace(each, holds=False) for each in self._relays]
        self._load = load
        self.endpoint.wire.carry(load)

    def _tidy(self) -> None:
        """A link that is over goes once the others have been told, or after a day of trying."""
        link = self.endpoint.saved.link
        if link and link.over and not link.news and self._is_publisher:
            is_delivered = not self._load.own or any(each.holds for each in self._relays)
            if is_delivered or abs(self._host.now() - link.over) > words.DAY:
                self.endpoint.forget()
                self._carry()

    def _heard(self, envelope: str) -> None:
        def hear() -> str | None:
            unreadable, is_new = dict(self.endpoint.unreadable), False
            with suppress(Refusal):  # anyone can write to a relay
                is_new = self._is_publisher and self.endpoint.hear(envelope)
            if not is_new:
                return "" if unreadable != self.endpoint.unreadable else None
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
        """What other phones have done here since this was last asked."""
        said, self.endpoint.said = self.endpoint.said, []
        return " · ".join(said[-3:])
