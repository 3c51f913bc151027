"""What can happen to a Space Monster sheet."""

from dataclasses import dataclass, replace
from typing import Annotated

from tallybones.games.monster.sheet import Sheet
from tallybones.play.moves import Effect
from tallybones.play.values import COUNT, LIST, Count, Label, find
from tallybones.rules.monster.attack import Draw, Lines, Point
from tallybones.rules.refusal import Range, Refusal


@dataclass(frozen=True)
class Spend(Effect[Sheet]):
    tag = "monster/spend"
    count: Count
    flavour: Label = ""

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.paid(self.count, self.flavour)

    def apply_in_part(self, sheet: Sheet) -> Sheet:
        bound = find(sheet.flavoured, self.flavour)
        left = sheet.vanilla + (bound.ops.now if bound else 0)
        return sheet.paid(min(self.count, left), bound.name if bound else "")


@dataclass(frozen=True)
class GainOp(Effect[Sheet]):
    tag = "monster/gain-op"

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, vanilla=COUNT.check("Vanilla OPs", sheet.vanilla + 1))


@dataclass(frozen=True)
class Split(Effect[Sheet]):
    tag = "monster/split"
    front: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_split(self.front)

    def apply_in_part(self, sheet: Sheet) -> Sheet:
        return sheet.with_split(Range(0, sheet.static.now).nearest(self.front))


@dataclass(frozen=True)
class Hit(Effect[Sheet]):
    tag = "monster/hit"
    front: Count
    draw: Annotated[Draw, LIST]

    def apply(self, sheet: Sheet) -> Sheet:
        lines = sheet.lines
        if self.front > lines.front or self.draw.count(Point.OP) > lines.rear:
            raise Refusal("Defensive OPs", "it took more than that line now holds.")
        return self.apply_in_part(sheet)

    def apply_in_part(self, sheet: Sheet) -> Sheet:
        lines = sheet.lines
        left = (
            lines.front - self.front,
            lines.rear - self.draw.count(Point.OP),
            lines.hp - self.draw.count(Point.HP),
        )
        return sheet.with_lines(Lines(*(max(0, each) for each in left)))


@dataclass(frozen=True)
class HitElsewhere(Effect[Sheet]):
    """A hit on a foe whose lines are secret. The GM's phone puts the real `Hit` in its place."""

    tag = "monster/hit-elsewhere"

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet


@dataclass(frozen=True)
class NewScenario(Effect[Sheet]):
    tag = "monster/new-scenario"

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.in_new_scenario()
