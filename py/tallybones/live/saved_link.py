"""The link and the latest pages, in the same store as the sheets so that all are saved together."""

import json
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from typing import Any

from tallybones.live.link_record import LinkRecord
from tallybones.live.page import Page, unpacked
from tallybones.play.codec import to_json
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves.keys import LIVE
from tallybones.saves.store import Store

OWN = f"{LIVE}.own"  # this phone's latest envelope
PARTS = f"{LIVE}.parts"  # of a page that is being scanned


@dataclass(frozen=True)
class KeptPage:
    """Another phone's page, and the envelope that it came in, with which to refill a relay."""

    topic: str
    envelope: str
    packed: str
    written: int = 0  # in milliseconds, by its author's clock

    @property
    def page(self) -> Page:
        return _page(self.packed)


_page = lru_cache(maxsize=48)(unpacked)


def key_of(author: str) -> str:
    return f"{LIVE}.{author}"


class SavedLink:
    """The link and its pages in storage. It reads afresh, as another tab may change them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._link: tuple[str | None, LinkRecord | None] = None, None
        self._written: dict[int, tuple[object, object]] = {}
        self._kept: dict[str, tuple[str | None, KeptPage | None]] = {}

    @property
    def link(self) -> LinkRecord | None:
        text = self._store.text(LIVE)
        if text != self._link[0]:
            try:
                self._link = text, save_format.read(LinkRecord, text or "", "Link")
            except Refusal:  # the phone is then simply not linked
                self._link = text, None
        return self._link[1]

    def kept(self, author: str) -> KeptPage | None:
        text = self._store.text(key_of(author))
        if text != self._kept.get(author, (None,))[0]:
            try:
                kept = KeptPage(*json.loads(text or ""))
                _page(kept.packed)
            except (TypeError, ValueError):  # its phone or a relay will bring it again
                kept = None
            self._kept[author] = text, kept
        return self._kept.get(author, (None, None))[1]

    def link_text(self, link: LinkRecord) -> dict[str, str | None]:
        if link == self.link:
            return {}
        # The outbox can be long and changes little, so each slot is written out only once.
        self._written = {
            id(each): self._written.get(id(each)) or (each, to_json(each)) for each in link.outbox
        }
        data: Any = to_json(replace(link, outbox=()))
        data["outbox"] = [self._written[id(each)][1] for each in link.outbox]
        text = save_format.dumps({"format": save_format.FORMAT, "data": data})
        self._link = text, link
        return {LIVE: text}

    def page_text(self, author: str, kept: KeptPage) -> dict[str, str | None]:
        return {key_of(author): save_format.dumps(list(astuple(kept)))}

    @property
    def parts(self) -> dict[str, str]:
        """The parts of a code that have been scanned so far, by their `Part`s as text."""
        try:
            return {
                part: str(text)
                for part, text in json.loads(self._store.text(PARTS) or "{}").items()
            }
        except (AttributeError, ValueError):  # they can be scanned again
            return {}

    def nothing(self) -> dict[str, str | None]:
        return {key: None for key in self._store.texts() if key.startswith(LIVE)}
