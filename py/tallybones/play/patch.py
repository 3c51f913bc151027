"""The difference between two versions of a record, small enough to keep for every action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Annotated, Any, TypeVar

from tallybones.play.codec import from_json, to_json
from tallybones.play.values import LIST, AtMost, Label
from tallybones.rules.refusal import Range, Refusal

T = TypeVar("T")
Length = Annotated[int, Range(0, 10**6)]

SHORT_TEXT = 100  # up to here, a whole text takes no more room than its changed part


@dataclass(frozen=True)
class Span:
    """The part from `start` to `end` of a text or a list that is `length` long."""

    start: Length
    end: Length
    length: Length


@dataclass(frozen=True)
class Edit:
    """Put the JSON `value` at `path`, or in the `span` of what is there. None removes."""

    path: Annotated[tuple[Label, ...], LIST] = ()
    value: object = None
    span: Span | None = None


Edits = Annotated[tuple[Edit, ...], AtMost(1000)]


def edits(now: Any, wanted: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    """What would turn `now` into `wanted`."""
    if now is wanted or now == wanted:
        return
    if type(now) is not type(wanted):
        yield Edit(path, to_json(wanted))
    elif is_dataclass(now):
        for name, part in vars(now).items():
            if part is not (other := getattr(wanted, name)):
                yield from edits(part, other, (*path, name))
    elif isinstance(now, dict):
        for key in {**now, **wanted}:
            yield from edits(now.get(key), wanted.get(key), (*path, key))
    elif isinstance(now, tuple) or (isinstance(now, str) and len(wanted) > SHORT_TEXT):
        start, tail = shared_ends(now, wanted)
        if len(now) == len(wanted) == start + tail + 1 and is_dataclass(now[start]):
            # One listed thing has changed. Its count can be kept without its long notes.
            yield from edits(now[start], wanted[start], (*path, str(start)))
        else:
            span = Span(start, len(now) - tail, len(now))
            yield Edit(path, to_json(wanted[start : len(wanted) - tail]), span)
    else:
        yield Edit(path, to_json(wanted))


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How much they have in common at the start, and how much of the rest at the end."""
    start = _shared(one, other)
    return start, _shared(one[start:][::-1], other[start:][::-1])


def _shared(one: Sequence[object], other: Sequence[object]) -> int:
    """How long their common beginning is. Halving keeps the loop over long notes in C."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[:middle] == other[:middle] else (low, middle - 1)
    return low


def edited(kind: type[T], record: T | None, changes: Sequence[Edit], field: str) -> T | None:
    """The record after `changes`. A deleted one stays deleted, unless they hold all of it."""
    root: dict[str, Any] = {"": to_json(record)}
    try:
        for edit in changes:
            if root.get("") is not None or not edit.path:
                _apply(root, ("", *edit.path), edit)
        return None if root.get("") is None else from_json(kind, root[""], field)
    except (AttributeError, LookupError, TypeError, ValueError):  # a Refusal is a ValueError
        raise Refusal(field, "this no longer fits what is saved.") from None


def _apply(holder: Any, path: tuple[str, ...], edit: Edit) -> None:
    *parents, name = path
    for parent in parents:
        holder = holder[int(parent)] if isinstance(holder, list) else holder.setdefault(parent, {})
    value: Any = to_json(edit.value)  # a copy, since later edits may reach into it
    if span := edit.span:
        whole = holder.get(name, value[:0])
        # A list may have grown at its end, as a table's members do when a phone joins.
        has_grown = isinstance(whole, list) and len(whole) > span.length
        if len(whole) != span.length and not has_grown:
            raise ValueError(path)
        value = whole[: span.start] + value + whole[span.end :]
    if isinstance(holder, list):
        holder[int(name)] = value
    elif value is None:
        holder.pop(name, None)
    else:
        holder[name] = value
