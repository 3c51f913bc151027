"""What incoming adventures would add to a table, or replace at it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.kept_list import KeptList
from tallybones.play.prepared import Adventure, Record
from tallybones.play.scenes import Scene, with_id
from tallybones.play.tables import Table
from tallybones.play.values import find, swapped


@dataclass(frozen=True)
class Delivery:
    """A part of an adventure. It replaces another version at the table only if asked."""

    key: str  # names it among the choices
    record: Record | KeptList
    here: Record | KeptList | None
    taken: bool


class AdventureImport:
    """`table` is as it would be, and with no id it is new. Of two with one id, the last counts."""

    def __init__(
        self, table: Table, sent: Sequence[Adventure], replaces: Callable[[str], bool]
    ) -> None:
        self.table, self._replaces = table, replaces
        self.name = sent[-1].name
        self.deliveries: list[Delivery] = []
        self._twins: dict[str, str] = {}  # by an incoming foe's id, that of the same foe here
        parts = [each.prepared for each in sent]
        for foe in {each.id: each for part in parts for each in part.foes}.values():
            self._take_foe(_as_sent(foe, Seat.FOE))
        for tracker in {each.id: each for part in parts for each in part.trackers}.values():
            self._take(tracker)
        for hero in {each.id: each for part in parts for each in part.heroes}.values():
            self._take(_as_sent(hero, Seat.PARTY))
        for scene in {each.id: each for part in parts for each in part.scenes}.values():
            self._take(self._with_our_foes(scene))
        for kept in {each.name: each for one in sent for each in one.lists}.values():
            self._take_list(kept)

    @property
    def changes(self) -> bool:
        return any(each.taken for each in self.deliveries)

    def _take_foe(self, foe: Character[Any]) -> None:
        prepared = self.table.prepared
        if with_id(prepared.foes, foe.id) is None:
            foe_id, (_, foe) = foe.id, prepared.keeping(foe)
            self._twins[foe_id] = foe.id
        self._take(foe)

    def _with_our_foes(self, sent: Scene) -> Scene:
        scene = replace(sent, squads=())
        for squad in sent.squads:
            foe_id = self._twins.get(squad.foe, squad.foe)
            scene = scene.counting(foe_id, scene.count(foe_id) + squad.count)
        return scene

    def _take(self, sent: Record) -> None:
        prepared = self.table.prepared
        record, here = prepared.distinctly_named(sent), with_id(prepared.records, sent.id)
        if self._is_taken(record.id, record, here):
            self.table = replace(self.table, prepared=prepared.with_record(record))

    def _take_list(self, kept: KeptList) -> None:
        lists = self.table.lists
        here = find(lists, kept.name)
        if self._is_taken(f"list.{kept.name}", kept, here):
            taken = swapped(lists, here, kept) if here else (*lists, kept)
            self.table = replace(self.table, lists=taken)

    def _is_taken(
        self, key: str, record: Record | KeptList, here: Record | KeptList | None
    ) -> bool:
        if record == here:
            return False
        self.deliveries.append(Delivery(key, record, here, here is None or self._replaces(key)))
        return self.deliveries[-1].taken


def _as_sent(sent: Character[Any], seat: Seat) -> Character[Any]:
    return Character(sent.id, sent.game, sent.name, sent.sheet, sent.notes, seat)
