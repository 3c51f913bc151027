"""Reading a parcel out of whatever a player pasted or picked."""

import codecs
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves import format as save_format
from tallybones.saves.parcel import APP, CODE_END, CODE_START, MAX_BYTES, Parcel
from tallybones.saves.rescue import rescued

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
_LONE_END = re.compile(f"{_DASH}(?<=[A-Z2-7]{{20}}.){CODE_END[1:]}")
_SIGNATURE = re.compile(rf'"app"[\s>]*:[\s>]*"{APP}"')
_OPENING = re.compile(r'\{[\s>]*"')
_BREAK = re.compile(r" ?\n")
_HYPHEN_BREAK = re.compile(r"(?<=\w)-\n")
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)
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
    with suppress(UnicodeError):
        # Not final: a file cut off inside a character is reported as cut off, further on.
        return codecs.getincrementaldecoder(encoding)().decode(data)
    # If any of it is proper UTF-8, Windows' old encoding would garble every accent unnoticed.
    if encoding == "utf-8-sig" and data.decode(errors="ignore").isascii():
        with suppress(UnicodeError):
            return data.decode("cp1252")
    raise Refusal("File", "is not text, or is damaged, so it cannot be read as a backup.")


def unpack(text: str, field: str) -> Unpacked:
    """Find the backup or the code in `text`. Words around it do no harm."""
    check_size(len(text), field)
    if not text.strip():
        raise Refusal(field, "is empty.")
    # A backup is looked for first, since its notes may hold a code.
    if signature := _SIGNATURE.search(text):
        return _opened(_document(text, signature.start(), field), field)
    squeezed = _PADDING.sub("", text)
    if _START.search(squeezed):
        return _opened(save_format.loads(_from_code(squeezed, field), field), field)
    if _LONE_END.search(squeezed):
        raise Refusal(field, f"is cut off: its start, {CODE_START}, is missing.")
    if '"sheet":' in text or '"report":' in text:
        raise Refusal(field, "is cut off: its start is missing.")
    if f"“{APP}”" in text:
        raise Refusal(field, "has had its quotation marks curled by an editor. Use the original.")
    raise Refusal(field, f"holds no Tallybones backup, and no code starting {CODE_START}.")


def _document(text: str, signature: int, field: str) -> dict[str, Any]:
    """The JSON around the signature, which comes first unless a tool has reordered it."""
    before = text[:signature].rstrip("> \t\r\n")
    opening = _OPENING.search(text, len(before) - 1 if before.endswith("{") else 0)
    if opening is None or opening.start() > signature:
        raise Refusal(field, "is cut off: its start is missing.")
    try:
        return save_format.loads(text[opening.start() :], field)
    except Refusal:
        if "\n" not in text[opening.start() :].rstrip():
            raise
        with suppress(Refusal):
            return save_format.loads(_unwrapped(text, opening.start()), field)
        raise


def _unwrapped(text: str, start: int) -> str:
    """The JSON at `start`, without the quote marks and line breaks that mail gave it."""
    line_start = text.rfind("\n", 0, start) + 1
    wrapped = _QUOTING.sub("", text[line_start : text.rfind("}") + 1])
    joined = _rejoined(wrapped.replace("\r", ""))
    return joined[len(_QUOTING.sub("", text[line_start:start])) :]


def _rejoined(wrapped: str) -> str:
    """Unchanged unless it is plain which breaks stand for a space: a guess would alter names."""
    lines = wrapped.split("\n")
    if len(lines) > 2 and len(set(map(len, lines[:-1]))) == 1:
        return "".join(lines)  # cut at a column
    width = max(map(len, lines))
    if any(" " in line.rstrip() for line in lines if len(line) == width):
        return wrapped
    # The longest line is one word that was left whole, so it was wrapped between words.
    return _BREAK.sub(" ", _HYPHEN_BREAK.sub("-", wrapped))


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


def _opened(document: dict[str, Any], field: str) -> Unpacked:
    if document.get("app") != APP:
        raise Refusal(field, "is not a Tallybones backup.")
    if "storage" in document:
        return Unpacked(*rescued(document["storage"], field))
    return Unpacked(save_format.opened(Parcel, document, field))
