"""Taking the posts on another phone's page into this phone's record.

Two parts of an event can be revised: whether it stands, and how its roll is judged. For each, the
higher revision wins and the GM wins a tie, so the order in which pages arrive does not matter.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from tallybones.games import game_id_in
from tallybones.live import heard_rows
from tallybones.live.link_record import LETTERS, LinkedTable, name_of_person, series_of
from tallybones.live.outbox import is_a_players
from tallybones.live.own_page import public_summary, redacted
from tallybones.live.page import DISPLAY, GM, Content, Page, Post, SharedEvent, short
from tallybones.play import rulings
from tallybones.play.codec import from_json
from tallybones.play.events import Account, Event, EventKind, SentMove, Shared, Stamp, Unusable
from tallybones.play.filing import audience_of
from tallybones.play.journal import Audience, Filing
from tallybones.play.log import Entry
from tallybones.play.moves import Effect, Offer
from tallybones.play.recorder import Recorder
from tallybones.play.replay import applied
from tallybones.play.roll_input import NeedsInput
from tallybones.play.tray import TrayRoll
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format

# What an effect from a faulty phone can raise, on a sheet that it was not made for.
FAULTS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, NeedsInput)


class HeardKind(Enum):
    MADE = auto()
    TAKEN_BACK = auto()
    BROUGHT_BACK = auto()
    RULED = auto()
    FORGOTTEN = auto()  # it was revised, and is too old for this phone to follow


@dataclass(frozen=True)
class Heard:
    what: HeardKind
    event: str  # its id here
    by: str  # the name of whoever did it


def is_later(one: Stamp, other: Stamp | None) -> bool:
    def rank(stamp: Stamp) -> tuple[int, bool, str]:
        return stamp.revision, stamp.by == GM, stamp.by

    return other is None or rank(one) > rank(other)


class Inbox:
    """Takes one page, which `linked` already holds. After a `Refusal`, none of it is saved."""

    def __init__(self, recorder: Recorder, linked: LinkedTable, sender: str, dice: Dice) -> None:
        self._recorder, self._linked, self._sender, self._dice = recorder, linked, sender, dice
        self._person = GM if sender == linked.link.invite.gm else linked.seats.get(sender, DISPLAY)
        self._ids: dict[str, str] | None = None  # of the shared events, by origin
        self.link = linked.link
        self.heard: list[Heard] = []
        self.to_answer: set[str] = set()  # events whose sender waits to hear what they did here
        self.has_missed_rows = False  # the sender has, and this is the GM's phone

    def take(self, page: Page, *, is_first: bool) -> None:
        """Take a page's new posts. If it `is_first` from its phone, no roll counts as missed."""
        me, needs_receipt = short(self.link.me), False
        if is_first:
            self._note_rolls_from_a_backup()
        if page.board and not self.link.is_display:
            heard_rows.follow_chapters(self._recorder, page.board)
        self._note_gaps(page, is_first=is_first)
        for post in page.posts:
            if post.follows <= self.link.peer(self._sender).taken < post.edition:
                self._take(post, is_first=is_first)
                needs_receipt |= me in post.to or me in page.more_for
        link = self.link.with_peer(self._sender, has=min(page.taken.get(me, 0), self.link.edition))
        self.link = replace(link, receipts=link.receipts + needs_receipt)

    def _note_gaps(self, page: Page, *, is_first: bool) -> None:
        """A player's page says when it has missed posts, and the GM's phone then sends the rows."""
        link, peer = self.link, self.link.peer(self._sender)
        if link.is_gm:
            self.has_missed_rows = page.gaps > peer.gaps and self._person != DISPLAY
        elif page.dropped > max(peer.taken, peer.dropped) and not (is_first or link.is_display):
            link = replace(link, gaps=link.gaps + 1, receipts=link.receipts + 1)
        self.link = link.with_peer(self._sender, dropped=page.dropped, gaps=page.gaps)

    def _note_rolls_from_a_backup(self) -> None:
        """Count as taken this table's rolls that the log has with no event, as after a restore."""
        state, linked = self._recorder.state, self._linked
        for entry in state.rolls.newest_first():
            is_restored = entry.origin and not state.events.get(entry.id)
            if is_restored and entry.table == linked.table_id:
                self._note_sent(linked.phone_of(entry.author), entry.origin)

    def _note_sent(self, key: str, origin: str) -> None:
        peer = self.link.peer(key)
        if key and not peer.has_sent(origin):
            self.link = self.link.with_peer(key, latest=peer.latest | {series_of(origin): origin})

    def _take(self, post: Post, *, is_first: bool) -> None:
        if post.event is not None:
            self._merge(from_json(SharedEvent, post.event, "Event"), post)
        if post.rows and self._person == GM and short(self.link.me) in post.to:
            heard_rows.take_recalled(self._recorder, self._linked, post.rows)
            self.link = replace(self.link, missed=0)
        if post.rewords:
            heard_rows.reword(self._recorder, self._person, post.rewords)
        link, peer = self.link, self.link.peer(self._sender)
        if post.ends and link.is_gm and post.ends.who == self._person:
            link = replace(link, turns=(*link.turns, post.ends))
        if post.rolled and not (is_first and not link.is_gm):
            link = replace(link, missed=link.missed + max(0, post.rolled - peer.rolled - 1))
        self.link = link.with_peer(
            self._sender, taken=post.edition, rolled=max(peer.rolled, post.rolled)
        )

    def _merge(self, sent: SharedEvent, post: Post) -> None:
        is_owed = bool(sent.content and sent.content.request) and short(self.link.me) in post.to
        is_packed = heard_rows.is_a_packed_gift(self._recorder.state, self._linked, sent)
        old = None if is_packed else self._known(sent.origin, sent.author, is_owed=is_owed)
        if old is None or old.shared is None:
            if self._person in {GM, sent.author}:
                heard_rows.revise_packed(self._recorder, sent)
            was_ruled_on = bool(sent.content and sent.content.ruled.revision)
            if short(self.link.me) in post.to and (sent.stood.revision or was_ruled_on):
                self.heard.append(Heard(HeardKind.FORGOTTEN, "", self._name(self._person)))
            return
        if old.shared.author != sent.author:
            raise Refusal("Event", "speaks for someone else's.")
        if sent.author == self._person:
            self._note_sent(self._sender, sent.origin)
        offers: tuple[Offer[Any], ...] = ()
        event, entry = old, None
        if sent.content and is_later(sent.content.ruled, old.shared.ruled):
            event, entry, offers = self._with_content(old, old.shared, sent.content)
        event = self._with_standing(event, sent)
        self._recorder.revise(event, heard=True)
        if entry:
            self._recorder.put_roll(
                replace(entry, offers=self._recorder.offers_left(offers, entry))
            )
        self._note_what_happened(old, event)
        if short(self.link.me) in post.to:
            self.to_answer.add(event.id)
        self._take_accounts(event.id, sent)

    def _known(self, origin: str, author: str, *, is_owed: bool = False) -> Event | None:
        """This phone's copy of a shared event: a blank if it is new, None if it was dropped.

        A request that `is_owed` by this phone is taken, however old it is.
        """
        events, link = self._recorder.state.events, self.link
        if self._ids is None:
            self._ids = {e.shared.origin: e.id for e in events.newest_first() if e.shared}
        if origin in self._ids:
            return events.get(self._ids[origin])
        was_sent = link.peer(self._linked.phone_of(author)).has_sent(origin) and not is_owed
        if author == link.person or was_sent:
            return None
        keeper = self._recorder.keeper
        shared = Shared(origin, short(link.invite.gm), author, self._name(author))
        blank = Event(keeper.new_id(), EventKind.EDIT, keeper.now, shared=shared)
        self._ids[origin] = blank.id
        self._recorder.note(blank)
        return blank

    def _name(self, person: str) -> str:
        # A phone that still waits for its seat has the others' pages, and not yet their sheets.
        page = self._linked.pages.get(self._linked.phone_of(person))
        if page and page.character:
            return page.character.name
        return name_of_person(self._recorder.state.characters.get, person)

    # What the event is

    def _with_content(
        self, old: Event, shared: Shared, content: Content
    ) -> tuple[Event, Entry | None, tuple[Offer[Any], ...]]:
        self._check(shared, content)
        request = self._known(content.answers, GM) if content.answers else None
        # The GM can send a request or a gift on to another phone. All else stays where it went.
        may_move = self._person == GM and (content.request or content.kind is EventKind.GIFT)
        keepers = content.keepers if may_move else content.keepers | shared.keepers
        event = replace(
            old,
            kind=content.kind,
            who=content.who,
            title=content.title,
            effects=content.effects,
            revision=max(old.revision, content.ruled.revision),
            request=content.request,
            answers=request.id if request else "",
            shared=replace(shared, ruled=content.ruled, keepers=keepers),
        )
        offers: tuple[Offer[Any], ...] = ()
        roll, blow = content.roll, content.blow
        if roll and roll.move and not roll.unfinished:
            blow = SentMove(roll.move, roll.given, roll.rulings)
        if blow:
            try:
                event, resolution = rulings.landed(self._recorder.state, event, blow, self._dice)
                offers = resolution.offers
            except FAULTS:
                event = replace(event, effects=tuple(map(Unusable, content.keepers)))
        event = self._for_this_phone(event)
        filing = content.filed and self._filing(event, content.filed, is_new=shared.ruled is None)
        if roll:
            entry = self._entry(event, shared, roll)
            return event, replace(entry, filed=entry.filed or filing), offers
        by = self._name(shared.author)
        written = content.written and replace(content.written, by=by, is_private=False)
        return replace(event, written=written, filed=event.filed or filing), None, offers

    def _filing(self, event: Event, sent: Filing, *, is_new: bool) -> Filing:
        if self.link.is_gm:  # only this phone knows whose numbers are secret
            has_foes = audience_of(self._recorder.state, event.targets) is not Audience.ALL
            sent = replace(sent, audience=Audience.VERDICT if has_foes else Audience.ALL)
        return heard_rows.filed_here(self._recorder, self._linked, sent, event.id if is_new else "")

    def _check(self, shared: Shared, content: Content) -> None:
        author, game, roll = shared.author, self.link.invite.game, content.roll
        moves = [each.move for each in (roll, content.blow) if each and each.move]
        games = {*(game_id_in(each.tag) for each in moves), *([roll.game] if roll else [])}
        if not games <= {game, TrayRoll.tag}:
            raise Refusal("Roll", "is of another game.")
        if (content.kind is EventKind.ROLL) != bool(roll) or content.kind is EventKind.RELEASE:
            raise Refusal("Event", "is not what it says it is.")
        if content.written and (content.kind is not EventKind.WRITTEN or author != self._person):
            raise Refusal("Event", "is a line that its writer did not send.")
        if self._person == GM:
            return
        rollers = {content.who, *(each.who for each in (*moves, roll) if each)}
        is_anothers = bool(moves or roll) and not rollers <= {"", author}
        if author != self._person or content.request or is_anothers:
            raise Refusal("Event", "speaks for someone else's.")
        if not all(is_a_players(each, author, self._linked.table_id) for each in content.effects):
            raise Refusal("Event", "changes a sheet with no roll.")
        if content.blow and (
            series_of(shared.origin) != LETTERS or content.kind is not EventKind.BY_HAND
        ):
            raise Refusal("Event", "is a blow with no roll.")

    def _for_this_phone(self, event: Event) -> Event:
        """The event without effects that were not sent to this phone, or cannot be saved."""
        state, link = self._recorder.state, self.link
        table = state.tables.get(link.table)
        keepers = event.shared.keepers if event.shared else {}
        for who in [each for each in event.targets if each not in self._linked.owners]:
            character = state.holder(who)
            own = tuple(each for each in event.effects if each.who == who)
            is_here = who in {table.id, *table.members} if table else who == link.who
            if keepers.get(who) != short(link.me) and who not in event.accounts:
                own = ()
            elif character is None:  # a foe that has left the table since
                event = event.with_account(who, event.accounts.get(who) or Account("A foe"))
            elif not is_here:
                own = ()
            elif not _can_be_saved(character.sheet, own):
                own = (Unusable(who),)
            others = tuple(each for each in event.effects if each.who != who)
            event = replace(event, effects=(*others, *own))
        return event

    def _entry(self, event: Event, shared: Shared, roll: Entry) -> Entry:
        """A heard roll's entry, with our id and time so that no other clock disorders the log."""
        link, author, shown = self.link, shared.author, redacted(roll, working=True)
        judgment: dict[str, Any] = {
            "report": shown.report,
            "rulings": roll.rulings,
            "real": roll.real,
            "unfinished": roll.unfinished,
        }
        if link.is_gm or author == link.person:  # only they can rule on it
            judgment |= {"move": roll.move, "given": roll.given}
        if old := self._recorder.state.rolls.get(event.id):
            return replace(old, **judgment)
        if author != GM:
            judgment |= {"who": author, "name": self._name(author)}
        filed = replace(shown, id=event.id, time=event.time, table=self._linked.table_id)
        return replace(filed, heard=True, origin=shared.origin, author=author, **judgment)

    # Whether it stands, and what it did

    def _with_standing(self, event: Event, sent: SharedEvent) -> Event:
        shared, stood = event.shared, sent.stood
        if shared is None or not stood.revision or not is_later(stood, shared.stood):
            return event
        # Until its author has been heard, it is not known whose sheets an event touches.
        if shared.ruled and self._person not in {GM, shared.author, *shared.keepers}:
            raise Refusal("Event", "is not this phone's to strike out.")
        is_struck = sent.undone and stood.by != shared.author and not sent.bounced
        return replace(
            event,
            undone=sent.undone,
            bounced=sent.bounced,
            struck_by=self._name(stood.by) if is_struck else None,
            revision=max(event.revision, stood.revision),
            shared=replace(shared, stood=stood),
        )

    def _note_what_happened(self, old: Event, event: Event) -> None:
        was, now = old.shared, event.shared
        if not (was and now and now.ruled):
            return
        if was.ruled is None:
            self.heard.append(Heard(HeardKind.MADE, event.id, now.author_name))
            rulings.note_victory(self._recorder, event.id)
            return
        is_gift = event.kind is EventKind.GIFT  # nobody rules on one: it has only been sent on
        if now.ruled != was.ruled and not (event.request or event.written or is_gift):
            self.heard.append(Heard(HeardKind.RULED, event.id, self._name(now.ruled.by)))
            rulings.follow_ruling(self._recorder, event.id)
            rulings.note_victory(self._recorder, event.id)
        if event.undone != old.undone and not event.bounced:
            what = HeardKind.TAKEN_BACK if event.undone else HeardKind.BROUGHT_BACK
            self.heard.append(Heard(what, event.id, self._name(now.stood.by)))

    def _take_accounts(self, event_id: str, sent: SharedEvent) -> None:
        event = self._recorder.state.events.get(event_id)
        if event is None:
            return
        for who, account in sent.accounts.items():
            keeper = self._linked.owners.get(who, self.link.invite.gm)
            if keeper != self._sender or self._is_kept_here(who):
                continue
            old = event.accounts.get(who) or Account(account.name)
            # Keep the edits that undo it, which the view of that sheet still needs.
            event = event.with_account(who, replace(account, back=old.back))
        if self._person == GM:
            event = replace(
                event, won=sent.won, summary=sent.summary and public_summary(sent.summary)
            )
        self._recorder.note(event)

    def _is_kept_here(self, who: str) -> bool:
        return (
            who not in self._linked.owners and self._recorder.state.characters.get(who) is not None
        )


def _can_be_saved(sheet: Any, effects: tuple[Effect[Any], ...]) -> bool:
    try:
        save_format.write(applied(sheet, effects)[0], "Sheet")
    except FAULTS:
        return False
    return True
