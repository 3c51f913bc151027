"""What a game says of its foes: how one is made, shown and edited, and how it would fare."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Notation, Number
from tallybones.web.core.urls import url
from tallybones.web.ui.controls import tile

if TYPE_CHECKING:  # nothing of the forecast loads before one is asked for
    from tallybones.play.lineup import Entrant, Lineup
    from tallybones.rules.forecast import FightOdds

S = TypeVar("S")


@dataclass(frozen=True)
class Statistic:
    """One line of the form that makes a foe."""

    field: Number | Notation
    offered: Sequence[Any] = ()  # as chips; a number with none gets a stepper
    usual: int | None = None  # only what the text gives, or nothing at all
    note: str = ""
    brief: str = ""  # in a list of foes, where its label is too long; {} is its value


@dataclass(frozen=True)
class Forecaster:
    """Solves a whole fight."""

    plan: str
    solve: Callable[["Lineup"], Generator[float, None, "FightOdds"]]
    defences: Sequence[str] = ()
    defence_of: Callable[["Entrant"], str] = lambda _: ""
    # Sentences about whatever on the sheets drags the odds down, and may be an oversight.
    warnings: Callable[["Lineup"], Sequence[str]] = lambda _: ()


@dataclass(frozen=True)
class Foes(Generic[S]):
    statistics: tuple[Statistic, ...]
    # From the statistics by name, over the saved sheet that they were read from, if any.
    made: Callable[[Mapping[str, Any], S | None], S]
    read: Callable[[S], Mapping[str, object]]
    healed: Callable[[S], S]  # as it was before any fight
    # Foes that the text names, each with the statistics that it gives and no others.
    ladder: Sequence[tuple[str, Mapping[str, int]]] = ()
    play: Callable[[Character[S], Switches], Node] | None = None  # None shows the full sheet
    forecaster: Callable[[], Forecaster] | None = None  # None gives each pairing's odds instead

    def line(self, sheet: S) -> str:
        values = self.read(sheet)
        parts = (
            (each.brief or f"{each.field.label} {{}}").format(value)
            for each in self.statistics
            if (value := values.get(each.field.name))
        )
        return words.joined(*(each.replace(" ", "\N{NO-BREAK SPACE}") for each in parts))


def attack_tile(foe: Character[Any], weapon: str, value: str) -> Node:
    return tile(weapon, value, url("foes.attack", who=foe.id, weapon=weapon))


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a fighter's name on any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}, {refusal.field.lower()}", refusal.cause) from None
