"""A page: all that one phone has to tell the others. Each new one replaces the last."""

import base64
import zlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any

from tallybones.play.character import Character
from tallybones.play.codec import from_json, to_json
from tallybones.play.log import Ruling
from tallybones.play.moves import Move
from tallybones.play.source import Given
from tallybones.play.tables import FIGHTERS, Round, Table
from tallybones.play.values import LIST, AtMost, Id, Label, Text
from tallybones.rules.refusal import Range, Refusal
from tallybones.saves.format import dumps, loads

VERSION = 1
MOST_PACKED = 36_000  # sealed and signed, this stays under the 64 KiB that relays take
MOST_UNPACKED = 400_000
MOST_ROLLS = 100
MOST_LETTERS = 200
MOST_SEATS = 12

# Words that most pages hold. Packing starts from them, which is what fits a page into a QR code.
# They need not follow the records, but any change to them is a new VERSION.
USUAL_WORDS = (
    b'"attributes":[{"name":"","value":"rank":"apprentice","wounds":"fatigue":"none","sof/versus",'
    b'"vanilla":"flavoured":"ops":"static":"front":"split":"base":"monster/attack","defender":'
    b'"board":{"table":{"members":["switched":"fight":{"order":["turn":"seats":{"figures":[{"face":'
    b'{"concentration":1,"foe_tn":"seat":"foe"},"hurt":true},"ask":"#/rbf/defend?who=&attacker='
    b'&defence=dodge&tn=&damage=1d6"effects":[["play.rbf.effects.Hurt",{"through_armour":true}]]'
    b'{"version":1,"page":{"n":"character":{"id":"","game":"rbf","name":"","sheet":{"skills":[{'
    b'"name":"","level":1,"kind":"professional"},{"kind":"combat"},"kind":"arcane"}],"dodge":'
    b'"meditation":"resilience":"hp":{"now":15,"full":15},"ep":{"now":0,"full":0},"armour":1,'
    b'"weapons":[{"name":"","skill":"","damage":"1d8"}],"spells":[{"name":"lineage":"seat":"party"}'
    b',"rolls":[{"serial":1,"edition":1,"entry":{"id":"","time":"route":"rbf/check","title":"",'
    b'"report":{"outcome":"success","verdict":"Success","tone":"good","detail":" against TN over",'
    b'failure Failure"rows":[{"sides":8,"faces":[],"marks":"label":"Damage"}],"working":[": dice '
    b'"],"effects":["Sent on to "]},"given":{},"who":"","parties":["fight":"","round":1}}],'
    b'"rolled":1,"seen":{"letters":[{"n":1,"to":"","strike":{"move":{"is":"rbf/check","terms":{'
    b'"skill":"tn":"skill_kind":"combat","hit":{"is":"rbf/damage","weapon":"","target":"},'
    b'"deals":true},"given":{"throws":[{"name":"dice","faces":[]},{"name":"damage_dice","faces":['
    b']}]},"roll":1}}],"receipts":{"":{"n":1,"fates":{"1":"taken"}}}}}"answered"'
)

Key = Annotated[str, Text(64, pattern="[0-9a-f]{64}")]
Serial = Annotated[int, Range(0, 10**9)]


class Fate(StrEnum):
    """What has become of a letter."""

    WAITING = "waiting"
    TAKEN = "taken"
    REFUSED = "refused"  # it no longer fitted
    UNDONE = "undone"  # by whoever took it
    RECALLED = "recalled"  # by whoever sent it
    ASKED = "asked"
    ANSWERED = "answered"
    DECLINED = "declined"
    LOST = "lost"  # its phone left the table first


@dataclass(frozen=True)
class Strike:
    """A player's move and its dice. The target's own phone resolves it, with the real numbers."""

    move: Move[Any]
    given: Given
    overrule: Label = ""
    roll: Serial = 0


@dataclass(frozen=True)
class Judgment:
    """The GM's ruling on a player's roll."""

    roll: Serial
    ruling: Ruling


@dataclass(frozen=True)
class Turn:
    fight: Id
    round: Round
    who: Id


@dataclass(frozen=True)
class Letter:
    """One thing for another phone to do, once, about the sheet of `who`. Never rewritten."""

    n: Serial
    to: Key
    who: Id
    effects: Annotated[tuple[object, ...], LIST] = ()  # see effects.py
    strike: Strike | None = None
    ask: Annotated[str, Text(4000, pattern=r"(#/\w+/[\w-]+(\?\S*)?)?")] = ""  # a roll to make
    judgment: Judgment | None = None
    ends: Turn | None = None
    recalls: Serial = 0


@dataclass(frozen=True)
class Receipt:
    """Every letter from one phone as far as `n` has been dealt with."""

    n: Serial = 0
    fates: dict[Label, Fate] = field(default_factory=dict)  # of the latest, by their numbers


@dataclass(frozen=True)
class Roll:
    serial: Serial
    edition: Serial  # counts every roll of that phone, and every change to one
    entry: object  # read only when it is new


@dataclass(frozen=True)
class Figure:
    """One of the GM's own fighters, as the players see it."""

    face: Character[Any]
    hurt: bool = False


@dataclass(frozen=True)
class Board:
    """The GM's part."""

    table: Table
    seats: dict[Key, Id] = field(default_factory=dict)
    figures: Annotated[tuple[Figure, ...], FIGHTERS] = ()

    def __post_init__(self) -> None:
        AtMost(MOST_SEATS).check("Seats", len(self.seats))


@dataclass(frozen=True)
class Page:
    n: Serial
    character: Character[Any] | None = None
    board: Board | None = None
    rolls: Annotated[tuple[Roll, ...], AtMost(MOST_ROLLS)] = ()
    rolled: Serial = 0
    seen: dict[Key, Serial] = field(default_factory=dict)  # each phone's last edition
    letters: Annotated[tuple[Letter, ...], AtMost(MOST_LETTERS)] = ()
    receipts: dict[Key, Receipt] = field(default_factory=dict)
    gone: bool = False  # the player has left, or the GM has closed this secret
    # With `gone`: the next secret, sealed for each phone that stays.
    moved: dict[Key, Annotated[str, Text(300)]] = field(default_factory=dict)


def packed(page: Page) -> str:
    text = dumps({"version": VERSION, "page": to_json(page)}).encode()
    small = base64.b64encode(deflated(text)).decode()
    if len(text) > MOST_UNPACKED or len(small) > MOST_PACKED:
        raise Refusal("Link", "there is too much on this phone's page for a relay to take.")
    return small


def deflated(data: bytes) -> bytes:
    packer = zlib.compressobj(zdict=USUAL_WORDS)
    return packer.compress(data) + packer.flush()


def inflated(data: bytes, most: int, name: str) -> str:
    unpacker = zlib.decompressobj(zdict=USUAL_WORDS)
    try:
        text = unpacker.decompress(data, most).decode()
    except (zlib.error, UnicodeDecodeError):
        raise Refusal(name, "is damaged.") from None
    if not unpacker.eof:
        raise Refusal(name, "is cut off, or too big.")
    return text


def unpacked(text: str) -> Page:
    """Checked as an import is."""
    try:
        data = base64.b64decode(text[:MOST_PACKED], validate=True)
    except ValueError:
        raise Refusal("Page", "is damaged.") from None
    document = loads(inflated(data, MOST_UNPACKED, "Page"), "Page")
    if document.get("version") != VERSION:
        raise Refusal("Page", "is from another version of Tallybones. Update both phones.")
    return from_json(Page, document.get("page"), "Page")
