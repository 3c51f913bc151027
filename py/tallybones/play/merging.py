"""Carrying a change that comes late onto a sheet that has moved on since."""

from collections import Counter
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from tallybones.play.shapes import shape_of
from tallybones.play.values import Gauge

S = TypeVar("S")


def merged(was: S, instead: S, now: S) -> S:
    """`now`, as it would be had `was` been `instead`. Where the two clash, `now` stands."""
    sheet: S = merged_part(was, instead, now)
    return sheet


def merged_part(was: Any, instead: Any, now: Any, limit: Any = None) -> Any:
    if instead == was:
        return now
    if now == was:
        return instead
    if isinstance(now, Gauge):
        return now.moved(instead.now - was.now)
    if type(now) is int:
        return limit.nearest(now + instead - was)
    if isinstance(now, tuple):
        return _merged_list(was, instead, now)
    if is_dataclass(now) and not isinstance(now, type):
        parts = {
            name: merged_part(
                getattr(was, name), getattr(instead, name), part, shape_of(now, name).limit
            )
            for name, part in vars(now).items()
        }
        return replace(now, **parts)
    return now


def _merged_list(was: tuple[Any, ...], instead: tuple[Any, ...], now: tuple[Any, ...]) -> object:
    if not all(hasattr(each, "name") for each in (*was, *instead)):
        gone, added = Counter(was) - Counter(instead), Counter(instead) - Counter(was)
        return tuple((Counter(now) - gone + added).elements())
    old, new, held = ({each.name: each for each in things} for things in (was, instead, now))
    kept = (
        merged_part(old[name], new[name], each) if name in old else each
        for name, each in held.items()
        if name in new or name not in old
    )
    return (*kept, *(each for name, each in new.items() if name not in old and name not in held))
