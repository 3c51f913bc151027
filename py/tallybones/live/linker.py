"""One phone's end of a linked table. Each of its saves is whole, so it may stop between any two."""

import os
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tallybones.live import hearing, taking
from tallybones.live.invite import Invite
from tallybones.live.keeping import OWN, Keeper, Kept, key_of
from tallybones.live.link import Link, Linked, Sent
from tallybones.live.page import MOST_SEATS, Fate, Judgment, Letter, Page, Turn, packed
from tallybones.live.publishing import page_of
from tallybones.live.sending import Sending
from tallybones.live.view import view
from tallybones.live.wire import Load, Wire
from tallybones.play.character import Seat
from tallybones.play.codec import to_json
from tallybones.play.history import Action, recorded
from tallybones.play.log import Entry, Ruling
from tallybones.play.state import Change, State
from tallybones.play.tables import Table
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.saves.format import dumps
from tallybones.saves.store import Store

LONGEST_EVENT = 65_536
MOST_STRANGERS = 24
FORWARDS_KEPT = 5
FORMER_KEPT = 50
BRIEF = 1020  # characters. Sealing pads anything longer to more than a QR code holds.
LAST = -1  # the digest of a phone's last page

Texts = Mapping[str, str | None]


def new_secret() -> str:
    return os.urandom(32).hex()


class Linker:
    wire: Wire  # set once it has loaded. Play needs none of it.

    def __init__(
        self,
        store: Store,
        now: Callable[[], int],
        new_id: Callable[[], str],
        dice: Dice,
        wording: taking.Wording,
    ) -> None:
        self._store, self._now, self._new_id = store, now, new_id
        self._dice, self._wording = dice, wording
        self.keeper = Keeper(store)
        self._as_of: tuple[object, tuple[Linked | None, State]] | None = None
        # Pages from phones with no seat. They are not saved, and count for nothing until they do.
        self.strangers: dict[str, Kept] = {}
        self.done: list[Action] = []  # steps that other phones have caused, for the screen to tell

    @property
    def record(self) -> Linked | None:
        """Even if it is over."""
        return self._current()[0]

    def _current(self) -> tuple[Linked | None, State]:
        """Every screen asks, many times, so it is worked out once for each save."""
        if self._as_of is None or self._as_of[0] != self._store.version:
            own, record = self._store.state, self._read()
            seen = view(own, record) if record and not record.link.over else own
            self._as_of = self._store.version, (record, seen)
        return self._as_of[1]

    def _read(self) -> Linked | None:
        if (link := self.keeper.link) is None:
            return None
        gm = link.invite.gm
        linked = Linked(link, {gm: kept.page} if (kept := self.keeper.kept(gm)) else {})
        pages = ((key, kept.page) for key in linked.others if (kept := self.keeper.kept(key)))
        return Linked(link, {k: page for k, page in pages if hearing.is_seated(linked, k, page)})

    @property
    def linked(self) -> Linked | None:
        record = self.record
        return record if record and not record.link.over else None

    @property
    def state(self) -> State:
        return self._current()[1]

    def needed(self) -> Linked:
        if linked := self.linked:
            return linked
        raise Refusal("Link", "this phone is not linked to a table.")

    def sending(self, linked: Linked) -> Sending:
        return Sending(self._store.state, self.state, linked, self._dice)

    def save(self, link: Link, change: Change | None = None, more: Texts | None = None) -> None:
        if (texts := {**(more or {}), **self.keeper.link_text(link)}) or change:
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
        self.save(Link(invite, key, me, topic, **role), more=self.keeper.nothing())

    def end(self) -> None:
        """Its last page is signed at once, so nothing done afterwards can be on it."""
        linked = self.needed()
        link = replace(linked.link, over=self._now(), news=())
        self._sign(replace(linked, link=link), LAST)

    def forget(self) -> None:
        self._store.commit(Change(), more=self.keeper.nothing())

    def remove(self, key: str) -> None:
        """The rest are sent a new secret, which the removed phone cannot read."""
        linked = self.needed()
        if key not in linked.link.seats:
            raise Refusal("Phone", "it has no seat here.")
        self.save(self._rekeyed(self._unseated(linked, key)), more={key_of(key): None})

    def seat(self, key: str) -> None:
        """A phone that needs the GM's word. It takes the place of any that had its sheet."""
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

    def _unseated(self, linked: Linked, key: str) -> Link:
        link = linked.link
        lost = {each.letter.n: Fate.LOST for each in link.waiting if each.letter.to == key}
        return replace(
            hearing.settled(link, lost, linked.name_of(key)),
            seats={each: who for each, who in link.seats.items() if each != key},
            peers={each: peer for each, peer in link.peers.items() if each != key},
            former=(*link.former, key)[-FORMER_KEPT:],
        )

    def _rekeyed(self, link: Link) -> Link:
        wire, secret = self.wire, new_secret()
        moved = {key: wire.seal(wire.shared(link.key, key), secret) for key in link.seats}
        link, event = self._sealed(link, Page(link.pages, gone=True, moved=moved))
        self.strangers.clear()
        return replace(self._under(link, secret), forwards=(*link.forwards, event)[-FORWARDS_KEPT:])

    def _under(self, link: Link, secret: str) -> Link:
        invite = replace(link.invite, secret=secret)
        return replace(link, invite=invite, topic=self.wire.public_key(secret), digest=0)

    # Letters that are no step of this phone's history

    def rule(self, entry: Entry, ruling: Ruling) -> None:
        link = self.needed().link
        for key, who in link.seats.items():
            for serial, entry_id in link.peer(key).entries.items():
                if entry_id == entry.id:
                    letter = Letter(0, key, who, judgment=Judgment(int(serial), ruling))
                    self.save(link.sending(Sent(letter, f"The ruling on {entry.title}")))
                    return
        raise Refusal("Amend", "that roll is too old, or its phone has left the table.")

    def end_turn(self, turn: Turn) -> None:
        link = self.needed().link
        if not any(each.letter.ends == turn for each in link.waiting):
            letter = Letter(0, link.invite.gm, turn.who, ends=turn)
            self.save(link.sending(Sent(letter, "The end of your turn")))

    # Pages out

    def publish(self) -> None:
        """Sign a new page if there is anything new to tell. Receipts that came in are not news."""
        if (linked := self.linked) is None or not self._store.is_saving:
            return  # a receipt must not get out before the sheet that it speaks for is safe
        link, page = linked.link, page_of(self._store.state, linked)
        gist = replace(page, n=0, rolls=(), seen={}, letters=()), link.edition, link.letters
        digest = zlib.crc32(dumps(to_json(gist)).encode())
        if digest != link.digest:
            self._sign(linked, digest, page)

    def in_brief(self) -> str:
        """This phone's page with only as many rolls as a QR code has room for. The rest follow."""
        linked = self.needed()
        link, page = linked.link, page_of(self._store.state, linked)
        if not self._store.is_saving:
            raise Refusal("Link", "nothing is sent until this phone can save again.")
        gm = linked.pages.get(link.invite.gm)
        seen = gm.seen.get(link.me, 0) if gm else 0
        page = replace(page, rolls=tuple(e for e in page.rolls if e.edition > seen)[:8], rolled=0)
        while page.rolls and len(packed(page)) > BRIEF:
            page = replace(page, rolls=page.rolls[:-1])
        link, event = self._sealed(link, page)
        self.save(replace(link, digest=0))  # so that a whole page takes its place
        return event

    def _sign(self, linked: Linked, digest: int, page: Page | None = None) -> None:
        link, event = self._sealed(linked.link, page or page_of(self._store.state, linked))
        self.save(replace(link, digest=digest), more={OWN: event})

    def _sealed(self, link: Link, page: Page) -> tuple[Link, str]:
        page = replace(page, n=link.pages + 1)
        while True:
            try:
                content = self.wire.seal(link.invite.secret, packed(page))
                break
            except Refusal:
                if not page.rolls:
                    raise
                page = replace(page, rolls=page.rolls[len(page.rolls) // 2 + 1 :])
        # Relays keep the event with the later time, which is in whole seconds.
        signed = max(self._now() // 1000, link.signed + 1)
        event = self.wire.sign(link.key, link.topic, content, signed)
        return replace(link, pages=page.n, signed=signed), event

    def load(self) -> Load:
        record, own = self.record, self._store.text(OWN)
        if record is None or (record.link.over and not own):
            return Load()
        link = record.link
        kept = filter(None, map(self.keeper.kept, () if link.over else record.pages))
        events = (*link.forwards, own) if own else link.forwards
        return Load(
            link.invite.relays,
            (link.topic,),
            events if self._store.is_saving else (),
            tuple(each.event for each in kept if each.topic == link.topic),
        )

    # Pages in

    def opened(self, event: str) -> tuple[str, Kept]:
        """Its author and its page, or a `Refusal`."""
        link = self.needed().link
        signed = self.wire.verified(event) if len(event) <= LONGEST_EVENT else None
        if signed is None:
            raise Refusal("Page", "is damaged.")
        if signed.topic != link.topic:
            raise Refusal("Page", "is for another table, or from before the invite changed.")
        if signed.author == link.me or signed.author in link.former:
            raise Refusal("Page", "is this phone's own, or from one that has left.")
        kept = Kept(signed.topic, event, self.wire.unseal(link.invite.secret, signed.content))
        hearing.check(link, signed.author, kept.page)
        return signed.author, kept

    def hear(self, event: str) -> bool:
        """Whether it was new. One that cannot be taken raises a `Refusal`, and changes nothing."""
        load = self.load()
        if event in load.kept or event in load.own:
            return False
        author, kept = self.opened(event)
        linked, page = self.needed(), kept.page
        if page.gone and not page.board and author == linked.link.invite.gm:
            self._follow(linked.link, page)
            return True
        earlier = self.strangers.get(author), self.keeper.kept(author)
        if any(each and each.page.n >= page.n for each in earlier):
            return False
        if hearing.is_seated(linked, author, page):
            self._accept(linked, author, kept)
        elif author in linked.seats:
            raise Refusal("Page", "speaks for someone else's sheet.")
        else:
            self.strangers = dict([*self.strangers.items(), (author, kept)][-MOST_STRANGERS:])
        self.settle()
        return True

    def take(self, events: Sequence[str]) -> None:
        """A page that came by hand, after any changes of secret that lead to it."""
        for event in events[:-1]:
            with suppress(Refusal):
                self.hear(event)
        if self.linked and not (self.opened(events[-1]) and self.hear(events[-1])):
            raise Refusal("Page", "this phone has it already, or a later one.")
        self.done.clear()

    def _follow(self, link: Link, page: Page) -> None:
        shared = self.wire.shared(link.key, link.invite.gm)
        secret = self.wire.unseal(shared, page.moved.get(link.me, ""))
        if self.wire.public_key(secret):
            self.save(self._under(link, secret), more={OWN: None})
        else:
            self._close(link, "This phone has no seat there now. Ask the GM for a new invite.")

    def _close(self, link: Link, why: str) -> None:
        self.save(replace(link, over=self._now(), news=(why,)), more={OWN: None})

    def _accept(self, linked: Linked, author: str, kept: Kept) -> None:
        own, page = self._store.state, kept.page
        change, link = hearing.heard(own, linked, author, page, self._now(), self._new_id)
        is_new = link.is_gm and author not in linked.pages
        if (
            is_new
            and page.character
            and (action := taking.joining(own, link.table, page.character))
        ):
            stepped = recorded(own, action, self._new_id())
            change = replace(stepped, characters=change.characters, log=change.log)
            self.done.append(action)
        self.save(link, change, self.keeper.page_text(author, kept))

    def settle(self) -> None:
        """Do all that the pages at hand call for."""
        for author, kept in list(self.strangers.items()):
            self._consider(author, kept)
        while (linked := self.linked) and (due := next(taking.due(linked), None)):
            self._take(linked, due)
        for author, page in linked.pages.items() if linked else ():
            if page.gone and (now := self.linked):
                self._part(now, author)

    def _consider(self, author: str, kept: Kept) -> None:
        if (linked := self.linked) is None:
            return
        link, character = linked.link, None if kept.page.gone else kept.page.character
        is_asking = link.is_gm and author not in link.seats
        if is_asking and character and hearing.may_sit(self._store.state, link, character):
            linked = replace(linked, link=replace(link, seats=link.seats | {author: character.id}))
        if hearing.is_seated(linked, author, kept.page):
            del self.strangers[author]
            with suppress(Refusal):
                self._accept(linked, author, kept)

    def _take(self, linked: Linked, due: tuple[str, Letter]) -> None:
        """The sheet and the receipt are one save."""
        step_id = self._new_id()
        one = taking.Taking(self.state, linked, due, step_id, self._wording)
        outcome = one.outcome(self._dice)
        sending, change = self.sending(replace(linked, link=outcome.link)), outcome.noted
        try:
            if outcome.action:
                stepped = sending.acted(outcome.action, step_id)
                change = replace(stepped, log={**stepped.log, **change.log})
            self.save(sending.link, change)
        except Refusal:
            if self.keeper.link != linked.link:  # another tab has got there first
                raise
            self.save(one.refused().link)
        else:
            self.done += filter(None, [outcome.action])

    def _part(self, linked: Linked, author: str) -> None:
        link = linked.link
        if author == link.invite.gm:
            self._close(link, "The GM has unlinked the table. Your sheet stays.")
        elif link.is_gm:
            left = self._unseated(linked, author).telling(f"{linked.name_of(author)} has left.")
            self.save(left, more={key_of(author): None})
