"""Who would fight, with what and in which order: all that a forecast depends on."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from tallybones.play import fights, turns
from tallybones.play.character import Character, Seat
from tallybones.play.house import Switches
from tallybones.play.scenes import Scene
from tallybones.play.seating import members
from tallybones.play.state import State
from tallybones.play.tables import Aim, Table


@dataclass(frozen=True)
class Entrant:
    """One fighter in a forecast. Those that fight alike are equal, so answers can be reused."""

    character: Character[Any] = field(compare=False)
    kind: str  # a hero's name, or what a foe and its fellows are called
    sheet: Any
    is_foe: bool
    aim: Aim

    @classmethod
    def of(cls, character: Character[Any], table: Table) -> "Entrant":
        is_foe = character.seat is Seat.FOE
        aim = replace(table.aim(character.id), target="", spell="")
        kind = character.group if is_foe and character.group else character.name
        return cls(character, kind, character.sheet, is_foe, Aim(aim.weapon) if is_foe else aim)


@dataclass(frozen=True)
class Lineup:
    entrants: tuple[Entrant, ...]  # those standing, in turn order
    switches: Switches
    turn: int = 0

    @property
    def party(self) -> list[Entrant]:
        return [each for each in self.entrants if not each.is_foe]

    @property
    def foes(self) -> list[Entrant]:
        return [each for each in self.entrants if each.is_foe]

    @property
    def order(self) -> list[int]:
        """The turns, as places in party + foes."""
        seats = range(len(self.entrants))
        by_side = sorted(seats, key=lambda seat: self.entrants[seat].is_foe)
        return [by_side.index(seat) for seat in seats]

    def joined_by(self, entrant: Entrant) -> "Lineup":
        return replace(self, entrants=(*self.entrants, entrant))

    def without(self, who: str) -> "Lineup":
        left = tuple(each for each in self.entrants if each.character.id != who)
        acted = sum(each.character.id != who for each in self.entrants[: self.turn])
        return Lineup(left, self.switches, acted if acted < len(left) else 0)


def for_scene(state: State, table: Table, scene: Scene) -> Lineup:
    return _lineup(table, (*members(state, table, Seat.PARTY), *table.prepared.copies(scene)))


def as_it_stands(state: State, table: Table) -> Lineup:
    """The lineup of the fight in hand or, with none, of the one that would start now."""
    if not table.fight:
        return _lineup(table, members(state, table, Seat.PARTY) + members(state, table, Seat.FOE))
    lineup = _lineup(table, fights.fighters(state, table))
    ids, due = [each.character.id for each in lineup.entrants], _to_act(state, table, lineup)
    return replace(lineup, turn=ids.index(due[0]) if due else 0)


def follows_the_order(state: State, table: Table, lineup: Lineup) -> bool:
    """Whether the rest of this round is as a forecast takes it: straight down the order."""
    due = _to_act(state, table, lineup) if table.fight else []
    return not due or due == [each.character.id for each in lineup.entrants[lineup.turn :]]


def _to_act(state: State, table: Table, lineup: Lineup) -> list[str]:
    standing = {each.character.id for each in lineup.entrants}
    return [each for each in turns.to_act(state, table) if each in standing]


def _lineup(table: Table, fighters: Iterable[Character[Any]]) -> Lineup:
    standing = (Entrant.of(each, table) for each in fighters if not each.sheet.is_down)
    return Lineup(tuple(standing), table.switched)
