"""One phone's end of a linked table. Each of its saves is whole, so it may stop between any two."""

import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tallybones.live import held_effects, seats
from tallybones.live.inbox import Heard, Inbox
from tallybones.live.invite import Invite
from tallybones.live.link_record import LinkedTable, LinkRecord
from tallybones.live.outbox import Outbox
from tallybones.live.own_page import page_of
from tallybones.live.page import BATCH, MOST_SEATS, Page, Turn, packed, short
from tallybones.live.saved_link import OWN, KeptPage, SavedLink, key_of
from tallybones.live.view import Foresight, view
from tallybones.live.wire import Load, Wire
from tallybones.play import fights
from tallybones.play.character import Seat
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
FORMER_KEPT = 50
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

    def outbox(self, linked: LinkedTable) -> Outbox:
        return Outbox(self._store.state, self.state, linked)

    def keeper(self, linked: LinkedTable) -> Keeper:
        return replace(
            self._alone(),
            elsewhere={who: short(key) for who, key in linked.owners.items()},
            is_guest=not linked.link.is_gm,
            waiting={slot.event for slot, _ in linked.waiting},
        )

    @property
    def requests(self) -> list[Event]:
        """The unanswered requests for a roll that this phone made or was sent, oldest first."""
        if self._requests[0] != self._store.version:
            linked = self.linked
            self._requests = (
                self._store.version,
                _open_requests(self.state, linked) if linked else [],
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
        self.check(invite)
        self._begin(invite, new_secret(), who=who)

    def _begin(self, invite: Invite, key: str, **role: Any) -> None:
        me, topic = self.wire.public_key(key), self.wire.public_key(invite.secret)
        self.strangers.clear()
        self.save(LinkRecord(invite, key, me, topic, **role), more=self.saved.nothing())

    def end(self) -> None:
        """End the link. The last page is signed at once, so nothing later can be on it."""
        linked = self.needed()
        link = replace(linked.link, over=self._now(), news=())
        self._sign(replace(linked, link=link), LAST, self._taking_over(linked, *link.seats))

    def forget(self) -> None:
        self._store.commit(Change(), more=self.saved.nothing())

    def remove(self, key: str) -> None:
        """Remove a phone. The others are sent a new secret, which the removed phone cannot read."""
        linked = self.needed()
        if key not in linked.link.seats:
            raise Refusal("Phone", "it has no seat here.")
        link = self._rekeyed(self._unseated(linked, key))
        self.save(link, self._taking_over(linked, key), {key_of(key): None})

    def seat(self, key: str) -> None:
        """Seat a phone that waits for the GM's word, in place of any that had its sheet."""
        linked, kept = self.needed(), self.strangers.get(key)
        if not (kept and (character := kept.page.character) and linked.link.is_gm):
            raise Refusal("Phone", "it is no longer asking for a seat.")
        here, old = self._store.characters.get(character.id), linked.owners.get(character.id)
        if here and (here.seat is Seat.FOE or here.game != character.game):
            raise Refusal("Phone", f"{here.name} is not a player's to take.")
        link = self._unseated(linked, old) if old else linked.link
        if len(link.seats) >= MOST_SEATS:
            raise Refusal("Phones", f"a table links {MOST_SEATS} players at most.")
        link = replace(link, seats=link.seats | {key: character.id})
        self.save(self._rekeyed(link) if old else link, more={key_of(old): None} if old else {})
        self.strangers[key] = kept
        self.settle()

    def turn_away(self, key: str) -> None:
        link = self.needed().link
        if self.strangers.pop(key, None):
            self.save(replace(link, former=(*link.former, key)[-FORMER_KEPT:]))

    def _unseated(self, linked: LinkedTable, key: str) -> LinkRecord:
        link = linked.link
        if lost := len({slot.event for slot, to in linked.waiting if to == key}):
            changes = "a change" if lost == 1 else f"{lost} changes"
            link = link.with_news(f"{linked.name_of(key)} left before taking {changes}.")
        return replace(
            link,
            seats={each: who for each, who in link.seats.items() if each != key},
            peers={each: peer for each, peer in link.peers.items() if each != key},
            former=(*link.former, key)[-FORMER_KEPT:],
        )

    def _taking_over(self, linked: LinkedTable, *keys: str) -> Change:
        """The change that makes the GM the keeper of those phones' sheets, from this moment on."""
        ids = (linked.link.seats.get(key, "") for key in keys)
        copies = filter(None, map(self._store.characters.get, ids))
        return Change({each.id: replace(each, since=self._new_id()) for each in copies})

    def _rekeyed(self, link: LinkRecord) -> LinkRecord:
        wire, secret = self.wire, new_secret()
        moved = {key: wire.seal(wire.shared(link.key, key), secret) for key in link.seats}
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

    # Pages out

    def publish(self) -> None:
        """Sign a new page if there is anything new to tell. Receipts that came in are not news."""
        if (linked := self.linked) is None or not self._store.is_saving:
            return  # a receipt must not get out before the sheet that it speaks for is safe
        link, bare = linked.link, page_of(self._store.state, linked, batch=0)
        gist = bare.character, bare.board, bare.gone, link.edition, link.receipts, linked.others
        digest = zlib.crc32(dumps(to_json(gist)).encode())
        if digest != link.digest or any(link.peer(key).has > n for key, n in link.behind.items()):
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
            link.invite.relays,
            (link.topic,),
            envelopes if self._store.is_saving else (),
            tuple(each.envelope for each in kept if each.topic == link.topic),
        )

    # Pages in

    def opened(self, envelope: str) -> tuple[str, KeptPage]:
        """The author and the page of an envelope. Raises a `Refusal` if it cannot be read."""
        link = self.needed().link
        signed = self.wire.verified(envelope) if len(envelope) <= LONGEST_ENVELOPE else None
        if signed is None:
            raise Refusal("Page", "is damaged.")
        if signed.topic != link.topic:
            raise Refusal("Page", "is for another table, or from before the invite changed.")
        if signed.author == link.me or signed.author in link.former:
            raise Refusal("Page", "is this phone's own, or from one that has left.")
        kept = KeptPage(
            signed.topic, envelope, self.wire.unseal(link.invite.secret, signed.content)
        )
        seats.check(link, signed.author, kept.page)
        return signed.author, kept

    def hear(self, envelope: str) -> bool:
        """Take an envelope, and say whether it was new. A `Refusal` changes nothing."""
        load = self.load()
        if envelope in load.kept or envelope in load.own:
            return False
        author, kept = self.opened(envelope)
        linked, page = self.needed(), kept.page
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
        self.settle()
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
        self.save(replace(link, over=self._now(), news=(why,)), more={OWN: None})

    def _accept(self, linked: LinkedTable, author: str, kept: KeptPage) -> None:
        """Take a page. The page, all that it does to the record, and its receipt are one save."""
        own, page, is_first = self._store.state, kept.page, author not in linked.pages
        link = linked.link.with_peer(author, heard=self._now())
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
        recorder.drop_the_oldest()
        toasts, news = self._describe(recorder, linked, inbox.heard)
        outbox = Outbox(own, recorder.before, replace(linked, link=inbox.link.with_news(*news)))
        change = outbox.heard(stamped(own, recorder.change(), self._new_id()), inbox.to_answer)
        change = replace(
            change, characters={**seating.characters, **change.characters}, tables=seating.tables
        )
        self.save(outbox.link, change, self.saved.page_text(author, kept))
        self.said += [*said, *toasts]

    def settle(self) -> None:
        """Do all that the pages at hand call for."""
        for author, kept in list(self.strangers.items()):
            self._consider(author, kept)
        while (linked := self.linked) and linked.link.turns:
            self._pass_turn(linked)
        self.follow_holders()
        for author, page in linked.pages.items() if linked else ():
            if page.gone and (now := self.linked):
                self._part(now, author)

    def follow_holders(self) -> None:
        if (linked := self.linked) is None:
            return
        state = self.state
        held_effects.follow(recorder := Recorder(state, self.keeper(linked)), linked)
        outbox = self.outbox(linked)
        change = outbox.heard(stamped(state, recorder.change(), self._new_id()))
        if change.events:
            self.save(outbox.link, change)

    def _consider(self, author: str, kept: KeptPage) -> None:
        if (linked := self.linked) is None:
            return
        link, character = linked.link, None if kept.page.gone else kept.page.character
        is_asking = link.is_gm and author not in link.seats
        if is_asking and character and seats.may_sit(self._store.state, link, character):
            linked = replace(linked, link=replace(link, seats=link.seats | {author: character.id}))
        if seats.is_seated(linked, author, kept.page):
            del self.strangers[author]
            with suppress(Refusal):
                self._accept(linked, author, kept)

    def _pass_turn(self, linked: LinkedTable) -> None:
        """Pass on a turn that a player has ended. Nothing moves if that turn is over already."""
        ends, *later = linked.link.turns
        state, linked = self.state, replace(linked, link=replace(linked.link, turns=tuple(later)))
        table = state.tables.get(linked.link.table)
        now = table and table.fight and fights.whose_turn(state, table)
        if not (
            table
            and table.fight
            and now
            and ends == Turn(table.fight.id, table.fight.round, now.id)
        ):
            self.save(linked.link)
            return
        keeper, outbox = self.keeper(linked), self.outbox(linked)
        recorder = Recorder(state, keeper)
        recorder.put(Change(tables={table.id: fights.next_turn(recorder, table)}))
        action = Action(f"{now.name} ends the turn", recorder.change(), theirs=True)
        change = outbox.made_here(recorded(state, action, keeper), checked=False)
        self.save(outbox.link, change)
        self.said.append(action.label)

    def _part(self, linked: LinkedTable, author: str) -> None:
        link = linked.link
        if author == link.invite.gm:
            self._close(link, "The GM has unlinked the table. Your sheet stays.")
        elif link.is_gm:
            left = self._unseated(linked, author).with_news(f"{linked.name_of(author)} has left.")
            self.save(left, self._taking_over(linked, author), {key_of(author): None})


def _open_requests(state: State, linked: LinkedTable) -> list[Event]:
    link, answered, found = linked.link, set(), []
    phones = {who: short(key) for key, who in linked.seats.items() if link.is_gm or key == link.me}
    for event in state.events.newest_first():
        if event.answers and not event.undone:
            answered.add(event.answers)
        elif event.request and event.stands and event.shared and event.id not in answered:
            is_theirs = event.shared.keepers.get(event.who, "") == phones.get(event.who)
            if is_theirs and link.shares(event):
                found.append(event)
    return found[::-1]
