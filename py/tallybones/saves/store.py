"""The device's saves: one storage key a record, so a tap writes only what it changed."""

from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tallybones.play.character import Character
from tallybones.play.events import Event
from tallybones.play.house import House
from tallybones.play.journal import Bundle, Journal
from tallybones.play.log import Entry
from tallybones.play.state import Change, State, Step
from tallybones.play.tables import Table
from tallybones.play.values import ID_LENGTH
from tallybones.rules.refusal import Refusal
from tallybones.saves import format as save_format
from tallybones.saves import keys, write_ahead
from tallybones.saves.device import Device
from tallybones.saves.keys import (
    ASIDE,
    BUNDLE,
    CACHE,
    CHARACTER,
    DEVICE,
    EVENT,
    HOUSE,
    JOURNAL,
    REDO,
    REVISION,
    ROLL,
    TABLE,
    UNDO,
)
from tallybones.saves.quota import STEPS, Save, is_spare_event, put_whole
from tallybones.saves.storage import Storage, StorageError, Transaction

T = TypeVar("T")

PROBE = f"{CACHE}probe"
PROBE_STEP = 256  # how closely free room is measured, in characters
AS_WRITTEN, NEW_DEVICE = House(), Device()  # until either has been saved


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
    """The device's records. Play goes on from memory: what storage refuses waits in `unsaved`."""

    def __init__(self, storage: Storage, new_id: Callable[[], str]) -> None:
        self._storage = storage
        self._new_id = new_id
        self._stored: dict[str, str] = {}  # as it will be once the repairs are made
        self._repairs: dict[str, str | None] = {}  # what a save that was cut off has left to do
        self._records: dict[str, Any] = {}
        self._loads = 0
        self.unsaved: dict[str, str | None] = {}
        self.blocked = False
        self.newer = False  # a later release has written here, so this one must not
        self.shed = False
        self.cleared = False  # storage was emptied, and what it held waits in `unsaved`
        self.characters: StoredRecords[Character[Any]] = StoredRecords(self, CHARACTER, Character)
        self.log = StoredRecords(self, ROLL, Entry)
        self.events = StoredRecords(self, EVENT, Event)
        self.steps = StoredRecords(self, UNDO, Step)
        self.undone = StoredRecords(self, REDO, Step)
        self.tables = StoredRecords(self, TABLE, Table)
        self.journals = StoredRecords(self, JOURNAL, Journal)
        self.bundles = StoredRecords(self, BUNDLE, Bundle)
        # By their names in `Change`.
        self._shelves: dict[str, StoredRecords[Any]] = {
            "characters": self.characters,
            "log": self.log,
            "events": self.events,
            "steps": self.steps,
            "undone": self.undone,
            "tables": self.tables,
            "journals": self.journals,
            "bundles": self.bundles,
        }
        self.aside: list[str] = []

    @property
    def state(self) -> State:
        house = self.read(HOUSE, House) or AS_WRITTEN
        shelves = self.characters, self.log, self.events, self.steps, self.undone, self.tables
        return State(*shelves, self.journals, self.bundles, house)

    @property
    def device(self) -> Device:
        return self.read(DEVICE, Device) or NEW_DEVICE

    @property
    def upgrading_from(self) -> int:
        """The older format that storage is still in, or 0 if it needs no upgrade."""
        text = self._stored.get(DEVICE)
        if text is None:  # format 1 saved no device until a preference was set
            records = (each for key, each in self._stored.items() if keys.is_record(key))
            return int(any(each.startswith(save_format.OPENINGS[0]) for each in records))
        for version, opening in enumerate(save_format.OPENINGS[:-1], 1):
            if text.startswith(opening):
                return version
        return self.device.upgrading_from

    def texts(self) -> dict[str, str]:
        """Every record as it was last written, whether storage took it or not."""
        merged = write_ahead.repaired(self._stored, self.unsaved)
        return {k: text for k, text in merged.items() if not k.startswith((CACHE, REVISION))}

    @property
    def version(self) -> object:
        """A value that changes whenever anything has been saved, or has failed to be."""
        return self._loads, self._stored.get(REVISION), tuple(self.unsaved.items())

    @property
    def size(self) -> int:
        """How many characters of storage the saves take."""
        return sum(map(len, self._stored)) + sum(map(len, self._stored.values()))

    def text(self, key: str) -> str | None:
        return self.unsaved.get(key, self._stored.get(key))

    def read(self, key: str, kind: type[T]) -> T | None:
        if key not in self._records:
            text = self.text(key)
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
        self._repairs = write_ahead.repairs(stored)
        stored = write_ahead.repaired(stored, self._repairs)
        if self._was_cleared(stored):
            self._keep_from_clearing(stored)
        for key in self._stored.keys() | stored.keys():
            if self._stored.get(key) != stored.get(key):
                self._records.pop(key, None)
                # Another tab's save wins over one that this tab never managed to make.
                ours = self.unsaved.pop(key, None)
                if ours and ours != stored.get(key) and key.startswith(CHARACTER):
                    self.unsaved[keys.aside(key, self._new_id())] = ours
                    self._forget_unsaved_events()
        self._stored, self.blocked = stored, False
        self._loads += 1
        self._take_stock()

    def _forget_unsaved_events(self) -> None:
        """Drop unsaved events, which belong to a sheet that has been set aside."""
        for key in [key for key, text in self.unsaved.items() if is_spare_event(key, text or "")]:
            del self.unsaved[key]
            self._records.pop(key, None)

    def _was_cleared(self, stored: Mapping[str, str]) -> bool:
        """Whether storage was emptied. Revisions start with the first one's id, which shows it."""
        first, dot, _ = self._stored.get(REVISION, "").partition(".")
        return bool(first) and not (
            REVISION in stored and stored[REVISION].startswith(first if dot else "")
        )

    def _keep_from_clearing(self, stored: Mapping[str, str]) -> None:
        # If another tab has begun afresh, its steps and ours would not make one history.
        self.unsaved = {
            key: text
            for key, text in self.texts().items()
            if REVISION not in stored or not (key.startswith(STEPS) or is_spare_event(key, text))
        }
        self._stored, self._records, self.cleared = {}, {}, True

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

    def commit(
        self,
        change: Change,
        device: Device | None = None,
        *,
        may_shed: bool = True,
        more: Mapping[str, str | None] | None = None,
    ) -> None:
        """Save a change, with any `more` keys, or raise a `Refusal` and change nothing.

        Unless it `may_shed`, a change is refused rather than push out an undo step or a roll.
        """
        if self.catch_up():
            raise Refusal("Save", "another tab saved first, so nothing was changed. Try again.")
        for character_id in change.characters:
            self.characters.get(character_id)  # if damaged, it is set aside and not overwritten
        records: dict[str, object] = {
            shelf.prefix + record_id: record
            for name, shelf in self._shelves.items()
            for record_id, record in getattr(change, name).items()
        }
        records |= {key: new for key, new in ((HOUSE, change.house), (DEVICE, device)) if new}
        texts = {
            key: save_format.write(record, _called(record)) if record else None
            for key, record in records.items()
        }
        texts |= more or {}
        if may_shed or not self.is_saving:
            self._write(texts)
        elif not self._save(texts, may_shed=False):
            raise Refusal("Storage", "has no room for this, so nothing was changed.")
        for key, record in records.items():
            if record and (key in self._stored or key in self.unsaved):
                self._records[key] = record
        # A roll that has outlived its event is seldom read, and its text takes far less memory.
        for event_id, event in change.events.items():
            if event is None:
                self._records.pop(ROLL + event_id, None)

    @property
    def is_saving(self) -> bool:
        return not (self.newer or self.blocked or self.unsaved)

    def room(self, wanted: int) -> int:
        """How many of `wanted` more characters storage would take. Only trying can tell."""
        if not self.is_saving:
            return wanted  # play goes on from memory
        low = sum(len(text) for key, text in self._stored.items() if key.startswith(CACHE))
        cached, high, size = low, wanted, wanted
        while low < size:
            try:
                self._storage.put(PROBE, "x" * (size - cached))
                self._storage.put(PROBE, None)
                low = size
            except StorageError:
                high = size
            size = (low + high) // 2 if high - low > PROBE_STEP else low
        return min(low, wanted)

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
        if self.unsaved and not (self.newer or self.blocked):
            self._save(self.unsaved)

    def _save(self, texts: Mapping[str, str | None], *, may_shed: bool = True) -> bool:
        first = self._stored.get(REVISION, "").partition(".")[0][:ID_LENGTH] or self._new_id()
        begun, ended = (f"{first}.{self._new_id()}" for _ in range(2))
        try:
            self._repair()
            save = Save(texts, self._format_mark(), begun, ended, may_shed)
            done = put_whole(self._storage, self._stored, save)
        except StorageError:
            return False
        for key, text in done.items():
            if text is None:
                self.shed |= key.startswith((ROLL, EVENT, UNDO, REDO)) and bool(
                    texts.get(key, True)
                )
            if text is None or key not in self.unsaved:
                self._index(key, present=text is not None)
            if text is None:
                self._stored.pop(key, None)
            else:
                self._stored[key] = text
            self.unsaved.pop(key, None)
        self.cleared = False
        return True

    def _repair(self) -> None:
        if self._repairs:
            transaction = Transaction(self._storage, self._stored)
            caches = iter([key for key in self._stored if key.startswith(CACHE)])
            for key, text in self._repairs.items():
                transaction.put(key, text, caches)
            self._stored, self._repairs = write_ahead.repaired(self._stored, transaction.done), {}

    def _format_mark(self) -> dict[str, str]:
        """The device's record in today's format, which stops an older release's tab writing."""
        text = self._stored.get(DEVICE)
        if text and text.startswith(save_format.OPENINGS[-1]):
            return {}
        try:
            device = Device() if text is None else read_record(Device, DEVICE, text)
        except Refusal:  # it is being set aside, and must not be overwritten first
            return {}
        # This is written apart from the save, which may be cut off, so it says what is still owed.
        device = replace(device, upgrading_from=self.upgrading_from)
        return {DEVICE: save_format.write(device, "Device")}


def _called(record: object) -> str:
    return record.name if isinstance(record, Character) else type(record).__name__


def read_record(kind: type[T], key: str, text: str) -> T:
    record = save_format.read(kind, text, "Save")
    if getattr(record, "id", "") != keys.id_in(key):
        raise Refusal("Save", "is filed under another record's id.")
    return record
