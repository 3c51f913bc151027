"""What a game brings to play."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from tallybones.play.moves import Move, Offer

S = TypeVar("S")


@dataclass(frozen=True)
class Switch:
    """A reading of the text that a table can change. `id` starts with the game's."""

    id: str
    name: str
    text_says: str
    changes: str


@dataclass(frozen=True)
class Kit(Generic[S]):
    """What `tallybones.play.<id>` offers, as `KIT`."""

    sheet: type[S]
    sample_name: str
    sample: S
    switches: tuple[Switch, ...]
    moves: tuple[type[Move[S]], ...]
    offers: tuple[type[Offer[S]], ...] = ()
