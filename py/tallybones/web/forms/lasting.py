"""Lasting effects, as a sheet and a fight show them."""

from collections.abc import Iterable
from typing import Any

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.sheet import LastingEffect, Until
from tallybones.web.core import words
from tallybones.web.core.links import link
from tallybones.web.forms import sheets
from tallybones.web.ui.controls import icon_button, menu_item, row

# What an effect can move, in any game. Each game's UI lists its own.
TERMS = {"dice": "Dice", "tn": "TN", "level": "Level", "roll": "Roll", "advantage": "Advantage"}


def term_options(terms: Iterable[str]) -> dict[str, str]:
    return {"": "No roll"} | {each: TERMS[each] for each in terms}


def shift(term: str, by: int) -> str:
    return f"{TERMS.get(term, term)} {words.signed(by)}" if by else ""


def modifier_of(effect: LastingEffect) -> str:
    return shift(effect.term, effect.by)


def duration_of(effect: LastingEffect) -> str:
    if effect.until is Until.ROUNDS:
        return f"{words.counted(effect.rounds, 'round')} left"
    if effect.until is Until.FIGHT:
        return "this fight"
    return "" if effect.held_by else "until removed"


def in_full(effect: LastingEffect) -> str:
    modifier = modifier_of(effect)
    return words.joined(
        modifier != effect.name and modifier,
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
            note=words.sentence(in_full(each)),
        )
        for each in character.sheet.effects
    ]


def adding_one(who: str) -> Node:
    return menu_item(
        "Add an effect", link("#/effect", who=who), "sparkles", "A bonus or a penalty that lasts"
    )
