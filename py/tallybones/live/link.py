"""One phone's own record of the table that it is linked to. It is never undone or backed up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tallybones.live.effects import Part
from tallybones.live.invite import Invite
from tallybones.live.page import MOST_LETTERS, Board, Fate, Letter, Page
from tallybones.play.tables import Aim
from tallybones.rules.refusal import Refusal

SETTLED_KEPT = 100  # more than the steps that can be undone


@dataclass(frozen=True)
class Sent:
    letter: Letter
    label: str
    about: str = ""  # the roll or the step that it came of
    parts: tuple[Part, ...] = ()  # what it is expected to do
    fate: Fate = Fate.WAITING
    recalled: bool = False


@dataclass(frozen=True)
class Taken:
    sender: str
    n: int
    fate: Fate
    who: str = ""
    step: str = ""  # that took it, or answered it
    parts: tuple[Part, ...] = ()  # what it did
    ask: str = ""


@dataclass(frozen=True)
class Posted:
    entry: str
    serial: int
    edition: int


@dataclass(frozen=True)
class Peer:
    """How far this phone has got with another's pages."""

    heard: int = 0  # when, by this phone's clock
    letter: int = 0
    edition: int = 0
    rolled: int = 0
    entries: dict[str, str] = field(default_factory=dict)  # its latest rolls' ids here, by serial


@dataclass(frozen=True)
class Link:
    invite: Invite
    key: str
    me: str  # the public half of `key`
    topic: str  # what relays know the table by: the public half of its secret
    table: str = ""  # on the GM's phone
    who: str = ""  # on a player's
    seats: dict[str, str] = field(default_factory=dict)  # the GM's: whose sheet each phone keeps
    former: tuple[str, ...] = ()  # phones that have left, and whose old pages must not seat them
    forwards: tuple[str, ...] = ()  # the GM's last events under earlier secrets
    peers: dict[str, Peer] = field(default_factory=dict)
    sent: tuple[Sent, ...] = ()
    letters: int = 0
    taken: tuple[Taken, ...] = ()
    posted: tuple[Posted, ...] = ()
    rolled: int = 0
    edition: int = 0
    missed: int = 0
    aim: Aim = field(default_factory=Aim)  # a player's, since the table is not theirs to write
    news: tuple[str, ...] = ()  # shown until it is put away
    pages: int = 0
    signed: int = 0  # the time on the latest, in seconds
    digest: int = 0
    over: int = 0  # when it ended. It is kept until the others have been told.

    @property
    def is_gm(self) -> bool:
        return self.me == self.invite.gm

    @property
    def waiting(self) -> list[Sent]:
        return [each for each in self.sent if each.fate is Fate.WAITING]

    @property
    def asked(self) -> list[Taken]:
        return [each for each in self.taken if each.fate is Fate.ASKED]

    def peer(self, key: str) -> Peer:
        return self.peers.get(key, Peer())

    def with_peer(self, key: str, **changes: Any) -> "Link":
        return replace(self, peers=self.peers | {key: replace(self.peer(key), **changes)})

    def telling(self, *news: str) -> "Link":
        return replace(self, news=(*self.news, *news)[-5:]) if news else self

    def sending(self, sent: Sent) -> "Link":
        """It numbers the letter."""
        if len(self.waiting) >= MOST_LETTERS:
            raise Refusal("Link", f"{MOST_LETTERS} changes are waiting. Reconnect, or unlink.")
        n = self.letters + 1
        old = {each.letter.n for each in self.sent[:-SETTLED_KEPT] if each.fate is not Fate.WAITING}
        kept = (each for each in self.sent if each.letter.n not in old)
        numbered = replace(sent, letter=replace(sent.letter, n=n))
        return replace(self, sent=(*kept, numbered), letters=n)

    def taking(self, taken: Taken) -> "Link":
        older = [each for each in self.taken[:-SETTLED_KEPT] if each.fate is Fate.ASKED]
        link = replace(self, taken=(*older[-SETTLED_KEPT:], *self.taken[-SETTLED_KEPT:], taken))
        return link.with_peer(taken.sender, letter=taken.n)

    def marking(self, old: Taken, **changes: Any) -> "Link":
        taken = (replace(each, **changes) if each is old else each for each in self.taken)
        return replace(self, taken=tuple(taken))


@dataclass(frozen=True)
class Linked:
    """The link, with the latest page of each phone that counts."""

    link: Link
    pages: Mapping[str, Page]

    @property
    def board(self) -> Board | None:
        """On a player's phone, once the GM's has been heard."""
        page = self.pages.get(self.link.invite.gm)
        return page.board if page else None

    @property
    def seats(self) -> Mapping[str, str]:
        return self.board.seats if self.board else self.link.seats

    @property
    def table_id(self) -> str:
        return self.board.table.id if self.board else self.link.table

    @property
    def others(self) -> list[str]:
        return [key for key in (self.link.invite.gm, *self.seats) if key != self.link.me]

    @property
    def owners(self) -> dict[str, str]:
        """For each sheet that another phone keeps, that phone's key."""
        found = dict(self._claims())
        found.pop(self.link.who, None)
        return found

    def _claims(self) -> Iterator[tuple[str, str]]:
        for figure in self.board.figures if self.board else ():
            yield figure.face.id, self.link.invite.gm
        yield from ((who, key) for key, who in self.seats.items() if key != self.link.me)

    def name_of(self, key: str) -> str:
        page = self.pages.get(key)
        if key == self.link.invite.gm:
            return "the GM"
        return page.character.name if page and page.character else "a player"
