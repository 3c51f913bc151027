"""What makes a save of several keys all or nothing, whichever write is its last.

A save begins by noting, in the `revision` key, how to take back each put that follows. The one
write that makes it count replaces that note with the keys that are still to be removed.
Reading only looks through that note and writes nothing, since its tab may be alive and mid-save.
"""

import json
import zlib
from collections.abc import Iterable, Mapping

from tallybones.play.patch import shared_ends
from tallybones.saves.format import dumps
from tallybones.saves.keys import REVISION
from tallybones.saves.storage import PREFIX


def taking_back(stored: Mapping[str, str], puts: Mapping[str, str]) -> str:
    """The note that would undo `puts`: each new key's name, and each old one's changed part."""
    return _note(
        _splice(key, text, stored[key]) if key in stored else key.removeprefix(PREFIX)
        for key, text in puts.items()
    )


def removing(keys: Iterable[str]) -> str:
    return _note(key.removeprefix(PREFIX) for key in keys)


def _note(items: Iterable[object]) -> str:
    listed = list(items)
    return dumps(listed) if listed else ""


def _splice(key: str, new: str, old: str) -> object:
    start, tail = shared_ends(new, old)
    was = old[start : len(old) - tail]
    return [key.removeprefix(PREFIX), _checksum(new), start, len(new) - tail, was]


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def repairs(stored: Mapping[str, str]) -> dict[str, str | None]:
    """The puts that would end a save that was cut off, in an order that needs no more room."""
    found: dict[str, str | None] = {}
    _, bracket, note = stored.get(REVISION, "").partition("[")
    try:
        for item in reversed(json.loads(bracket + note) if note else ()):
            if isinstance(item, str):
                if PREFIX + item in stored:
                    found[PREFIX + item] = None
                continue
            name, checksum, start, end, was = item
            if _checksum(text := stored.get(PREFIX + name, "")) == checksum:
                found[PREFIX + name] = text[:start] + was + text[end:]
    except (RecursionError, TypeError, ValueError):  # a damaged note says nothing of the records
        return {}
    return found


def repaired(stored: Mapping[str, str], puts: Mapping[str, str | None]) -> dict[str, str]:
    return {key: text for key, text in {**stored, **puts}.items() if text is not None}
