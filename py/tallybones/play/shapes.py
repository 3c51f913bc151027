"""The types and limits of a record's fields, as its annotations give them."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from tallybones.rules.refusal import Range, Refusal, quoted


@dataclass(frozen=True)
class Saved:
    """The numbers that a save may hold in a field whose limit is a game's rule.

    A later release may tighten the rule. What was saved before that must still open, so this
    range is written out beside the rule's, and is only ever widened.
    """

    low: int
    high: int


@dataclass(frozen=True)
class Shape:
    """A field's type, and the limits that it is annotated with, if any."""

    type: Any
    limit: Any = None
    saved: Saved | None = None

    @classmethod
    def of(cls, hint: object) -> "Shape":
        if get_origin(hint) is not Annotated:
            return cls(hint)
        kind, *marks = get_args(hint)
        limit = next((each for each in marks if not isinstance(each, Saved)), None)
        return cls(kind, limit, next((each for each in marks if isinstance(each, Saved)), None))

    @property
    def saved_limit(self) -> Any:
        """What a save is checked against: all that the rule allows today or ever did."""
        if self.saved is None:
            return self.limit
        rule = self.limit or self.saved
        return Range(min(rule.low, self.saved.low), max(rule.high, self.saved.high))


@cache
def shapes(record: type) -> dict[str, Shape]:
    hints = get_type_hints(record, include_extras=True)
    return {each.name: Shape.of(hints[each.name]) for each in fields(record)}


def shape_of(record: object, name: str) -> Shape:
    kind: type = type(record)
    if shape := shapes(kind).get(name):
        return shape
    raise Refusal("Field", f"the sheet has no {quoted(name)}.")
