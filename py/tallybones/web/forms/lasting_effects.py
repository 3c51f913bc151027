"""Lasting effects, as a sheet and a fight show them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from htpy import Node

from tallybones.play.belongings import Trait
from tallybones.play.character import Character
from tallybones.play.sheet import BaseSheet, LastingEffect, Until
from tallybones.play.values import Named, find
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms import sheets
from tallybones.web.ui.controls import button, icon_button, menu_item, row

TermLabels = Mapping[str, str]  # a game's, as `BaseSheet.terms` gives them


def term_options(sheet: BaseSheet) -> dict[str, str]:
    return {"": "No roll"} | {each: sheet.terms[each] for each in sheet.movable_terms}


def modifier_of(source: LastingEffect | Trait, terms: TermLabels) -> str:
    """What a lasting effect or a trait does, such as "Roll +2". Empty if it changes no roll."""
    label = terms.get(source.term, source.term)
    return f"{label} {words.signed(source.by)}" if source.by else ""


def ends(name: str) -> str:
    return f"{name} ends"


def ended(before: Iterable[Named], after: Sequence[Named]) -> list[str]:
    return [ends(each.name) for each in before if not find(after, each.name)]


def duration_of(effect: LastingEffect) -> str:
    if effect.until is Until.ROUNDS:
        return f"{words.counted(effect.rounds, 'round')} left"
    if effect.until is Until.FIGHT:
        return "this fight"
    return "" if effect.held_by else "until removed"


def each_turn_of(effect: LastingEffect) -> str:
    """Such as "1d6 damage"."""
    return f"{effect.dice} {effect.each_turn}" if effect.dice else "a reminder"


def each_turn_button(bearer: Character[Any], effect: LastingEffect) -> Node:
    label = words.joined(*dict.fromkeys((effect.name, each_turn_of(effect))))
    rolling = url("effect.roll", who=bearer.id, effect=effect.name)
    return button(label, rolling, "dices", "next", bearer.name)


def in_full(effect: LastingEffect, terms: TermLabels) -> str:
    modifier = modifier_of(effect, terms)
    return words.joined(
        modifier != effect.name and modifier,
        effect.each_turn
        and each_turn_of(effect) != effect.name
        and f"{each_turn_of(effect)} each turn",
        duration_of(effect),
        effect.held_by and "while concentration holds",
    )


def in_brief(effect: LastingEffect) -> str:
    return words.joined(effect.name, effect.until is Until.ROUNDS and duration_of(effect))


def effect_rows(character: Character[Any]) -> Node:
    return [
        row(
            each.name,
            icon_button(f"End {each.name}", sheets.removing(character, "effects", each.name), "x"),
            note=words.sentence(in_full(each, character.sheet.terms)),
        )
        for each in character.sheet.effects
    ]


def adding_one(who: str) -> Node:
    return menu_item(
        "Add an effect", url("#/effect", who=who), "sparkles", "A bonus or a penalty that lasts"
    )
