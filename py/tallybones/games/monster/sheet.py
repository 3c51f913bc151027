"""A Space Monster sheet."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from tallybones.play.belongings import WEAPON, Goods
from tallybones.play.equipment import as_goods, rearmed
from tallybones.play.shapes import Saved
from tallybones.play.sheet import BaseSheet, EachTurn
from tallybones.play.values import LIST, Count, Gauge, Name, check_distinct, require, swapped
from tallybones.rules.monster.attack import POINTS, Lines
from tallybones.rules.monster.skill import LEVEL, STARTING_HP, WoundState, wound_state
from tallybones.rules.refusal import Range, Refusal

Penalty = Annotated[int, Range(0, 9)]
UNHURT = Gauge(STARTING_HP, STARTING_HP)
NONE = Gauge(0, 0)
ONE = Gauge(1, 1)
DEFENSIVE, TO_SPEND = "defensive OP(s)", "spendable OP(s)"  # as a fight's summary counts them


@dataclass(frozen=True)
class Skill:
    name: Name
    level: Annotated[int, LEVEL, Saved(1, 9)] = 2


@dataclass(frozen=True)
class Weapon:
    name: Name
    base: Annotated[int, LEVEL, Saved(1, 9)] = 3


@dataclass(frozen=True)
class Flavour:
    """OPs bound to one use. `ops.full` is how many each scenario starts with."""

    name: Name
    ops: Annotated[Gauge, POINTS, Saved(0, 99)] = ONE


@dataclass(frozen=True)
class Sheet(BaseSheet):
    terms: ClassVar = {"level": "Level"}
    summed_points: ClassVar = {"OP": (DEFENSIVE, TO_SPEND)}
    each_turn: ClassVar = {
        EachTurn.DAMAGE: "HP lost, whatever the OPs",
        EachTurn.HEALING: "HP regained",
    }

    skills: Annotated[tuple[Skill, ...], LIST] = ()
    weapons: Annotated[tuple[Weapon, ...], LIST] = ()
    vanilla: Count = 0
    flavoured: Annotated[tuple[Flavour, ...], LIST] = ()
    static: Annotated[Gauge, POINTS, Saved(0, 99)] = NONE
    front: Count = 0  # static OPs now in the front line
    split: Count = 0  # how many were last put there, and will be in a new scenario
    hp: Annotated[Gauge, Range(1, POINTS.high), Saved(1, 99)] = UNHURT
    wounded_penalty: Penalty = 0
    critical_penalty: Penalty = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_distinct(self.skills, self.weapons, self.flavoured)

    @property
    def equipment(self) -> tuple[Goods, ...]:
        return tuple(as_goods(WEAPON, each) for each in self.weapons)

    def equipped(self, goods: Goods) -> "Sheet":
        return replace(self, weapons=rearmed(self.weapons, Weapon, goods))

    @property
    def is_down(self) -> bool:
        return not self.hp.now

    @property
    def is_hurt(self) -> bool:
        return self.hp.now < self.hp.full

    def seen_by_players(self) -> "Sheet":
        return Sheet(hp=Gauge(0 if self.is_down else 1, 1))

    @property
    def points(self) -> dict[str, int]:
        return {"HP": self.hp.now, DEFENSIVE: self.static.now, TO_SPEND: self.ops}

    @property
    def lines(self) -> Lines:
        front = min(self.front, self.static.now)
        return Lines(front, self.static.now - front, self.hp.now)

    @property
    def ops(self) -> int:
        """All the OPs that could be spent on a roll."""
        return self.vanilla + sum(each.ops.now for each in self.flavoured)

    @property
    def wound_state(self) -> WoundState:
        return wound_state(self.hp.now, self.hp.full)

    @property
    def penalty(self) -> int:
        if self.wound_state is WoundState.UNHURT:
            return 0
        wounded = self.wound_state is WoundState.WOUNDED
        return self.wounded_penalty if wounded else self.critical_penalty

    def paid(self, count: int, flavour: str = "") -> "Sheet":
        """Spend OPs: the named flavour's first, then vanilla ones."""
        bound = require(self.flavoured, flavour, "Flavour") if flavour else None
        from_bound = min(count, bound.ops.now) if bound else 0
        if count - from_bound > self.vanilla:
            left = self.vanilla + from_bound
            others = " Other flavours pay only when picked." if self.ops > left else ""
            raise Refusal("Spend", f"{count} OP asked, but only {left} left.{others}")
        sheet = replace(self, vanilla=self.vanilla - count + from_bound)
        if bound:
            spent = replace(bound, ops=bound.ops.moved(-from_bound))
            return replace(sheet, flavoured=swapped(self.flavoured, bound, spent))
        return sheet

    def with_split(self, front: int) -> "Sheet":
        Range(0, self.static.now).check("Front", front)
        return self if front == self.lines.front else replace(self, front=front, split=front)

    def with_lines(self, lines: Lines) -> "Sheet":
        static = Gauge(lines.front + lines.rear, self.static.full)
        return replace(self, static=static, front=lines.front, hp=Gauge(lines.hp, self.hp.full))

    def after_each_turn(self, what: EachTurn, amount: int, name: str) -> "Sheet":  # noqa: ARG002
        return replace(self, hp=self.hp.moved(-amount if what is EachTurn.DAMAGE else amount))

    def in_new_scenario(self) -> "Sheet":
        """The sheet with static and flavoured OPs refilled. Vanilla OPs and wounds carry over."""
        flavoured = tuple(replace(each, ops=each.ops.refilled()) for each in self.flavoured)
        return replace(self, static=self.static.refilled(), front=self.split, flavoured=flavoured)
