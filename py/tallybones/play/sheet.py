"""What a sheet has in every game, and the effects on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Self, TypeVar

from tallybones.play.belongings import CARRIED, SHIFT, Counter, Goods, Item, Trait
from tallybones.play.moves import Effect, Lapsed
from tallybones.play.values import LIST, Label, Name, Notation, check_distinct, find, swapped
from tallybones.rules.refusal import Range, quoted

S = TypeVar("S", bound="BaseSheet")

OWN = "own"  # in place of an id, so that a duplicate keeps up its own effect and not another's
ROUNDS = Range(1, 99)
TurnCount = Annotated[int, Range(0, 999_999)]


class Until(StrEnum):
    ROUNDS = "rounds"
    FIGHT = "fight"
    REMOVED = "removed"


class Reach(StrEnum):
    """Whom a spell is for."""

    ANYONE = "anyone"
    SELF = "self"
    ALLIES = "allies"
    FOES = "foes"


class EachTurn(StrEnum):
    """What a lasting effect offers as its bearer's turn begins."""

    NOTHING = ""
    REMINDER = "reminder"
    DAMAGE = "damage"
    HEALING = "healing"


@dataclass(frozen=True)
class LastingEffect:
    """What the table calls an effect. It may move one of its game's terms `by` a number."""

    name: Name
    term: Label = ""
    by: Annotated[int, SHIFT] = 0
    until: Until = Until.REMOVED
    rounds: Annotated[int, Range(0, ROUNDS.high)] = 0
    began: Label = ""  # whose turn it began on
    held_by: Label = ""  # whose concentration keeps it up
    # Which of its bearer's turns in the fight its present round covers, counted from 0.
    # None in saves of format 2, whose rounds pass whenever the turn that they `began` on comes.
    covers: TurnCount | None = None
    each_turn: EachTurn = EachTurn.NOTHING
    dice: Notation = ""  # of the damage or the healing


@dataclass(frozen=True)
class Held:
    """A lasting effect that someone's concentration keeps up: whom it is `on`, and its name."""

    on: Label
    effect: Name


@dataclass(frozen=True, kw_only=True)
class BaseSheet(ABC):
    # What a lasting effect or a trait can move in this game: each one's label, by its saved name.
    terms: ClassVar[Mapping[str, str]]
    # What the dice of a lasting effect do in this game. A game that names none has only reminders.
    each_turn: ClassVar[Mapping[EachTurn, str]] = {}
    # The `points` that a fight of format 2 noted only as a sum, by the name that it gave the sum.
    summed_points: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    effects: Annotated[tuple[LastingEffect, ...], LIST] = ()
    gear: Annotated[tuple[Item, ...], LIST] = ()
    counters: Annotated[tuple[Counter, ...], LIST] = ()
    traits: Annotated[tuple[Trait, ...], LIST] = ()

    def __post_init__(self) -> None:
        check_distinct(self.effects, self.gear, self.counters, self.traits)

    @property
    def held(self) -> tuple[Held, ...]:
        return ()

    @property
    def equipment(self) -> tuple[Goods, ...]:
        """The game's own things that can be given, such as weapons. See play/equipment.py."""
        return ()

    def equipped(self, goods: Goods) -> Self:
        """The sheet with exactly so many of one piece of `equipment`, which may be new to it."""
        raise Lapsed("Gift", f"this sheet has no place for {quoted(goods.name)}.")

    def keeping_up(self, spell: str, held: Held) -> Self:  # noqa: ARG002
        raise Lapsed("Concentration", "this game has none.")

    def after_each_turn(self, what: EachTurn, amount: int, name: str) -> Self:  # noqa: ARG002
        """The sheet after the damage or the healing of the lasting effect with this name."""
        raise Lapsed("Effect", f"this game has no {what}.")

    @property
    @abstractmethod
    def is_down(self) -> bool: ...

    @property
    @abstractmethod
    def is_hurt(self) -> bool: ...

    @abstractmethod
    def seen_by_players(self) -> "BaseSheet":
        """A fresh sheet for a foe, with only what players need in order to roll against it."""

    @property
    def points(self) -> dict[str, int]:
        """What a fight can cost, by the game's own word for it."""
        return {}

    def public(self) -> Self:
        """The sheet without what secret rolls have found out or got done."""
        return self

    def with_secrets_of(self, own: Self) -> Self:  # noqa: ARG002
        """A shared sheet that has come home gets back what `public` left out."""
        return self

    @property
    def movable_terms(self) -> list[str]:
        """Those of the game's terms that matter on this sheet."""
        return list(self.terms)

    def modifiers(self, term: str) -> dict[str, int]:
        return {each.name: each.by for each in self.effects if each.term == term}


@dataclass(frozen=True)
class Begin(Effect[BaseSheet]):
    """Puts a lasting effect on a sheet, in place of any of the same name."""

    tag = "begin"
    effect: LastingEffect

    def apply(self, sheet: S) -> S:
        old = find(sheet.effects, self.effect.name)
        others = swapped(sheet.effects, old, None) if old else sheet.effects
        LIST.check("Effects", len(others) + 1)
        return replace(sheet, effects=(*others, self.effect))


@dataclass(frozen=True)
class KeepUp(Effect[BaseSheet]):
    """Ties an effect to the concentration on `spell`."""

    tag = "keep-up"
    spell: Label
    held: Held

    def apply(self, sheet: S) -> S:
        return sheet.keeping_up(self.spell, self.held)


@dataclass(frozen=True)
class End(Effect[BaseSheet]):
    """Ends a held effect, unless someone else has since put their own of that name in its place."""

    tag = "end"
    name: Label
    held_by: Label

    def apply(self, sheet: S) -> S:
        old = find(sheet.effects, self.name)
        if old is None or old.held_by != self.held_by:
            return sheet
        return replace(sheet, effects=swapped(sheet.effects, old, None))


def laid(caster: str, effect: LastingEffect, target: str) -> list[Effect[BaseSheet]]:
    """A spell's effect on one target. If it is `held_by` anyone, that is the caster."""
    if not effect.held_by:
        return [Begin(target, effect)]
    holder, bearer = (OWN, OWN) if target == caster else (caster, target)
    begin = Begin(target, replace(effect, held_by=holder))
    return [begin, KeepUp(caster, effect.name, Held(bearer, effect.name))]


@dataclass(frozen=True)
class Gain(Effect[BaseSheet]):
    """Adds one of something to the gear."""

    tag = "gain"
    name: Name

    def apply(self, sheet: S) -> S:
        if old := find(sheet.gear, self.name):
            more = replace(old, count=CARRIED.check(old.name, old.count + 1))
            return replace(sheet, gear=swapped(sheet.gear, old, more))
        LIST.check("Gear", len(sheet.gear) + 1)
        return replace(sheet, gear=(*sheet.gear, Item(self.name)))


@dataclass(frozen=True)
class PassRound(Effect[BaseSheet]):
    """Takes one round off each of the lasting effects named."""

    tag = "pass-round"
    names: Annotated[tuple[Label, ...], LIST]
    in_a_fight: bool = False  # so each goes on to cover its bearer's next turn

    def apply(self, sheet: S) -> S:
        older = (self._older(each) if each.name in self.names else each for each in sheet.effects)
        left = tuple(each for each in older if each.rounds or each.until is not Until.ROUNDS)
        return replace(sheet, effects=left)

    def _older(self, effect: LastingEffect) -> LastingEffect:
        if self.in_a_fight and effect.covers is not None:
            effect = replace(effect, covers=effect.covers + 1)
        return replace(effect, rounds=max(0, effect.rounds - 1))


@dataclass(frozen=True)
class TakeEachTurn(Effect[BaseSheet]):
    """One turn's damage or healing, from the lasting effect with this name."""

    tag = "take-each-turn"
    name: Name
    what: EachTurn
    amount: Annotated[int, Range(1, 10**7)]

    def apply(self, sheet: S) -> S:
        return sheet.after_each_turn(self.what, self.amount, self.name)


@dataclass(frozen=True)
class LeaveFight(Effect[BaseSheet]):
    tag = "leave-fight"

    def apply(self, sheet: S) -> S:
        left = tuple(each for each in sheet.effects if each.until is Until.REMOVED)
        return replace(sheet, effects=left)
