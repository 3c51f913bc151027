"""The table for crafting and brewing."""

from dataclasses import dataclass
from enum import StrEnum

from tallybones.rules.refusal import Range

ITEM_LEVEL = Range(1, 6)
DRUG_LEVEL = Range(2, 5)
MODIFICATION_BONUS = 1
HOUR = 60


class Job(StrEnum):
    BUILD = "build"
    REPAIR = "repair"
    MODIFY = "modify"
    BREW = "brew"


class DrugKind(StrEnum):
    HEALING = "healing"
    MANA = "mana"


@dataclass(frozen=True)
class Recipe:
    tn: int
    minutes: int | None  # None where the GM has to say
    drug_dice: str | None = None


# The text's last row is cut off: TN 20 is inferred from the rows above it.
RECIPES = {
    1: Recipe(10, HOUR),
    2: Recipe(12, 3 * HOUR, "1d4"),
    3: Recipe(14, 6 * HOUR, "1d8"),
    4: Recipe(16, 12 * HOUR, "3d4"),
    5: Recipe(18, 7 * 24 * HOUR, "4d4"),
    6: Recipe(20, None),
}


def may_take_time(skill: int, level: int) -> bool:
    """Whether extra time or ingredients can stand in for the roll."""
    return level <= skill
