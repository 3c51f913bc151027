"""The reasons for which a check is settled with no dice."""

from enum import StrEnum

from htpy import Node

from tallybones.rules.rbf.check import Outcome
from tallybones.web.core.fields import Choice
from tallybones.web.core.links import link
from tallybones.web.ui.controls import button


class Waiver(StrEnum):
    ROUTINE = "routine"
    EXTRA_TIME = "extra-time"
    SIMPLE = "simple"
    DISRUPTED = "disrupted"

    @property
    def outcome(self) -> Outcome:
        return Outcome.FAILURE if self is Waiver.DISRUPTED else Outcome.SUCCESS


# It is recorded in the place of the dice, so that amending the roll never throws any.
WAIVER = Choice("_waiver", "No roll", Waiver)

REASONS = {
    Waiver.ROUTINE: "Routine work, safe and unhurried",
    Waiver.EXTRA_TIME: "Extra time made sure of it",
    Waiver.SIMPLE: "Simple enough for anyone",
    Waiver.DISRUPTED: "The ritual was disrupted",
}


def waiving(label: str, waiver: Waiver, symbol: str) -> Node:
    return button(label, link("roll.now", {WAIVER.name: waiver}), symbol)
