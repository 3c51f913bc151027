"""The editor. Each change is saved as it is made, so there is no draft to lose or to go stale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play import places
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Character, Seat
from tallybones.play.codec import to_json
from tallybones.play.places import Place
from tallybones.play.values import LABEL, Gauge, Named, Text, find
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.rules.notation import parse
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.core.unsaved import typed
from tallybones.web.core.urls import HOME, url
from tallybones.web.forms import inputs, sheets
from tallybones.web.forms.belongings import carried_in, name_of_inventory, sections_of
from tallybones.web.forms.game import Section, ui_of
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chips,
    control,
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


@dataclass(frozen=True)
class _Part:
    """One card of the editor. Only an inventory has several sections."""

    title: str
    sections: tuple[Section, ...]


def _parts(game_id: str, sections: Sequence[Section]) -> list[_Part]:
    gear, *others = carried = carried_in(game_id)
    return [
        _Part(name_of_inventory(game_id), carried) if each is gear else _Part(each.title, (each,))
        for each in sections
        if each not in others
    ]


def screen(context: Context) -> Screen:
    """The editor. `only` narrows it to one list, for adding something in the middle of play."""
    character = context.character(context.draft.text("who"))
    ui, full = ui_of(character.game), context.draft.text("full") or None
    is_brief = character.seat is Seat.FOE and not (full or context.draft.text("only"))
    sections = (is_brief and ui.table.foe_editor) or sections_of(character.game)
    parts = _parts(character.game, sections)
    wanted = context.draft.text("only")
    only = next((p for p in parts if wanted and any(e.items == wanted for e in p.sections)), None)
    sheet = HOME if character == context.in_play else url(HOME, who=character.id, full=full)
    if made_at := context.draft.text("table"):
        sheet = url("#/table", table=made_at)
    if only:
        main: Node = card(only.title, _part(context, character, only))
    else:
        cards = [
            fold(f"edit-{place}", each.title, content, note=_names(character, each))
            if each.sections[0].folded
            else card(each.title, content)
            for place, each in enumerate(parts)
            for content in [partial(_part, context, character, each)]
        ]
        main = [_identity(context, character), cards, _keeping(context, character)]
    return Screen(
        f"Edit {character.name}",
        main,
        subtitle="Saved as you go",
        game=game_of(character.game),
        tab="play",
        back=sheet,
        tools=not only and icon_button("Share", url("#/share", who=character.id), "share"),
        dock=buttons(button("Done", boxes.done(sheet), "check", "primary")),
    )


def _things(character: Character[Any], section: Section) -> Sequence[Named]:
    return getattr(character.sheet, section.items) if section.items else ()


def _names(character: Character[Any], part: _Part) -> str:
    things = [thing for each in part.sections for thing in _things(character, each)]
    names = ", ".join(each.name for each in things[:4])
    return f"{names}…" if len(things) > 4 else names


def _given_name(character: Character[Any]) -> str:
    """The character's name, or nothing for a stand-in, so that nobody has to delete it first."""
    return "" if re.fullmatch(f"{UNNAMED}( [0-9]+)?", character.name) else character.name


def _identity(context: Context, character: Character[Any]) -> Node:
    action = url("edit.name", who=character.id)
    name = _given_name(character)
    return card("", boxes.saved_field(context, "Name", name, action, example=character.name))


def _keeping(context: Context, character: Character[Any]) -> Node:
    who = character.id
    noting = url("edit.notes", who=who)
    return [
        card("", boxes.saved_field(context, "Notes", character.notes, noting, lines=True)),
        h.div(".list.card")[
            menu_item("Share or back up", url("#/share", who=who), "share"),
            menu_item("Print", url("#/print", who=who), "printer"),
            menu_item("Duplicate", url("characters.duplicate", who=who), "copy"),
            menu_item("Delete", url("characters.delete", who=who), "trash", "This can be undone"),
        ],
    ]


def _part(context: Context, character: Character[Any], part: _Part) -> Node:
    """What is typed joins the first section. The others show only once they hold something."""
    first, *others = part.sections
    adding = url("edit.add", who=character.id, items=first.items)
    suggestions = [
        _suggestion(character, section, each.name)
        for section in part.sections
        for each in _suggested(character, section)
    ]
    return [
        _section(context, character, first),
        first.items and boxes.adding_box(context, first.one, adding),
        bool(suggestions)
        and h.div(".optional")[
            chips("Or add" if others else "Ideas, if you want them", suggestions, "ideas")
        ],
        [
            h.div(".kind.stack")[e.items and h.h3[e.title], _section(context, character, e)]
            for e in others
            if _things(character, e) or not e.items
        ],
    ]


def _section(context: Context, character: Character[Any], section: Section) -> Node:
    if not section.items:
        fields = [_field(context, character, section, Place(field)) for field in section.fields]
        return [fields, section.hint and hint(section.hint)]
    return [
        section.hint and hint(section.hint),
        [
            _item(context, character, section, each.name, number)
            for number, each in enumerate(_things(character, section))
        ],
    ]


def _suggested(character: Character[Any], section: Section) -> list[Named]:
    things = _things(character, section)
    if section.enough and len(things) >= section.enough:
        return []
    return [each for each in section.suggested(character.sheet) if not find(things, each.name)]


def _suggestion(character: Character[Any], section: Section, name: str) -> Node:
    taking = url("edit.take", who=character.id, items=section.items, name=name)
    label = section.offered_as or name
    return control(".chip", taking, aria_label=f"Add {label}")[icon("plus"), label]


def _item(
    context: Context, character: Character[Any], section: Section, name: str, number: int
) -> Node:
    items = section.items
    rename = _writing(character, Place("name", items, name), "Name")
    # Ids go by position, so that renaming a thing does not take focus from its next field.
    item_id = f"{items}-{number}"
    box = boxes.saved_box(context, f"Name of {name}", name, rename, box_id=item_id)
    remove = icon_button(f"Remove {name}", sheets.removing(character, items, name), "trash")
    places = [Place(field, items, name) for field in section.fields]
    if len(places) > 2 or any(_has_lines(character, place) for place in places):
        fields = [partial(_field, context, character, section, e, item_id) for e in places]
        first, rest = fields[: section.usual], fields[section.usual :]
        more = bool(rest) and fold(item_id, section.rest, rest)
        return h.div(".item")[h.div(".row")[box, remove], h.div(".particulars")[first, more]]
    controls = [_control(context, character, section, place, item_id) for place in places]
    if len(places) < 2:
        return h.div(".item.row")[box, controls, remove]
    pair = [
        h.div(".field")[h.span(".label")[label], control]
        for label, control in zip(section.fields.values(), controls, strict=True)
    ]
    readings = [_reading(character, section, place) for place in places]
    questions = [_question(character, section, place) for place in places]
    return h.div(".item")[h.div(".row")[box, remove], h.div(".pair")[pair], readings, questions]


def _question(character: Character[Any], section: Section, place: Place) -> Node:
    if place.field not in section.asks:
        return None
    among = list(section.among[place.field](character.sheet))
    if not among or find(among, place.get(character.sheet)):
        return None
    called = f"{place.name}, {section.fields[place.field]}"
    answers = [
        button(each.name, sheets.set_place(character, place, called, to=each.name), look="next")
        for each in among
    ]
    return h.div(".open-question")[chips(section.asks[place.field].format(place.name), answers)]


def _reading(character: Character[Any], section: Section, place: Place) -> Node:
    dice = place.field in section.dice and place.get(character.sheet)
    return dice and inputs.reading(parse(dice))


def _field(
    context: Context, character: Character[Any], section: Section, place: Place, item_id: str = ""
) -> Node:
    label = section.fields[place.field]
    if (matters := section.shown.get(place.field)) and not matters(place.holder(character.sheet)):
        return None
    if isinstance(place.get(character.sheet), bool):
        return sheets.switch(character, place, label)
    control = _control(context, character, section, place, item_id)
    if _has_lines(character, place):
        return h.div(".field")[h.span(".label")[label], control]
    return [row(label, control), _reading(character, section, place)]


def _control(
    context: Context, character: Character[Any], section: Section, place: Place, item_id: str
) -> Node:
    """The control that suits a field's type."""
    kind = place.shape(character.sheet).type
    label = section.fields[place.field]
    called = f"{place.name}, {label}" if place.name else label
    if kind in {int, Gauge}:
        return sheets.counter(character, place, called, full=kind is Gauge)
    value = place.get(character.sheet)
    if known := section.options.get(place.field):
        options = {**known, value: known.get(value, value)}
    elif issubclass(kind, StrEnum):
        options = {str(each): each.title() for each in kind}
    elif among := section.among.get(place.field):
        names = ("", *(each.name for each in among(character.sheet)), value)
        options = {name: name or "None named" for name in names}
    else:
        action, lines = _writing(character, place, label), _has_lines(character, place)
        box_id = item_id and f"{item_id}-{place.field}"
        return boxes.saved_box(
            context,
            called,
            value,
            action,
            lines=lines,
            example="None" if place.field in section.dice else "",
            box_id=box_id,
        )
    return h.select(aria_label=called, data_act=sheets.set_place(character, place, called))[
        [h.option(value=key, selected=key == value)[text] for key, text in options.items()]
    ]


def _has_lines(character: Character[Any], place: Place) -> bool:
    return isinstance(limit := place.shape(character.sheet).limit, Text) and limit.lines


def _writing(character: Character[Any], place: Place, label: str) -> str:
    return url("edit.text", vars(place), who=character.id, label=label)


def _rename(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    name = typed(fields, NAME, over=_given_name(character))
    return Reply(
        context.saving(f"{character.name} is now {name}", replace(character, name=name, sent_as=""))
    )


def _note(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    noted = replace(character, notes=typed(fields, NOTES, over=character.notes))
    return Reply(context.saving(f"{character.name}: notes saved", noted))


def _write(context: Context, fields: Fields) -> Reply:
    """Save any text on a sheet."""
    character, label = context.character(fields.text("who")), fields.text("label")
    place = Place(fields.text("field"), fields.text("items"), fields.text("name"))
    limit = place.shape(character.sheet).limit
    text = typed(fields, Words("to", label, limit, limit.lines), over=place.get(character.sheet))
    what = f"{place.name}, {label.lower()}" if place.name else label.lower()
    line, moved = f"{what} saved", {}
    if place.field == "name":
        line, moved = f"{place.name} is now {text}", _following(character, place, text)
    written = context.applying(character.id, line, places.Set(character.id, place, text))
    return Reply(written, moved=moved)


def _following(character: Character[Any], named: Place, name: str) -> dict[str, str]:
    """The new action for each box of a renamed item, by its old one, so unsaved text follows."""
    sections = (each for each in sections_of(character.game) if each.items == named.items)
    return {
        _writing(character, replace(named, field=field), label): _writing(
            character, Place(field, named.items, name), label
        )
        for section in sections
        for field, label in section.fields.items()
    }


def _add(context: Context, fields: Fields) -> Reply:
    character = context.character(fields.text("who"))
    name = typed(fields, replace(NAME, limit=LABEL), over="")
    adding = places.Add(character.id, fields.text("items"), name)
    return Reply(context.applying(character.id, f"added {name}", adding))


def _take(context: Context, fields: Fields) -> Reply:
    """Add a suggestion, with the numbers that come with it."""
    character = context.character(fields.text("who"))
    items, name = fields.text("items"), fields.text("name")
    sections = (each for each in sections_of(character.game) if each.items == items)
    thing = find(
        (each for section in sections for each in section.suggested(character.sheet)), name
    )
    if thing is None:
        raise Refusal("Name", f"{quoted(name)} is no longer suggested.")
    adding = places.Add(character.id, items, thing.name, to_json(thing))
    return Reply(context.applying(character.id, f"added {thing.name}", adding))


ROUTE = Route(screen, {"name": _rename, "notes": _note, "text": _write, "add": _add, "take": _take})
