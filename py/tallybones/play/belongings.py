"""What a table writes on a sheet of any game: gear, counters, and talents or traits."""

from dataclasses import dataclass, field
from typing import Annotated

from tallybones.play.values import Label, Name, Text
from tallybones.rules.refusal import Range

SHIFT = Range(-20, 20)
CARRIED = Range(0, 9999)
TALLY = Range(0, 9_999_999)
PROSE = Text(2000, lines=True)
WEAPON = "weapon"

Prose = Annotated[str, PROSE]


@dataclass(frozen=True)
class Item:
    name: Name
    count: Annotated[int, CARRIED] = 1
    notes: Prose = ""


@dataclass(frozen=True)
class Counter:
    name: Name
    count: Annotated[int, TALLY] = 0
    most: Annotated[int, TALLY] = 0  # 0 if it has no maximum

    @property
    def limits(self) -> Range:
        """The counter's range. A lowered maximum takes nothing away, and only stops a rise."""
        return Range(0, max(self.most, self.count)) if self.most else TALLY


@dataclass(frozen=True)
class Goods:
    """So many of an item, or so much of a counter, as they change hands."""

    name: Name
    count: Annotated[int, TALLY]
    is_counter: bool = False
    notes: Prose = ""
    # For one of a game's own things: its kind, such as `WEAPON`, and the rest of its saved record.
    kind: Label = ""
    parts: dict[Label, object] = field(default_factory=dict)

    @classmethod
    def of(cls, thing: Item | Counter) -> "Goods":
        if isinstance(thing, Counter):
            return cls(thing.name, thing.count, is_counter=True)
        return cls(thing.name, thing.count, notes=thing.notes)

    def __str__(self) -> str:
        if self.is_counter:
            return f"{self.count:,} {self.name}"
        return self.name if self.count == 1 else f"{self.name} \N{MULTIPLICATION SIGN} {self.count}"


@dataclass(frozen=True)
class Trait:
    """A talent or trait. Switched on for a roll, it moves one of its game's terms `by` a number."""

    name: Name
    text: Prose = ""
    term: Label = ""
    by: Annotated[int, SHIFT] = 0

    @property
    def modifies(self) -> bool:
        return bool(self.term and self.by)
