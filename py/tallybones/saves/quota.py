"""Fitting a change into storage that may be full.

Caches go first, then undo steps, then the oldest rolls, and never a character.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, takewhile

from tallybones.saves.keys import CACHE, CHARACTER, REDO, REVISION, ROLL, UNDO
from tallybones.saves.storage import Storage, StorageError, Transaction


class Quota:
    """One attempt to put `texts` into storage that holds `stored`. None removes a key."""

    def __init__(
        self, storage: Storage, stored: Mapping[str, str], texts: Mapping[str, str | None]
    ) -> None:
        self._transaction = Transaction(storage, stored)
        self._stored = stored
        self._texts = texts

    def save(self, revision: str) -> Mapping[str, str | None]:
        """What was put, and with None what was removed or shed.

        Raises `StorageError`, with storage as it was, unless all that matters fitted.
        """
        wanted = sorted(key for key, text in self._texts.items() if text is not None)
        steps = [key for key in wanted if key.startswith((UNDO, REDO))]
        # The newest roll is on screen and explains the sheets, so it stands or falls with them.
        older_rolls = [key for key in wanted if key.startswith(ROLL)][:-1]
        try:
            self._put_essentials(set(steps + older_rolls), revision)
            self._put_rolls(older_rolls)
            self._put_steps(steps)
        except StorageError:
            self._transaction.roll_back()
            raise
        return self._transaction.done

    def _put_essentials(self, others: set[str], revision: str) -> None:
        spare = self._spare(CACHE, REDO, UNDO, ROLL)
        # Removals make room, so they go first. A roll-back restores them if the rest fails.
        for key in sorted(self._texts, key=lambda key: self._texts[key] is not None):
            if key not in others:
                self._transaction.put(key, self._texts[key], spare)
        self._transaction.put(REVISION, revision, spare)

    def _put_rolls(self, rolls: list[str]) -> None:
        """Newest first, each displacing only older ones, until one does not fit."""
        try:
            while rolls:
                key = rolls[-1]
                older = takewhile(key.__gt__, self._spare(ROLL))
                self._transaction.put(
                    key, self._texts[key], chain(self._spare(CACHE, REDO, UNDO), older)
                )
                rolls.pop()
        except StorageError:
            self._remove(rolls)

    def _put_steps(self, steps: list[str]) -> None:
        spare = self._spare(CACHE, REDO, UNDO)
        if any(key.startswith(CHARACTER) and not text for key, text in self._texts.items()):
            # The step that undoes a deletion holds the only copy of a character.
            spare = self._spare(CACHE, REDO, UNDO, ROLL)
        try:
            for key in steps:
                self._transaction.put(key, self._texts[key], spare)
        except StorageError:
            # With the latest step missing, the earlier ones would undo to the wrong state.
            self._remove([*self._spare(REDO, UNDO), *steps])

    def _remove(self, keys: list[str]) -> None:
        for key in keys:
            self._transaction.put(key, None, iter(()))

    def _spare(self, *prefixes: str) -> Iterator[str]:
        """Lazy, so that a save with room to spare never sorts a thousand keys."""
        for prefix in prefixes:
            # Steps go from the far end, or those left would skip one.
            for key in self._untouched[:: -1 if prefix == REDO else 1]:
                if key.startswith(prefix) and key not in self._transaction.done:
                    yield key

    @cached_property
    def _untouched(self) -> list[str]:
        return sorted(self._stored.keys() - self._texts.keys())
