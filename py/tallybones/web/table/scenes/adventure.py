"""Sending what is prepared to another device: all of it, one scene, or one foe."""

from dataclasses import replace

from tallybones.play.prepared import Adventure
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import Parcel, ParcelKind, as_file
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import File
from tallybones.web.forms.prepared import inventory_of
from tallybones.web.sharing.handover import ways_across
from tallybones.web.table.here import at, beside, table_here
from tallybones.web.ui.controls import button, buttons, card, hint


def screen(context: Context) -> Screen:
    table, only = table_here(context), context.draft.text("only")
    sent = _chosen(table, only)
    main = [
        card(
            "",
            hint(inventory_of((*sent.prepared.records, *sent.lists))),
            ways_across(context, Parcel(ParcelKind.ADVENTURE, 0, adventure=sent)),
        ),
        buttons(button("Save a file", at(table, "adventure.file", only=only or None), "download")),
        hint("Your notes go too, so this is for another GM. A backup holds all of it as well."),
    ]
    back = context.session.came_from or at(table, "#/scenes")
    return replace(beside(table, f"Send {sent.name}", main), back=back)


def _chosen(table: Table, only: str) -> Adventure:
    if only:
        prepared = table.prepared.only(only)
        return Adventure(table.game, prepared, name=prepared.records[-1].name)
    if not (table.prepared or table.lists):
        raise Refusal("Adventure", "nothing is prepared at this table.")
    return Adventure(table.game, table.prepared, table.lists, table.name)


def _file(context: Context, fields: Fields) -> Reply:
    sent = _chosen(table_here(context, fields), fields.text("only"))
    data = as_file(Parcel(ParcelKind.ADVENTURE, context.now, adventure=sent)).encode()
    return Reply(command=File(context.file_name(sent.name), data))


ROUTE = Route(screen, {"file": _file})
