"""The parts of an RBF sheet, as the editor lays them out."""

from tallybones.web.forms.game import Section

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
    ),
    Section(
        "Spells",
        {
            "level": "Level",
            "skill": "Skill",
            "concentration": "Needs concentration",
            "ritual_minutes": "Least ritual minutes",
        },
        "spells",
        "spell",
        "With no skill named, your best arcane skill casts it.",
        folded=True,
        among={"skill": lambda sheet: sheet.arcane_skills},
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
