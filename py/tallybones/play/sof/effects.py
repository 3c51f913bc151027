"""What can happen to a Soldiers of Fortune sheet."""

from dataclasses import dataclass, replace

from tallybones.play.moves import Effect
from tallybones.play.sof.sheet import Sheet, Standing
from tallybones.play.values import find, require, swapped
from tallybones.rules.sof.condition import Fatigue
from tallybones.rules.sof.rolls import Outcome


@dataclass(frozen=True)
class TakeWound(Effect[Sheet]):
    level: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.wounded(self.level)


@dataclass(frozen=True)
class Heal(Effect[Sheet]):
    """One level off the wound named, or off the worst."""

    wound: str = ""

    def apply(self, sheet: Sheet) -> Sheet:
        if self.wound:
            return sheet.healed(require(sheet.wounds, self.wound, "Wound"))
        worst = max(sheet.wounds, key=lambda each: each.level, default=None)
        return sheet.healed(worst) if worst else sheet


@dataclass(frozen=True)
class Recover(Effect[Sheet]):
    perfect: bool

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, wounds=(), perfect_health=self.perfect)


@dataclass(frozen=True)
class Tire(Effect[Sheet]):
    """To a rung of fatigue, or by a number of them."""

    fatigue: Fatigue | int

    def apply(self, sheet: Sheet) -> Sheet:
        if isinstance(self.fatigue, int):
            return sheet.tired(self.fatigue)
        return replace(sheet, fatigue=self.fatigue)


@dataclass(frozen=True)
class Advance(Effect[Sheet]):
    project: str
    outcome: Outcome
    net: int
    attribute: str
    difficulty: int
    secret: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        project = require(sheet.projects, self.project, "Project")
        noted = replace(project, attribute=self.attribute, difficulty=self.difficulty)
        noted = replace(noted, secret=project.secret or self.secret)
        return sheet.with_project(noted.after(self.outcome, self.net))


@dataclass(frozen=True)
class Wield(Effect[Sheet]):
    """A weapon remembers the attribute that it was used with."""

    weapon: str
    attribute: str

    def apply(self, sheet: Sheet) -> Sheet:
        if not ((weapon := find(sheet.weapons, self.weapon)) and self.attribute):
            return sheet
        used = replace(weapon, attribute=self.attribute)
        return replace(sheet, weapons=swapped(sheet.weapons, weapon, used))


@dataclass(frozen=True)
class Restart(Effect[Sheet]):
    project: str

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_project(require(sheet.projects, self.project, "Project").restarted())


@dataclass(frozen=True)
class Pin(Effect[Sheet]):
    pin: Standing
    again: bool = False  # only if the same roll's pin is still there

    def apply(self, sheet: Sheet) -> Sheet:
        old = find(sheet.standing, self.pin.name)
        if self.again and not (old and old.roll in {"", self.pin.roll}):
            return sheet
        return sheet.pinned(self.pin)
