"""What can happen to a Soldiers of Fortune sheet."""

from dataclasses import dataclass, replace

from tallybones.games.sof.sheet import (
    UNNAMED_WOUND,
    Difficulty,
    Project,
    Sheet,
    Standing,
    WoundLevel,
)
from tallybones.play.moves import Effect, Lapsed, Shift
from tallybones.play.values import LIST, Label, Name, find, require, swapped
from tallybones.rules.refusal import quoted
from tallybones.rules.sof.condition import Fatigue
from tallybones.rules.sof.rolls import Outcome


@dataclass(frozen=True)
class TakeWound(Effect[Sheet]):
    """A new wound. The effect holds its `name`, so that a later healing finds the same wound."""

    tag = "sof/take-wound"
    level: WoundLevel
    name: Name = UNNAMED_WOUND

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.wounded(self.level, self.name)


@dataclass(frozen=True)
class HealWound(Effect[Sheet]):
    """One level off the wound named, or off the worst."""

    tag = "sof/heal"
    wound: Label = ""

    def apply(self, sheet: Sheet) -> Sheet:
        if self.wound:
            return sheet.healed(require(sheet.wounds, self.wound, "Wound"))
        worst = max(sheet.wounds, key=lambda each: each.level, default=None)
        return sheet.healed(worst) if worst else sheet


@dataclass(frozen=True)
class Recover(Effect[Sheet]):
    tag = "sof/recover"
    perfect: bool

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, wounds=(), perfect_health=self.perfect)


@dataclass(frozen=True)
class Tire(Effect[Sheet]):
    """Moves fatigue up or down its ladder."""

    tag = "sof/tire"
    steps: Shift

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.tired(self.steps)


@dataclass(frozen=True)
class SetFatigue(Effect[Sheet]):
    tag = "sof/set-fatigue"
    fatigue: Fatigue

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, fatigue=self.fatigue)


@dataclass(frozen=True)
class Start(Effect[Sheet]):
    """Puts a project on the sheet, unless one of its name is there already."""

    tag = "sof/start"
    project: Project

    def apply(self, sheet: Sheet) -> Sheet:
        if find(sheet.projects, self.project.name):
            return sheet
        LIST.check("Projects", len(sheet.projects) + 1)
        return replace(sheet, projects=(*sheet.projects, self.project))


@dataclass(frozen=True)
class Advance(Effect[Sheet]):
    """One roll of an extended roll."""

    tag = "sof/advance"
    project: Label
    outcome: Outcome
    net: Shift
    bonus_die: bool  # whether it earns the next roll a die
    attribute: Label
    difficulty: Difficulty
    secret: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        project = require(sheet.projects, self.project, "Project")
        if project.finished:
            raise Lapsed("Project", f"{quoted(project.name)} was finished by then.")
        advanced = replace(
            project.after(self.outcome, self.net),
            bonus_die=self.bonus_die,
            attribute=self.attribute,
            difficulty=self.difficulty,
            secret=project.secret or self.secret,
        )
        return sheet.with_project(advanced)


@dataclass(frozen=True)
class Wield(Effect[Sheet]):
    """A weapon remembers the attribute that it was used with."""

    tag = "sof/wield"
    weapon: Label
    attribute: Label

    def apply(self, sheet: Sheet) -> Sheet:
        if not ((weapon := find(sheet.weapons, self.weapon)) and self.attribute):
            return sheet
        used = replace(weapon, attribute=self.attribute)
        return replace(sheet, weapons=swapped(sheet.weapons, weapon, used))


@dataclass(frozen=True)
class Restart(Effect[Sheet]):
    tag = "sof/restart"
    project: Label

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_project(require(sheet.projects, self.project, "Project").restarted())


@dataclass(frozen=True)
class Pin(Effect[Sheet]):
    tag = "sof/pin"
    pin: Standing
    again: bool = False  # only if the same roll's pin is still there

    def apply(self, sheet: Sheet) -> Sheet:
        old = find(sheet.standing, self.pin.name)
        if self.again and not (old and old.roll in {"", self.pin.roll}):
            return sheet
        return sheet.pinned(self.pin)
