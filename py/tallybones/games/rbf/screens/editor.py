"""The parts of an RBF sheet, as the editor lays them out."""

from tallybones.games.rbf.items import Drug, Lasts, Modification, Skill, Weapon
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import bonus_of
from tallybones.play.values import Named, find, unused_name
from tallybones.rules.rbf.check import Kind
from tallybones.rules.rbf.crafting import DrugKind
from tallybones.web.forms.game import Section
from tallybones.web.forms.lasting_effects import term_options

# The text has no list of either, so these are from its examples. It gives no weapon's damage.
SKILLS = (
    Skill("Athletics"),
    Skill("Brawl", kind=Kind.COMBAT),
    Skill("Computers"),
    Skill("Crafting"),
    Skill("Animals"),
    Skill("Leadership"),
)
WEAPONS = tuple(map(Weapon, ("Sword", "Crossbow", "Handgun")))

EDITOR = (
    Section("Body", {"hp": "Full HP", "ep": "Full EP", "armour": "Armour"}),
    Section(
        "Skills",
        {"level": "Level", "kind": "Kind"},
        "skills",
        "skill",
        suggested=lambda _: SKILLS,
        enough=5,
    ),
    Section("Defences", {"dodge": "Dodge", "meditation": "Meditation", "resilience": "Resilience"}),
    Section(
        "Weapons",
        {"skill": "Skill", "damage": "Damage"},
        "weapons",
        "weapon",
        suggested=lambda _: WEAPONS,
        enough=1,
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
        "Each has a tracker on your sheet, where you crack, use and alter it.",
        folded=True,
    ),
)


def _new_drugs(sheet: Sheet) -> list[Drug]:
    """One of each kind. Its level is still to be set, so its name gives none."""

    def name(kind: DrugKind) -> str:
        first = f"{kind.title()} drug"
        return (
            unused_name(sheet.drugs, f"Another {kind} drug") if find(sheet.drugs, first) else first
        )

    return [Drug(name(kind), kind) for kind in DrugKind]


def _new_modification(sheet: Sheet) -> list[Modification]:
    """It starts on the first weapon or item that has none."""
    things: list[Named] = [*sheet.weapons, *sheet.gear]
    plain = (each.name for each in things if not find(sheet.modifications, each.name))
    return [Modification(next(plain, unused_name(sheet.modifications, "Item")))]


INVENTORY = (
    Section(
        "Drugs",
        {"kind": "Kind", "level": "Level", "doses": "Doses"},
        "drugs",
        suggested=_new_drugs,
    ),
    Section(
        "Modified items",
        {"statistic": "+1 to"},
        "modifications",
        hint="Each item, and what it has +1 to. A weapon's damage or accuracy goes into its rolls.",
        suggested=_new_modification,
        offered_as="Modification",
    ),
    Section("Viruses", {"viruses": "Viruses"}, hint="Software that lowers the TN of one hack."),
)
