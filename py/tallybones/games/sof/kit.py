"""Soldiers of Fortune: its sheet, its sample and its switches."""

from typing import Any

from tallybones.games.sof.moves import BasicRoll, FateRoll, VersusRoll
from tallybones.games.sof.offers import KeepResult, SettleTie, WoundLoser
from tallybones.games.sof.sheet import Attribute, Health, Sheet, Skill, Weapon
from tallybones.play.house import Switches
from tallybones.play.kit import Kit, Occasion, Switch
from tallybones.play.moves import Move, Resolution
from tallybones.rules.sof import condition
from tallybones.rules.sof.condition import Rank
from tallybones.rules.sof.rolls import Outcome, VersusResult

NET_ONE = Switch(
    "sof.net-one",
    "Net 1 to pass",
    "The rules ask for one net success, yet their example passes with none.",
    "Matching the difficulty fails; you must beat it.",
)
ADD_TRACKS = Switch(
    "sof.add-tracks",
    "Wounds and fatigue add up",
    "The text gives one TN row for both, so the worse of the two counts.",
    "Each track's steps away from 6 are added, within 5 to 10.",
)

SAMPLE = Sheet(
    attributes=(
        Attribute("Charm", 6),
        Attribute("Agility", 5),
        Attribute("Wits", 7),
        Attribute("Brawn", 4),
    ),
    skills=(Skill("Lute", Rank.MASTER), Skill("Old tales", Rank.JOURNEYMAN)),
    weapons=(Weapon("Rapier", 6, "Agility"),),
)


def health_under(sheet: Sheet, switches: Switches) -> Health:
    return sheet.health(add_tracks=ADD_TRACKS.id in switches)


def tn_of(sheet: Sheet, switches: Switches) -> int:
    return condition.final_tn(health_under(sheet, switches).tn)


def _fumbled(_: Move[Any], got: Resolution[Any]) -> bool:
    """Whether the roll was a fumble. In a versus roll, a fumble by either side counts."""
    if isinstance(got.result, VersusResult):
        return got.result.fumbled or got.result.foe_fumbled
    return got.outcome == Outcome.FUMBLE


KIT = Kit(
    Sheet,
    "Wren the Minstrel",
    SAMPLE,
    (NET_ONE, ADD_TRACKS),
    moves=(BasicRoll, VersusRoll, FateRoll),
    offers=(KeepResult, WoundLoser, SettleTie),
    occasions=(Occasion("sof.fumble", "Fumble", _fumbled),),
)
