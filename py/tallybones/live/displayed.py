"""What a display shows. It is built with the allow-list of a page, even on the GM's own device."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tallybones.live.link_record import LinkedTable
from tallybones.live.own_page import as_on_a_page, board_of, is_only_about, redacted
from tallybones.live.page import Board
from tallybones.live.public_foes import public_foe
from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.journal import time_in
from tallybones.play.log import Entry
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.tray import is_for_all_to_see

ROLLS = 4
LOOK_BACK = 40


@dataclass(frozen=True)
class Displayed:
    table: Table
    people: tuple[Character[Any], ...]  # the fighters in their order, or else the party
    hurt: frozenset[str]  # the ids of those whose health is hidden, and who are hurt
    rolls: tuple[Entry, ...]  # since the last fight ended or the scene began, newest first


def own_table(state: State, table: Table, linked: LinkedTable | None) -> Displayed:
    """A table on this device. If it is not the linked one, all of its party count as players."""
    if linked and linked.link.table == table.id:
        players = list(linked.seats.values())
    else:
        players = [each.id for each in seating.members(state, table, Seat.PARTY)]
    return displayed(state, board_of(state, table, players), players)


def displayed(state: State, board: Board, players: Collection[str]) -> Displayed:
    table = board.table
    sheets = filter(None, map(state.characters.get, players))
    known: dict[str, Character[Any]] = {each.id: as_on_a_page(each) for each in sheets}
    known |= {each.face.id: public_foe(each) for each in board.figures}
    order = table.fight.order if table.fight else table.members
    since = max(table.fought[-1].time if table.fought else 0, scene_began(table))
    recent = (e for e in islice(state.log.newest_first(), LOOK_BACK) if e.time > since)
    rolls = (_public(each, players) for each in recent if _is_open(each, table, players))
    return Displayed(
        table,
        tuple(known[each] for each in order if each in known),
        frozenset(each.face.id for each in board.figures if each.hurt),
        tuple(islice(rolls, ROLLS)),
    )


def scene_began(table: Table) -> int:
    return time_in(table.stores.scene.began) if table.stores.scene else 0


def _is_open(entry: Entry, table: Table, players: Collection[str]) -> bool:
    """Whether a roll was made at this table, in the open, among those whom the players can see."""
    is_here = entry.table == table.id or not (entry.table or entry.who)
    is_of_the_game = entry.game == table.game or is_for_all_to_see(entry)
    if entry.secret or not (is_here and is_of_the_game):
        return False
    fighters = table.fight.order if table.fight and table.fight.id == entry.fight else ()
    return entry.heard or is_only_about(entry, {*players, *fighters})


def _public(entry: Entry, players: Collection[str]) -> Entry:
    """The roll's verdict and dice. Nobody reads the working from across a room."""
    roll = redacted(entry, working=entry.heard or is_only_about(entry, players))
    fell, won = entry.report.fell, entry.report.won
    report = replace(roll.report, working=(), otherwise=(), effects=(), fell=fell, won=won)
    return replace(roll, id=entry.id, report=report, undone=entry.undone)
