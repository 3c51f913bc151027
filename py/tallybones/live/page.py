"""A page: all that one phone has to tell the others. Each new one replaces the last."""

import base64
from dataclasses import dataclass, field
from typing import Annotated, Any

from tallybones.live.compression import deflated, inflated
from tallybones.play.character import Character
from tallybones.play.codec import from_json, to_json
from tallybones.play.events import Account, EventKind, SentMove, SentRequest, Serial, Stamp
from tallybones.play.journal import LINE, Chapter, Filing, Written
from tallybones.play.log import Entry, Line
from tallybones.play.moves import Effects
from tallybones.play.sheet import End
from tallybones.play.tables import FIGHTERS, Fight, FightSummary, Round, Table
from tallybones.play.values import LIST, AtMost, Id, Label, Name, Text
from tallybones.rules.refusal import Refusal
from tallybones.saves.format import dumps, loads

VERSION = 2
MOST_PACKED = 36_000  # sealed and signed, this stays under the 64 KiB that relays take
MOST_UNPACKED = 400_000
MOST_SEATS = 12
MOST_DISPLAYS = 3
MOST_RELAYS = 6
MOST_CHAPTERS = 12
BATCH = 40  # the most posts on a page for one phone. The next ones follow once it has those.
GM = ""  # in the place of a character's id, where a page names a person
DISPLAY = "display"  # in the place of a character's id, on a device that only shows the table

Key = Annotated[str, Text(64, pattern="[0-9a-f]{64}")]
Phones = Annotated[tuple[Label, ...], LIST]


class NewerPage(Refusal):
    def __init__(self) -> None:
        super().__init__("Page", "is from a newer release of Tallybones. Update this phone.")


def short(key: str) -> str:
    """A phone's key, shortened for events and posts. Whole keys would crowd a QR code."""
    return key[:10]


@dataclass(frozen=True)
class Turn:
    fight: Id
    round: Round
    who: Id
    waits: bool = False  # it is put off, and not ended

    def is_on(self, fight: Fight) -> bool:
        return (self.fight, self.round, self.who) == (fight.id, fight.round, fight.turn)


@dataclass(frozen=True)
class Content:
    """The body of a shared event, which only its author and the GM may send."""

    ruled: Stamp
    kind: EventKind
    who: Label = ""
    title: Line = ""
    keepers: dict[Id, Label] = field(default_factory=dict)
    effects: Effects = ()  # on players' sheets. A player's roll has none: keepers resolve its move.
    roll: Entry | None = None
    blow: SentMove | None = (
        None  # one that was waiting in format 2, which sent it apart from its roll
    )
    request: SentRequest | None = None
    answers: Label = ""  # the origin of a request
    written: Written | None = None
    filed: Filing | None = None


@dataclass(frozen=True)
class SharedEvent:
    """One phone's word on an event. Taking it twice, or after a later one, changes nothing."""

    origin: Id
    author: Label = GM
    stood: Stamp = field(default_factory=Stamp)
    undone: bool = False
    content: Content | None = None
    accounts: dict[Id, Account] = field(default_factory=dict)  # of the sheets that this phone keeps
    won: bool = False
    summary: FightSummary | None = None  # only the GM's word on it counts
    bounced: Line = ""


@dataclass(frozen=True)
class Rewording:
    """A new text for a written line that its writer's phone has packed, and so has no event for."""

    origin: Id
    text: Annotated[str, LINE]  # empty if it is deleted


@dataclass(frozen=True)
class Post:
    """One of a phone's numbered posts. Another phone takes them in order, and misses none."""

    edition: Serial
    follows: Serial = 0  # the edition before it, of those that are still kept
    rolled: Serial = 0  # for a new roll: how many its phone has shared
    to: Phones = ()  # those who have to act on it, and so to say that they have it
    event: object = None  # a `SharedEvent`, read only when it is new
    ends: Turn | None = None
    rows: Annotated[tuple[object, ...], LIST] = ()  # of the journal, for a phone that missed them
    rewords: Rewording | None = None


@dataclass(frozen=True)
class Figure:
    """One of the GM's own fighters, as the players see it."""

    face: Character[Any]
    hurt: bool = False


@dataclass(frozen=True)
class Renaming:
    """The name that a phone was seated under, if it is not the one that it came with."""

    was: Name
    to: Name


@dataclass(frozen=True)
class Board:
    """The part of a page that only the GM's phone writes: the table, its seats and its foes."""

    table: Table
    seats: dict[Key, Id] = field(default_factory=dict)
    figures: Annotated[tuple[Figure, ...], FIGHTERS] = ()
    # What would end each effect on a player that one of the GM's own keeps up. None in version 1.
    held: Annotated[tuple[End, ...], AtMost(1000)] | None = None
    names: dict[Label, Renaming] = field(default_factory=dict)  # by phone
    displays: Annotated[tuple[Key, ...], AtMost(MOST_DISPLAYS)] = ()
    shows_invite: bool = False  # on the displays
    relays: Annotated[tuple[Line, ...], AtMost(MOST_RELAYS)] = ()  # if the GM has changed them
    chapters: Annotated[tuple[Chapter, ...], AtMost(MOST_CHAPTERS)] = ()  # the journal's latest

    def __post_init__(self) -> None:
        AtMost(MOST_SEATS).check("Seats", len(self.seats))


@dataclass(frozen=True)
class Page:
    n: Serial
    character: Character[Any] | None = None
    board: Board | None = None
    posts: Annotated[tuple[Post, ...], AtMost(BATCH * (MOST_SEATS + MOST_DISPLAYS))] = ()
    more_for: Phones = ()  # those who have yet more posts to come
    taken: dict[Label, Serial] = field(default_factory=dict)  # by phone, the last post taken here
    dropped: Serial = 0  # the last post that went when its event was packed
    gaps: Serial = 0  # how often this phone has found that posts went before it took them
    gone: bool = False  # the player has left, or the GM has closed this secret
    # With `gone`: the next secret, sealed for each phone that stays.
    moved: dict[Key, Annotated[str, Text(300)]] = field(default_factory=dict)
    is_display: bool = False
    relay_changes: Serial = 0  # how many of the GM's changes to the relays this phone has followed
    is_outdated: bool = False  # it was read from version 1, whose phone cannot read today's pages


def packed(page: Page) -> str:
    text = dumps({"version": VERSION, "page": to_json(page)}).encode()
    small = base64.b64encode(deflated(text)).decode()
    if len(text) > MOST_UNPACKED or len(small) > MOST_PACKED:
        raise Refusal("Link", "there is too much on this phone's page for a relay to take.")
    return small


def unpacked(text: str) -> Page:
    """The page in a packed text, checked as strictly as an import."""
    try:
        data = base64.b64decode(text[:MOST_PACKED], validate=True)
    except ValueError:
        raise Refusal("Page", "is damaged.") from None
    document = loads(inflated(data, MOST_UNPACKED, "Page"), "Page")
    page = document.get("page")
    if document.get("version") == 1 and isinstance(page, dict):
        return from_version_1(page)
    if document.get("version") != VERSION:
        raise NewerPage
    return from_json(Page, page, "Page")


def from_version_1(page: dict[str, object]) -> Page:
    """The sheet or board of a version 1 page. Its rolls and letters come again later, as events."""
    later = {"rolls", "rolled", "seen", "letters", "receipts"}
    kept = {name: part for name, part in page.items() if name not in later}
    return from_json(Page, kept | {"is_outdated": True}, "Page")
