"""What a character brings to a roll: the base TN, and the dice gained by tapping."""

from collections.abc import Iterable
from enum import StrEnum

from tallybones.rules.refusal import Range
from tallybones.rules.sof.rolls import TN


class Fatigue(StrEnum):
    RESTED = "well-rested"
    NONE = "none"
    SLIGHT = "slight"
    MODERATE = "moderate"
    SEVERE = "severe"
    CRITICAL = "critical"


class Rank(StrEnum):
    APPRENTICE = "apprentice"
    PROFICIENT = "proficient"
    JOURNEYMAN = "journeyman"
    MASTER = "master"


WOUND_LEVEL = Range(1, 5)
PERFECT_HEALTH = -1
UNWOUNDED = 0
PLAIN_TN = 6
BASE_TN = Range(5, 10)

# The text prints level 3 under both 8 and 9; this is the kinder column.
WOUND_TN = {PERFECT_HEALTH: 5, UNWOUNDED: 6, 1: 7, 2: 8, 3: 8, 4: 9, 5: 10}
FATIGUE_TN = dict(zip(Fatigue, BASE_TN.each(), strict=True))

RANK_DICE = {Rank.APPRENTICE: 0, Rank.PROFICIENT: 1, Rank.JOURNEYMAN: 1, Rank.MASTER: 2}
ATTRIBUTE_DICE = {8: 2, 6: 1}  # the least attribute that gives so many dice


def base_tn(
    wound: int, fatigue: Fatigue, conditions: Iterable[int] = (), *, add_tracks: bool = False
) -> int:
    """The TN for the worst wound and the fatigue, then moved by named conditions."""
    by_wound, by_fatigue = WOUND_TN[wound], FATIGUE_TN[fatigue]
    if add_tracks:
        tn = BASE_TN.nearest(by_wound + by_fatigue - PLAIN_TN)
    else:
        tn = max(by_wound, by_fatigue)
    return tn + sum(conditions)


def final_tn(base: int, modifier: int = 0) -> int:
    return TN.nearest(base + modifier)


def tapped_attribute_dice(value: int) -> int:
    return next((dice for least, dice in ATTRIBUTE_DICE.items() if value >= least), 0)
