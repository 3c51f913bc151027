"""The small values that sheets are made of.

Limits are written once, as annotations. Saves are checked against them, and the editor
builds its controls from them.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Protocol, TypeVar

from tallybones.rules.notation import MAX_LENGTH
from tallybones.rules.refusal import Range, Refusal, quoted


@dataclass(frozen=True)
class Text:
    longest: int
    required: bool = False
    pattern: str = ""
    refers_to: str = ""  # a list of the sheet: this names one of its things, and follows a rename
    lines: bool = False  # the text may have line breaks

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def check(self, field: str, text: str) -> str:
        if len(text) > self.longest:
            raise Refusal(field, f"is {len(text)} characters long; the limit is {self.longest}.")
        if self.required and not text.strip():
            raise Refusal(field, "cannot be empty.")
        if self.pattern and not self._pattern.fullmatch(text):
            raise Refusal(field, f"{quoted(text)} is not in the right form.")
        return text


@dataclass(frozen=True)
class AtMost:
    items: int

    def check(self, field: str, count: int) -> None:
        if count > self.items:
            raise Refusal(field, f"the limit is {self.items}, and this makes {count}.")


ID_LENGTH = 18
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
NAME = Text(60, required=True)
LABEL = Text(60)
COUNT = Range(0, 99)

Id = Annotated[str, Text(ID_LENGTH, pattern=ID_PATTERN)]
Name = Annotated[str, NAME]
Label = Annotated[str, LABEL]
Notation = Annotated[str, Text(2 * MAX_LENGTH)]  # spelled out, it can be longer than as typed
Count = Annotated[int, COUNT]
Minutes = Annotated[int, Range(0, 99_999_999)]
Moment = Annotated[int, Range(0, 2**44)]  # milliseconds since 1970
LIST = AtMost(100)


@dataclass(frozen=True)
class Gauge:
    """A pool that is spent and refilled, such as HP."""

    now: Annotated[int, Range(0, 999)]
    full: Annotated[int, Range(0, 999)]
    # What `now` was before a lowered maximum hid a loss, so that raising it again heals nothing.
    was: Annotated[int, Range(0, 999)] | None = None

    def __post_init__(self) -> None:
        if self.now > self.full:
            raise Refusal("Points", f"{self.now} is more than the maximum of {self.full}.")

    def __str__(self) -> str:
        return f"{self.now}/{self.full}"

    def moved(self, by: int) -> "Gauge":
        return Gauge(Range(0, self.full).nearest(self.now + by), self.full) if by else self

    def refilled(self) -> "Gauge":
        return Gauge(self.full, self.full)

    def resized(self, full: int) -> "Gauge":
        if self.now == self.full and self.was is None:
            return Gauge(full, full)
        now = self.now if self.was is None else self.was
        return Gauge(now, full) if now < full else Gauge(full, full, now)


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=2048)  # every change to a sheet checks all of its names
def _key(name: str) -> str:
    # Keyboards differ in how they spell an accent, an apostrophe or a space.
    return " ".join(unicodedata.normalize("NFC", name).replace("’", "'").casefold().split())


def find(items: Iterable[N], name: str) -> N | None:
    """The item with this name, whatever its case."""
    key = _key(name)
    return next((item for item in items if _key(item.name) == key), None)


def require(items: Iterable[N], name: str, field: str) -> N:
    if item := find(items, name):
        return item
    raise Refusal(field, f"the sheet has no {quoted(name)}.")


def swapped(items: tuple[N, ...], old: N, new: N | None) -> tuple[N, ...]:
    """`items` with `new` in the place of `old`, or without `old` if `new` is None."""
    after = (new if item.name == old.name else item for item in items)
    return tuple(item for item in after if item is not None)


def taken_from(items: tuple[N, ...], others: Iterable[N]) -> tuple[N, ...]:
    """`items`, with each of `others` in the place of the one of its name."""
    by_name = {each.name: each for each in others}
    return tuple(by_name.get(each.name, each) for each in items)


def unused_name(items: Iterable[Named], name: str) -> str:
    """`name`, or failing that "name 2", "name 3"… One that ends in a number counts on from it."""
    taken = {_key(item.name) for item in items}
    numbered = re.fullmatch("(.+) ([0-9]{1,9})", name)
    stem, digits = numbered.groups() if numbered else (name, "1")
    candidate, number = name, int(digits)
    while _key(candidate) in taken:
        number += 1
        ending = f" {number:0{len(digits)}}"
        candidate = stem[: NAME.longest - len(ending)].rstrip() + ending
    return candidate


def check_distinct(*lists: Iterable[Named]) -> None:
    """Refuse a list that repeats a name, since links and buttons refer to things by name."""
    for items in filter(None, lists):
        seen = set()
        for item in items:
            if (key := _key(item.name)) in seen:
                raise Refusal("Name", f"{quoted(item.name)} is already on the sheet.")
            seen.add(key)
