"""One phone's end of a linked table. Each of its saves is whole, so it may stop between any two."""

import os
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from tallybones.live import held_effects, repeats, seats, stray_gifts
from tallybones.live.door import Door, Version, turned_away
from tallybones.live.inbox import Heard, Inbox
from tallybones.live.invite import Invite, relays_in
from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.live.outbox import Outbox
from tallybones.live.own_page import page_of
from tallybones.live.page import (
    BATCH,
    Board,
    NewerPage,
    Page,
    Turn,
    packed,
    short,
)
from tallybones.live.requests import open_requests
from tallybones.live.saved_link import OWN, KeptPage, SavedLink, key_of
from tallybones.live.view import Foresight, view
from tallybones.live.wire import Load, Wire
from tallybones.play import fights, turns
from tallybones.play.character import Character
from tallybones.play.codec import to_json
from tallybones.play.events import Event
from tallybones.play.history import Action, recorded, stamped
from tallybones.play.recorder import Keeper, Recorder
from tallybones.play.state import Change, State
from tallybones.play.tables import Table
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.saves.format import dumps
from tallybones.saves.store import Store

LONGEST_ENVELOPE = 65_536
MOST_STRANGERS = 24
FORWARDS_KEPT = 5
REFRESH_SECONDS = 7 * 24 * 60 * 60  # a page this old is signed again, long before it expires
BRIEF = 1020  # characters. Sealing pads anything longer to more than a QR code holds.
LAST = -1  # the digest of a phone's last page

Texts = Mapping[str, str | None]
# From the record before a page and after it, and what was heard: words for a toast, and news.
DescribeNews = Callable[[Recorder, LinkedTable, Sequence[Heard]], tuple[list[str], list[str]]]


def new_secret() -> str:
    return os.urandom(32).hex()


class Endpoint:
    wire: Wire  # set once it has loaded. Play needs none of it.

    def __init__(
        self,
        store: Store,
        now: Callable[[], int],
        new_id: Callable[[], str],
        dice: Dice,
        keeper: Callable[[], Keeper],
        describe: DescribeNews,
    ) -> None:
        self._store, self._now, self._new_id = store, now, new_id
        self._dice, self._alone, self._describe = dice, keeper, describe
        self.saved = SavedLink(store)
        self._as_of: tuple[object, tuple[LinkedTable | None, State]] | None = None
        # Pages from phones with no seat. They are not saved, and count for nothing until they do.
        self.strangers: dict[str, KeptPage] = {}
        # Phones whose latest page could not be taken: when it was written, and if it is newer.
        self.unreadable: dict[str, tuple[int, bool]] = {}
        self.said: list[str] = []  # what other phones have done here, for the screen to tell
        self._foresight = Foresight()
        self._requests: tuple[object, list[Event]] = None, []

    @property
    def record(self) -> LinkedTable | None:
        """The linked table, even if its link has ended."""
        return self._current()[0]

    def _current(self) -> tuple[LinkedTable | None, State]:
        """The linked table and the state seen through it, worked out once for each save."""
        if self._as_of is None or self._as_of[0] != self._store.version:
            own, record = self._store.state, self._read()
            seen = view(own, record, self._foresight) if record and not record.link.over else own
            self._as_of = self._store.version, (record, seen)
        return self._as_of[1]

    def _read(self) -> LinkedTable | None:
        if (link := self.saved.link) is None:
            return None
        gm = link.invite.gm
        linked = LinkedTable(link, {gm: kept.page} if (kept := self.saved.kept(gm)) else {})
        pages = ((key, kept.page) for key in linked.others if (kept := self.saved.kept(key)))
        return LinkedTable(link, {k: page for k, page in pages if seats.is_seated(linked, k, page)})

    @property
    def linked(self) -> LinkedTable | None:
        record = self.record
        return record if record and not record.link.over else None

    @property
    def state(self) -> State:
        return self._current()[1]

    def needed(self) -> LinkedTable:
        if linked := self.linked:
            return linked
        raise Refusal("Link", "this phone is not linked to a table.")

    def door(self) -> Door:
        linked = self.needed()
        if not linked.link.is_gm:
            raise Refusal("Link", "only the GM's phone gives seats.")
        return Door(self._store.state, self.state, linked, self.keeper(linked))

    def outbox(self, linked: LinkedTable) -> Outbox:
        return Outbox(self._store.state, self.state, linked)

    def keeper(self, linked: LinkedTable) -> Keeper:
        return replace(
            self._alone(),
            elsewhere={who: short(key) for who, key in linked.owners.items()},
            table=linked.table_id,
            is_guest=not linked.link.is_gm,
            waiting=linked.events_to_keep,
        )

    @property
    def requests(self) -> list[Event]:
        """The unanswered requests for a roll that this phone made or was sent, oldest first."""
        if self._requests[0] != self._store.version:
            linked = self.linked
            self._requests = (
                self._store.version,
                open_requests(self.state, linked) if linked else [],
            )
        return self._requests[1]

    def save(
        self, link: LinkRecord, change: Change | None = None, more: Texts | None = None
    ) -> None:
        texts = {**(more or {}), **self.saved.link_text(link)}
        if texts or (change and change != Change()):
            self._store.commit(change or Change(), more=texts)

    # Beginning and ending

    def open(self, table: Table, relays: Sequence[str]) -> None:
        key = new_secret()
        invite = Invite(new_secret(), self.wire.public_key(key), table.game, table.name, (*relays,))
        self._begin(invite, key, table=table.id)

    def check(self, invite: Invite) -> None:
        if not self.wire.shared(invite.secret, invite.gm):
            raise Refusal("Invite", "is cut off or damaged. Scan it again.")

    def join(self, invite: Invite, who: str) -> None:
        """Join as the character with the id `who`, or as `DISPLAY`."""
        self.check(invite)
        self._begin(invite, new_secret(), who=who)

    def _begin(self, invite: Invite, key: str, **role: Any) -> None:
        me, topic = self.wire.public_key(key), self.wire.public_key(invite.secret)
        self.strangers.clear()
        self.unreadable.clear()
        state, link = self._store.state, LinkRecord(invite, key, me, topic, **role)
        outbox = Outbox(state, state, LinkedTable(link, {}))
        outbox.resend(stray_gifts.ruled_here(state, link))  # from an earlier seat at this table
        self.save(outbox.link, more=self.saved.nothing())

    def end(self) -> None:
        """End the link. The last page is signed at once, so nothing later can be on it."""
        linked = self.needed()
        link = replace(linked.link, over=self._now(), news=())
        copies = seats.taken_over(
            self._store.state, self.state, link.seats.values(), self._new_id()
        )
        self._sign(replace(linked, link=link), LAST, Change(copies))

    def forget(self) -> None:
        self._store.commit(Change(), more=self.saved.nothing())

    def remove(self, key: str) -> None:
        """Remove a phone. The others are sent a new secret, which the removed phone cannot read."""
        door = self.door()
        if key not in self.needed().others:
            raise Refusal("Phone", "it has no seat here.")
        door.unseat(key)
        self.save(self._rekeyed(door.link), door.change, {key_of(key): None})

    def asking(self, key: str) -> Character[Any]:
        """The sheet of a phone that waits for the GM's word."""
        if (kept := self.strangers.get(key)) and kept.page.character:
            return kept.page.character
        raise Refusal("Phone", "it is no longer asking for a seat.")

    def seat(self, key: str, chosen: Version | None = None) -> None:
        """Seat a phone that waits for the GM's word, in place of any that had its sheet."""
        door, character, kept = self.door(), self.asking(key), self.strangers[key]
        old = self.needed().owners.get(character.id)
        door.seat(key, character, chosen, asked=True)
        link = self._rekeyed(door.link) if old else door.link
        self.save(link, door.change, {key_of(old): None} if old else {})
        self.strangers[key] = kept
        self.settle()

    def turn_away(self, key: str) -> None:
        link = self.needed().link
        if self.strangers.pop(key, None):
            self.save(turned_away(link, key))

    def change_relays(self, relays: tuple[str, ...]) -> None:
        """Use other relays. The GM's phone tells the others, on the old ones too."""
        linked = self.needed()
        link = replace(linked.link, invite=replace(linked.link.invite, relays=relays))
        if link.is_gm:
            old = tuple(each for each in linked.relays if each not in relays)
            link = replace(link, old_relays=old, relay_changes=link.relay_changes + 1)
        self.save(link)

    def _rekeyed(self, link: LinkRecord) -> LinkRecord:
        wire, secret, staying = self.wire, new_secret(), (*link.seats, *link.displays)
        moved = {key: wire.seal(wire.shared(link.key, key), secret) for key in staying}
        link, envelope = self._sealed(link, Page(link.pages, gone=True, moved=moved))
        self.strangers.clear()
        return replace(
            self._under(link, secret), forwards=(*link.forwards, envelope)[-FORWARDS_KEPT:]
        )

    def _under(self, link: LinkRecord, secret: str) -> LinkRecord:
        invite = replace(link.invite, secret=secret)
        return replace(link, invite=invite, topic=self.wire.public_key(secret), digest=0)

    def end_turn(self, turn: Turn) -> None:
        outbox = self.outbox(self.needed())
        outbox.end_turn(turn)
        self.save(outbox.link)

    def reword(self, line: Event, text: str) -> None:
        if linked := self.linked:
            outbox = self.outbox(linked)
            outbox.reword(line, text)
            self.save(outbox.link)

    # Pages out

    def publish(self) -> None:
        """Sign a new page if there is anything new to tell. Receipts that came in are not news."""
        if (linked := self.linked) is None or not self._store.is_saving:
            return  # a receipt must not get out before the sheet that it speaks for is safe
        link, bare = linked.link, page_of(self._store.state, linked, batch=0)
        gist = bare.character, bare.board, bare.gone, link.edition, link.receipts, linked.others
        digest = zlib.crc32(dumps(to_json((*gist, link.relay_changes))).encode())
        has_room_for_more = any(link.peer(key).has > n for key, n in link.behind.items())
        is_old = self._now() // 1000 - link.signed > REFRESH_SECONDS
        if digest != link.digest or has_room_for_more or is_old:
            self._sign(linked, digest)

    def in_brief(self) -> str:
        """This phone's page with only as many posts as a QR code has room for. The rest follow."""
        linked = self.needed()
        link = linked.link
        if not self._store.is_saving:
            raise Refusal("Link", "nothing is sent until this phone can save again.")
        for batch in range(8, 0, -1):
            page = page_of(self._store.state, linked, batch, "" if link.is_gm else link.invite.gm)
            if len(packed(page)) <= BRIEF:
                break
        link, envelope = self._sealed(link, page)
        self.save(replace(link, digest=0))  # so that a whole page takes its place
        return envelope

    def _sign(self, linked: LinkedTable, digest: int, change: Change | None = None) -> None:
        link, batch = linked.link, BATCH
        while True:
            page = page_of(self._store.state, linked, batch)
            try:
                link, envelope = self._sealed(link, page)
                break
            except Refusal:
                if batch == 1:
                    raise
                batch //= 2
        behind = {key: link.peer(key).has for key in linked.others if short(key) in page.more_for}
        self.save(replace(link, digest=digest, behind=behind), change, {OWN: envelope})

    def _sealed(self, link: LinkRecord, page: Page) -> tuple[LinkRecord, str]:
        page = replace(page, n=link.pages + 1)
        content = self.wire.seal(link.invite.secret, packed(page))
        # Relays keep the envelope with the later time, which is in whole seconds.
        signed = max(self._now() // 1000, link.signed + 1)
        envelope = self.wire.sign(link.key, link.topic, content, signed)
        return replace(link, pages=page.n, signed=signed), envelope

    def load(self) -> Load:
        record, own = self.record, self._store.text(OWN)
        if record is None or (record.link.over and not own):
            return Load()
        link = record.link
        kept = filter(None, map(self.saved.kept, () if link.over else record.pages))
        envelopes = (*link.forwards, own) if own else link.forwards
        return Load(
            record.relays,
            (link.topic,),
            envelopes if self._store.is_saving else (),
            tuple(each.envelope for each in kept if each.topic == link.topic),
        )

    # Pages in

    def opened(self, envelope: str) -> tuple[str, KeptPage]:
        """The author and the packed page of an envelope. Raises a `Refusal` if it is not for us."""
        link = self.needed().link
        signed = self.wire.verified(envelope) if len(envelope) <= LONGEST_ENVELOPE else None
        if signed is None:
            raise Refusal("Page", "is damaged.")
        if signed.topic != link.topic:
            raise Refusal("Page", "is for another table, or from before the invite changed.")
        if signed.author == link.me or signed.author in link.former:
            raise Refusal("Page", "is this phone's own, or from one that has left.")
        text = self.wire.unseal(link.invite.secret, signed.content)
        if not text:
            raise Refusal("Page", "is damaged.")
        return signed.author, KeptPage(signed.topic, envelope, text, signed.seconds * 1000)

    def hear(self, envelope: str) -> bool:
        """Take an envelope, and say whether it was new. A `Refusal` changes nothing."""
        load = self.load()
        if envelope in load.kept or envelope in load.own:
            return False
        author, kept = self.opened(envelope)
        with self._noting_if_unreadable(author, kept):
            is_new = self._hear(author, kept)
        if is_new:
            self.settle()
        return is_new

    @contextmanager
    def _noting_if_unreadable(self, author: str, kept: KeptPage) -> Iterator[None]:
        """Note a refused page, so that a phone with the invite is never ignored in silence."""
        try:
            yield
        except Refusal as refusal:
            taken = self.saved.kept(author)
            is_latest = not (taken and taken.written > kept.written)
            if is_latest and refusal.field != "Save":
                known = [*self.unreadable.items()][-MOST_STRANGERS:]
                self.unreadable = {
                    **dict(known),
                    author: (kept.written, isinstance(refusal, NewerPage)),
                }
            raise
        if kept.written >= self.unreadable.get(author, (0,))[0]:
            self.unreadable.pop(author, None)

    def _hear(self, author: str, kept: KeptPage) -> bool:
        linked, page = self.needed(), kept.page
        seats.check(linked.link, author, page)
        if page.gone and not page.board and author == linked.link.invite.gm:
            self._follow(linked.link, page)
            return True
        earlier = self.strangers.get(author), self.saved.kept(author)
        if any(each and each.page.n >= page.n for each in earlier):
            return False
        if seats.is_seated(linked, author, page):
            self._accept(linked, author, kept)
        elif author in linked.seats:
            raise Refusal("Page", "speaks for someone else's sheet.")
        else:
            self.strangers = dict([*self.strangers.items(), (author, kept)][-MOST_STRANGERS:])
        return True

    def take(self, envelopes: Sequence[str]) -> None:
        """Take a page that came by hand, after any changes of secret that lead to it."""
        for envelope in envelopes[:-1]:
            with suppress(Refusal):
                self.hear(envelope)
        if self.linked and not (self.opened(envelopes[-1]) and self.hear(envelopes[-1])):
            raise Refusal("Page", "this phone has it already, or a later one.")
        self.said.clear()

    def _follow(self, link: LinkRecord, page: Page) -> None:
        shared = self.wire.shared(link.key, link.invite.gm)
        secret = self.wire.unseal(shared, page.moved.get(link.me, ""))
        if self.wire.public_key(secret):
            self.save(self._under(link, secret), more={OWN: None})
        else:
            self._close(link, "This phone has no seat there now. Ask the GM for a new invite.")

    def _close(self, link: LinkRecord, why: str) -> None:
        gifts = stray_gifts.unconfirmed(self._store.state, link)
        doubts = (f"The last word on “{each.title}” may not have arrived." for each in gifts[:3])
        self.save(replace(link, over=self._now(), news=(why, *doubts)), more={OWN: None})

    def _accept(self, linked: LinkedTable, author: str, kept: KeptPage) -> None:
        """Take a page. The page, all that it does to the record, and its receipt are one save."""
        own, page, is_first = self._store.state, kept.page, author not in linked.pages
        link = linked.link.with_peer(author, heard=min(self._now(), kept.written or self._now()))
        if page.board:
            link = _following(replace(linked, link=link), page, page.board)
        seating, said = Change(), []
        if link.is_gm and page.character:
            copy = seats.copy_of(own, page.character, self._now(), self._new_id())
            tables = seats.joined(own, link.table, page.character.id) if is_first else {}
            seating = Change(copy, tables=tables)
            if tables:
                said.append(f"{page.character.name} joins the table")
        own = own.after(seating)
        linked = LinkedTable(link, {**linked.pages, author: page})
        recorder = Recorder(view(own, linked, self._foresight), self.keeper(linked))
        inbox = Inbox(recorder, linked, author, self._dice)
        inbox.take(page, is_first=is_first)
        repeats.call_off(recorder, linked)
        recorder.pack_the_oldest()
        toasts, news = self._describe(recorder, linked, inbox.heard)
        outbox = Outbox(own, recorder.before, replace(linked, link=inbox.link.with_news(*news)))
        change = outbox.heard(stamped(own, recorder.change(), self._new_id()), inbox.to_answer)
        if inbox.has_missed_rows:
            outbox.recall(author)
        change = replace(
            change,
            characters={**seating.characters, **change.characters},
            tables={**seating.tables, **change.tables},
        )
        self.save(outbox.link, change, self.saved.page_text(author, kept))
        self.said += [*said, *toasts]

    def settle(self) -> None:
        """Do all that the pages at hand call for."""
        for author, kept in list(self.strangers.items()):
            self._consider(author, kept)
        while (linked := self.linked) and linked.link.turns:
            self._pass_turn(linked)
        self._take_name()
        self.follow_holders()
        for author, page in linked.pages.items() if linked else ():
            if page.gone and (now := self.linked):
                self._part(now, author)

    def follow_holders(self) -> None:
        if (linked := self.linked) is None:
            return
        state = self.state
        held_effects.follow(recorder := Recorder(state, self.keeper(linked)), linked)
        stray_gifts.bounce(recorder, linked)
        repeats.call_off(recorder, linked)
        outbox = self.outbox(linked)
        change = outbox.heard(stamped(state, recorder.change(), self._new_id()))
        if change.events:
            self.save(outbox.link, change)

    def _consider(self, author: str, kept: KeptPage) -> None:
        if (linked := self.linked) is None:
            return
        page = kept.page
        is_asking = linked.link.is_gm and author not in linked.others and not page.gone
        if is_asking and (door := self.door()).may_enter(page):
            if page.character:
                door.seat(author, page.character, asked=False)
            else:
                door.let_display_in(author)
            self.save(door.link, door.change)
            linked = self.needed()
        if seats.is_seated(linked, author, page):
            del self.strangers[author]
            with suppress(Refusal), self._noting_if_unreadable(author, kept):
                self._accept(linked, author, kept)

    def _take_name(self) -> None:
        """On a player's phone, take the name that it was seated under, once."""
        linked = self.linked
        if not (linked and linked.board) or linked.link.is_named:
            return
        link, state = linked.link, self._store.state
        renaming, character = linked.board.names.get(short(link.me)), state.characters.get(link.who)
        if renaming and character and character.name == renaming.was:
            label = f"{renaming.was} is {renaming.to} at this table"
            action = Action(
                label, Change({link.who: replace(character, name=renaming.to)}), theirs=True
            )
            self.save(replace(link, is_named=True), recorded(state, action, self.keeper(linked)))
            self.said.append(label)

    def _pass_turn(self, linked: LinkedTable) -> None:
        """Pass on a turn that a player has ended. Nothing moves if that turn is over already."""
        ends, *later = linked.link.turns
        state, linked = self.state, replace(linked, link=replace(linked.link, turns=tuple(later)))
        table = state.tables.get(linked.link.table)
        now, keeper, outbox = (
            state.characters.get(ends.who),
            self.keeper(linked),
            self.outbox(linked),
        )
        recorder = Recorder(state, keeper)
        if not (table and now) or (after := _after(recorder, table, ends)) == table:
            self.save(linked.link)
            return
        recorder.put(Change(tables={table.id: after}))
        label = f"{now.name} {'waits' if ends.waits else 'ends the turn'}"
        action = Action(label, recorder.change(), theirs=True)
        change = outbox.made_here(recorded(state, action, keeper), checked=False)
        self.save(outbox.link, change)
        self.said.append(action.label)

    def _part(self, linked: LinkedTable, author: str) -> None:
        link = linked.link
        if author == link.invite.gm:
            stays = "" if link.is_display else " Your sheet stays."
            self._close(link, f"The GM has unlinked the table.{stays}")
        elif link.is_gm:
            door = self.door()
            door.unseat(author)
            name = linked.name_of(author)
            left = door.link.with_news(f"{name[0].upper()}{name[1:]} has left.")
            self.save(left, door.change, {key_of(author): None})


def _after(recorder: Recorder, table: Table, ends: Turn) -> Table:
    """The table once a player has ended a turn, or put it off, if that can still be done."""
    state = recorder.state
    if table.fight is None or (table.fight.id, table.fight.round) != (ends.fight, ends.round):
        return table
    fight = fights.as_it_stands(state, table)
    if ends.is_on(fight) and (not ends.waits or turns.may_wait(state, table)):
        return turns.next_turn(recorder, table, waits=ends.waits)
    is_ended = not ends.waits and ends.who in fight.order
    return turns.acted_aside(state, table, ends.who) if is_ended else table


def _following(linked: LinkedTable, page: Page, board: Board) -> LinkRecord:
    """A player's link, once it has followed the GM's new page: its relays, and who has left."""
    link = linked.link
    if board.relays and page.relay_changes > link.relay_changes:
        with suppress(Refusal):  # this page could not reach them
            added = [each for each in board.relays if each not in link.invite.relays]
            if added:
                relays_in(" ".join(added))
            invite = replace(link.invite, relays=board.relays)
            link = replace(link, invite=invite, relay_changes=page.relay_changes)
    gone = {key for _, key in linked.waiting if key not in {link.invite.gm, *board.seats}}
    names = sorted(map(linked.name_of, gone))
    return link.with_news(*(f"{name}'s phone left before taking your change." for name in names))
