"""Everything a device knows, and a change to it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Generic, Protocol, TypeVar

from tallybones.play.character import Character
from tallybones.play.events import Event, with_accounts
from tallybones.play.house import House, Switches
from tallybones.play.journal import LINE, Bundle, Journal
from tallybones.play.log import Entry, Line, Offers, Report, Rulings
from tallybones.play.moves import Effects
from tallybones.play.patch import Edits
from tallybones.play.roll_input import Answers
from tallybones.play.tables import Table
from tallybones.play.values import AtMost, Id, Label

T_co = TypeVar("T_co", covariant=True)


class Records(Protocol[T_co]):
    """Records by id. Ids sort by age, and a record is read only when it is asked for."""

    @property
    def ids(self) -> Sequence[str]:
        """The ids, oldest first."""

    def get(self, record_id: str) -> T_co | None: ...

    def newest_first(self) -> Iterator[T_co]: ...


class Shelf(StrEnum):
    """Where a record that can be undone is kept: its name in `State` and in `Change`."""

    CHARACTERS = "characters"
    LOG = "log"
    TABLES = "tables"
    HOUSE = "house"
    JOURNALS = "journals"
    BUNDLES = "bundles"


@dataclass(frozen=True)
class Patch:
    shelf: Shelf
    id: Label = ""
    edits: Edits = ()


@dataclass(frozen=True)
class Judgment:
    """The parts of a roll and of its event that a ruling changes."""

    rulings: Rulings
    given: Answers
    report: Report
    offers: Offers = ()
    effects: Effects = ()
    real: bool = False
    unfinished: bool = False
    log_only: bool = False
    won: bool = False


@dataclass(frozen=True)
class Revision:
    """Puts one event back as it was: its `judgment` if that is given, or else whether it stands."""

    event: Id
    undone: bool = False
    struck_by: Label | None = None
    judgment: Judgment | None = None
    # The rulings that the judgment replaces. If another phone has ruled since, it is skipped.
    replaces: Rulings = ()
    text: Annotated[str, LINE] | None = None  # of a written line. If it is given, only it changes.


@dataclass(frozen=True)
class Step:
    """One action, kept as the changes that undo it. Once undone, it holds those that redo it."""

    id: Id
    label: Line
    patches: Annotated[tuple[Patch, ...], AtMost(5000)] = ()  # for whatever is not an event
    revisions: Annotated[tuple[Revision, ...], AtMost(5000)] = ()
    told_by_events: bool = False  # its label has numbers from the sheets, which a ruling can change
    theirs: bool = False  # another phone caused it, as a player does by ending their turn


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
class Changed(Overlaid[T_co | None]):
    """Records after a change, which may also add some and remove some."""

    @property
    def ids(self) -> Sequence[str]:
        ids = list(self.under.ids)
        for record_id, record in self.over.items():
            place = bisect_left(ids, record_id)
            is_listed = ids[place : place + 1] == [record_id]
            if record is None and is_listed:
                del ids[place]
            elif record is not None and not is_listed:
                ids.insert(place, record_id)
        return ids

    def get(self, record_id: str) -> T_co | None:
        return self.over[record_id] if record_id in self.over else self.under.get(record_id)

    def newest_first(self) -> Iterator[T_co]:
        return filter(None, map(self.get, self.ids[::-1]))


@dataclass(frozen=True)
class Log:
    """The rolls, each with what its event now says of the sheets.

    A late ruling can change hundreds of those rows. It rewrites their events, which are small.
    """

    rolls: Records[Entry]
    events: Records[Event]

    @property
    def ids(self) -> Sequence[str]:
        return self.rolls.ids

    def get(self, record_id: str) -> Entry | None:
        entry = self.rolls.get(record_id)
        event = entry and self.events.get(record_id)
        return with_accounts(entry, event) if entry and event else entry

    def newest_first(self) -> Iterator[Entry]:
        return filter(None, map(self.get, self.ids[::-1]))


@dataclass(frozen=True)
class State:
    characters: Records[Character[Any]]
    rolls: Records[Entry]  # as they are saved. Screens read `log`.
    events: Records[Event]
    steps: Records[Step]
    undone: Records[Step]
    tables: Records[Table]
    journals: Records[Journal]
    bundles: Records[Bundle]
    house: House

    @property
    def log(self) -> Log:
        return Log(self.rolls, self.events)

    def after(self, change: "Change") -> "State":
        """The state with the sheets, the record and the tables as `change` leaves them."""
        return replace(
            self,
            characters=Changed(self.characters, change.characters),
            rolls=Changed(self.rolls, change.log),
            events=Changed(self.events, change.events),
            tables=Changed(self.tables, change.tables),
            journals=Changed(self.journals, change.journals),
            bundles=Changed(self.bundles, change.bundles),
        )

    def events_since(self, first: str) -> list[Event]:
        """The events from the id `first` on, in order."""
        ids = self.events.ids
        return list(filter(None, map(self.events.get, ids[bisect_left(ids, first) :])))

    def holder(self, who: str) -> Character[Any] | None:
        """Whatever an effect can name: a character, or a table for its stores."""
        if character := self.characters.get(who):
            return character
        table = self.tables.get(who)
        return table.as_holder if table else None

    def table_of(self, who: str) -> Table | None:
        return next((each for each in self.tables.newest_first() if who in each.members), None)

    def is_in_an_adventure(self, who: str) -> bool:
        """Whether a character belongs to an adventure played alone, and so is nobody's own."""
        table = self.table_of(who)
        return bool(table and table.is_solo)

    def adventure_in(self, fields: Mapping[str, str]) -> Table | None:
        """The adventure played alone that an address or an action is about, if any."""
        who = fields.get("who")
        table = self.tables.get(fields.get("table", "")) or (self.table_of(who) if who else None)
        return table if table and table.is_solo else None

    def switches_for(self, character: Character[Any]) -> Switches:
        """A character rolls by the house rules of their table, or with none by the device's."""
        table = self.table_of(character.id)
        return table.switched if table else self.house.of_game(character.game)

    def characters_of(self, game_id: str) -> list[Character[Any]]:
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
    events: Mapping[str, Event | None] = field(default_factory=dict)
    journals: Mapping[str, Journal | None] = field(default_factory=dict)
    bundles: Mapping[str, Bundle | None] = field(default_factory=dict)
