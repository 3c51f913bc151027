"""What incoming house rules, favourites and lists would change on a device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from tallybones.play.house import Favourite, House
from tallybones.play.kept_list import KeptList, has_room
from tallybones.play.values import LIST, find, swapped, unused_name

T = TypeVar("T", bound=Favourite | KeptList)


class Keep(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class Namesake:
    """An incoming favourite or list that differs from the one of its name here."""

    key: str  # names it among the choices
    ours: Favourite | KeptList
    theirs: Favourite | KeptList
    keep: Keep


class HouseImport:
    """Merges an incoming house: its house rules, and our favourites and lists with any that fit."""

    def __init__(self, ours: House, choose: Callable[[str], Keep]) -> None:
        self.house, self._choose = ours, choose
        self.namesakes: list[Namesake] = []
        self.left_out: list[str] = []  # the names of those that there is no room for

    def take(self, theirs: House) -> None:
        ours = self.house
        is_same = set(ours.switched) == set(theirs.switched)
        self.house = House(
            ours.switched if is_same else theirs.switched,
            self._merged(ours.favourites, theirs.favourites, lambda kept: len(kept) <= LIST.items),
            self._merged(ours.lists, theirs.lists, has_room),
        )

    def _merged(
        self, kept: tuple[T, ...], incoming: Sequence[T], fits: Callable[[Sequence[T]], bool]
    ) -> tuple[T, ...]:
        for new in incoming:
            wanted = self._with(kept, new)
            if fits(wanted):
                kept = wanted
            else:
                self.left_out.append(new.name)
        return kept

    def _with(self, kept: tuple[T, ...], new: T) -> tuple[T, ...]:
        if (old := find(kept, new.name)) is None:
            return (*kept, new)
        # One that was kept beside ours by an earlier import has a number after its name.
        if any(
            replace(new, name=e.name) == e for e in kept if e is old or e.name.startswith(new.name)
        ):
            return kept
        key = f"house.{len(self.namesakes)}"
        keep = self._choose(key)
        self.namesakes.append(Namesake(key, old, new, keep))
        if keep is Keep.BOTH:
            return (*kept, replace(new, name=unused_name(kept, new.name)))
        return swapped(kept, old, new) if keep is Keep.THEIRS else kept
