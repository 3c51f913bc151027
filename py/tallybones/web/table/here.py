"""Which table a screen or an action is about, and saving it."""

from dataclasses import replace
from typing import Any

from htpy import Node

from tallybones.games import Game, find_game, game_of
from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.history import Action
from tallybones.play.state import Change
from tallybones.play.tables import MAX_TABLES, Table
from tallybones.rules.refusal import Refusal
from tallybones.saves.device import Device
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.urls import url
from tallybones.web.screens.rules import chosen_game

HIDDEN = Flag("hidden", "Hidden from the players")


def table_here(context: Context, fields: Fields | None = None) -> Table:
    """The table that is named, or the game's most recent. A game with none gets an unsaved one."""
    state, texts = context.state, {**context.session.draft, **(fields.texts if fields else {})}
    if named := texts.get("table"):
        if table := state.tables.get(named):
            return table
        raise Refusal("Table", "it has been removed, or is not on this device.")
    game = find_game(texts.get("game", "")) or _usual_game(context)
    known = seating.tables_of(state, game.id, context.device.tables)
    return known[0] if known else seating.new_table(state, game.id, "", gathering=True)


def _usual_game(context: Context) -> Game:
    """The game last run in this tab, or else on this device, or else the one in play."""
    tables = context.state.tables
    recent = filter(None, map(tables.get, (*context.device.tables, *tables.ids[::-1])))
    last = next((each for each in recent if not each.is_solo), None)
    return find_game(context.session.table) or (
        game_of(last.game) if last else chosen_game(context)
    )


def as_latest(device: Device, table: Table) -> Device:
    """The device, with this table as the one that new sheets and bare addresses go to."""
    recent = tuple(dict.fromkeys(filter(None, (table.id, *device.tables))))
    return replace(device, tables=recent[:MAX_TABLES])


def at(table: Table, name: str, **fields: object) -> str:
    """An address or an action, at this table."""
    return url(name, {"table": table.id} if table.id else {"game": table.game}, **fields)


def real(context: Context, table: Table) -> Table:
    """The table with an id, ready to be saved."""
    return table if table.id else replace(table, id=context.new_id())


def saving(context: Context, label: str, table: Table, *characters: Character[Any]) -> Action:
    table = real(context, table)
    return Action(label, Change({e.id: e for e in characters}, tables={table.id: table}))


def party(context: Context, table: Table) -> list[Character[Any]]:
    return seating.members(context.state, table, Seat.PARTY)


def beside(table: Table, title: str, main: Node, dock: Node = None, **more: Any) -> Screen:
    """A screen that is reached from the table, and goes back to it."""
    game, back = game_of(table.game), at(table, "#/table")
    return Screen(title, main, table.name, game, "table", back, dock=dock, **more)
