"""How two versions of a record differ, field by field, whatever the game."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from tallybones.play.values import Gauge


@dataclass(frozen=True)
class Difference:
    """`ours` or `theirs` is None for a thing that only the other side lists."""

    path: tuple[str, ...]  # the fields that lead to it
    name: str  # of the listed thing that it is in, if any
    ours: Any
    theirs: Any


def differences(
    ours: Any, theirs: Any, path: tuple[str, ...] = (), name: str = ""
) -> Iterator[Difference]:
    if ours == theirs:
        return
    if is_dataclass(ours) and type(ours) is type(theirs) and not isinstance(ours, Gauge):
        for part in (each.name for each in fields(ours) if each.compare):
            yield from differences(getattr(ours, part), getattr(theirs, part), (*path, part), name)
    elif _are_named(ours) and _are_named(theirs):
        old, new = ({each.name: each for each in things} for things in (ours, theirs))
        for each in old | new:
            yield from differences(old.get(each), new.get(each), path, each)
        if old == new:
            yield Difference(path, name, tuple(old), tuple(new))  # only their order differs
    else:
        yield Difference(path, name, ours, theirs)


def _are_named(things: object) -> bool:
    """Whether it is a list in which each thing has a name of its own."""
    if not isinstance(things, tuple):
        return False
    return len({each.name for each in things if hasattr(each, "name")}) == len(things)
