"""Everything a device knows, and a change to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol, TypeVar

from tallybones.play.character import MAX_CHARACTERS, Character
from tallybones.play.house import House
from tallybones.play.log import MAX_ROLLS, Entry, FollowUp, Line
from tallybones.play.values import AtMost, Id

T_co = TypeVar("T_co", covariant=True)


class Records(Protocol[T_co]):
    """Records by id. Ids sort by age, and a record is read only when it is asked for."""

    @property
    def ids(self) -> Sequence[str]:
        """Oldest first."""

    def get(self, record_id: str) -> T_co | None: ...

    def newest_first(self) -> Iterator[T_co]: ...


@dataclass(frozen=True)
class Step:
    """One action that can be undone, as a snapshot of what it replaced."""

    id: Id
    label: Line
    before: Annotated[tuple[Character[Any], ...], AtMost(MAX_CHARACTERS)] = ()
    created: Annotated[tuple[Id, ...], AtMost(MAX_CHARACTERS)] = ()
    rolled: Annotated[tuple[Id, ...], AtMost(MAX_ROLLS)] = ()
    imported: Annotated[tuple[Id, ...], AtMost(MAX_ROLLS)] = ()
    house: House | None = None
    sequel: FollowUp | None = None


@dataclass(frozen=True)
class State:
    characters: Records[Character[Any]]
    log: Records[Entry]
    steps: Records[Step]
    house: House

    @property
    def latest_step(self) -> Step | None:
        return next(self.steps.newest_first(), None)

    def cast_of(self, game_id: str) -> list[Character[Any]]:
        """A game's characters, oldest first."""
        return [each for each in self.characters.newest_first() if each.game == game_id][::-1]


@dataclass(frozen=True)
class Change:
    """Records to put, or with None to remove. It is saved whole or not at all."""

    characters: Mapping[str, Character[Any] | None] = field(default_factory=dict)
    log: Mapping[str, Entry | None] = field(default_factory=dict)
    steps: Mapping[str, Step | None] = field(default_factory=dict)
    house: House | None = None
