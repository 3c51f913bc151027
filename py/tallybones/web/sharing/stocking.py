"""The part of an import's preview that shows incoming foes and encounters."""

from collections.abc import Callable

from htpy import Node

from tallybones.play.prepared import Encounter, Foe
from tallybones.play.seating import tables_of
from tallybones.saves.stocking import Delivery, Stocking
from tallybones.web.core.context import Context
from tallybones.web.forms.foe import headcount
from tallybones.web.forms.game import ui_of
from tallybones.web.ui.controls import card, chip, chips, row, set_fields, switch

INTO = "_into"  # the id of the table chosen


def stocked(context: Context, stocking: Stocking, flipping: Callable[[str, bool], str]) -> Node:
    table = stocking.table

    def told(record: Foe | Encounter) -> str:
        if isinstance(record, Encounter):
            return f"An encounter: {headcount(table.prepared, record)}"
        return ui_of(record.game).table.foes.line(record.sheet)

    def delivery(each: Delivery) -> Node:
        record = each.record
        if each.here is None:
            return row(record.name, note=told(record))
        note = f"{told(record)}. Turn it on to replace {each.here.name} here, and its notes"
        return switch(record.name, flipping(record.id, each.taken), on=each.taken, note=note)

    tables = [
        chip(each.name, set_fields(**{INTO: each.id}), on=each.id == table.id)
        for each in tables_of(context.state, table.game)
    ]
    return (bool(stocking.deliveries) or len(tables) > 1) and card(
        f"For {table.name}",
        [delivery(each) for each in stocking.deliveries],
        len(tables) > 1 and chips("Table", tables, "named"),
    )
