"""Writing several keys to the browser's storage as one change."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Protocol

PREFIX = "tallybones."


class StorageError(Exception):
    """Storage is full, or blocked."""


class Storage(Protocol):
    """A store of texts by key. Any of its methods may raise `StorageError`."""

    def everything(self) -> dict[str, str]:
        """Every key that starts with `PREFIX`: other sites share this origin."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None:
        """Put a text under a key, or with None remove the key."""


class Transaction:
    """Puts that can be taken back. `stored` is what storage held at the start."""

    def __init__(self, storage: Storage, stored: Mapping[str, str]) -> None:
        self._storage = storage
        self._stored = stored
        self._replaced: list[tuple[str, str | None]] = []
        self.done: dict[str, str | None] = {}

    def put(self, key: str, text: str | None, spare: Iterator[str]) -> None:
        """Put one key, giving up `spare` keys one by one until it fits."""
        with suppress(StorageError):  # a write can fail once for no reason, which must cost nothing
            self._put(key, text)
            return
        while True:
            try:
                self._put(key, text)
            except StorageError:
                victim = next(spare, None)
                if victim is None:
                    raise
                self._give_up(victim)
            else:
                return

    def _give_up(self, key: str) -> None:
        # Full storage still takes a value it already holds. If even that fails, making room
        # will not help, and what was removed could never be put back.
        self._storage.put(key, self._storage.get(key))
        self._put(key, None)

    def _put(self, key: str, text: str | None) -> None:
        self._storage.put(key, text)
        self._replaced.append((key, self.done.get(key, self._stored.get(key))))
        self.done[key] = text

    def roll_back(self) -> None:
        # In reverse, each put returns storage to a state that it has already held. So that one
        # fits, and is as safe a place to stop as it was then.
        with suppress(StorageError):
            for key, text in reversed(self._replaced):
                self._storage.put(key, text)
