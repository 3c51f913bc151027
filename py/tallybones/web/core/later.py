"""Work that waits until a tap has been painted: odds, and QR codes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Latest(Generic[T]):
    """The last value worked out for a slot. It stands in, dimmed, until it is `fresh`."""

    value: T | None = None
    fresh: bool = False
    unavailable: bool = False


@dataclass(frozen=True)
class _Job:
    key: Hashable
    library: str
    work: Callable[[], Any]


class Later:
    """Each slot keeps one job, so only the latest values are ever worked on."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._done: dict[str, tuple[Hashable, Any]] = {}
        self.libraries: dict[str, bool] = {"": True}  # False for one that would not load

    def get(self, slot: str, key: Hashable, library: str, work: Callable[[], T]) -> Latest[T]:
        done_key, value = self._done.get(slot, (None, None))
        if done_key == key:
            return Latest(value, fresh=True)
        if self.libraries.get(library) is False:
            return Latest(unavailable=True)
        self._jobs[slot] = _Job(key, library, work)
        return Latest(value)

    @property
    def waiting(self) -> bool:
        return bool(self._jobs)

    @property
    def missing_library(self) -> str | None:
        wanted = (job.library for job in self._jobs.values())
        return next((each for each in wanted if each not in self.libraries), None)

    def cancel(self) -> None:
        self._jobs.clear()

    def start_over(self) -> None:
        """For a new screen: no stand-ins from the last, and another try at any failed library."""
        self._done.clear()
        self.libraries = {name: True for name, loaded in self.libraries.items() if loaded}

    def run(self) -> None:
        while self._jobs:
            slot, job = self._jobs.popitem()
            if self.libraries[job.library]:
                self._done[slot] = job.key, None  # if it fails, it is not tried over and over
                self._done[slot] = job.key, job.work()
