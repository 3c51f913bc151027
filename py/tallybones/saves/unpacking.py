"""Reading a parcel out of whatever a player pasted or picked."""

import codecs
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from tallybones.play.character import Character
from tallybones.play.house import House
from tallybones.play.log import Entry
from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves import format as save_format
from tallybones.saves import store
from tallybones.saves.codec import from_json
from tallybones.saves.parcel import APP, CODE_END, CODE_START, Kind, Parcel

T = TypeVar("T")

MAX_BYTES = 5 * 1024 * 1024

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What chat and mail apps put into a long word: breaks, quote marks, soft hyphens.
_PADDING = re.compile(r"=\r?\n|&gt;|[\s>|`\\\u00ad\u200b-\u200f\u2060\ufeff]+")
_DASH = "[-\u2010-\u2015\u2212]"
_START = re.compile(CODE_START.replace("-", _DASH), re.IGNORECASE)
_END = re.compile(CODE_END.replace("-", _DASH), re.IGNORECASE)
_JSON_START = re.compile(r'\{\s*"')
_BASE_32 = str.maketrans("abcdefghijklmnopqrstuvwxyz234567", "0123456789abcdefghijklmnopqrstuv")


@dataclass(frozen=True)
class Unpacked:
    parcel: Parcel
    unreadable: int = 0  # records of a rescue file that had to be left out


def check_size(size: int, field: str) -> None:
    if size > MAX_BYTES:
        raise Refusal(field, "is larger than the limit of 5 MB.")


def decode(data: bytes) -> str:
    """A file's text, in whichever encoding an editor saved it."""
    check_size(len(data), "File")
    if data.startswith(b"PK\x03\x04"):
        raise Refusal("File", "is a zip archive or an office document. Pick the text file itself.")
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8-sig")
    if encoding == "utf-8-sig" and 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    # Not final: a file cut off inside a character is reported as cut off, further on.
    for attempt in encoding, "cp1252":
        with suppress(UnicodeError):
            return codecs.getincrementaldecoder(attempt)().decode(data)
    raise Refusal("File", "is not text, so it is not a Tallybones backup.")


def unpack(text: str, field: str) -> Unpacked:
    """Find the backup or the code in `text`. Words around it do no harm."""
    check_size(len(text), field)
    if not text.strip():
        raise Refusal(field, "is empty.")
    document = _JSON_START.search(text)
    # A backup's notes may hold a code, and a chat message may hold braces.
    if document and f'"{APP}"' in text:
        return _from_json(text[document.start() :], field)
    squeezed = _PADDING.sub("", text)
    if _START.search(squeezed):
        return _from_json(_from_code(squeezed, field), field)
    if re.search(f"[A-Z2-7]{{20}}{_END.pattern}", squeezed):
        raise Refusal(field, f"is cut off: its start, {CODE_START}, is missing.")
    if f"“{APP}”" in text:
        raise Refusal(field, "has had its quotation marks curled by an editor. Use the original.")
    raise Refusal(field, f"holds no Tallybones backup, and no code starting {CODE_START}.")


def _from_code(text: str, field: str) -> str:
    """The last whole code in the text: in a chat's history, that is the newest."""
    pieces = (_END.split(piece, maxsplit=1) for piece in _START.split(text)[:0:-1])
    body = next((piece[0] for piece in pieces if len(piece) > 1), None)
    if body is None:
        raise Refusal(field, f"is cut off: its end, {CODE_END}, is missing.")
    if stray := re.search("[^A-Za-z2-7]", body):
        raise Refusal(field, f"has a stray {quoted(stray[0])} inside it. Copy it again.")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(_from_base_32(body), MAX_BYTES + 1)
    except zlib.error:
        data = b""
    if len(data) > MAX_BYTES:
        raise Refusal(field, "unpacks to more than the limit of 5 MB.")
    if not unpacker.eof:
        raise Refusal(field, "is damaged: some of it is missing or changed. Copy it again.")
    return data.decode(errors="replace")


def _from_base_32(body: str) -> bytes:
    """As `base64.b32decode`, whose loop in Python would take seconds at the size limit."""
    size, spare_bits = divmod(len(body) * 5, 8)
    return (int(body.lower().translate(_BASE_32) or "0", 32) >> spare_bits).to_bytes(size)


def _from_json(text: str, field: str) -> Unpacked:
    document = save_format.loads(text, field)
    if document.get("app") != APP:
        raise Refusal(field, "is not a Tallybones backup.")
    if "storage" in document:
        return _rescued(document["storage"], field)
    return Unpacked(from_json(Parcel, save_format.opened(document, field), field))


def _rescued(texts: object, field: str) -> Unpacked:
    if not isinstance(texts, dict):
        raise Refusal(field, "is not a Tallybones backup.")
    unreadable = []

    def records(prefix: str, kind: type[T]) -> tuple[T, ...]:
        found = []
        for key in sorted(key for key in texts if key.startswith(prefix)):
            try:
                found.append(save_format.read(kind, str(texts[key]), field))
            except save_format.NewerFormat:
                raise
            except Refusal:
                unreadable.append(key)
        return tuple(found)

    characters: tuple[Character[Any], ...] = records(store.CHARACTER, Character)
    rolls = records(store.ROLL, Entry)
    house = next(iter(records(store.HOUSE, House)), None)
    if not (characters or rolls or house):
        raise Refusal(field, "holds nothing that can be read.")
    made = max((each.updated for each in characters), default=0)
    return Unpacked(Parcel(Kind.BACKUP, made, characters, rolls, house), len(unreadable))
