"""The device's saves: one storage key a record, so a tap writes only what it changed."""

from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar

from tallybones.play.character import Character
from tallybones.play.house import House
from tallybones.play.log import Entry
from tallybones.play.state import Change, State, Step
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves import keys
from tallybones.saves.device import Device
from tallybones.saves.keys import ASIDE, CACHE, CHARACTER, DEVICE, HOUSE, REDO, REVISION, ROLL, UNDO
from tallybones.saves.quota import Quota
from tallybones.saves.storage import Storage, StorageError

T = TypeVar("T")


class StoredRecords(Generic[T]):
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
        self.characters: StoredRecords[Character[Any]] = StoredRecords(self, CHARACTER, Character)
        self.log = StoredRecords(self, ROLL, Entry)
        self.steps = StoredRecords(self, UNDO, Step)
        self.undone = StoredRecords(self, REDO, Step)
        # By their names in `State` and `Change`.
        self._shelves: dict[str, StoredRecords[Any]] = {
            "characters": self.characters,
            "log": self.log,
            "steps": self.steps,
            "undone": self.undone,
        }
        self.aside: list[str] = []

    @property
    def state(self) -> State:
        return State(**self._shelves, house=self.read(HOUSE, House) or House())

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
                self._records[key] = read_record(kind, key, text)
            except save_format.NewerFormat:
                self.newer = True
                self._records[key] = None
            except Refusal:
                if self.catch_up():  # another tab may have mended it
                    return self.read(key, kind)
                self._write({keys.aside(key, self._new_id()): text, key: None})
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
                    self.unsaved[keys.aside(key, self._new_id())] = ours
        self._stored, self.blocked = stored, False
        self._take_stock()

    def _take_stock(self) -> None:
        names = sorted(self.texts())
        self.aside = [key for key in names if key.startswith(ASIDE)]
        for shelf in self._shelves.values():
            start = len(shelf.prefix)
            shelf.ids = [key[start:] for key in names if key.startswith(shelf.prefix)]
        odd = {
            key: text
            for key, text in self._stored.items()
            if keys.is_record(key)
            and not (save_format.looks_readable(text) and keys.is_well_formed(key))
        }
        # Newer data is looked for first: once any is found, nothing may be moved.
        self.newer = any(map(save_format.is_newer, odd.values()))
        for key in odd:
            if owner := self._shelf_of(key):
                owner.get(keys.id_in(key))
        self.read(HOUSE, House)
        self.read(DEVICE, Device)

    def catch_up(self) -> bool:
        """Load again if another tab has saved since this one looked, and say whether it had."""
        try:
            revision = self._storage.get(REVISION)
        except StorageError:
            return False
        if revision == self._stored.get(REVISION) and not self.blocked:
            return False
        self.load()
        return not self.blocked

    def commit(self, change: Change, device: Device | None = None) -> None:
        """Save a change, or raise a `Refusal` and change nothing."""
        if self.catch_up():
            raise Refusal("Save", "another tab saved first, so nothing was changed. Try again.")
        for character_id in change.characters:
            self.characters.get(character_id)  # if damaged, it is set aside and not overwritten
        records: dict[str, object] = {
            shelf.prefix + record_id: record
            for name, shelf in self._shelves.items()
            for record_id, record in getattr(change, name).items()
        }
        if not self._stored.get(DEVICE, "").startswith(save_format.OPENINGS[-1]):
            # A tab of an older release stops writing when it sees one record in a newer format.
            device = device or self.device
        records |= {key: new for key, new in ((HOUSE, change.house), (DEVICE, device)) if new}
        self._write(
            {
                key: save_format.write(record, _called(record)) if record else None
                for key, record in records.items()
            }
        )
        for key, record in records.items():
            if record and (key in self._stored or key in self.unsaved):
                self._records[key] = record

    def discard_aside(self) -> None:
        seen = dict.fromkeys(self.aside)
        self.catch_up()
        self._write(seen)

    def cached(self, name: str) -> str | None:
        return self._stored.get(CACHE + name)

    def cache(self, name: str, text: str) -> None:
        if self.newer or self.cached(name) == text:
            return
        try:
            self._storage.put(CACHE + name, text)
            self._stored[CACHE + name] = text
        except StorageError:
            # Left there, the old one would show a sheet as it no longer is.
            with suppress(StorageError):
                self._storage.put(CACHE + name, None)
                self._stored.pop(CACHE + name, None)

    def _shelf_of(self, key: str) -> StoredRecords[Any] | None:
        return next(
            (shelf for shelf in self._shelves.values() if key.startswith(shelf.prefix)), None
        )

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
        try:
            done = Quota(self._storage, self._stored, self.unsaved).save(self._new_id())
        except StorageError:
            return
        for key, text in done.items():
            if text is None:
                self.shed |= key.startswith((ROLL, UNDO, REDO)) and bool(
                    self.unsaved.get(key, True)
                )
                self._index(key, present=False)
                self._stored.pop(key, None)
            else:
                self._stored[key] = text
            self.unsaved.pop(key, None)


def _called(record: object) -> str:
    return record.name if isinstance(record, Character) else type(record).__name__


def read_record(kind: type[T], key: str, text: str) -> T:
    record = save_format.read(kind, text, "Save")
    if getattr(record, "id", "") != keys.id_in(key):
        raise Refusal("Save", "is filed under another record's id.")
    return record
