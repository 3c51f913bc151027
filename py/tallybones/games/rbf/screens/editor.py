"""The parts of an RBF sheet, as the editor lays them out."""

from tallybones.games.rbf.items import Lasts
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import bonus_of
from tallybones.web.forms.game import Section
from tallybones.web.forms.lasting_effects import term_options

EDITOR = (
    Section("Body", {"hp": "Full HP", "ep": "Full EP", "armour": "Armour"}),
    Section("Skills", {"level": "Level", "kind": "Kind"}, "skills", "skill"),
    Section("Defences", {"dodge": "Dodge", "meditation": "Meditation", "resilience": "Resilience"}),
    Section(
        "Weapons",
        {"skill": "Skill", "damage": "Damage"},
        "weapons",
        "weapon",
        folded=True,
        among={"skill": lambda sheet: sheet.skills},
        asks={"skill": f"Which skill does {{}} use? With none, it rolls at {bonus_of(0)}."},
        dice=("damage",),
    ),
    Section(
        "Spells",
        {
            "level": "Level",
            "skill": "Skill",
            "concentration": "Needs concentration",
            "text": "Text",
            "damage": "Damage",
            "healing": "Healing",
            "target": "Target",
            "lasts": "Lasting effect",
            "rounds": "Rounds",
            "term": "It changes",
            "by": "By",
            "ritual_minutes": "Minutes, if always a ritual",
        },
        "spells",
        "spell",
        "With no skill named, your best arcane skill casts it.",
        folded=True,
        among={"skill": lambda sheet: sheet.arcane_skills},
        usual=3,
        rest="What it does",
        options={
            "lasts": {
                Lasts.NONE: "None",
                Lasts.ROUNDS: "Some rounds",
                Lasts.FIGHT: "This fight",
                Lasts.REMOVED: "Until ended",
            },
            "term": term_options(Sheet()) | {"tn": "A foe's TN"},
        },
        shown={
            "rounds": lambda spell: spell.lasts is Lasts.ROUNDS,
            "term": lambda spell: spell.lasts is not Lasts.NONE,
            "by": lambda spell: spell.lasts is not Lasts.NONE and bool(spell.term),
        },
        dice=("damage", "healing"),
    ),
    Section(
        "Casting",
        {
            "concentration": "Concentration limit",
            "armour_hinders_casting": "Armour hinders casting",
        },
        folded=True,
    ),
    Section(
        "Concentration",
        {},
        "holding",
        "task",
        "Piloting or programming can hold it, just as a spell does.",
        folded=True,
    ),
    Section(
        "Networks",
        {"tn": "System TN", "minutes": "Minutes spent"},
        "networks",
        "network",
        "Each gets a tracker on your sheet, where you crack, use and alter it.",
        folded=True,
    ),
    Section(
        "Modified items",
        {"statistic": "+1 to"},
        "modifications",
        "item",
        "A weapon's +1 to damage or accuracy is added to its rolls.",
        folded=True,
    ),
    Section(
        "Drugs", {"kind": "Kind", "level": "Level", "doses": "Doses"}, "drugs", "drug", folded=True
    ),
)
