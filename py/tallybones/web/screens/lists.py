"""A table's or a device's rollable lists: finding one, rolling on it, and writing one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from tallybones.games import GAMES, Game, game_of
from tallybones.play.history import Action
from tallybones.play.house import House
from tallybones.play.kept_list import KeptList
from tallybones.play.list_draw import with_those_it_names
from tallybones.play.state import Change
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import find, require, swapped
from tallybones.rules.lists import MAX_LENGTH, RollableList
from tallybones.rules.lists.drawing import MAX_DEPTH, has_rolls_within
from tallybones.rules.lists.formats import library_for
from tallybones.rules.refusal import Refusal, quoted
from tallybones.saves.parcel import Parcel, ParcelKind
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Words
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import AFTER, url
from tallybones.web.forms import inputs
from tallybones.web.rolls.lists import LIST, WHOLE, lists_at
from tallybones.web.screens import roll as roll_screen
from tallybones.web.screens.list_preview import CHOICES, TEXT, Preview, preview_of, shown
from tallybones.web.sharing.handover import ways_across
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    empty,
    file_button,
    fold,
    hint,
    icon_button,
    menu_item,
    set_fields,
    text_box,
)

NAME = Words("name", "Name")
WITHIN = Flag("within", "Roll the dice in its entries")
EDIT = Words("edit", "List")
EXAMPLE = "1-3 The first entry\n4-5 The second\n6 The third"


def _at(context: Context, name: str, **fields: object) -> str:
    return url(name, table=context.draft.text("table") or None, **fields)


def _writing_at(context: Context, **fields: object) -> str:
    """The address of the list editor. `who` marks it as the app's own, so typed text comes back."""
    return _at(context, "#/lists", **fields, who=NOBODY)


def _kept(context: Context) -> tuple[KeptList, ...]:
    return lists_at(context.state, context.draft.text("table"))


def _games(context: Context) -> tuple[Game, ...]:
    """The games whose outcomes a list here can be tied to. The game in play comes first."""
    if table := context.state.tables.get(context.draft.text("table")):
        return (game_of(table.game),)
    playing = context.in_play and context.in_play.game
    return tuple(sorted(GAMES, key=lambda game: game.id != playing))


def _framed(context: Context, title: str, main: Node, dock: Node, back: str = "") -> Screen:
    table = context.state.tables.get(context.draft.text("table"))
    if table is None:
        return Screen(title, main, "On this device", tab="dice", back=back or "#/dice", dock=dock)
    back = back or url("#/table", table=table.id)
    return Screen(title, main, table.name, game_of(table.game), "table", back, dock=dock)


def screen(context: Context) -> Screen:
    if context.draft.text("send"):
        return _sending(context)
    if EDIT in context.draft or context.draft.text("new"):
        return _writing(context)
    rows = [
        h.div(".row")[
            menu_item(each.name, _rolling_on(context, each), "dices", _ties_of(context, each)),
            icon_button(f"Edit {each.name}", _writing_at(context, edit=each.name), "pencil"),
        ]
        for each in _kept(context)
    ]
    none = empty(
        "list-ordered",
        "No lists yet",
        hint("Mishaps, fumbles, loot, names: type or paste your own, then roll on them here."),
    )
    new = button("New list", _writing_at(context, new=1), "plus", "primary")
    return _framed(context, "Lists", h.div(".card.lists")[rows] if rows else none, buttons(new))


def _rolling_on(context: Context, kept: KeptList) -> str:
    who = NOBODY if context.draft.text("table") else None
    return _at(context, "#/dice/list", list=kept.name, who=who)


def _ties_of(context: Context, kept: KeptList) -> str:
    occasions = (each for game in _games(context) for each in game.kit.occasions)
    return ", ".join(each.name for each in occasions if each.id in kept.ties)


def rolling(context: Context) -> Screen:
    """The roll screen, with a way back and a way to the list's text."""
    form, draft = roll_screen.screen(context), context.draft
    editing = _writing_at(context, edit=draft.text(LIST.name))
    came_from = context.session.came_from
    back = came_from if came_from and "edit=" not in came_from and "new=" not in came_from else ""
    framed = _framed(context, "", None, None, back or _at(context, "#/lists"))
    tab = "play" if draft.text(AFTER) and framed.tab == "dice" else framed.tab
    tools = not form.refusal and icon_button("Edit the list", editing, "pencil")
    return replace(form, game=framed.game, tab=tab, back=framed.back, tools=tools)


def _old(context: Context) -> KeptList | None:
    name = context.draft.get(EDIT, "")
    if (old := find(_kept(context), name)) or not name:
        return old
    raise Refusal(EDIT.label, f"there is none called {quoted(name)} here.")


def _on_arrival(context: Context) -> Reply:
    table = context.state.tables.get(context.draft.text("table"))
    old = find(table.lists if table else context.state.house.lists, context.draft.text(EDIT.name))
    if old is None:
        return Reply()
    return Reply(draft={NAME.name: old.name, TEXT.name: old.text, CHOICES: "\n".join(old.choices)})


def _tie(occasion_id: str) -> Flag:
    return Flag(f"tie-{occasion_id}", "Offer it after")


def _ties(context: Context, old: KeptList | None) -> tuple[str, ...]:
    ids = (each.id for game in GAMES for each in game.kit.occasions)
    return tuple(e for e in ids if context.draft.get(_tie(e), bool(old and e in old.ties)))


def _text(context: Context) -> str:
    """The list's text as it was typed, since tabs and indents say how to read it."""
    return context.draft.text(TEXT.name).replace("\r\n", "\n")


def _preview(context: Context, old: KeptList | None) -> Preview:
    """A list whose text and choices are as they were kept is not read afresh."""
    text, choices = _text(context), tuple(context.draft.text(CHOICES).splitlines())
    fresh = preview_of(text, choices)
    if old and (text, choices) == (old.text.replace("\r\n", "\n"), old.choices):
        with suppress(Refusal):  # a file was edited by hand
            is_same = (
                isinstance(fresh.found, RollableList)
                and fresh.found.entries == old.rollable.entries
            )
            return fresh if is_same else Preview(old.rollable, (), fresh.unit)
    return fresh


def _rolls_within(context: Context, old: KeptList | None) -> bool:
    is_unedited = bool(old and not old.settled and old.text == _text(context))
    return context.draft.get(WITHIN, old.rolls_within if old and old.settled else not is_unedited)


def _reading(context: Context, old: KeptList | None) -> Node:
    text, draft = _text(context), context.draft
    if not text.strip():
        return hint(
            "Paste from a book, a spreadsheet, a forum or a note, or type one entry a line."
        )
    key = text, draft.text(CHOICES)
    latest = context.later.get("list", key, library_for(text), lambda: _preview(context, old))
    if latest.unavailable:
        return hint("Reading this format needs a connection the first time.")
    found = latest.value.found if latest.value else None
    within = f"And any [[other list]], {MAX_DEPTH} deep"
    return h.div(class_=["stack", not latest.fresh and "stale"])[
        latest.value is not None and shown(latest.value, whole=bool(draft.text(WHOLE))),
        isinstance(found, RollableList)
        and any(has_rolls_within(each.text) for each in found.entries)
        and inputs.toggle(WITHIN, on=_rolls_within(context, old), note=within),
    ]


def _writing(context: Context) -> Screen:
    old, text, draft = _old(context), _text(context), context.draft
    ties = _ties(context, old)
    first, *others = (
        _tie_chips(game, ties, named=not draft.text("table")) for game in _games(context)
    )
    form = h.form("#list.stack", data_act="lists.keep")[
        text_box(NAME, draft.text(NAME.name), "Its heading, unless you give one"),
        text_box(TEXT, text, EXAMPLE, lines=True),
        buttons(file_button("Read a file")),
        partial(_reading, context, old),
        first,
        bool(others) and fold("other-ties", "In other games", others),
        old is not None
        and buttons(
            button("Send it", _at(context, "#/lists", send=old.name), "share", "quiet"),
            button("Delete the list", "lists.delete", "trash", "quiet"),
        ),
    ]
    keep = h.button(".button.primary", type="submit", form="list")["Keep the list"]
    return _framed(
        context,
        f"Edit {old.name}" if old else "New list",
        form,
        buttons(keep),
        _at(context, "#/lists"),
    )


def _sending(context: Context) -> Screen:
    here = _kept(context)
    kept = require(here, context.draft.text("send"), EDIT.label)
    sent = with_those_it_names(kept, (*here, *context.state.house.lists))
    parcel = Parcel(ParcelKind.LISTS, 0, house=House(lists=sent))
    others = ", ".join(each.name for each in sent[1:])
    main = card(
        "",
        others and hint(f"With the lists that it names: {others}."),
        ways_across(context, parcel),
    )
    return _framed(context, f"Send {kept.name}", main, None, _at(context, "#/lists"))


def _tie_chips(game: Game, ties: tuple[str, ...], *, named: bool) -> Node:
    options = [
        chip(e.name, set_fields(**{_tie(e.id).name: e.id not in ties}), on=e.id in ties)
        for e in game.kit.occasions
    ]
    return bool(options) and chips("Offer it after", options, "named", game.name if named else "")


def _saving(context: Context, label: str, lists: tuple[KeptList, ...]) -> Reply:
    state = context.state
    if table := state.tables.get(context.draft.text("table")):
        change = Change(tables={table.id: replace(table, lists=lists)})
    else:
        change = Change(house=replace(state.house, lists=lists))
    action = Action(label, change) if lists != _kept(context) else None
    return Reply(action, go=_at(context, "#/lists"))


def _keep(context: Context, _: Fields) -> Reply:
    old, text, kept = _old(context), _text(context), _kept(context)
    if not text.strip():
        raise Refusal(TEXT.label, "type or paste some, one a line.")
    if (library := library_for(text)) not in context.later.libraries:
        return Reply(needs=library)
    if not context.later.libraries[library]:
        raise Refusal(TEXT.label, "reading this format needs a connection the first time.")
    preview = _preview(context, old)
    if isinstance(found := preview.found, Refusal):
        raise Refusal(found.field, found.cause)
    title = words.sentence(found.title)[: NAME_LIMIT.longest]
    if not (name := context.draft.get(NAME, NAME.parse(title))):
        raise Refusal(NAME.label, "give the list one.")
    if find(kept, name) not in {None, old}:
        raise Refusal(NAME.label, f"there is a list called {quoted(name)} here already.")
    within = _rolls_within(context, old)
    new = KeptList(name, text, _ties(context, old), str(found), preview.choices, within)
    return _saving(context, f"Kept {name}", swapped(kept, old, new) if old else (*kept, new))


def _delete(context: Context, _: Fields) -> Reply:
    if (old := _old(context)) is None:
        raise Refusal(EDIT.label, "none is open.")
    return _saving(context, f"Deleted {old.name}", swapped(_kept(context), old, None))


def _take_file(_: Context, fields: Fields) -> Reply:
    if not (text := fields.text("text")).strip():
        raise Refusal("File", "it is empty.")
    if len(text) > MAX_LENGTH:
        raise Refusal("File", f"is {len(text):,} characters long; the limit is {MAX_LENGTH:,}.")
    return Reply(draft={TEXT.name: text}, typed=(TEXT.name,))


ROUTE = Route(
    screen, {"keep": _keep, "delete": _delete, "file": _take_file}, _on_arrival, "lists.file"
)
ROLLING = Route(rolling)
