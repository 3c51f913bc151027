"""What a game brings to play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tallybones.play.moves import Move, Offer, Resolution

S = TypeVar("S")


@dataclass(frozen=True)
class Switch:
    """A reading of the text that a table can change. `id` starts with the game's."""

    id: str
    name: str
    text_says: str
    changes: str


@dataclass(frozen=True)
class Occasion:
    """An outcome that a table can tie a list to. `id` starts with the game's."""

    id: str
    name: str
    test: Callable[[Move[Any], Resolution[Any]], bool]
    replaces: str = ""  # the choice of an offer that such a list stands in for


@dataclass(frozen=True)
class Kit(Generic[S]):
    """What a game's `kit` module offers, as `KIT`."""

    sheet: type[S]
    sample_name: str
    sample: S
    switches: tuple[Switch, ...]
    moves: tuple[type[Move[S]], ...]
    offers: tuple[type[Offer[S]], ...] = ()
    occasions: tuple[Occasion, ...] = ()
