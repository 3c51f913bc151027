"""Fitting a change, whole, into storage that may be full.

Caches go first, then undo steps, then the oldest rolls and events, and never a character or a
written line.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile

from tallybones.saves import write_ahead
from tallybones.saves.format import is_a_written_line
from tallybones.saves.keys import (
    CACHE,
    CHARACTER,
    EVENT,
    LIVE,
    REDO,
    REVISION,
    ROLL,
    TABLE,
    UNDO,
    id_in,
)
from tallybones.saves.storage import Storage, StorageError, Transaction

STEPS = (REDO, UNDO)
PAST = (EVENT, ROLL)  # events and rolls are dropped together, oldest first
EVERYTHING = (CACHE, *STEPS, PAST)


@dataclass(frozen=True)
class Save:
    texts: Mapping[str, str | None]  # None removes a key
    first: Mapping[str, str]  # lands before the change, and apart from it
    begun: str  # the revision while it is being written
    ended: str
    may_shed: bool = True  # if not, only caches make room, and nothing of it is left out


def is_spare_event(key: str, text: str) -> bool:
    """Whether it is an event that may be dropped unasked."""
    return key.startswith(EVENT) and not is_a_written_line(text)


def put_whole(storage: Storage, stored: Mapping[str, str], save: Save) -> Mapping[str, str | None]:
    """What was put in storage that held `stored`, and with None what was removed or left out.

    Raises `StorageError`, with storage as it was, unless all that matters fitted.
    """
    puts = {key: text for key, text in sorted(save.texts.items()) if text is not None}
    # The newest roll is on screen and explains the sheets, so it stands or falls with them.
    older = [key for key in puts if key.startswith(ROLL) and key not in stored][:-1]
    # Even naming a key in the note takes room, so each try names fewer.
    while save.may_shed:
        with suppress(StorageError):
            return _Attempt(storage, stored, save, puts, older).run()
        if not older:
            puts = {key: text for key, text in puts.items() if not key.startswith(STEPS)}
            break
        kept = len(older) // 4
        for key in older[: len(older) - kept]:
            del puts[key]
        older = older[len(older) - kept :]
    try:
        return _Attempt(storage, stored, save, puts, older).run()
    except StorageError:
        events = [key for key, text in puts.items() if is_spare_event(key, text)]
        # A linked phone must not say that it has taken, or sent, an event that it has not kept.
        if not (save.may_shed and events) or LIVE in puts:
            raise
    # The sheets matter more. With one event missing, those before it could not be replayed.
    forgotten = dict.fromkeys(
        (*(k for k, text in stored.items() if is_spare_event(k, text)), *events)
    )
    puts = {key: text for key, text in puts.items() if key not in forgotten}
    return _Attempt(
        storage, stored, replace(save, texts={**save.texts, **forgotten}), puts, []
    ).run()


class _Attempt:
    def __init__(
        self,
        storage: Storage,
        stored: Mapping[str, str],
        save: Save,
        puts: Mapping[str, str],
        older_rolls: list[str],
    ) -> None:
        self._transaction = Transaction(storage, stored)
        self._stored = stored
        self._save = save
        self._puts = puts
        self._older_rolls = older_rolls
        self._removals = [key for key, text in save.texts.items() if text is None and key in stored]
        self._steps = [key for key, text in save.texts.items() if text and key.startswith(STEPS)]

    def run(self) -> Mapping[str, str | None]:
        try:
            for key, text in self._save.first.items():
                self._transaction.put(key, text, self._spare(*EVERYTHING))
            self._begin()
            self._put_all()
            self._end()
        except StorageError:
            self._transaction.roll_back()
            raise
        return dict.fromkeys(self._save.texts) | self._transaction.done

    def _begin(self) -> None:
        note = ""
        if not self._is_one_write:
            # Padded, so that there is sure to be room for the note that ends the save.
            note = write_ahead.taking_back(self._stored, self._puts)
            note = note.ljust(len(write_ahead.removing(self._removals)))
        spare = self._for_roll(self._older_rolls[0]) if self._older_rolls else None
        self._transaction.put(REVISION, self._save.begun + note, spare or self._spare(*EVERYTHING))

    def _put_all(self) -> None:
        spare, others = self._spare(*EVERYTHING), {*self._steps, *self._older_rolls}
        for key, text in self._puts.items():
            if key not in others:
                self._transaction.put(key, text, spare)
        # Newest first, until one does not fit.
        self._put_if_room((key, self._for_roll(key)) for key in reversed(self._older_rolls))
        # The step that undoes a deletion holds the only copy of a character.
        deletes = any(key.startswith((CHARACTER, TABLE)) for key in self._removals)
        self._put_steps(UNDO, self._spare(*EVERYTHING) if deletes else self._spare(CACHE, *STEPS))
        self._put_steps(REDO, self._spare(CACHE, REDO))

    def _put_steps(self, prefix: str, spare: Iterator[str]) -> None:
        steps = [key for key in self._steps if key.startswith(prefix)]
        if not self._put_if_room((key, spare) for key in steps):
            # With the nearest step missing, the others would lead to the wrong state.
            self._remove(chain(self._spare(prefix), steps))

    def _put_if_room(self, keys: Iterable[tuple[str, Iterator[str]]]) -> bool:
        try:
            for key, spare in keys:
                if key not in self._puts:
                    return False
                self._transaction.put(key, self._puts[key], spare)
        except StorageError:
            if not self._save.may_shed:
                raise
            return False
        return True

    def _end(self) -> None:
        removals = [key for key in self._removals if key not in self._transaction.done]
        if removals and not self._is_one_write:
            self._transaction.put(
                REVISION, self._save.ended + write_ahead.removing(removals), iter(())
            )
        self._remove(removals)
        self._transaction.put(REVISION, self._save.ended, iter(()))
        if len(self._steps) == 1 and not self._transaction.done[step := self._steps[0]]:
            with suppress(StorageError):  # it may fit in the room that has been left since
                self._transaction.put(step, self._save.texts[step], iter(()))

    @property
    def _is_one_write(self) -> bool:
        return len(self._puts) + len(self._removals) <= 1

    def _remove(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._transaction.put(key, None, iter(()))

    def _for_roll(self, key: str) -> Iterator[str]:
        """The keys that may go to make room for a roll. Among rolls, only older ones may."""
        older = takewhile(lambda other: id_in(other) < id_in(key), self._spare(PAST))
        return chain(self._spare(CACHE, *STEPS), older)

    def _spare(self, *prefixes: str | tuple[str, ...]) -> Iterator[str]:
        """Keys that may be dropped. It is lazy, so a save with room never sorts a thousand keys."""
        for prefix in prefixes:
            if self._save.may_shed or prefix == CACHE:
                # Steps go from the far end, or those left would skip one.
                for key in self._sheddable[:: -1 if prefix == REDO else 1]:
                    if key.startswith(prefix) and key not in self._transaction.done:
                        yield key

    @cached_property
    def _sheddable(self) -> list[str]:
        """All the keys that may go. A step that is restoring a character is its only copy."""
        revives = any(
            key.startswith((CHARACTER, TABLE)) and key not in self._stored for key in self._puts
        )
        moving = {prefix + id_in(key) for key in self._steps for prefix in STEPS if revives}
        # Events later than one that is being saved must stay, since a replay must find no gap.
        first = min((key for key in self._puts if key.startswith(EVENT)), default=None)
        needed = {key for key in self._stored if first and key.startswith(EVENT) and key > first}
        needed |= {key for key, text in self._stored.items() if is_a_written_line(text)}
        spare = self._stored.keys() - self._puts.keys() - moving - needed
        return sorted(spare, key=lambda key: (id_in(key), key))
