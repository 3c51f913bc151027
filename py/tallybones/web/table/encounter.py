"""One encounter: its foes, tuned against its odds, and starting it."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.play import fights
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Seat
from tallybones.play.lineup import for_encounter
from tallybones.play.prepared import COPIES, Encounter, Squad
from tallybones.play.seating import members
from tallybones.play.state import Overlaid
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.unsaved import typed
from tallybones.web.table import foes, prepare
from tallybones.web.table.here import HIDDEN, at, beside, party, real, saving, table_here
from tallybones.web.table.outlook import Tuner, WhatIf, arms, outlook, tuners
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import button, buttons, card, hint, menu_item

NAME = Words("to", "Name", NAME_LIMIT)
NOTES = Words("to", "Notes", NOTES_LIMIT, lines=True)
BY = Number("by", "Step", Range(-1, 1))


def screen(context: Context) -> Screen:
    try:
        table, encounter = _here(context, context.draft)
    except Refusal:  # it was deleted, or its making was undone
        return prepare.screen(context)
    lineup = for_encounter(context.state, table, encounter)

    def act(verb: str, **fields: object) -> str:
        return at(table, verb, encounter=encounter.id, **fields)

    def what_if(foe_id: str, by: int) -> WhatIf | None:
        if (count := encounter.count(foe_id) + by) > COPIES.high:
            return None
        after = for_encounter(context.state, table, encounter.counting(foe_id, count))
        return WhatIf(after, act("encounter.count", foe=foe_id, by=by))

    picture = bool(encounter.squads) and outlook(context, table, lineup)
    rows = [
        Tuner(
            table.prepared.foe(each.foe),
            each.count,
            what_if(each.foe, -1),
            what_if(each.foe, 1),
            act("#/foes", saving=1, foe=each.foe),
        )
        for each in encounter.squads
    ]
    main = [
        picture,
        card("", tuners(context, table, rows), _others(table, encounter)),
        bool(rows) and arms(table, lineup),
        card(
            "",
            boxes.saved_field(context, "Name", encounter.name, act("encounter.name")),
            boxes.saved_field(
                context, "Notes", encounter.notes, act("encounter.notes"), lines=True
            ),
        ),
        h.div(".list.card")[
            bool(rows) and foes.hiding_switch(context.draft),
            bool(rows)
            and menu_item("Send or back up", at(table, "#/prepare", send=encounter.id), "share"),
            menu_item("Delete", act("prepare.delete"), "trash", "Its foes stay saved"),
        ],
    ]
    verb = "Join the fight" if table.fight else "Start the fight"
    verb = verb if table.fight or party(context, table) else "Add them to the table"
    dock = buttons(button(verb, act("encounter.start") if rows else "", "swords", "primary"))
    return replace(beside(table, encounter.name, main, dock), back=at(table, "#/prepare"))


def _others(table: Table, encounter: Encounter) -> Node:
    adding = [
        button(e.name, at(table, "encounter.count", encounter=encounter.id, foe=e.id, by=1), "plus")
        for e in table.prepared.foes
        if not encounter.count(e.id)
    ]
    new = button("New foe", at(table, "#/foes", saving=1, encounter=encounter.id), "pencil")
    return [
        not encounter.squads and hint("Who is in it? The odds show here."),
        buttons(*adding, new),
    ]


def _here(context: Context, fields: Fields) -> tuple[Table, Encounter]:
    table = table_here(context, fields)
    return table, table.prepared.encounter(fields.text("encounter"))


def _saving(context: Context, label: str, table: Table, encounter: Encounter) -> Reply:
    table = replace(table, prepared=table.prepared.with_encounter(encounter))
    return Reply(saving(context, label, table))


def _new(context: Context, fields: Fields) -> Reply:
    """Make an encounter: an empty one or, with `present`, one of the foes who are on the table."""
    table = real(context, table_here(context, fields))
    prepared, counts = table.prepared, dict[str, int]()
    for each in members(context.state, table, Seat.FOE) if fields.text("present") else ():
        prepared, saved = prepared.keeping(foes.pattern_of(each, context.new_id()))
        counts[saved.id] = COPIES.check(saved.name, counts.get(saved.id, 0) + 1)
    name = unused_name(prepared.encounters, "Encounter 1")
    encounter = Encounter(context.new_id(), name, tuple(Squad(*each) for each in counts.items()))
    reply = _saving(context, f"Created {name}", replace(table, prepared=prepared), encounter)
    return replace(reply, go=at(table, "#/encounter", encounter=encounter.id))


def _count(context: Context, fields: Fields) -> Reply:
    table, encounter = _here(context, fields)
    foe = table.prepared.foe(fields.text("foe"))
    count = max(0, encounter.count(foe.id) + fields.need(BY))
    label = f"{encounter.name}: {foe.name}, {count}"
    return replace(_saving(context, label, table, encounter.counting(foe.id, count)), quiet=True)


def _name(context: Context, fields: Fields) -> Reply:
    table, old = _here(context, fields)
    name = typed(fields, NAME, over=old.name)
    return _saving(context, f"{old.name} is now {name}", table, replace(old, name=name))


def _notes(context: Context, fields: Fields) -> Reply:
    table, old = _here(context, fields)
    noted = replace(old, notes=typed(fields, NOTES, over=old.notes))
    return _saving(context, f"{old.name}: notes saved", table, noted)


def _start(context: Context, fields: Fields) -> Reply:
    """Start the fight that was forecast. Other foes on the table wait until they are called."""
    table, encounter = _here(context, fields)
    patterns, heroes = table.prepared.copies(encounter), party(context, table)
    if not patterns:
        raise Refusal("Encounter", "it has no foes yet.")
    hidden = context.draft.get(HIDDEN, default=False)
    if table.fight or not heroes:
        return foes.brought_in(context, table, patterns, hidden=hidden)
    table, new = foes.copied(context, table, patterns, hidden=hidden)
    characters = Overlaid(context.state.characters, {each.id: each for each in new})
    sides = replace(table, members=tuple(each.id for each in (*heroes, *new)))
    begun = fights.started(replace(context.state, characters=characters), sides, context.new_id())
    table = replace(begun, members=table.members)
    return Reply(saving(context, f"Started {encounter.name}", table, *new), go=at(table, "#/table"))


ROUTE = Route(
    screen, {"new": _new, "count": _count, "name": _name, "notes": _notes, "start": _start}
)
