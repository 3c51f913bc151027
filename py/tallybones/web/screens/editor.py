"""The editor. Each change is saved as it is made, so there is no draft to lose or to go stale."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import editing
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Character
from tallybones.play.editing import Place
from tallybones.play.games import game_of
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import Gauge
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.core.links import HOME, link
from tallybones.web.forms import sheets
from tallybones.web.forms.game import Section
from tallybones.web.games.registry import ui_of
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    fold,
    hint,
    icon_button,
    menu_item,
    row,
)
from tallybones.web.ui.icons import icon

UNNAMED = "New character"
NAME = Words("to", "Name", NAME_LIMIT)
NOTES = Words("to", "Notes", NOTES_LIMIT, lines=True)


def screen(context: Context) -> Screen:
    """`only` narrows it to one list, for adding something in the middle of play."""
    character = context.character(context.draft.text("who"))
    sections = ui_of(character.game).editor
    only = [each for each in sections if each.items and each.items == context.draft.text("only")]
    done = link("edit.done", who=character.id)
    if only:
        main: Node = card(only[0].title, _section(context, character, only[0]))
    else:
        parts = [
            fold(f"edit-{place}", each.title, content, note=_count(character, each))
            if each.folded
            else card(each.title, content)
            for place, each in enumerate(sections)
            for content in [_section(context, character, each)]
        ]
        main = [_identity(character), parts, _keeping(character)]
    return Screen(
        f"Edit {character.name}",
        main,
        subtitle="Saved as you go",
        game=game_of(character.game),
        tab="play",
        back=done,
        tools=not only and icon_button("Share", link("#/share", who=character.id), "share"),
        dock=buttons(button("Done", done, "check", "primary")),
    )


def _count(character: Character[Any], section: Section) -> str:
    things = getattr(character.sheet, section.items) if section.items else ()
    return ", ".join(each.name for each in things[:4]) + "…" * bool(things[4:])


def _box(label: str, text: str, action: str, box_id: str = "", example: str = "") -> Node:
    return h.input(
        id=box_id or None,
        type="text",
        value=text,
        placeholder=example or None,
        aria_label=label,
        autocomplete="off",
        data_act=action,
    )


def _identity(character: Character[Any]) -> Node:
    # The stand-in name is only a placeholder, so nobody has to delete it first.
    text = "" if character.name.startswith(UNNAMED) else character.name
    name = _box("Name", text, link("edit.name", who=character.id), "name", character.name)
    return card("", h.label(".field")[h.span(".label")["Name"], name])


def _keeping(character: Character[Any]) -> Node:
    who = character.id
    notes = h.textarea(id="notes", rows=3, data_act=link("edit.notes", who=who))[character.notes]
    return [
        card("", h.label(".field")[h.span(".label")["Notes"], notes]),
        h.div(".list.card")[
            menu_item("Share or back up", link("#/share", who=who), "share"),
            menu_item("Print", link("#/print", who=who), "printer"),
            menu_item("Duplicate", link("characters.duplicate", who=who), "copy"),
            menu_item("Delete", link("characters.delete", who=who), "trash", "This can be undone"),
        ],
    ]


def _section(context: Context, character: Character[Any], section: Section) -> Node:
    if not section.items:
        fields = [_field(character, section, Place(field)) for field in section.fields]
        return [fields, section.hint and hint(section.hint)]
    box = sheets.new_box(section.items)
    adding = link("sheet.add", who=character.id, items=section.items)
    return [
        section.hint and hint(section.hint),
        [
            _item(character, section, each.name, number)
            for number, each in enumerate(getattr(character.sheet, section.items))
        ],
        h.form(f"#{box}.row", data_act=adding)[
            h.input(
                type="text",
                name=box,
                value=context.draft.text(box),
                placeholder=f"New {section.one}",
                aria_label=f"New {section.one}",
                autocomplete="off",
                enterkeyhint="done",
                data_draft=True,
            ),
            h.button(".button", type="submit", aria_label=f"Add {section.one}")[
                icon("plus"), "Add"
            ],
        ],
    ]


def _item(character: Character[Any], section: Section, name: str, number: int) -> Node:
    items = section.items
    rename = sheets.set_place(character, Place("name", items, name), "Name")
    # Ids go by position, so that renaming a thing does not take focus from its next field.
    box = _box(f"Name of {name}", name, rename, f"{items}-{number}")
    remove = icon_button(f"Remove {name}", sheets.removing(character, items, name), "trash")
    places = [Place(field, items, name) for field in section.fields]
    if len(places) == 1:
        return h.div(".item.row")[box, _control(character, section, places[0]), remove]
    if len(places) == 2:
        pair = [
            h.div(".field")[
                h.span(".label")[section.fields[place.field]], _control(character, section, place)
            ]
            for place in places
        ]
        return h.div(".item")[h.div(".row")[box, remove], h.div(".pair")[pair]]
    fields = [_field(character, section, place) for place in places]
    first, rest = fields[: section.usual], fields[section.usual :]
    more = bool(rest) and fold(f"{items}-{number}", "More", rest)
    return h.div(".item")[h.div(".row")[box, remove], h.div(".particulars")[first, more]]


def _field(character: Character[Any], section: Section, place: Place) -> Node:
    label = section.fields[place.field]
    if isinstance(place.get(character.sheet), bool):
        return sheets.switch(character, place, label)
    return row(label, _control(character, section, place))


def _control(character: Character[Any], section: Section, place: Place) -> Node:
    """The control that suits a field's type."""
    kind = editing.shape_of(place.holder(character.sheet), place.field).type
    label = section.fields[place.field]
    called = f"{place.name}, {label}" if place.name else label
    if kind in {int, Gauge}:
        return sheets.counter(character, place, called, full=kind is Gauge)
    value, action = place.get(character.sheet), sheets.set_place(character, place, called)
    if issubclass(kind, StrEnum):
        options = {str(each): each.title() for each in kind}
    elif among := section.among.get(place.field):
        names = ("", *(each.name for each in among(character.sheet)), value)
        options = {name: name or "None named" for name in names}
    else:
        return _box(called, value, action)
    return h.select(aria_label=called, data_act=action)[
        [h.option(value=key, selected=key == value)[text] for key, text in options.items()]
    ]


def _rename(context: Context, fields: Fields) -> Reply:
    character, name = context.character(fields.text("who")), fields.need(NAME)
    return Reply(context.saving(f"{character.name} is now {name}", replace(character, name=name)))


def _note(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    noted = replace(character, notes=fields.get(NOTES, ""))
    return Reply(context.saving(f"{character.name}: notes saved", noted))


def _done(context: Context, fields: Fields) -> Reply:
    """A name that was typed, but not yet added, is added on the way out."""
    character = context.character(fields.text("who"))
    sheet, names = character.sheet, []
    for section in ui_of(character.game).editor:
        if name := context.draft.get(replace(NAME, name=sheets.new_box(section.items)), ""):
            sheet = editing.added(sheet, section.items, name)
            names.append(name)
    action = context.saving(
        f"{character.name}: added {', '.join(names)}", replace(character, sheet=sheet)
    )
    go = HOME if character == context.in_play else link(HOME, who=character.id)
    return Reply(action if names else None, go=go)


ROUTE = Route(screen, {"name": _rename, "notes": _note, "done": _done})
