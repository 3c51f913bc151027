"""The shape of a game's reference page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from htpy import Node


@dataclass(frozen=True)
class Topic:
    id: str  # what a roll's `topic` names
    title: str
    text: str  # points, each starting with *
    tables: Node = None

    @property
    def points(self) -> list[str]:
        return [" ".join(point.split()) for point in self.text.split("* ")[1:]]


@dataclass(frozen=True)
class Reference:
    credit: str
    source: str
    topics: Sequence[Topic]
    terms: Mapping[str, str] = field(default_factory=dict)  # each word on the sheet, in a line
