"""What a GM makes before the evening: scenes, saved foes, trackers and ready-made heroes."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from tallybones.games import game_of
from tallybones.play.character import Character, Seat
from tallybones.play.kept_list import KeptLists, check_lists
from tallybones.play.scenes import Scene, Tracker, check_ids, others, put, required
from tallybones.play.values import NAME, AtMost, Label, check_distinct, find
from tallybones.rules.refusal import Refusal, quoted

FOES = AtMost(50)
SCENES = AtMost(200)
TRACKERS = AtMost(50)
HEROES = AtMost(12)

Foe = Character[Any]
Record = Character[Any] | Scene | Tracker
R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Prepared:
    """Its foes and heroes are not in play, so no roll can reach them."""

    foes: Annotated[tuple[Character[Any], ...], FOES] = ()
    scenes: Annotated[tuple[Scene, ...], SCENES] = ()
    trackers: Annotated[tuple[Tracker, ...], TRACKERS] = ()
    heroes: Annotated[tuple[Character[Any], ...], HEROES] = ()

    def __post_init__(self) -> None:
        FOES.check("Saved foes", len(self.foes))
        SCENES.check("Scenes", len(self.scenes))
        TRACKERS.check("Trackers", len(self.trackers))
        HEROES.check("Ready-made heroes", len(self.heroes))
        check_distinct(self.foes, self.scenes, self.trackers, self.heroes)
        check_ids(*self.records)
        ids = {each.id for each in self.foes}
        if any(squad.foe not in ids for each in self.scenes for squad in each.squads):
            raise Refusal("Scene", "it counts a foe that is not saved.")

    def __bool__(self) -> bool:
        return bool(self.records)

    @property
    def records(self) -> tuple[Record, ...]:
        return (*self.foes, *self.trackers, *self.heroes, *self.scenes)

    def check_game(self, game_id: str) -> None:
        if any(each.game != game_id for each in (*self.foes, *self.heroes)):
            raise Refusal("Saved foe", "a saved foe or hero belongs to another game.")

    def foe(self, foe_id: str) -> Foe:
        return required(self.foes, foe_id, "Saved foe")

    def scene(self, scene_id: str) -> Scene:
        return required(self.scenes, scene_id, "Scene")

    def tracker(self, tracker_id: str) -> Tracker:
        return required(self.trackers, tracker_id, "Tracker")

    def copies(self, scene: Scene) -> list[Foe]:
        return [self.foe(each.foe) for each in scene.squads for _ in range(each.count)]

    def with_record(self, record: Record) -> "Prepared":
        """With a new record, or a changed one. A name that another of its kind has is refused."""
        if self.distinctly_named(record) != record:
            raise Refusal("Name", f"{quoted(record.name)} is saved already. Choose another.")
        shelf = _shelf_of(record)
        return replace(self, **{shelf: put(getattr(self, shelf), record)})

    def distinctly_named(self, record: R) -> R:
        """The record renamed if need be, as "Goblin (2)". "Goblin 2" would be a copy in a fight."""
        name, number, fellows = record.name, 1, getattr(self, _shelf_of(record))
        while (other := find(fellows, name)) and other.id != record.id:
            number += 1
            ending = f" ({number})"
            name = record.name[: NAME.longest - len(ending)] + ending
        return replace(record, name=name)

    def keeping(self, foe: Foe) -> tuple["Prepared", Foe]:
        """Save a foe, and return it too. An identical one is reused, and a namesake is numbered."""
        for each in self.foes:
            is_namesake = each.name == foe.name or each.name.startswith(f"{foe.name} (")
            if is_namesake and (each.sheet, each.notes) == (foe.sheet, foe.notes):
                return self, each
        foe = self.distinctly_named(foe)
        return self.with_record(foe), foe

    def without(self, record_id: str) -> "Prepared":
        """What is left without one record, which also leaves every scene that names it."""
        return Prepared(
            others(self.foes, record_id),
            tuple(each.without(record_id) for each in others(self.scenes, record_id)),
            others(self.trackers, record_id),
            others(self.heroes, record_id),
        )

    def only(self, record_id: str) -> "Prepared":
        """One foe, or one scene with the foes and the trackers that it needs."""
        if foes := tuple(each for each in self.foes if each.id == record_id):
            return Prepared(foes)
        scene = self.scene(record_id)
        named = {name for each in scene.outcomes for name in (each.of, each.tracker)}
        trackers = tuple(each for each in self.trackers if each.id in named)
        return Prepared(tuple(self.foe(each.foe) for each in scene.squads), (scene,), trackers)


def _shelf_of(record: Record) -> str:
    """The field of `Prepared` that holds such records."""
    if isinstance(record, Character):
        return "foes" if record.seat is Seat.FOE else "heroes"
    return "scenes" if isinstance(record, Scene) else "trackers"


@dataclass(frozen=True)
class Adventure:
    """What has been prepared at one table, on its way to another."""

    game: Label
    prepared: Prepared
    lists: KeptLists = ()
    name: Label = ""

    def __post_init__(self) -> None:
        self.prepared.check_game(game_of(self.game).id)
        check_lists(self.lists)
