"""Every table on the device, and one table's name, seats, house rules and notes."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.games import GAMES, Game, game_of
from tallybones.play import seating
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Character, Seat
from tallybones.play.history import Action
from tallybones.play.state import Change
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Choice, Fields, Words
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.unsaved import typed
from tallybones.web.core.urls import url
from tallybones.web.screens.editor import UNNAMED
from tallybones.web.screens.play import game_card
from tallybones.web.screens.settings import flipped, house_switches
from tallybones.web.table.here import as_latest, at, beside, party, real, saving, table_here
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    hint,
    icon_button,
    menu_item,
    row,
    switch,
)

NAME = Words("to", "Name", NAME_LIMIT)
NOTES = Words("to", "GM's notes", NOTES_LIMIT, lines=True)
SEAT = Choice("seat", "Seat", Seat)
LISTED = 50


def screen(context: Context) -> Screen:
    if context.draft.text("table") or context.draft.text("game"):
        return _setup(context, table_here(context))
    main = h.div(".games")[[_tables(context, game) for game in GAMES]]
    return Screen("Tables", main, "One for each group", tab="table", back="#/table")


def _on_arrival(context: Context) -> Reply:
    """A sheet that is added while a table is being set up must sit at that table."""
    table = context.state.tables.get(context.draft.text("table"))
    device = as_latest(context.device, table) if table else context.device
    return Reply(device=None if device == context.device else device)


def _tables(context: Context, game: Game) -> Node:
    rows = [
        menu_item(
            each.name,
            at(each, "#/table"),
            "swords" if each.fight else "users",
            words.joined(f"Party of {len(party(context, each))}", each.fight and "a fight is on"),
        )
        for each in seating.tables_of(context.state, game.id, context.device.tables)
    ]
    new = button("New table", url("tables.new", game=game.id), "plus")
    return game_card(game, bool(rows) and h.div(".list")[rows], buttons(new))


def _setup(context: Context, table: Table) -> Screen:
    main = [
        card("", boxes.saved_field(context, "Name", table.name, at(table, "tables.name"))),
        card("Party", _seats(context, table)),
        card(
            "House rules",
            house_switches(game_of(table.game), table.switched, at(table, "tables.house")),
            buttons(button("Send to the players", at(table, "#/share", house=1), "qr-code")),
        ),
        card(
            "",
            boxes.saved_field(
                context, "GM's notes", table.notes, at(table, "tables.notes"), lines=True
            ),
        ),
        table.id
        and menu_item(
            "Delete this table", at(table, "tables.delete"), "trash", "The party's sheets stay"
        ),
    ]
    done = buttons(button("Done", boxes.done(at(table, "#/table")), "check", "primary"))
    return beside(table, "Set up the table", main, done)


def _seats(context: Context, table: Table) -> Node:
    seated = seating.members(context.state, table, Seat.PARTY, Seat.AWAY)
    others = [
        e
        for e in context.state.characters_of(table.game)
        if e.seat is not Seat.FOE and e.id not in table.members
    ]
    return [
        bool(seated) and hint("Switch off whoever is not here tonight."),
        [
            h.div(".seat")[
                switch(
                    e.name,
                    at(
                        table,
                        "tables.seat",
                        who=e.id,
                        seat=Seat.AWAY if e.seat is Seat.PARTY else Seat.PARTY,
                    ),
                    on=e.seat is Seat.PARTY,
                ),
                icon_button(
                    f"{e.name} leaves the table", at(table, "tables.unseat", who=e.id), "x"
                ),
            ]
            for e in seated[:LISTED]
        ],
        [
            row(
                e.name,
                control(
                    ".button",
                    at(table, "tables.seat", who=e.id, seat=Seat.PARTY),
                    aria_label=f"Seat {e.name}",
                )["Seat"],
                note=f"At {other.name}"
                if (other := context.state.table_of(e.id))
                else "At no table",
            )
            for e in others[-LISTED:]
        ],
        buttons(
            button("Add a player's sheet", "#/import", "upload"),
            button("Make one here", at(table, "tables.hero"), "plus"),
        ),
    ]


def _new(context: Context, fields: Fields) -> Reply:
    state, game = context.state, game_of(fields.text("game"))
    is_first = not seating.tables_of(state, game.id)
    table = seating.new_table(state, game.id, context.new_id(), gathering=is_first)
    return Reply(saving(context, f"Created {table.name}", table), go=at(table, "#/tables"))


def _name(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    name = typed(fields, NAME, over=table.name)
    return Reply(saving(context, f"{table.name} is now {name}", replace(table, name=name)))


def _notes(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    noted = replace(table, notes=typed(fields, NOTES, over=table.notes))
    return Reply(saving(context, f"{table.name}: notes saved", noted))


def _house(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    switched, label = flipped(table.switched, fields)
    return Reply(saving(context, label, replace(table, switched=switched)))


def _seat(context: Context, fields: Fields) -> Reply:
    state, table = context.state, real(context, table_here(context, fields))
    character = replace(context.character(fields.text("who")), seat=fields.need(SEAT))
    tables = {table.id: seating.with_members(state, table, [character.id])}
    if (other := state.table_of(character.id)) and other.id != table.id:
        tables[other.id] = seating.without(other, character.id)
    does = "joins the party" if character.seat is Seat.PARTY else "sits out"
    return Reply(
        Action(f"{character.name} {does}", Change({character.id: character}, tables=tables))
    )


def _hero(context: Context, fields: Fields) -> Reply:
    """Make a hero who sits at this table, and open the editor, which leads back to it."""
    state, table = context.state, real(context, table_here(context, fields))
    name = unused_name(state.characters_of(table.game), UNNAMED)
    hero = Character(context.new_id(), table.game, name, game_of(table.game).kit.sheet())
    table = seating.with_members(state, table, [hero.id])
    action = saving(context, "Created a character", table, hero)
    return Reply(action, go=at(table, "#/edit", who=hero.id))


def _unseat(context: Context, fields: Fields) -> Reply:
    table, character = table_here(context, fields), context.character(fields.text("who"))
    label, freed = f"{character.name} leaves the table", replace(character, seat=Seat.PARTY)
    return Reply(saving(context, label, seating.without(table, character.id), freed))


def _delete(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    if not fields.text("sure"):
        sure = Option(f"Delete {table.name}", "sure", "1")
        note = "Its scenes, foes, stash, notes and house rules go with it"
        raise Unanswered(Question("Delete this table?", options=(sure,), note=note))
    foes = dict.fromkeys(each.id for each in seating.members(context.state, table, Seat.FOE))
    return Reply(
        Action(f"Deleted {table.name}", Change(foes, tables={table.id: None})), go="#/tables"
    )


ROUTE = Route(
    screen,
    {
        "new": _new,
        "name": _name,
        "notes": _notes,
        "house": _house,
        "seat": _seat,
        "hero": _hero,
        "unseat": _unseat,
        "delete": _delete,
    },
    _on_arrival,
)
