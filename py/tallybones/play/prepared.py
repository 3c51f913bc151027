"""What a GM makes before the evening: saved foes, and encounters that count them."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from tallybones.play.character import NOTES, Character
from tallybones.play.values import NAME, AtMost, Id, Name, check_distinct, find
from tallybones.rules.refusal import Range, Refusal, quoted

KEPT = AtMost(50)  # saved foes at one table, and as many encounters
KINDS = AtMost(12)  # of foe, in one encounter
COPIES = Range(1, 20)

Foe = Character[Any]


@dataclass(frozen=True)
class Squad:
    foe: Id
    count: Annotated[int, COPIES] = 1


@dataclass(frozen=True)
class Encounter:
    id: Id
    name: Name
    squads: Annotated[tuple[Squad, ...], KINDS] = ()  # in the order that they act and are attacked
    notes: Annotated[str, NOTES] = ""

    def __post_init__(self) -> None:
        KINDS.check("Kinds of foe", len(self.squads))
        if len({each.foe for each in self.squads}) < len(self.squads):
            raise Refusal("Encounter", "lists one foe twice.")

    def count(self, foe_id: str) -> int:
        return next((each.count for each in self.squads if each.foe == foe_id), 0)

    def counting(self, foe_id: str, count: int) -> "Encounter":
        """The encounter with `count` of that foe. At 0 the foe is left out."""
        counts = {each.foe: each.count for each in self.squads} | {foe_id: count}
        squads = (Squad(foe, COPIES.check("How many", n)) for foe, n in counts.items() if n)
        return replace(self, squads=tuple(squads))


R = TypeVar("R", Foe, Encounter)


@dataclass(frozen=True)
class Prepared:
    """A table's saved foes and encounters. They are not in play, so no roll can reach them."""

    foes: Annotated[tuple[Character[Any], ...], KEPT] = ()
    encounters: Annotated[tuple[Encounter, ...], KEPT] = ()

    def __post_init__(self) -> None:
        KEPT.check("Saved foes", len(self.foes))
        KEPT.check("Encounters", len(self.encounters))
        check_distinct(self.foes, self.encounters)
        ids = {each.id for each in self.foes}
        if len(ids | {e.id for e in self.encounters}) < len(self.foes) + len(self.encounters):
            raise Refusal("Saved foes", "two records have one id.")
        if len({each.game for each in self.foes}) > 1:
            raise Refusal("Saved foes", "they belong to different games.")
        if any(squad.foe not in ids for each in self.encounters for squad in each.squads):
            raise Refusal("Encounter", "it counts a foe that is not saved.")

    def __bool__(self) -> bool:
        return bool(self.foes or self.encounters)

    def foe(self, foe_id: str) -> Foe:
        return _required(self.foes, foe_id, "Saved foe")

    def encounter(self, encounter_id: str) -> Encounter:
        return _required(self.encounters, encounter_id, "Encounter")

    def copies(self, encounter: Encounter) -> list[Foe]:
        return [self.foe(each.foe) for each in encounter.squads for _ in range(each.count)]

    def with_foe(self, foe: Foe) -> "Prepared":
        return replace(self, foes=_put(self.foes, foe))

    def with_encounter(self, encounter: Encounter) -> "Prepared":
        return replace(self, encounters=_put(self.encounters, encounter))

    def keeping(self, foe: Foe) -> tuple["Prepared", Foe]:
        """Save a foe, and return it too. An identical one is reused, and a namesake is numbered."""
        for each in self.foes:
            is_namesake = each.name == foe.name or each.name.startswith(f"{foe.name} (")
            if is_namesake and (each.sheet, each.notes) == (foe.sheet, foe.notes):
                return self, each
        foe = distinctly_named(self.foes, foe)
        return self.with_foe(foe), foe

    def without(self, record_id: str) -> "Prepared":
        """What is left without one foe or encounter. A foe also leaves every encounter."""
        return Prepared(
            tuple(each for each in self.foes if each.id != record_id),
            tuple(each.counting(record_id, 0) for each in self.encounters if each.id != record_id),
        )

    def only(self, record_id: str) -> "Prepared":
        """One foe, or one encounter with the foes that it needs."""
        if foes := tuple(each for each in self.foes if each.id == record_id):
            return Prepared(foes)
        encounter = self.encounter(record_id)
        return Prepared(tuple(self.foe(each.foe) for each in encounter.squads), (encounter,))


def distinctly_named(others: tuple[R, ...], record: R) -> R:
    """The record renamed if need be, as "Goblin (2)". "Goblin 2" would be a copy in a fight."""
    name, number = record.name, 1
    while (other := find(others, name)) and other.id != record.id:
        number += 1
        ending = f" ({number})"
        name = record.name[: NAME.longest - len(ending)] + ending
    return replace(record, name=name)


def _required(records: tuple[R, ...], record_id: str, field: str) -> R:
    for each in records:
        if each.id == record_id:
            return each
    raise Refusal(field, "it is not at this table.")


def _put(records: tuple[R, ...], record: R) -> tuple[R, ...]:
    if (other := find(records, record.name)) and other.id != record.id:
        raise Refusal("Name", f"{quoted(record.name)} is saved already. Choose another.")
    return tuple(({each.id: each for each in records} | {record.id: record}).values())
