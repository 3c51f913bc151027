"""The things that an RBF sheet lists."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from tallybones.play.belongings import SHIFT, Prose
from tallybones.play.shapes import Saved
from tallybones.play.sheet import ROUNDS, Held, LastingEffect, Reach, Until
from tallybones.play.values import LABEL, LIST, NAME, Count, Label, Minutes, Name, Text
from tallybones.rules import notation
from tallybones.rules.rbf.check import SKILL, TN, Kind
from tallybones.rules.rbf.crafting import DRUG_LEVEL, DrugKind
from tallybones.rules.rbf.hacking import SYSTEM_TN
from tallybones.rules.rbf.magic import SPELL_LEVEL
from tallybones.rules.refusal import Range

Level = Annotated[int, SKILL, Saved(0, 6)]
Tn = Annotated[int, TN, Saved(0, 99)]
DrugLevel = Annotated[int, DRUG_LEVEL, Saved(2, 5)]
SkillName = Annotated[str, replace(LABEL, refers_to="skills")]
TypedDice = Annotated[str, Text(notation.MAX_LENGTH)]
LAYERS = Range(0, 9)  # how many layers of a network are open
ALARM = Range(0, 9)
RAISED = Range(0, 20)


@dataclass(frozen=True)
class Skill:
    name: Name
    level: Level = 1
    kind: Kind = Kind.PROFESSIONAL


@dataclass(frozen=True)
class Weapon:
    name: Name
    skill: SkillName = ""
    damage: TypedDice = "1d6"

    def __post_init__(self) -> None:
        notation.parse(self.damage, "Damage")


class Lasts(StrEnum):
    NONE = "none"
    ROUNDS = "rounds"
    FIGHT = "fight"
    REMOVED = "removed"


@dataclass(frozen=True)
class Spell:
    name: Name
    level: Annotated[int, SPELL_LEVEL, Saved(1, 6)] = 1
    skill: SkillName = ""  # left empty, the best arcane skill casts it
    concentration: bool = False
    ritual_minutes: Minutes = 0  # above 0, it can only be cast as a ritual this long
    text: Prose = ""
    damage: TypedDice = ""
    healing: TypedDice = ""
    target: Reach = Reach.ANYONE
    # Its lasting effect, which goes by the spell's name.
    lasts: Lasts = Lasts.NONE
    rounds: Annotated[int, ROUNDS] = 1
    term: Label = ""
    by: Annotated[int, SHIFT] = 0

    def __post_init__(self) -> None:
        for field, dice in ("Damage", self.damage), ("Healing", self.healing):
            if dice:
                notation.parse(dice, field)

    @property
    def needs_a_target(self) -> bool:
        return bool(self.damage or self.healing or self.effect)

    @property
    def is_for_a_foe(self) -> bool:
        """Whether it would usually be cast on the other side."""
        hinders = bool(self.effect and self.effect.by < 0) and not self.healing
        is_harmful = self.target is Reach.ANYONE and (bool(self.damage) or hinders)
        return self.needs_a_target and (is_harmful or self.target is Reach.FOES)

    @property
    def effect(self) -> LastingEffect | None:
        if self.lasts is Lasts.NONE:
            return None
        until = Until(self.lasts)
        by = self.by if self.term else 0
        rounds = self.rounds if until is Until.ROUNDS else 0
        return LastingEffect(self.name, self.term, by, until, rounds)


@dataclass(frozen=True)
class Focus:
    """A spell or a mundane task that occupies concentration."""

    name: Name
    held: Annotated[tuple[Held, ...], LIST] = ()


@dataclass(frozen=True)
class Network:
    name: Name
    tn: Annotated[int, SYSTEM_TN, Saved(10, 20)] = 14
    access: Annotated[int, LAYERS, Saved(0, 9)] = 0
    alarm: Annotated[int, ALARM, Saved(0, 9)] = 0
    raised: Annotated[int, RAISED, Saved(0, 20)] = 0  # added to every TN in its area
    locked: bool = False
    minutes: Minutes = 0
    secret: bool = False  # a secret roll has been made on it

    def after(self, minutes: int, *, opened: bool) -> "Network":
        return replace(
            self, minutes=self.minutes + minutes, access=LAYERS.nearest(self.access + opened)
        )


@dataclass(frozen=True)
class Modification:
    """An item's one modification, listed under the item's name: +1 to `statistic`."""

    name: Annotated[str, replace(NAME, refers_to="weapons")]
    statistic: Label = "damage"


@dataclass(frozen=True)
class Drug:
    name: Name
    kind: DrugKind = DrugKind.HEALING
    level: DrugLevel = DRUG_LEVEL.low
    doses: Count = 1


def drug_name(kind: DrugKind, level: int) -> str:
    """The level leads, since a number at the end of a name is what tells two alike apart."""
    return f"Level {level} {kind} drug"
