"""The device's saves: one storage key a record, so a tap writes only what it changed."""

from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, Generic, TypeVar

from tallybones.play.character import Character
from tallybones.play.house import House
from tallybones.play.log import Entry
from tallybones.play.state import Change, State, Step
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves.device import Device
from tallybones.saves.storage import PREFIX, Storage, StorageError, Transaction

T = TypeVar("T")

CHARACTER = f"{PREFIX}character."
ROLL = f"{PREFIX}roll."
UNDO = f"{PREFIX}undo."
ASIDE = f"{PREFIX}aside."
HOUSE = f"{PREFIX}house"
DEVICE = f"{PREFIX}device"
REVISION = f"{PREFIX}revision"  # changes with every save, which is how a stale tab can tell
CACHE = f"{PREFIX}cache."  # worth nothing once lost, so the first to go when space is short


class Shelf(Generic[T]):
    """The records under one prefix."""

    def __init__(self, store: "Store", prefix: str, kind: type[T]) -> None:
        self._store = store
        self._kind = kind
        self.prefix = prefix
        self.ids: list[str] = []

    def get(self, record_id: str) -> T | None:
        return self._store.read(self.prefix + record_id, self._kind)

    def newest_first(self) -> Iterator[T]:
        return filter(None, map(self.get, self.ids[::-1]))


class Store:
    """Play always goes on from memory. What storage would not take waits in `unsaved`."""

    def __init__(self, storage: Storage, new_id: Callable[[], str]) -> None:
        self._storage = storage
        self._new_id = new_id
        self._stored: dict[str, str] = {}
        self._records: dict[str, Any] = {}
        self.unsaved: dict[str, str | None] = {}
        self.blocked = False
        self.newer = False  # a later release has written here, so this one must not
        self.shed = False
        self.characters: Shelf[Character[Any]] = Shelf(self, CHARACTER, Character)
        self.log = Shelf(self, ROLL, Entry)
        self.steps = Shelf(self, UNDO, Step)
        self._shelves: tuple[Shelf[Any], ...] = self.characters, self.log, self.steps
        self.aside: list[str] = []

    @property
    def state(self) -> State:
        return State(self.characters, self.log, self.steps, self.read(HOUSE, House) or House())

    @property
    def device(self) -> Device:
        return self.read(DEVICE, Device) or Device()

    def texts(self) -> dict[str, str]:
        """Every record as it was last written, whether storage took it or not."""
        merged = {**self._stored, **self.unsaved}
        return {
            k: text for k, text in merged.items() if text is not None and not k.startswith(CACHE)
        }

    def read(self, key: str, kind: type[T]) -> T | None:
        if key not in self._records:
            text = self.unsaved.get(key, self._stored.get(key))
            if text is None:
                return None
            try:
                self._records[key] = _checked(kind, key, text)
            except save_format.NewerFormat:
                self.newer = True
                self._records[key] = None
            except Refusal:
                self._write({self._aside_key(key): text, key: None})
                return None
        record: T | None = self._records[key]
        return record

    def load(self) -> None:
        """Read storage afresh: at the start, and whenever another tab has written."""
        try:
            stored = self._storage.everything()
        except StorageError:
            self.blocked = True
            return
        for key in self._stored.keys() | stored.keys():
            if self._stored.get(key) != stored.get(key):
                self._records.pop(key, None)
                # Another tab's save wins over one that this tab never managed to make.
                if (ours := self.unsaved.pop(key, None)) and key.startswith(CHARACTER):
                    self.unsaved[self._aside_key(key)] = ours
        self._stored, self.blocked = stored, False
        self._take_stock()

    def _take_stock(self) -> None:
        texts = self.texts()
        keys = sorted(texts)
        self.aside = [key for key in keys if key.startswith(ASIDE)]
        for shelf in self._shelves:
            start = len(shelf.prefix)
            shelf.ids = [key[start:] for key in keys if key.startswith(shelf.prefix)]
        odd = [
            key
            for key in keys
            if not save_format.looks_current(texts[key])
            and key.startswith((CHARACTER, ROLL, UNDO, HOUSE, DEVICE))
        ]
        # Newer data is looked for first: once any is found, nothing may be moved.
        self.newer = any(_is_newer(texts[key]) for key in odd)
        for key in odd:
            if owner := self._shelf_of(key):
                owner.get(key.removeprefix(owner.prefix))
        self.read(HOUSE, House)
        self.read(DEVICE, Device)

    def catch_up(self) -> bool:
        """Load again if another tab has saved since this one looked, and say whether it had."""
        with suppress(StorageError):
            if self._storage.get(REVISION) != self._stored.get(REVISION):
                self.load()
                return True
        return False

    def commit(self, change: Change, device: Device | None = None) -> None:
        """Save a change, or raise a `Refusal` and change nothing if a record is out of bounds."""
        records: dict[str, object] = {
            shelf.prefix + record_id: record
            for shelf, changed in zip(
                self._shelves, (change.characters, change.log, change.steps), strict=True
            )
            for record_id, record in changed.items()
        }
        records |= {key: new for key, new in ((HOUSE, change.house), (DEVICE, device)) if new}
        self._write(
            {
                key: save_format.write(record, type(record).__name__) if record else None
                for key, record in records.items()
            }
        )
        for key, record in records.items():
            if record and (key in self._stored or key in self.unsaved):
                self._records[key] = record

    def discard_aside(self) -> None:
        self._write(dict.fromkeys(self.aside))

    def cached(self, name: str) -> str | None:
        return self._stored.get(CACHE + name)

    def cache(self, name: str, text: str) -> None:
        if not self.newer and self.cached(name) != text:
            with suppress(StorageError):
                self._storage.put(CACHE + name, text)
                self._stored[CACHE + name] = text

    def _aside_key(self, key: str) -> str:
        return f"{ASIDE}{self._new_id()}.{key.removeprefix(PREFIX)}"

    def _shelf_of(self, key: str) -> Shelf[Any] | None:
        return next((shelf for shelf in self._shelves if key.startswith(shelf.prefix)), None)

    def _index(self, key: str, *, present: bool) -> None:
        self._records.pop(key, None)
        if shelf := self._shelf_of(key):
            names, name = shelf.ids, key.removeprefix(shelf.prefix)
        elif key.startswith(ASIDE):
            names, name = self.aside, key
        else:
            return
        known = self.unsaved.get(key, self._stored.get(key)) is not None
        if present and not known:
            insort(names, name)
        elif known and not present:
            names.remove(name)

    def _write(self, texts: Mapping[str, str | None]) -> None:
        for key, text in texts.items():
            self._index(key, present=text is not None)
            self.unsaved[key] = text
        if self.newer or self.blocked or not self.unsaved:
            return
        transaction = Transaction(self._storage, self._stored)
        try:
            self._put_unsaved(transaction)
        except StorageError:
            transaction.roll_back()
            return
        for key, text in transaction.done.items():
            if text is None:
                self.shed |= key.startswith((ROLL, UNDO)) and bool(self.unsaved.get(key, True))
                self._index(key, present=False)
                self._stored.pop(key, None)
            else:
                self._stored[key] = text
            self.unsaved.pop(key, None)

    def _put_unsaved(self, transaction: Transaction) -> None:
        """When space is short, undo goes first, then the oldest rolls, and never a character."""
        history = self._spare(CACHE, UNDO)
        spare = chain(history, self._spare(ROLL))
        steps = {key: text for key, text in self.unsaved.items() if text and key.startswith(UNDO)}
        # Removals make room, so they go first. A roll-back restores them if the rest fails.
        for key, text in sorted(self.unsaved.items(), key=lambda item: item[1] is not None):
            if key not in steps:
                transaction.put(key, text, spare)
        transaction.put(REVISION, self._new_id(), spare)
        try:
            for key, text in steps.items():
                transaction.put(key, text, history)
        except StorageError:
            # With the latest step missing, the earlier ones would undo to the wrong state.
            for step_id in self.steps.ids:
                transaction.put(UNDO + step_id, None, history)

    def _spare(self, *prefixes: str) -> Iterator[str]:
        for prefix in prefixes:
            keys = sorted(key for key in self._stored if key.startswith(prefix))
            yield from (key for key in keys if key not in self.unsaved)


def _checked(kind: type[T], key: str, text: str) -> T:
    record = save_format.read(kind, text, "Save")
    if not key.endswith(getattr(record, "id", "")):
        raise Refusal("Save", "is filed under another record's id.")
    return record


def _is_newer(text: str) -> bool:
    try:
        save_format.opened(save_format.loads(text, "Save"), "Save")
    except Refusal as refusal:
        return isinstance(refusal, save_format.NewerFormat)
    return False
