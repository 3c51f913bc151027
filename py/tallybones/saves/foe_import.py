"""What incoming foes and encounters would add to a table, or replace at it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tallybones.play.character import Character, Seat
from tallybones.play.prepared import Encounter, Foe, Prepared, distinctly_named
from tallybones.play.tables import Table


@dataclass(frozen=True)
class Delivery:
    """An incoming foe or encounter. It replaces another version at the table only if asked."""

    record: Foe | Encounter
    here: Foe | Encounter | None
    taken: bool


@dataclass(frozen=True)
class FoeImport:
    table: Table  # as it would be; with no id, it is new
    deliveries: tuple[Delivery, ...]

    @property
    def changes(self) -> bool:
        return any(each.taken for each in self.deliveries)


def foe_import(
    table: Table, sent: Sequence[Prepared], replaces: Callable[[str], bool]
) -> FoeImport:
    """What `sent` would do to a table's saved foes. Of two with one id, the last counts."""
    prepared, deliveries, twins = table.prepared, [], {}
    for foe in {each.id: each for parcel in sent for each in parcel.foes}.values():
        new = Character(foe.id, foe.game, foe.name, foe.sheet, foe.notes, Seat.FOE)
        here = next((each for each in prepared.foes if each.id == foe.id), None)
        if here is None:
            before, (prepared, kept) = prepared, prepared.keeping(new)
            twins[foe.id] = kept.id
            if prepared is not before:
                deliveries.append(Delivery(kept, None, taken=True))
        elif (new := distinctly_named(prepared.foes, new)) != here:
            deliveries.append(Delivery(new, here, replaces(new.id)))
            prepared = prepared.with_foe(new) if replaces(new.id) else prepared

    for encounter in {each.id: each for parcel in sent for each in parcel.encounters}.values():
        ours = replace(distinctly_named(prepared.encounters, encounter), squads=())
        for squad in encounter.squads:
            foe_id = twins.get(squad.foe, squad.foe)
            ours = ours.counting(foe_id, ours.count(foe_id) + squad.count)
        old = next((each for each in prepared.encounters if each.id == ours.id), None)
        if ours != old:
            deliveries.append(Delivery(ours, old, old is None or replaces(ours.id)))
            prepared = prepared.with_encounter(ours) if deliveries[-1].taken else prepared
    return FoeImport(replace(table, prepared=prepared), tuple(deliveries))
