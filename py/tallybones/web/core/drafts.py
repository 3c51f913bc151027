"""Lines that are typed and not yet added. They outlast their tab, which a session does not."""

from contextlib import suppress
from dataclasses import dataclass, replace

from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves.store import Store
from tallybones.web.core.session import Session
from tallybones.web.core.unsaved import Unsaved

CACHED_AS = "drafts"


@dataclass(frozen=True)
class Drafts:
    texts: tuple[Unsaved, ...] = ()


class DraftKeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._own: tuple[Unsaved, ...] = ()  # this tab's, as they were last kept

    def restored(self, session: Session) -> Session:
        """The session with the drafts that any tab has left, and none that one has added since."""
        own = tuple(each for each in session.unsaved if not each.is_draft)
        self._own = self._kept()
        is_kept = self._store.cached(CACHED_AS) is not None
        return replace(session, unsaved=(*own, *self._own)) if is_kept else session

    def keep(self, session: Session) -> None:
        own = tuple(each for each in session.unsaved if each.is_draft)
        if own != self._own:
            boxes = {
                each.box for each in (*own, *self._own) if (each in own) != (each in self._own)
            }
            texts = (
                *(e for e in self._kept() if e.box not in boxes),
                *(e for e in own if e.box in boxes),
            )
            with suppress(Refusal):  # half of an emoji is being typed
                self._store.cache(CACHED_AS, save_format.write(Drafts(texts), "Drafts"))
                self._own = own

    def _kept(self) -> tuple[Unsaved, ...]:
        with suppress(Refusal):
            return save_format.read(Drafts, self._store.cached(CACHED_AS) or "", "Drafts").texts
        return ()
