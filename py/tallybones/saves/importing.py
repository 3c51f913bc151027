"""What a parcel would add to a device or replace on it, worked out before anything changes."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.house import House
from tallybones.play.log import MAX_ROLLS, Entry
from tallybones.play.state import Change, State
from tallybones.play.values import LIST, find
from tallybones.saves.parcel import Kind, Parcel


@dataclass(frozen=True)
class Arrival:
    character: Character[Any]
    replaces: Character[Any] | None
    older: bool  # the device's own was changed after this one was sent

    @property
    def is_same(self) -> bool:
        return self.character == self.replaces


@dataclass(frozen=True)
class Plan:
    arrivals: tuple[Arrival, ...]
    rolls: tuple[Entry, ...]
    rolls_left_out: int
    house: House | None  # None if it would stay as it is

    def change(self, skipping: Collection[str] = ()) -> Change:
        characters = {
            each.character.id: each.character
            for each in self.arrivals
            if not each.is_same and each.character.id not in skipping
        }
        return Change(characters, {entry.id: entry for entry in self.rolls}, house=self.house)


def plan(state: State, parcel: Parcel) -> Plan:
    """Records are matched by id, so importing twice adds nothing."""
    known = set(state.log.ids)
    unknown = sorted((each for each in parcel.rolls if each.id not in known), key=lambda e: e.id)
    # The device's own rolls are never pushed out, since undo could not bring them back.
    left_out = max(0, len(unknown) + len(known) - MAX_ROLLS)
    house = _merged(state.house, parcel.house) if parcel.house else state.house
    return Plan(
        tuple(_arrival(state, parcel, character) for character in parcel.characters),
        tuple(unknown[left_out:]),
        min(left_out, len(unknown)),
        house if house != state.house else None,
    )


def _arrival(state: State, parcel: Parcel, character: Character[Any]) -> Arrival:
    here = state.characters.get(character.id)
    if parcel.kind is Kind.COPY:
        # A sheet coming home to its owner's phone is no copy.
        copied = parcel.made if here is None or here.copied else 0
        character = replace(character, copied=copied, seat=here.seat if here else Seat.PARTY)
        older = here is not None and parcel.made < (here.copied or here.updated)
    else:
        older = here is not None and character.updated < here.updated
    return Arrival(character, here, older)


def _merged(ours: House, theirs: House) -> House:
    """Their house rules; our favourites, and as many of theirs as there is room for."""
    new = tuple(each for each in theirs.favourites if not find(ours.favourites, each.name))
    switched = ours.switched if set(ours.switched) == set(theirs.switched) else theirs.switched
    return House(switched, (ours.favourites + new)[: LIST.items])
