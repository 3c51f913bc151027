"""The address `#/scenes`: the scenes and ready-made heroes of a table."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.scenes import Scene, required
from tallybones.play.tables import Table
from tallybones.play.values import NAME, unused_name
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.prepared import contents_of
from tallybones.web.table.here import at, beside, real, saving, table_here
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached,
    control,
    empty,
    fold,
    hint,
    icon_button,
    menu_item,
    text_box,
)

IMPROVISED = Words("name", "Begin a scene with only a name", NAME)


def screen(context: Context) -> Screen:
    table = table_here(context)
    prepared = table.prepared
    main = [
        not prepared.scenes
        and empty(
            "signpost",
            "Prepare the evening",
            hint("A scene holds what you read out, your notes, the rolls to call for, and foes."),
        ),
        _group("", [_scene(table, each) for each in prepared.scenes]),
        h.form("#improvise.row.finding", data_act=at(table, "staging.improvise"))[
            text_box(IMPROVISED, context.draft.text(IMPROVISED.name), "The night market"),
            h.button(".button", type="submit")["Begin"],
        ],
        _heroes(context, table),
        h.div(".list.card")[
            menu_item("Trackers", at(table, "#/trackers"), "timer", _trackers_note(table)),
            bool(prepared or table.lists)
            and menu_item("Send or back up", at(table, "#/adventure"), "share", "As an adventure"),
            bool(prepared.scenes)
            and menu_item(
                "Play it alone", at(table, "solo.copy"), "book-open", "The app is the GM"
            ),
            menu_item("Bring in an adventure", "#/import", "upload", "From a code or a file"),
        ],
    ]
    dock = buttons(button("New scene", at(table, "scene.new"), "plus", "primary"))
    return beside(table, "Scenes", main, dock)


def _trackers_note(table: Table) -> str:
    names = ", ".join(each.name for each in table.prepared.trackers[:4])
    return names or "Clocks, alarms and purses"


def _group(title: str, entries: list[Node]) -> Node:
    return (
        bool(entries) and h.section(".group")[title and h.h2[title], h.div(".list.card")[entries]]
    )


def _entry(name: str, note: str, target: str, *tools: Node) -> Node:
    holder = h.a(".label", href=target) if target else h.span(".label")
    return h.div(".prepared")[holder[h.b[name], h.small[note]], tools]


def _scene(table: Table, scene: Scene) -> Node:
    is_in_play = bool(table.stores.scene and table.stores.scene.id == scene.id)
    return _scene_row(
        scene.name,
        words.joined(is_in_play and "In play", contents_of(table.prepared, scene)),
        at(table, "#/scene", scene=scene.id),
        "Join" if table.fight and scene.is_only_a_fight else "Begin",
        at(table, "staging.begin", scene=scene.id),
    )


@cached
def _scene_row(name: str, note: str, editor: str, verb: str, action: str) -> Node:
    begin = control(".button.next", action, aria_label=f"{verb} {name}", data_begin_scene=name)
    return _entry(name, note, editor, begin[verb])


def _heroes(context: Context, table: Table) -> Node:
    heroes, status = table.prepared.heroes, ui_of(table.game).status
    rows = [
        _entry(
            each.name,
            status(each.sheet, table.switched),
            "",
            icon_button(f"Delete {each.name}", at(table, "scenes.delete", id=each.id), "trash"),
            icon_button(
                f"Add {each.name} to the party", at(table, "scenes.seat", hero=each.id), "plus"
            ),
        )
        for each in heroes
    ]
    names = {each.name for each in heroes}
    able = [
        button(f"Add {each.name}", at(table, "scenes.ready", who=each.id), "plus")
        for each in seating.members(context.state, table, Seat.PARTY, Seat.AWAY)
        if each.name not in names
    ]
    note = "They travel with the adventure, for others to play"
    return [
        _group("Ready-made heroes", rows),
        bool(able) and fold("heroes", "Make a hero ready-made", buttons(*able), note=note),
    ]


def _afresh(context: Context, hero: Character[Any], name: str) -> Character[Any]:
    return Character(context.new_id(), hero.game, name, hero.sheet.public(), hero.notes)


def _ready(context: Context, fields: Fields) -> Reply:
    table, hero = table_here(context, fields), context.character(fields.text("who"))
    prepared = table.prepared.with_record(_afresh(context, hero, hero.name))
    return Reply(saving(context, f"{hero.name} is ready-made", replace(table, prepared=prepared)))


def _seat(context: Context, fields: Fields) -> Reply:
    state, table = context.state, real(context, table_here(context, fields))
    pattern = required(table.prepared.heroes, fields.text("hero"), "Hero")
    hero = _afresh(context, pattern, unused_name(seating.members(state, table), pattern.name))
    table = seating.with_members(state, table, [hero.id])
    return Reply(saving(context, f"{hero.name} joins the party", table, hero))


def _delete(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    gone = required(table.prepared.records, fields.text("id"), "Delete")
    table = replace(table, prepared=table.prepared.without(gone.id))
    back = None if fields.text("stay") else at(table, "#/scenes")
    return Reply(saving(context, f"Deleted {gone.name}", table), go=back)


ROUTE = Route(screen, {"ready": _ready, "seat": _seat, "delete": _delete})
