"""A Space Monster character: in play, in words, and in the editor."""

import htpy as h
from htpy import Node

from tallybones.games.monster.kit import SAMPLE
from tallybones.games.monster.sheet import Sheet, Skill, Weapon
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.places import Place
from tallybones.rules.monster.skill import WoundState
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms import belongings, lasting_effects, sheets
from tallybones.web.forms.game import Section, SheetSummary
from tallybones.web.ui.controls import (
    button,
    cached_with_folds,
    card,
    fold,
    icon_button,
    menu_item,
    row,
    tile,
    tiles,
)

MOST_TOKENS = 12


def state_of(sheet: Sheet) -> str:
    return words.joined(sheet.wound_state, sheet.penalty and words.signed(-sheet.penalty))


def status(sheet: Sheet, _: Switches) -> str:
    matters = sheet.penalty or sheet.wound_state is WoundState.DEAD
    return words.joined(
        f"HP {sheet.hp}",
        sheet.vanilla and f"{sheet.vanilla} OP to spend",
        matters and state_of(sheet),
    )


def tracks(character: Character[Sheet]) -> dict[str, Node]:
    return {
        label: sheets.counter(character, Place(field), label)
        for field, label in (("vanilla", "Vanilla OPs"), ("hp", "HP"), ("static", "Defensive OPs"))
    }


@cached_with_folds
def play(character: Character[Sheet], _: Switches) -> Node:
    sheet, who, counters = character.sheet, character.id, tracks(character)
    skills = [
        tile(each.name, str(each.level), url("#/monster/skill", use=each.name, who=who))
        for each in sheet.skills
    ]
    weapons = [
        tile(
            e.name,
            str(e.base),
            url("#/monster/attack", weapon=e.name, who=who, aim=1),
        )
        for e in sheet.weapons
    ]
    flavoured = [
        row(
            f"{each.name} OPs",
            sheets.counter(character, Place("ops", "flavoured", each.name), f"{each.name} OPs"),
            note=f"For {each.name} rolls only",
        )
        for each in sheet.flavoured
    ]
    return [
        h.div(".column")[
            lines_card(character),
            card(
                "",
                row(
                    "Vanilla OPs",
                    counters["Vanilla OPs"],
                    note="Opportunity Points: spend one for +1 on any roll",
                ),
                flavoured,
            ),
        ],
        h.div(".column")[
            tiles("Skills", skills or [tile("Any skill", "", url("#/monster/skill", who=who))]),
            tiles("Weapons", weapons),
            belongings.on_sheet(character),
            fold(
                "monster-more",
                "More to do",
                lasting_effects.adding_one(who),
                belongings.menu_items(character),
                row("HP", counters["HP"], note=f"of {sheet.hp.full}"),
                row("Defensive OPs", counters["Defensive OPs"], note=f"of {sheet.static.full}"),
                menu_item(
                    "New scenario",
                    url("monster.scenario", who=who),
                    "refresh-cw",
                    "Defensive and flavoured OPs come back",
                ),
            ),
        ],
    ]


def _tokens(kind: str, count: int, lost: int = 0) -> Node:
    if count + lost > MOST_TOKENS:
        return h.span(f".token.{kind}")[f"{count} {kind.upper()}"]
    held, gone = h.span(f".token.{kind}")[kind.upper()], h.span(f".token.{kind}.lost")
    return [held] * count + [gone] * lost


def _line(label: str, text: str, *tokens: Node) -> Node:
    return h.div(".line")[
        h.span(".label")[label], h.div(".tokens", role="img", aria_label=text)[tokens]
    ]


def lines_card(character: Character[Sheet]) -> Node:
    sheet, who, lines = character.sheet, character.id, character.sheet.lines

    def move(by: int, *, possible: bool) -> str:
        return url("monster.split", who=who, by=by) if possible else ""

    return card(
        words.sentence(state_of(sheet)),
        h.div(".row")[
            _line(
                "Front line: defensive OPs, hit first",
                f"{lines.front} OP",
                _tokens("op", lines.front),
            ),
            icon_button(
                "Move an OP back", move(-1, possible=lines.front > 0), "chevron-down", repeats=True
            ),
        ],
        h.div(".row")[
            _line(
                "Second line: defensive OPs and HP",
                f"{lines.rear} OP and {lines.hp} of {sheet.hp.full} HP",
                _tokens("op", lines.rear),
                _tokens("hp", lines.hp, sheet.hp.full - lines.hp),
            ),
            icon_button(
                "Move an OP forward", move(1, possible=lines.rear > 0), "chevron-up", repeats=True
            ),
        ],
        tool=button("Defend", url("#/monster/attack", extra=1, who=who), "shield", "next"),
    )


def summary(sheet: Sheet) -> SheetSummary:
    lines = sheet.lines
    return [
        (
            "Condition",
            [
                f"HP {sheet.hp}, {state_of(sheet)}",
                f"Vanilla OPs {sheet.vanilla}",
                *(f"{each.name} OPs {each.ops}" for each in sheet.flavoured),
                f"Defensive OPs {sheet.static} ({lines.front} in front)",
            ],
        ),
        ("Skills", [f"{each.name} {each.level}" for each in sheet.skills]),
        ("Weapons", [f"{each.name}, base {each.base}" for each in sheet.weapons]),
    ]


# The text names no skill, so these are the sample's. The weapon is the one in its example.
SKILLS = tuple(Skill(each.name) for each in SAMPLE.skills)
WEAPONS = (Weapon("Ballistic weapon", 3),)

EDITOR = (
    Section(
        "Defences",
        {"hp": "Full HP", "static": "Defensive OPs"},
        hint="Defensive OPs soak up hits, and are never spent on a roll.",
    ),
    Section("Skills", {"level": "Level"}, "skills", "skill", suggested=lambda _: SKILLS, enough=3),
    Section(
        "Weapons", {"base": "Base"}, "weapons", "weapon", suggested=lambda _: WEAPONS, enough=1
    ),
    Section(
        "Flavoured OPs",
        {"ops": "Each scenario"},
        "flavoured",
        "flavour",
        "OPs bound to one use. A new scenario sets them back to this number.",
        folded=True,
    ),
    Section(
        "Wound penalties",
        {"wounded_penalty": "Wounded", "critical_penalty": "Critically wounded"},
        hint="Taken off every level. The text gives no sizes, so your table does.",
        folded=True,
    ),
)
