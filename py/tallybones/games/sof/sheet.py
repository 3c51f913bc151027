"""A Soldiers of Fortune sheet."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from tallybones.play.belongings import WEAPON, Goods
from tallybones.play.equipment import as_goods, rearmed
from tallybones.play.moves import Shift
from tallybones.play.shapes import Saved
from tallybones.play.sheet import BaseSheet, EachTurn
from tallybones.play.values import (
    LABEL,
    LIST,
    Count,
    Label,
    Minutes,
    Name,
    Text,
    check_distinct,
    find,
    swapped,
    taken_from,
    unused_name,
)
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.rules.sof import condition
from tallybones.rules.sof.condition import WOUND_LEVEL, Fatigue, Rank
from tallybones.rules.sof.extended import Progress
from tallybones.rules.sof.rolls import DIFFICULTY, POOL, TN, Outcome

UNNAMED_WOUND = "Wound"

WoundLevel = Annotated[int, WOUND_LEVEL, Saved(1, 5)]
Difficulty = Annotated[int, DIFFICULTY, Saved(1, 50)]


@dataclass(frozen=True)
class Attribute:
    name: Name
    value: Annotated[int, POOL, Saved(1, 50)] = 4


@dataclass(frozen=True)
class Skill:
    name: Name
    rank: Rank = Rank.APPRENTICE


@dataclass(frozen=True)
class Weapon:
    name: Name
    tn: Annotated[int, TN, Saved(2, 10)] = condition.PLAIN_TN
    attribute: Annotated[str, replace(LABEL, refers_to="attributes")] = ""  # last used with it


@dataclass(frozen=True)
class Wound:
    name: Name
    level: WoundLevel = 1

    @property
    def is_unnamed(self) -> bool:
        return self.name.rstrip(" 0123456789") == UNNAMED_WOUND


@dataclass(frozen=True)
class Condition:
    name: Name
    tn: Annotated[int, Range(-8, 8)] = 1


@dataclass(frozen=True)
class Standing:
    """A pinned result, kept in use until conditions change."""

    name: Name
    result: Annotated[str, Text(200)] = ""  # in words, as format 1 kept it
    outcome: Label = ""
    net: Shift | None = None
    roll: Label = ""  # the entry that it follows, if that is ruled on


@dataclass(frozen=True)
class Project:
    """An extended roll. Its `length` is in rolls; at 0 it runs until the GM ends it."""

    name: Name
    minutes_a_roll: Minutes = 60
    length: Count = 0
    # This and the difficulty are the last roll's, offered for the next.
    attribute: Annotated[str, replace(LABEL, refers_to="attributes")] = ""
    difficulty: Difficulty = 2
    minutes: Minutes = 0
    rolls: Annotated[int, Range(0, 9999)] = 0
    net: Annotated[int, Range(0, 99_999)] = 0
    bonus_die: bool = False
    capped: bool = False
    ended: bool = False
    secret: bool = False  # a secret roll has moved it

    @property
    def progress(self) -> Progress:
        return Progress(self.rolls, self.net, self.bonus_die, self.capped)

    @property
    def finished(self) -> bool:
        return self.ended or 0 < self.length <= self.rolls

    def after(self, outcome: Outcome, net: int) -> "Project":
        """The project after one more roll. Time passes whatever the dice say, even on a fumble."""
        progress = self.progress.after(outcome, net)
        return replace(self, minutes=self.minutes + self.minutes_a_roll, **vars(progress))

    def restarted(self) -> "Project":
        return replace(self, ended=False, **vars(Progress()))


@dataclass(frozen=True)
class Health:
    """All that a base TN comes from."""

    wound: Annotated[int, Range(condition.PERFECT_HEALTH, WOUND_LEVEL.high), Saved(-1, 5)]
    fatigue: Fatigue
    conditions: Annotated[tuple[Condition, ...], LIST] = ()
    add_tracks: bool = False

    @property
    def tn(self) -> int:
        shifts = (each.tn for each in self.conditions)
        return condition.base_tn(self.wound, self.fatigue, shifts, add_tracks=self.add_tracks)


@dataclass(frozen=True)
class Sheet(BaseSheet):
    terms: ClassVar = {"dice": "Dice", "tn": "TN"}
    each_turn: ClassVar = {
        EachTurn.DAMAGE: "The level of a new wound",
        EachTurn.HEALING: "Levels off the worst wound",
    }

    attributes: Annotated[tuple[Attribute, ...], LIST] = ()
    skills: Annotated[tuple[Skill, ...], LIST] = ()
    weapons: Annotated[tuple[Weapon, ...], LIST] = ()
    wounds: Annotated[tuple[Wound, ...], LIST] = ()
    perfect_health: bool = False
    fatigue: Fatigue = Fatigue.NONE
    conditions: Annotated[tuple[Condition, ...], LIST] = ()
    projects: Annotated[tuple[Project, ...], LIST] = ()
    standing: Annotated[tuple[Standing, ...], LIST] = ()
    down: bool = False  # the text has no rule for it, so the GM says

    def __post_init__(self) -> None:
        super().__post_init__()
        check_distinct(self.tappable, self.weapons, self.wounds)
        check_distinct(self.conditions, self.projects, self.standing)

    @property
    def equipment(self) -> tuple[Goods, ...]:
        """The weapons, without the attribute that this hand last used with each."""
        return tuple(as_goods(WEAPON, replace(each, attribute="")) for each in self.weapons)

    def equipped(self, goods: Goods) -> "Sheet":
        return replace(self, weapons=rearmed(self.weapons, Weapon, goods))

    @property
    def is_down(self) -> bool:
        return self.down

    @property
    def is_hurt(self) -> bool:
        return bool(self.wounds)

    def seen_by_players(self) -> "Sheet":
        """A foe's dice are thrown in the player's own roll, so its pool and TN must show."""
        return Sheet(
            attributes=tuple(Attribute(each.name, each.value) for each in self.attributes),
            weapons=tuple(Weapon(each.name, each.tn) for each in self.weapons[:1]),
            wounds=self.wounds,
            perfect_health=self.perfect_health,
            fatigue=self.fatigue,
            conditions=self.conditions,
            down=self.down,
        )

    @property
    def points(self) -> dict[str, int]:
        return {
            "wound level(s)": -sum(e.level for e in self.wounds),
            "step(s) of fatigue": -list(Fatigue).index(self.fatigue),
        }

    def public(self) -> "Sheet":
        blank = (replace(e.restarted(), minutes=0) for e in self.projects if e.secret)
        return replace(self, projects=taken_from(self.projects, blank))

    def with_secrets_of(self, own: "Sheet") -> "Sheet":
        secrets = (each for each in own.projects if each.secret)
        return replace(self, projects=taken_from(self.projects, secrets))

    @property
    def tappable(self) -> tuple[Attribute | Skill, ...]:
        return (*self.attributes, *self.skills)

    @property
    def worst_wound(self) -> int:
        unhurt = condition.PERFECT_HEALTH if self.perfect_health else condition.UNWOUNDED
        return max((wound.level for wound in self.wounds), default=unhurt)

    def health(self, *, add_tracks: bool) -> Health:
        return Health(self.worst_wound, self.fatigue, self.conditions, add_tracks)

    def tap_dice(self, name: str) -> int:
        if attribute := find(self.attributes, name):
            return condition.tapped_attribute_dice(attribute.value)
        if skill := find(self.skills, name):
            return condition.RANK_DICE[skill.rank]
        raise Refusal("Tap", f"the sheet has no {quoted(name)}.")

    def wounded(self, level: int, name: str = UNNAMED_WOUND) -> "Sheet":
        LIST.check("Wounds", len(self.wounds) + 1)
        wound = Wound(unused_name(self.wounds, name), level)
        return replace(self, wounds=(*self.wounds, wound), perfect_health=False)

    def healed(self, wound: Wound) -> "Sheet":
        """The sheet with `wound` one level better. A level 1 wound is then gone."""
        better = replace(wound, level=wound.level - 1) if wound.level > 1 else None
        return replace(self, wounds=swapped(self.wounds, wound, better), perfect_health=False)

    def after_each_turn(self, what: EachTurn, amount: int, name: str) -> "Sheet":
        if what is EachTurn.DAMAGE:
            return self.wounded(WOUND_LEVEL.nearest(amount), name)
        if (worst := max(self.wounds, key=lambda each: each.level, default=None)) is None:
            return self
        better = replace(worst, level=worst.level - amount) if worst.level > amount else None
        return replace(self, wounds=swapped(self.wounds, worst, better))

    def tired(self, steps: int) -> "Sheet":
        ladder = list(Fatigue)
        rung = Range(0, len(ladder) - 1).nearest(ladder.index(self.fatigue) + steps)
        return replace(self, fatigue=ladder[rung])

    def with_project(self, project: Project) -> "Sheet":
        return replace(self, projects=swapped(self.projects, project, project))

    def pinned(self, pin: Standing) -> "Sheet":
        """The sheet with a result kept on it, in place of any older one of the same name."""
        old = find(self.standing, pin.name)
        others = swapped(self.standing, old, None) if old else self.standing
        return replace(self, standing=(*others, pin))
