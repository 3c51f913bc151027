"""A Soldiers of Fortune character: in play, in words, and in the editor."""

import htpy as h
from htpy import Node

from tallybones.games.sof.kit import SAMPLE, health_under, tn_of
from tallybones.games.sof.sheet import Attribute, Project, Sheet, Skill, Weapon, Wound
from tallybones.games.sof.wording import (
    HEALTH,
    TIREDNESS,
    health_of,
    pinned,
    progress_of,
    reasons,
    shared_progress,
    tiredness_of,
)
from tallybones.play.character import Character
from tallybones.play.house import Switches
from tallybones.play.places import Place
from tallybones.rules.sof.condition import WOUND_TN, Fatigue, Rank
from tallybones.web.core import words
from tallybones.web.core.urls import url
from tallybones.web.forms import belongings, lasting_effects, sheets
from tallybones.web.forms.game import Section, SheetSummary
from tallybones.web.ui.controls import (
    button,
    buttons,
    cached_with_folds,
    card,
    chip,
    chips,
    control,
    fold,
    hint,
    icon_button,
    menu_item,
    row,
    tile,
    tiles,
)

STANDING = "Results that still stand"


def status(sheet: Sheet, switches: Switches) -> str:
    return words.joined(sheet.down and "Down", f"Base TN {tn_of(sheet, switches)}")


def down_switch(character: Character[Sheet]) -> Node:
    return sheets.switch(character, Place("down"), "Down")


def open_projects(sheet: Sheet) -> list[str]:
    return [f"{each.name}: {shared_progress(each)}" for each in sheet.projects if not each.finished]


@cached_with_folds
def play(character: Character[Sheet], switches: Switches) -> Node:
    return [
        h.div(".column")[condition_card(character, switches), _standing(character)],
        h.div(".column")[
            _rollable(character.id, character.sheet),
            [_project(character, project) for project in character.sheet.projects],
            belongings.on_sheet(character),
            fold(
                "sof-more",
                "More to do",
                menu_item("Fate roll", url("#/sof/fate", who=character.id), "clover"),
                lasting_effects.adding_one(character.id),
                belongings.menu_items(character),
                menu_item(
                    "Extended roll",
                    url("#/sof/check", extended=1, who=character.id),
                    "hourglass",
                    "Work that takes several rolls",
                ),
                menu_item("Named conditions", sheets.editor_link(character, "conditions"), "info"),
                menu_item("Name your wounds", sheets.editor_link(character, "wounds"), "bandage"),
                down_switch(character),
            ),
        ],
    ]


def condition_card(character: Character[Sheet], switches: Switches) -> Node:
    sheet, who, tn = character.sheet, character.id, tn_of(character.sheet, switches)
    wounds = [
        chip(
            words.sentence(HEALTH.get(level, str(level))),
            url("sof.recover" if level in HEALTH else "sof.wound", who=who, level=level),
            on=level == sheet.worst_wound,
            name="" if level in HEALTH else f"Take a level {level} wound",
        )
        for level in WOUND_TN
    ]
    fatigue = [
        chip(
            words.sentence(TIREDNESS.get(rung, rung)),
            url("sof.fatigue", who=who, to=rung),
            on=rung is sheet.fatigue,
        )
        for rung in Fatigue
    ]
    return card(
        "",
        h.div(".figure")[
            h.b[tn],
            h.h2(".label")[
                "Base TN",
                h.small[words.sentence(", ".join(reasons(health_under(sheet, switches))))],
                h.small[f"Each die needs {tn} or more"],
            ],
        ],
        chips("Wounds", wounds, "ladder", "Pick a level to take one"),
        [_wound(character, each) for each in sheet.wounds],
        chips("Fatigue", fatigue, "ladder.wordy"),
        [
            row(
                each.name,
                _remover(character, "conditions", each.name),
                note=f"TN {words.signed(each.tn)}",
            )
            for each in sheet.conditions
        ],
    )


def _wound(character: Character[Sheet], wound: Wound) -> Node:
    heal = url("sof.heal", who=character.id, name=wound.name)
    return row(
        f"Level {wound.level} wound",
        control(".button", heal, aria_label=f"Heal {wound.name} a level")["Heal"],
        _remover(character, "wounds", wound.name),
        note="" if wound.is_unnamed else wound.name,
    )


def _remover(character: Character[Sheet], items: str, name: str) -> Node:
    return icon_button(f"Remove {name}", sheets.removing(character, items, name), "x")


def _rollable(who: str, sheet: Sheet) -> Node:
    def check(**fields: str) -> str:
        return url("#/sof/check", fields, who=who)

    attributes = [tile(e.name, str(e.value), check(use=e.name)) for e in sheet.attributes]
    skills = [
        tile(e.name, f"+{sheet.tap_dice(e.name)}", check(tap=e.name), e.rank.title())
        for e in sheet.skills
    ]
    weapons = [
        tile(e.name, f"TN {e.tn}", url("#/sof/versus", weapon=e.name, who=who, aim=1))
        for e in sheet.weapons
    ]
    return [
        tiles("Attributes", attributes or [tile("Any pool", "", check())]),
        tiles("Skills that add dice", skills),
        tiles("Weapons", weapons),
    ]


def _standing(character: Character[Sheet]) -> Node:
    pins = [
        row(each.name, _remover(character, "standing", each.name), note=pinned(each))
        for each in character.sheet.standing
    ]
    return bool(pins) and card(STANDING, pins)


def _project(character: Character[Sheet], project: Project) -> Node:
    who, name = character.id, project.name
    end = sheets.set_place(character, Place("ended", "projects", name), f"{name} ended", to=1)
    restart = button("Restart", url("sof.restart", who=who, name=name), "refresh-cw")
    offers = (
        [restart, button("Remove", sheets.removing(character, "projects", name), "x")]
        if project.finished
        else [
            button("Next roll", url("#/sof/check", project=name, who=who), "dices", "next"),
            button("End", end, "check"),
            restart,
        ]
    )
    return card(
        name,
        hint(words.sentence(words.joined(progress_of(project), project.secret and "kept secret"))),
        buttons(*offers),
    )


def summary(sheet: Sheet) -> SheetSummary:
    state = [health_of(sheet.worst_wound), tiredness_of(sheet.fatigue)]
    return [
        ("Condition", [words.sentence(", ".join(state))]),
        ("Wounds", [f"{each.name}, level {each.level}" for each in sheet.wounds]),
        ("Conditions", [f"{each.name}, TN {words.signed(each.tn)}" for each in sheet.conditions]),
        ("Attributes", [f"{each.name} {each.value}" for each in sheet.attributes]),
        ("Skills", [f"{each.name}, {each.rank}" for each in sheet.skills]),
        ("Weapons", [f"{each.name}, TN {each.tn}" for each in sheet.weapons]),
        ("Extended rolls", [f"{each.name}: {shared_progress(each)}" for each in sheet.projects]),
        (STANDING, [f"{each.name}: {pinned(each)}" for each in sheet.standing]),
    ]


# The text names only Charm, crafting and a song, so the sample's names fill these out.
ATTRIBUTES = tuple(Attribute(each.name) for each in SAMPLE.attributes)
# A lower rank would add no dice.
SKILLS = tuple(Skill(name, Rank.PROFICIENT) for name in ("Crafting", "Singing", "Old tales"))
WEAPONS = tuple(Weapon(each.name) for each in SAMPLE.weapons)

EDITOR = (
    Section(
        "Attributes",
        {"value": "Dice"},
        "attributes",
        "attribute",
        suggested=lambda _: ATTRIBUTES,
        enough=4,
    ),
    Section(
        "Skills",
        {"rank": "Rank"},
        "skills",
        "skill",
        "A skill is not rolled alone. It adds dice to an attribute that it helps.",
        suggested=lambda _: SKILLS,
        enough=2,
    ),
    Section(
        "Weapons",
        {"tn": "TN", "attribute": "Rolled with"},
        "weapons",
        "weapon",
        "TN is the target number that each die needs. A weapon's replaces your own.",
        suggested=lambda _: WEAPONS,
        enough=1,
        among={"attribute": lambda sheet: sheet.attributes},
        asks={"attribute": "Which attribute is {} rolled with?"},
    ),
    Section("Wounds", {"level": "Level"}, "wounds", "wound", "The worst one counts.", folded=True),
    Section(
        "Named conditions",
        {"tn": "TN"},
        "conditions",
        "condition",
        "Anything else that moves your base TN, such as a fever.",
        folded=True,
    ),
    Section(
        "Extended rolls",
        {
            "minutes_a_roll": "Minutes a roll",
            "length": "Rolls in all",
            "rolls": "Rolls made",
            "net": "Net successes",
            "minutes": "Minutes passed",
            "bonus_die": "Bonus die next",
            "capped": "Average at best",
            "ended": "Ended",
            "secret": "Progress kept secret",
        },
        "projects",
        "project",
        "Each waits on your sheet. With 0 rolls in all, it runs until the GM ends it.",
        folded=True,
        usual=2,
    ),
)
