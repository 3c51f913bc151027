"""What play is made of. A move resolves to a result, effects and offers, and words none of them.

Characters are named by id, and an empty id is someone with no sheet.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from tallybones.play.requests import RollRequest, as_fields
from tallybones.play.roll_input import RollInput
from tallybones.play.values import AtMost, Label, Text
from tallybones.rules.notation import Expression, Sum
from tallybones.rules.odds import has_odds, totals
from tallybones.rules.refusal import Range, Refusal

S = TypeVar("S")
R_co = TypeVar("R_co", covariant=True)

PENDING = "pending"  # the outcome of a roll that waits for a term, such as a secret TN

Shift = Annotated[int, Range(-9999, 9999)]


class Lapsed(Refusal):
    """A refusal because there is nothing left to roll for, whatever the terms."""


@dataclass(frozen=True)
class Bonus:
    """One named part of a modifier, kept apart so that the working can show it."""

    name: Annotated[str, Text(100)]
    value: Shift


Bonuses = Annotated[tuple[Bonus, ...], AtMost(300)]


def total(bonuses: Iterable[Bonus]) -> int:
    return sum(each.value for each in bonuses)


def bonuses(*named: Mapping[str, int]) -> tuple[Bonus, ...]:
    return tuple(Bonus(name, int(value)) for each in named for name, value in each.items() if value)


@dataclass(frozen=True)
class Effect(ABC, Generic[S]):
    """An intent on one sheet. Applying one is the only way that play changes a sheet.

    It is saved with its event and may be applied again by a later release, so it holds every
    number that it takes from the rules.
    """

    tag: ClassVar[str]  # its name in saves and on pages
    who: Label

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if EFFECTS.setdefault(cls.tag, cls) is not cls:
            raise TypeError(f"Two effects are tagged {cls.tag}")

    @abstractmethod
    def apply(self, sheet: S) -> S:
        """Raises a `Refusal` if the effect does not fit this sheet."""

    def apply_in_part(self, sheet: S) -> S:
        """As much of the effect as can be done to a sheet that `apply` has refused."""
        return sheet


EFFECTS: dict[str, type[Effect[Any]]] = {}  # by tag, those whose modules have been imported
Effects = Annotated[tuple[Effect[Any], ...], AtMost(1000)]


@dataclass(frozen=True)
class Offer(Generic[S]):
    """Something that may follow a roll."""

    tag: ClassVar[str]  # its name in saves
    is_gms: ClassVar[bool] = False  # the GM chooses it, so at a linked table it is offered there
    is_owed: ClassVar[bool] = False  # the rules demand it, so the app as GM does too
    who: Label

    @property
    def choice(self) -> str:
        """Offers that share this word are one choice, taken once. With none, it can be repeated."""
        return ""

    def lapsed(self, sheet: S) -> bool:  # noqa: ARG002
        return False

    def follow(self, roll_id: str) -> Effect[S] | None:  # noqa: ARG002
        """The effect that fits the sheet to a ruling, if this offer was taken before it."""
        return None


@dataclass(frozen=True)
class Resolution(Generic[R_co]):
    outcome: str
    result: R_co
    effects: tuple[Effect[Any], ...] = ()
    offers: tuple[Offer[Any], ...] = ()


@dataclass(frozen=True)
class Figures:
    """A roll in plain numbers, as far as its game has them. A greater margin is better."""

    difficulty: int | None = None
    total: int | None = None
    margin: int | None = None


@dataclass(frozen=True)
class Clash:
    """Who attacked whom and how, for both to remember."""

    attacker: str
    target: str
    weapon: str = ""
    defence: str = ""
    spell: str = ""  # in the place of a weapon


@dataclass(frozen=True)
class Move(ABC, Generic[S]):
    """What someone tries. It holds every number that it needs, so it can be judged again."""

    tag: ClassVar[str]  # its name in saves, and the address of its form
    who: Label

    @classmethod
    def request(cls, **fields: object) -> RollRequest:
        """Ask for this move, with these fields of its form filled in."""
        return RollRequest(cls.tag, as_fields(fields))

    @property
    @abstractmethod
    def dice(self) -> Expression:
        """The dice of its first throw."""

    @abstractmethod
    def resolve(self, source: RollInput) -> Resolution[Any]: ...

    @abstractmethod
    def odds(self) -> Mapping[Any, Fraction]:
        """The chance of each outcome. Empty if they cannot be known."""

    @property
    def clash(self) -> Clash | None:
        return None

    @property
    def as_saved(self) -> "Move[S]":
        """The move without anything that is too big for the log."""
        return self

    def figures(self, resolution: Resolution[Any]) -> Figures:  # noqa: ARG002
        return Figures()

    def thrown_by(self, name: str) -> str:  # noqa: ARG002
        """Whose dice one of its throws is made with."""
        return self.who

    def is_per_target(self, name: str) -> bool:  # noqa: ARG002
        """Whether a blow at several makes this throw or choice afresh for each of them."""
        return False

    def check(self, sheet: S) -> None:
        """Refuse, before any die is thrown, if the sheet of `who` cannot make this move."""

    def with_choices(self, choices: Mapping[str, str]) -> Self:  # noqa: ARG002
        """The move, once the choices made so far have changed its terms."""
        return self

    def aimed_at(self, who: str, sheet: S) -> Self:  # noqa: ARG002
        """The move, with the numbers of `who` that the phone it was made on could not see."""
        return self

    def term(self, name: str) -> int | None:
        """A number that can be amended. None if it has yet to be told."""
        value: int = getattr(self, name)
        return value

    def amended(self, name: str, to: int) -> Self:
        changes: dict[str, Any] = {name: to}
        return replace(self, **changes)


@dataclass(frozen=True)
class Total(Move[S]):
    """A move that gives a number, and leaves the judging to the table."""

    def resolve(self, source: RollInput) -> Resolution[Sum]:
        rolled = self.dice.roll(source.dice())
        return Resolution(str(rolled.total), rolled)

    def odds(self) -> Mapping[int, Fraction]:
        return totals(self.dice) if has_odds(self.dice) else {}

    def figures(self, resolution: Resolution[Any]) -> Figures:
        return Figures(total=int(resolution.outcome))
