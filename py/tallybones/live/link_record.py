"""One phone's own record of the table that it is linked to. It is never undone or backed up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tallybones.live.invite import Invite
from tallybones.live.page import DISPLAY, GM, Board, Page, Renaming, Rewording, Turn, short
from tallybones.play.character import Characters
from tallybones.play.events import Event
from tallybones.play.tables import Aim

# The origin of an event that was made from a format 2 letter or roll starts with one of these.
LETTERS, ROLLS = "01", "02"
NEWS_KEPT = 5
MOST_WAITING = 1000  # posts for one phone. Each keeps its event in storage until it is taken.


@dataclass(frozen=True)
class Slot:
    """A place in the outbox. Its event is sent as it stands when the page is made."""

    edition: int
    event: str = ""
    to: tuple[str, ...] = ()  # the phones that have to act on it
    is_first: bool = False  # it is the event's first, so it is never dropped for a later one
    rolled: int = 0
    ends: Turn | None = None
    recalls: tuple[str, ...] = ()  # the ids of rows of the journal, for a phone that missed them
    rewords: Rewording | None = None


@dataclass(frozen=True)
class Peer:
    """How far this phone and another have got with each other's posts."""

    heard: int = 0  # when its latest page was written
    taken: int = 0  # the last of its posts that this phone has taken
    has: int = 0  # the last of this phone's posts that it has taken
    rolled: int = 0
    dropped: int = 0  # these two are as on the last of its pages that this phone has acted on
    gaps: int = 0
    # The origin of the last event that it made and this phone took, for each `series_of` origins.
    latest: dict[str, str] = field(default_factory=dict)

    def has_sent(self, origin: str) -> bool:
        """Whether the event with this origin was taken before. Events arrive in order."""
        return origin <= self.latest.get(series_of(origin), "")


def name_of_person(characters: Characters, person: str) -> str:
    if person == GM:
        return "the GM"
    character = characters(person)
    return character.name if character else "a player"


def series_of(origin: str) -> str:
    """The series within which an origin can be compared: `LETTERS`, `ROLLS`, or ordinary ids."""
    return origin[:2] if origin.startswith("0") else "1"


@dataclass(frozen=True)
class LinkRecord:
    invite: Invite
    key: str
    me: str  # the public half of `key`
    topic: str  # what relays know the table by: the public half of its secret
    table: str = ""  # the id of the linked table, on the GM's phone
    who: str = ""  # the id of the seated character, on a player's phone, or `DISPLAY`
    seats: dict[str, str] = field(default_factory=dict)  # the GM's: whose sheet each phone keeps
    names: dict[str, Renaming] = field(default_factory=dict)  # the GM's: as on the board
    displays: tuple[str, ...] = ()  # the GM's
    shows_invite: bool = False  # the GM's
    may_sleep: bool = False  # the GM's: whether the screen may lock
    is_named: bool = False  # a player's: the name on the board has been taken
    relay_changes: int = 0
    old_relays: tuple[str, ...] = ()  # the GM's: still written to, until all have the new list
    former: tuple[str, ...] = ()  # phones that have left, and whose old pages must not seat them
    forwards: tuple[str, ...] = ()  # the GM's last envelopes under earlier secrets
    peers: dict[str, Peer] = field(default_factory=dict)
    outbox: tuple[Slot, ...] = ()
    edition: int = 0  # of the latest post
    rolled: int = 0
    dropped: int = 0  # these two are as on a page
    gaps: int = 0
    receipts: int = 0  # counts the times that another phone needed to hear what this one has taken
    # Phones with more posts due than the latest page holds, and the last post that each had then.
    behind: dict[str, int] = field(default_factory=dict)
    # The GM's: turns that players have ended, and are yet to be passed.
    turns: tuple[Turn, ...] = ()
    missed: int = 0
    aim: Aim = field(default_factory=Aim)  # a player's last attack, which no table here holds
    news: tuple[str, ...] = ()
    news_shown: int = 0  # when the latest news first showed, or 0 if it has not yet
    pages: int = 0
    signed: int = 0  # the time on the latest page, in seconds
    digest: int = 0
    over: int = 0  # when it ended. It is kept until the others have been told.

    @property
    def is_gm(self) -> bool:
        return self.me == self.invite.gm

    @property
    def is_display(self) -> bool:
        return self.who == DISPLAY

    @property
    def person(self) -> str:
        """Whose phone this is, as a page names them."""
        return GM if self.is_gm else self.who

    def shares(self, event: Event) -> bool:
        return bool(event.shared and event.shared.link == short(self.invite.gm))

    def peer(self, key: str) -> Peer:
        return self.peers.get(key, Peer())

    def with_peer(self, key: str, **changes: Any) -> "LinkRecord":
        return replace(self, peers=self.peers | {key: replace(self.peer(key), **changes)})

    def with_news(self, *news: str) -> "LinkRecord":
        return replace(self, news=(*self.news, *news)[-NEWS_KEPT:], news_shown=0) if news else self


@dataclass(frozen=True)
class LinkedTable:
    """The link, with the latest page of each phone that counts."""

    link: LinkRecord
    pages: Mapping[str, Page]

    @property
    def board(self) -> Board | None:
        """The GM's table as a player's phone last heard it. None on the GM's own phone."""
        page = self.pages.get(self.link.invite.gm)
        return page.board if page else None

    @property
    def seats(self) -> Mapping[str, str]:
        return self.board.seats if self.board else self.link.seats

    @property
    def table_id(self) -> str:
        return self.board.table.id if self.board else self.link.table

    @property
    def displays(self) -> tuple[str, ...]:
        return self.board.displays if self.board else self.link.displays

    @property
    def is_let_in(self) -> bool:
        """Whether this phone is the GM's, has a seat, or has been taken on as a display."""
        link = self.link
        return link.is_gm or self.seats.get(link.me) == link.who or link.me in self.displays

    @property
    def others(self) -> list[str]:
        phones = self.link.invite.gm, *self.seats, *self.displays
        return [key for key in phones if key != self.link.me]

    @property
    def relays(self) -> tuple[str, ...]:
        """The relays to use. The GM's phone stays on the old ones while anyone may be there."""
        link = self.link
        changes = (self.pages[key].relay_changes if key in self.pages else 0 for key in self.others)
        is_anyone_behind = any(each < link.relay_changes for each in changes)
        old = link.old_relays if is_anyone_behind else ()
        return tuple(dict.fromkeys((*link.invite.relays, *old)))

    @cached_property
    def owners(self) -> dict[str, str]:
        """For each sheet that another phone keeps, that phone's key. A table's stores count."""
        found = dict(self._claims())
        found.pop(self.link.who, None)
        return found

    def _claims(self) -> Iterator[tuple[str, str]]:
        if self.board:
            kept = self.board.table.id, *(each.face.id for each in self.board.figures)
            yield from ((who, self.link.invite.gm) for who in kept)
        yield from ((who, key) for key, who in self.seats.items() if key != self.link.me)

    def speaks_for(self, who: str) -> bool:
        """Whether it is for this phone to say what an event did to that sheet."""
        return who not in self.owners and (self.link.is_gm or who == self.link.who)

    def phone_of(self, person: str) -> str:
        """The key of the phone that speaks for `person`, or nothing if none does."""
        if person == GM:
            return self.link.invite.gm
        return next((key for key, who in self.seats.items() if who == person), "")

    @cached_property
    def waiting(self) -> list[tuple[Slot, str]]:
        """Each post that a phone has to act on and has not yet taken, with that phone's key."""
        peers = [(key, short(key), self.link.peer(key).has) for key in self.others]
        return [
            (slot, key)
            for slot in self.link.outbox
            if slot.to
            for key, phone, has in peers
            if phone in slot.to and slot.edition > has
        ]

    @property
    def events_to_keep(self) -> set[str]:
        """The events that must not be packed yet, since their posts would go with them.

        A player who misses posts gets their rows from the GM's phone, so that must miss none.
        """
        link = self.link
        gm_has = link.edition if link.is_gm else link.peer(link.invite.gm).has
        for_the_gm = [slot for slot in link.outbox if slot.edition > gm_has][-MOST_WAITING:]
        return {slot.event for slot in for_the_gm} | {slot.event for slot, _ in self.waiting}

    def name_of(self, key: str) -> str:
        page = self.pages.get(key)
        if key == self.link.invite.gm:
            return "the GM"
        if key in self.displays:
            return "the display"
        return page.character.name if page and page.character else "a player"

    def phone_name(self, key: str) -> str:
        if key in self.displays:
            return "the display"
        return (
            f"{self.name_of(key)}'s phone" if key in self.others else "a phone that wants to join"
        )
