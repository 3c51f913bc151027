"""A table's encounters and saved foes, and sending them to another device."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.play.prepared import Encounter, Prepared
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.saves.parcel import Parcel, ParcelKind, as_file
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.host import File
from tallybones.web.forms.foe import headcount
from tallybones.web.forms.game import ui_of
from tallybones.web.sharing.handover import ways_across
from tallybones.web.table.foes import brought_in
from tallybones.web.table.here import at, beside, saving, table_here
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    empty,
    hint,
    icon_button,
    menu_item,
)

EVERYTHING = "all"


def screen(context: Context) -> Screen:
    table = table_here(context)
    if context.draft.text("send"):
        return _sending(context, table)
    prepared, line = table.prepared, ui_of(table.game).table.foes.line
    foes = [
        _entry(
            each.name,
            line(each.sheet),
            at(table, "#/foes", saving=1, foe=each.id),
            icon_button(
                f"Add {each.name} to the table", at(table, "prepare.bring", foe=each.id), "plus"
            ),
        )
        for each in prepared.foes
    ]
    main = [
        not prepared
        and empty(
            "ghost",
            "Prepare the evening",
            hint("Save foes, count them into encounters, and see the odds before anyone rolls."),
        ),
        _group("Encounters", [_encounter(table, each) for each in prepared.encounters]),
        _group("Saved foes", foes),
        h.div(".list.card")[
            bool(foes)
            and menu_item("Send or back up", at(table, "#/prepare", send=EVERYTHING), "share"),
            menu_item("Bring some in", "#/import", "upload", "From a code or a file"),
        ],
    ]
    dock = buttons(
        button("New foe", at(table, "#/foes", saving=1), "plus"),
        button("New encounter", at(table, "encounter.new"), "plus", "primary"),
    )
    return beside(table, "Encounters", main, dock)


def _group(title: str, entries: list[Node]) -> Node:
    return bool(entries) and h.section(".group")[h.h2[title], h.div(".list.card")[entries]]


def _entry(name: str, note: str, target: str, tool: Node) -> Node:
    return h.div(".prepared")[h.a(".label", href=target)[h.b[name], h.small[note]], tool]


def _encounter(table: Table, encounter: Encounter) -> Node:
    verb = "Join" if table.fight else "Start"
    starting = at(table, "encounter.start", encounter=encounter.id) if encounter.squads else ""
    return _entry(
        encounter.name,
        headcount(table.prepared, encounter),
        at(table, "#/encounter", encounter=encounter.id),
        control(".button.next", starting, aria_label=f"{verb} {encounter.name}")[verb],
    )


def _chosen(table: Table, which: str) -> tuple[Prepared, str]:
    """What is sent, and what it is called."""
    sent = table.prepared if which == EVERYTHING else table.prepared.only(which)
    if not sent.foes:
        raise Refusal("Foes", "there are none to send.")
    return sent, "foes" if which == EVERYTHING else (sent.encounters or sent.foes)[0].name


def _sending(context: Context, table: Table) -> Screen:
    which = context.draft.text("send")
    sent, called = _chosen(table, which)
    main = [
        card("", ways_across(context, Parcel(ParcelKind.FOES, 0, prepared=sent))),
        buttons(button("Save a file", at(table, "prepare.file", send=which), "download")),
        hint("Notes go too. A backup of everything holds all of these as well."),
    ]
    back = context.session.came_from or at(table, "#/prepare")
    return replace(beside(table, f"Send {called}", main), back=back)


def _file(context: Context, fields: Fields) -> Reply:
    sent, called = _chosen(table_here(context, fields), fields.text("send"))
    data = as_file(Parcel(ParcelKind.FOES, context.now, prepared=sent)).encode()
    return Reply(command=File(context.file_name(called), data))


def _bring(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    return replace(brought_in(context, table, [table.prepared.foe(fields.text("foe"))]), go=None)


def _delete(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    prepared, foe = table.prepared, fields.text("foe")
    gone = prepared.foe(foe) if foe else prepared.encounter(fields.text("encounter"))
    table = replace(table, prepared=prepared.without(gone.id))
    return Reply(saving(context, f"Deleted {gone.name}", table), go=at(table, "#/prepare"))


ROUTE = Route(screen, {"file": _file, "bring": _bring, "delete": _delete})
