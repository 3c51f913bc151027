"""Attacks on a defender's two lines."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tallybones.rules.dice import Dice
from tallybones.rules.monster.skill import LEVEL, Outcome, SkillResult, SkillRoll
from tallybones.rules.refusal import Range

POINTS = Range(0, 99)
EXTRA_OP = -1  # what the defender's one defence-bound OP does to the attack's level


class AttackOutcome(StrEnum):
    MISS = "miss"
    HIT = "hit"
    PENETRATION = "penetration"


class Point(StrEnum):
    OP = "op"
    HP = "hp"


Draw = tuple[Point, ...]


@dataclass(frozen=True)
class Lines:
    """OPs in the front line, and the OPs and HP that share the second."""

    front: int
    rear: int
    hp: int

    def __post_init__(self) -> None:
        for field, points in ("Front", self.front), ("Rear", self.rear), ("HP", self.hp):
            POINTS.check(field, points)

    def without(self, draw: Draw) -> "Lines":
        return Lines(self.front, self.rear - draw.count(Point.OP), self.hp - draw.count(Point.HP))

    def draw(self, count: int, dice: Dice) -> Draw:
        """Pick `count` points of the second line, evenly and without replacement."""
        bag = [Point.OP] * self.rear + [Point.HP] * self.hp
        Range(0, len(bag)).check("Points drawn", count)
        return tuple(bag.pop(dice.roll(1, len(bag))[0] - 1) for _ in range(count))


@dataclass(frozen=True)
class Blow:
    """What the dice did, before the defender's lines come into it."""

    first: SkillResult
    second: SkillResult | None = None

    @property
    def damage(self) -> int:
        return self.first.degree

    @property
    def penetration(self) -> int:
        return self.second.degree if self.second else 0

    @property
    def outcome(self) -> AttackOutcome:
        if self.penetration:
            return AttackOutcome.PENETRATION
        return AttackOutcome.HIT if self.damage else AttackOutcome.MISS


@dataclass(frozen=True)
class Impact:
    """Where a blow's points land."""

    lines: Lines
    front_lost: int
    overflow: int
    drawn: int  # how many points the second line loses

    def after(self, draw: Draw) -> Lines:
        return replace(self.lines.without(draw), front=self.lines.front - self.front_lost)


@dataclass(frozen=True)
class Attack:
    """An attack's terms. With `overflow_lost`, a front line with any OP stops all of a hit."""

    base: int
    modifier: int = 0
    strictly_under: bool = False
    overflow_lost: bool = False

    def __post_init__(self) -> None:
        LEVEL.check("Base", self.base)

    @property
    def first(self) -> SkillRoll:
        return SkillRoll(self.base, self.modifier, self.strictly_under)

    @property
    def second(self) -> SkillRoll:
        """Penetration is rolled against the weapon's unmodified base."""
        return SkillRoll(self.base, 0, self.strictly_under)

    def roll(self, dice: Dice) -> Blow:
        first = self.first.roll(dice)
        return Blow(first, self.second.roll(dice) if first.rolls_again else None)

    def overruled(self, blow: Blow, outcome: AttackOutcome, dice: Dice) -> Blow:
        """The same faces with the GM's outcome. Penetration throws its die if there was none."""
        if outcome is AttackOutcome.MISS:
            return Blow(replace(blow.first, outcome=Outcome.FAILURE))
        first = replace(blow.first, outcome=Outcome.SUCCESS)
        if outcome is AttackOutcome.HIT:
            return Blow(first, blow.second and replace(blow.second, outcome=Outcome.FAILURE))
        return Blow(first, replace(blow.second or self.second.roll(dice), outcome=Outcome.SUCCESS))

    def impact(self, blow: Blow, lines: Lines) -> Impact:
        front_lost = min(blow.damage, lines.front)
        overflow = 0 if self.overflow_lost and lines.front else blow.damage - front_lost
        drawn = min(overflow + blow.penetration, lines.rear + lines.hp)
        return Impact(lines, front_lost, overflow, drawn)
