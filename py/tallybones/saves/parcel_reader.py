"""Reading parcels out of whatever a player pasted or picked."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves import format as save_format
from tallybones.saves.files import MAX_BYTES, check_size
from tallybones.saves.parcel import APP, CODE_END, CODE_START, Parcel
from tallybones.saves.rescue import rescued

MAX_PARCELS = 100

# What chat and mail apps put into a long word: breaks, quote marks, soft hyphens.
_PADDING = re.compile(r"=\r?\n|&gt;|[\s>|`\\\u00ad\u200b-\u200f\u2060\ufeff]+")
_DASH = "[-\u2010-\u2015\u2212]"
_START = re.compile(CODE_START.replace("-", _DASH), re.IGNORECASE)
_END = re.compile(CODE_END.replace("-", _DASH), re.IGNORECASE)
_LONE_END = re.compile(f"{_DASH}(?<=[A-Z2-7]{{20}}.){CODE_END[1:]}")
# Packed data starts with one of four pairs of letters, which tells a code from talk about codes.
_PACKED = re.compile("P[A-D][A-Z2-7]{18}", re.IGNORECASE)
_SIGNATURE = re.compile(rf'"app"[\s>]*:[\s>]*"{APP}"')
_OPENING = re.compile(r'\{[\s>]*"')
_BREAK = re.compile(r" ?\n")
_HYPHEN_BREAK = re.compile(r"(?<=\w)-\n")
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)
_BASE_32 = str.maketrans("abcdefghijklmnopqrstuvwxyz234567", "0123456789abcdefghijklmnopqrstuv")


class NothingFound(Refusal):
    """There is no backup or code, not even a damaged one."""


@dataclass(frozen=True)
class Unpacked:
    parcels: tuple[Parcel, ...]
    unreadable: int = 0  # records of a rescue file that had to be left out
    refused: tuple[str, ...] = ()  # for each code that could not be read, the cause


def unpack(text: str, field: str) -> Unpacked:
    """Every backup and code in `text`, among any words. Raises a `Refusal` if none reads."""
    check_size(len(text), field)
    if not text.strip():
        raise Refusal(field, "is empty.")
    opened = []
    # Backups are taken out first, since their notes may hold a code.
    while signature := _SIGNATURE.search(text):
        document, text = _document(text, signature.start(), field)
        opened.append(_opened(document, field))
        _check_count(len(opened), field)
    squeezed, refusals, size = _PADDING.sub("", text), [], 0
    before, *pieces = _START.split(squeezed)
    codes = [each for each in pieces if _PACKED.match(each)]
    _check_count(len(opened) + len(codes), field)
    for code in codes if codes or opened else pieces[-1:]:
        try:
            data = _from_code(code, MAX_BYTES - size, field)
            size += len(data)
            if size <= MAX_BYTES:
                document = save_format.loads(data.decode(errors="replace"), field)
                opened.append(_opened(document, field))
        except Refusal as refusal:
            refusals.append(refusal)
        if size > MAX_BYTES:
            raise Refusal(field, "unpacks to more than the limit of 5 MB.")
    between = (before, *(rest for each in pieces for rest in _END.split(each, maxsplit=1)[1:]))
    headless = Refusal(field, f"is cut off: its start, {CODE_START}, is missing.")
    refusals += [headless for each in between if _LONE_END.search(each)]
    if not opened:
        raise refusals[0] if refusals else _not_found(text, field)
    parcels, unreadable = zip(*opened, strict=True)
    return Unpacked(parcels, sum(unreadable), tuple(each.cause for each in refusals))


def _check_count(count: int, field: str) -> None:
    if count > MAX_PARCELS:
        raise Refusal(field, f"holds more than the limit of {MAX_PARCELS} codes.")


def _not_found(text: str, field: str) -> Refusal:
    if '"sheet":' in text or '"report":' in text:
        return Refusal(field, "is cut off: its start is missing.")
    if f"“{APP}”" in text:
        return Refusal(field, "has had its quotation marks curled by an editor. Use the original.")
    return NothingFound(field, f"holds no Tallybones backup, and no code starting {CODE_START}.")


def _document(text: str, signature: int, field: str) -> tuple[dict[str, Any], str]:
    """The JSON object that holds the signature, and the rest of the text."""
    before = text[:signature].rstrip("> \t\r\n")
    opening = _OPENING.search(text, len(before) - 1 if before.endswith("{") else 0)
    if opening is None or opening.start() > signature:
        raise Refusal(field, "is cut off: its start is missing.")
    start = opening.start()
    try:
        document, after = save_format.loads_first(text[start:], field)
    except Refusal:
        if "\n" not in text[start:].rstrip():
            raise
        with suppress(Refusal):
            document, after = save_format.loads_first(_unwrapped(text, start), field)
            return document, text[:start] + after + text[text.rfind("}") + 1 :]
        raise
    return document, text[:start] + after


def _unwrapped(text: str, start: int) -> str:
    """The JSON at `start`, without the quote marks and line breaks that mail gave it."""
    line_start = text.rfind("\n", 0, start) + 1
    wrapped = _QUOTING.sub("", text[line_start : text.rfind("}") + 1])
    joined = _rejoined(wrapped.replace("\r", ""))
    return joined[len(_QUOTING.sub("", text[line_start:start])) :]


def _rejoined(wrapped: str) -> str:
    """JSON without the line breaks that mail added, unless a guess could alter a name."""
    lines = wrapped.split("\n")
    if len(lines) > 2 and len(set(map(len, lines[:-1]))) == 1:
        return "".join(lines)  # cut at a column
    width = max(map(len, lines))
    if any(" " in line.rstrip() for line in lines if len(line) == width):
        return wrapped
    # The longest line is one word that was left whole, so it was wrapped between words.
    return _BREAK.sub(" ", _HYPHEN_BREAK.sub("-", wrapped))


def _from_code(code: str, most: int, field: str) -> bytes:
    """What the text after a code's start unpacks to, as far as one byte more than `most`."""
    body, *after = _END.split(code, maxsplit=1)
    if not after:
        raise Refusal(field, f"is cut off: its end, {CODE_END}, is missing.")
    if stray := re.search("[^A-Za-z2-7]", body):
        raise Refusal(field, f"has a stray {quoted(stray[0])} inside it. Copy it again.")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(_from_base_32(body), most + 1)
    except zlib.error:
        data = b""
    if len(data) <= most and not unpacker.eof:
        raise Refusal(field, "is damaged: some of it is missing or changed. Copy it again.")
    return data


def _from_base_32(body: str) -> bytes:
    """As `base64.b32decode`, whose loop in Python would take seconds at the size limit."""
    size, spare_bits = divmod(len(body) * 5, 8)
    return (int(body.lower().translate(_BASE_32) or "0", 32) >> spare_bits).to_bytes(size)


def _opened(document: dict[str, Any], field: str) -> tuple[Parcel, int]:
    if document.get("app") != APP:
        raise Refusal(field, "is not a Tallybones backup.")
    if "storage" in document:
        return rescued(document["storage"], field)
    return save_format.opened(Parcel, document, field), 0
