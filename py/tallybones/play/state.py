"""Everything a device knows, and a change to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Generic, Protocol, TypeVar

from tallybones.play.character import Character
from tallybones.play.house import House, Switches
from tallybones.play.log import Entry, Line
from tallybones.play.patch import Edit
from tallybones.play.tables import Table
from tallybones.play.values import AtMost, Id, Label

T_co = TypeVar("T_co", covariant=True)


class Records(Protocol[T_co]):
    """Records by id. Ids sort by age, and a record is read only when it is asked for."""

    @property
    def ids(self) -> Sequence[str]:
        """Oldest first."""

    def get(self, record_id: str) -> T_co | None: ...

    def newest_first(self) -> Iterator[T_co]: ...


class Shelf(StrEnum):
    """Where a record that can be undone is kept: its name in `State` and in `Change`."""

    CHARACTERS = "characters"
    LOG = "log"
    TABLES = "tables"
    HOUSE = "house"


@dataclass(frozen=True)
class Patch:
    shelf: Shelf
    id: Label = ""
    edits: Annotated[tuple[Edit, ...], AtMost(1000)] = ()


@dataclass(frozen=True)
class Step:
    """One action, as the patches that take it back. Once undone, as those that bring it back."""

    id: Id
    label: Line
    patches: Annotated[tuple[Patch, ...], AtMost(5000)] = ()


@dataclass(frozen=True)
class Overlaid(Generic[T_co]):
    """Records, with some of them as a change that is not yet saved leaves them."""

    under: Records[T_co]
    over: Mapping[str, T_co]

    @property
    def ids(self) -> Sequence[str]:
        return self.under.ids

    def get(self, record_id: str) -> T_co | None:
        return self.over.get(record_id) or self.under.get(record_id)

    def newest_first(self) -> Iterator[T_co]:
        return filter(None, map(self.get, self.ids[::-1]))


@dataclass(frozen=True)
class State:
    characters: Records[Character[Any]]
    log: Records[Entry]
    steps: Records[Step]
    undone: Records[Step]  # all newer than every one of `steps`
    tables: Records[Table]
    house: House

    def table_of(self, who: str) -> Table | None:
        return next((each for each in self.tables.newest_first() if who in each.members), None)

    def switches_for(self, character: Character[Any]) -> Switches:
        """A character rolls by the house rules of their table, or with none by the device's."""
        table = self.table_of(character.id)
        return table.switched if table else self.house.of_game(character.game)

    def cast_of(self, game_id: str) -> list[Character[Any]]:
        """A game's characters, oldest first."""
        return [each for each in self.characters.newest_first() if each.game == game_id][::-1]


@dataclass(frozen=True)
class Change:
    """Records to put, or with None to remove. It is saved whole or not at all."""

    characters: Mapping[str, Character[Any] | None] = field(default_factory=dict)
    log: Mapping[str, Entry | None] = field(default_factory=dict)
    steps: Mapping[str, Step | None] = field(default_factory=dict)
    undone: Mapping[str, Step | None] = field(default_factory=dict)
    house: House | None = None
    tables: Mapping[str, Table | None] = field(default_factory=dict)
