"""Work that waits until a tap has been painted: odds, QR codes and forecasts."""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.025  # of slow work, between two chances for a tap
PROGRESS_SECONDS = 0.2  # between two drawings of its progress
ANSWERS_KEPT = 250  # more than any one screen asks for


@dataclass(frozen=True)
class Latest(Generic[T]):
    """The last value worked out for a slot. It stands in, dimmed, until it is `fresh`."""

    value: T | None = None
    fresh: bool = False
    unavailable: bool = False
    progress: float = 0.0  # of slow work, from 0 to 1


@dataclass(frozen=True)
class _Job:
    key: Hashable
    library: str
    work: Callable[[], Any]


@dataclass
class _Run:
    """Slow work that has been begun."""

    key: Hashable
    steps: Generator[float, None, Any]
    shown: float  # when its progress was last worth drawing
    progress: float = 0.0


class Later:
    """Runs work after the paint. A slot keeps one job, so only the latest is worked on."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._done: dict[str, tuple[Hashable, Any]] = {}
        self._slow: dict[Hashable, _Job] = {}  # by key, in the order asked
        self._answers: dict[Hashable, Any] = {}
        self._run: _Run | None = None
        self.libraries: dict[str, bool] = {"": True}  # False for one that would not load

    def get(self, slot: str, key: Hashable, library: str, work: Callable[[], T]) -> Latest[T]:
        done_key, value = self._done.get(slot, (None, None))
        if done_key == key:
            return Latest(value, fresh=True)
        if self.libraries.get(library) is False:
            return Latest(unavailable=True)
        self._jobs[slot] = _Job(key, library, work)
        return Latest(value)

    def slowly(
        self, slot: str, key: Hashable, library: str, work: Callable[[], Generator[float, None, T]]
    ) -> Latest[T]:
        """Like `get`, for work that yields its progress. It goes on only while it is asked for."""
        if key in self._answers:
            self._answers[key] = answer = self._answers.pop(key)  # the newest are kept longest
            self._done[slot] = key, answer
            return Latest(answer, fresh=True)
        if self.libraries.get(library) is False:
            return Latest(unavailable=True)
        self._slow[key] = _Job(key, library, work)
        progress = self._run.progress if self._run and self._run.key == key else 0.0
        return Latest(self._done.get(slot, (None, None))[1], progress=progress)

    @property
    def waiting(self) -> int:
        """How many jobs are still to be done."""
        return len(self._jobs) + len(self._slow)

    @property
    def missing_library(self) -> str | None:
        wanted = (job.library for job in (*self._jobs.values(), *self._slow.values()))
        return next((each for each in wanted if each not in self.libraries), None)

    def cancel(self) -> None:
        self._jobs.clear()
        self._slow.clear()

    def start_over(self) -> None:
        """Forget the last screen's values, and retry any library that failed to load."""
        self._done.clear()
        self._answers.clear()
        self._run = None
        self.libraries = {name: True for name, loaded in self.libraries.items() if loaded}

    def run(self) -> bool:
        """Do all the quick work, or else a slice of the slow. Says whether to draw again."""
        if self._slow and not self._jobs:
            return self._slice(next(iter(self._slow.values())))
        while self._jobs:
            slot, job = self._jobs.popitem()
            if self.libraries[job.library]:
                self._done[slot] = job.key, None  # if it fails, it is not tried over and over
                self._done[slot] = job.key, job.work()
        return True

    def _slice(self, job: _Job) -> bool:
        if not self.libraries[job.library]:
            return True
        began, run = perf_counter(), self._run
        self._answers[job.key], self._run = None, None  # if it fails, it is not tried over and over
        if run is None or run.key != job.key:
            run = _Run(job.key, job.work(), began)
        try:
            run.progress = next(run.steps)
            while (now := perf_counter()) - began < SLICE_SECONDS:
                run.progress = next(run.steps)
        except StopIteration as end:
            self._answers[job.key] = end.value
            self._answers = dict(list(self._answers.items())[-ANSWERS_KEPT:])
            return True
        del self._answers[job.key]
        self._run = run
        if is_due := now - run.shown >= PROGRESS_SECONDS:
            run.shown = now
        return is_due
