"""The shape of a game's reference page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from htpy import Node

from tallybones.play.requests import RollRequest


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
class Example:
    """A roll from the game's text, told in our words, for a newcomer to play."""

    text: str
    label: str  # of its button
    roll: RollRequest  # with every number, since no sheet is behind it


@dataclass(frozen=True)
class Reference:
    credit: str
    source: str
    topics: Sequence[Topic]
    terms: Mapping[str, str] = field(default_factory=dict)  # each word on the sheet, in a line
    examples: Sequence[Example] = ()
