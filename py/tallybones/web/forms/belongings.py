"""Gear, counters and traits: on the play screen, in the editor and in words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play.belongings import WEAPON, Counter, Item, Trait
from tallybones.play.character import Character
from tallybones.play.places import Place
from tallybones.play.sheet import BaseSheet
from tallybones.play.values import find
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms import lasting_effects, sheets
from tallybones.web.forms.game import Section, SheetSummary, ui_of
from tallybones.web.ui import controls
from tallybones.web.ui.controls import cached, card, icon_button, menu_item, row
from tallybones.web.ui.icons import icon

GEAR = "Gear"
INVENTORY = "Inventory"
TRAITS = "Talents and traits"
GEAR_SECTION = Section(
    GEAR, {"count": "Count", "notes": "Notes"}, "gear", "item", folded=True, usual=1, rest="Notes"
)


def carried_in(game_id: str) -> tuple[Section, ...]:
    """The sections that make up a game's inventory, the gear first."""
    return (GEAR_SECTION, *ui_of(game_id).inventory)


def name_of_inventory(game_id: str) -> str:
    return INVENTORY if ui_of(game_id).inventory else GEAR


@cache
def sections_of(game_id: str) -> tuple[Section, ...]:
    """The editor's sections: the game's own, then those that every sheet has."""
    return (
        *ui_of(game_id).editor,
        *carried_in(game_id),
        Section(
            "Counters",
            {"count": "Count", "most": "Maximum"},
            "counters",
            "counter",
            "Coins, ammunition, XP. A maximum of 0 means that there is none.",
            folded=True,
        ),
        Section(
            TRAITS,
            {"text": "Text", "term": "It changes", "by": "By"},
            "traits",
            "trait",
            "One that changes a roll gets a switch on the roll's form.",
            folded=True,
            options={"term": lasting_effects.term_options(game_of(game_id).kit.sample)},
            shown={"by": lambda trait: bool(trait.term)},
        ),
    )


def on_sheet(character: Character[Any], stock: Sequence[Node] = ()) -> Node:
    """The cards for counters, gear and traits. `stock` is what the game adds to the gear."""
    sheet = character.sheet

    def part(title: str, items: str, *content: Node) -> Node:
        edit = icon_button(f"Edit {title.lower()}", sheets.editor_link(character, items), "pencil")
        return card(title, content, tool=edit, look="belongings")

    who = character.id
    return [
        bool(sheet.counters)
        and part("Counters", "counters", [_counter(who, e) for e in sheet.counters]),
        bool(sheet.gear or stock)
        and part(
            name_of_inventory(character.game),
            "gear",
            stock,
            [_item(character, each) for each in sheet.gear],
        ),
        bool(sheet.traits)
        and part(TRAITS, "traits", [_trait(e, _modifier(sheet, e)) for e in sheet.traits]),
    ]


def menu_items(character: Character[Any], *, has_stock: bool = False, note: str = "") -> Node:
    """Menu items to give each weapon, and to add gear or a counter that has no card to edit yet."""
    sheet = character.sheet
    return [
        [_giving_a_weapon(character.id, e.name) for e in sheet.equipment if e.kind == WEAPON],
        not (sheet.gear or has_stock)
        and menu_item("Add gear", sheets.editor_link(character, "gear"), "backpack", note),
        not sheet.counters
        and menu_item(
            "Add a counter",
            sheets.editor_link(character, "counters"),
            "coins",
            "Coins, ammunition, XP",
        ),
    ]


def _giving_a_weapon(who: str, name: str) -> Node:
    action = url("gift.give", who=who, items=WEAPON, name=name)
    return h.div(".give")[menu_item(f"Give {name} to…", action, "gift")]


@cached
def _counter(who: str, counter: Counter) -> Node:
    action = url("sheet.count", who=who, name=counter.name)
    less, more = controls.steps(action, counter.count, counter.limits)
    stepper = controls.counter(counter.name, f"{counter.count:,}", less, more, action)
    return row(
        counter.name,
        giving(who, "counters", counter.name, counter.count),
        stepper,
        note=f"of {counter.most:,}" if counter.most else "",
    )


def _item(character: Character[Any], item: Item) -> Node:
    stepper = sheets.counter(character, Place("count", "gear", item.name), item.name)
    gift = giving(character.id, "gear", item.name, item.count)
    return row(item.name, gift, stepper, note=item.notes)


def giving(who: str, items: str, name: str, count: int) -> Node:
    """The button beside a thing. `items` is "gear", "counters" or a kind of equipment."""
    action = url("gift.give", who=who, items=items, name=name) if count else ""
    label = f"Give {name} to…"
    return controls.control(".icon-button.give", action, aria_label=label, title=label)[
        icon("gift")
    ]


@cached
def _trait(trait: Trait, modifier: str) -> Node:
    return row(trait.name, modifier and h.b[modifier], note=trait.text)


def _modifier(sheet: BaseSheet, trait: Trait) -> str:
    return lasting_effects.modifier_of(trait, sheet.terms) if trait.modifies else ""


def summary(sheet: BaseSheet) -> SheetSummary:
    def noted(name: str, *notes: str) -> str:
        return ": ".join(filter(None, (name, words.joined(*(" ".join(e.split()) for e in notes)))))

    def counted(item: Item) -> str:
        return item.name if item.count == 1 else f"{item.name} {words.TIMES}{item.count}"

    def filled(counter: Counter) -> str:
        count = f"{counter.name} {counter.count:,}"
        return f"{count} of {counter.most:,}" if counter.most else count

    return [
        (GEAR, [noted(counted(each), each.notes) for each in sheet.gear]),
        ("Counters", [filled(each) for each in sheet.counters]),
        (TRAITS, [noted(each.name, _modifier(sheet, each), each.text) for each in sheet.traits]),
    ]


def gained(before: BaseSheet, after: BaseSheet) -> list[str]:
    return [
        f"{each.name} is in the gear" + (f", now {each.count}" if each.count > 1 else "")
        for each in after.gear
        if each.count > (find(before.gear, each.name) or replace(each, count=0)).count
    ]
