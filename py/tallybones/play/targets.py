"""Whom a blow or a spell could be aimed at.

`roller` is None for a roll that is made with no sheet, which counts as one of the party's.
"""

from itertools import islice
from typing import Any

from tallybones.play.character import Character, Seat
from tallybones.play.sheet import Reach
from tallybones.play.state import State
from tallybones.play.tables import Table

LOOK_BACK = 24  # away from a table, only the newest sheets are read

Fighter = Character[Any]


def nearby(
    state: State, table: Table | None, game_id: str, roller: Fighter | None
) -> list[Fighter]:
    """The others in the roller's fight, or else at their table, or else with no table."""
    who = roller.id if roller else ""
    if table:
        order = table.fight.order if table.fight and who in table.fight.order else table.members
        present = (each for each in order if each in table.members)
        near = [e for e in map(state.characters.get, present) if e and e.seat is not Seat.AWAY]
        near.sort(key=lambda each: each.id in table.hidden)  # so that none is the usual target
    else:
        newest = islice(state.characters.newest_first(), LOOK_BACK)
        near = [each for each in newest if not state.table_of(each.id)][::-1]
    return [each for each in near if each.game == game_id and each.id != who]


def opponents(
    state: State, table: Table | None, game_id: str, roller: Fighter | None
) -> list[Fighter]:
    """The other side's standing fighters. With none, and no fight on, the roller's own side."""
    standing = [each for each in nearby(state, table, game_id, roller) if not each.sheet.is_down]
    opposed = [each for each in standing if each.seat is not _side_of(roller)]
    return opposed if opposed or (table and table.fight) else standing


def within(reach: Reach, near: list[Fighter], caster: Fighter | None) -> list[Fighter]:
    """Whom a spell could be for: the caster, their side even if fallen, then the other side."""
    own = [caster] if caster else []
    allies = own + [each for each in near if each.seat is _side_of(caster)]
    foes = [each for each in near if each.seat is not _side_of(caster) and not each.sheet.is_down]
    by_reach = {
        Reach.SELF: own,
        Reach.ALLIES: allies,
        Reach.FOES: foes,
        Reach.ANYONE: allies + foes,
    }
    return by_reach[reach]


def last_target(state: State, table: Table, attacker: Fighter) -> Fighter | None:
    """Whom the attacker last struck at, while they are still there to be hit."""
    target = state.characters.get(table.aim(attacker.id).target)
    present = table.fight.order if table.fight else table.members
    return target if target and target.id in present and not target.sheet.is_down else None


def is_against_the_party(attacker: Fighter | None, target: Fighter | None) -> bool:
    return bool(attacker and target and attacker.seat is Seat.FOE and target.seat is not Seat.FOE)


def _side_of(roller: Fighter | None) -> Seat:
    return roller.seat if roller else Seat.PARTY
