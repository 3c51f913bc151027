"""What play changes of a table itself: its stash, its trackers' numbers and the scene in play.

To the record these are one more sheet, so they are undone, replayed and shared as any sheet is.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self

from tallybones.play.belongings import TALLY, Goods
from tallybones.play.moves import Effect
from tallybones.play.scenes import Tracker
from tallybones.play.sheet import BaseSheet
from tallybones.play.values import LIST, Id, Label, Name
from tallybones.rules.refusal import Range


@dataclass(frozen=True)
class SceneInPlay:
    name: Name
    began: Id  # the id of the event that began it
    id: Label = ""  # of the prepared scene, if there is one


@dataclass(frozen=True, kw_only=True)
class Stores(BaseSheet):
    """Its `gear`, `counters` and `stashed` equipment are the party's stash."""

    terms: ClassVar = {}
    counts: dict[Id, Annotated[int, TALLY]] = field(default_factory=dict)  # by tracker
    stashed: Annotated[tuple[Goods, ...], LIST] = ()
    scene: SceneInPlay | None = None
    since: Label = field(default="", compare=False)  # as `Character.since`

    @property
    def is_down(self) -> bool:
        return False

    @property
    def is_hurt(self) -> bool:
        return False

    def seen_by_players(self) -> Self:
        return type(self)(
            gear=self.gear, counters=self.counters, stashed=self.stashed, scene=self.scene
        )

    @property
    def equipment(self) -> tuple[Goods, ...]:
        return self.stashed

    def equipped(self, goods: Goods) -> Self:
        stashed = {(each.kind, each.name): each for each in (*self.stashed, goods)}
        left = tuple(each for each in stashed.values() if each.count)
        LIST.check("Stash", len(left))
        return replace(self, stashed=left)

    def count_of(self, tracker: Tracker) -> int:
        return tracker.limits.nearest(self.counts.get(tracker.id, tracker.start))

    def is_full(self, tracker: Tracker) -> bool:
        return bool(tracker.limit) and self.count_of(tracker) == tracker.limit


@dataclass(frozen=True)
class MoveTracker(Effect[Stores]):
    """Moves a tracker, and no further than its ends."""

    tag = "move-tracker"
    tracker: Tracker
    by: Annotated[int, Range(-TALLY.high, TALLY.high)]

    def apply(self, sheet: Stores) -> Stores:
        count = self.tracker.limits.nearest(sheet.count_of(self.tracker) + self.by)
        return replace(sheet, counts=sheet.counts | {self.tracker.id: count})


@dataclass(frozen=True)
class SetScene(Effect[Stores]):
    tag = "set-scene"
    scene: SceneInPlay | None = None

    def apply(self, sheet: Stores) -> Stores:
        return replace(sheet, scene=self.scene)
