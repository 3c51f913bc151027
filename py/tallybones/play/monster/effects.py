"""What can happen to a Space Monster sheet."""

from dataclasses import dataclass, replace

from tallybones.play.monster.sheet import Sheet
from tallybones.play.moves import Effect
from tallybones.play.values import COUNT
from tallybones.rules.monster.attack import Draw, Lines, Point


@dataclass(frozen=True)
class Spend(Effect[Sheet]):
    count: int
    flavour: str = ""

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.paid(self.count, self.flavour)


@dataclass(frozen=True)
class GainOp(Effect[Sheet]):
    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, vanilla=COUNT.check("Vanilla OPs", sheet.vanilla + 1))


@dataclass(frozen=True)
class Split(Effect[Sheet]):
    front: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_split(self.front)


@dataclass(frozen=True)
class Hit(Effect[Sheet]):
    front: int
    draw: Draw

    def apply(self, sheet: Sheet) -> Sheet:
        lines = sheet.lines
        left = (
            lines.front - self.front,
            lines.rear - self.draw.count(Point.OP),
            lines.hp - self.draw.count(Point.HP),
        )
        return sheet.with_lines(Lines(*(max(0, each) for each in left)))


@dataclass(frozen=True)
class NewScenario(Effect[Sheet]):
    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.in_new_scenario()
