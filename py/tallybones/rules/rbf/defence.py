"""What an attack or a hazard costs, by the defence used and how it went."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tallybones.rules.notation import Expression
from tallybones.rules.rbf.check import Outcome


class Defence(StrEnum):
    DODGE = "dodge"
    MEDITATION = "meditation"
    RESILIENCE = "resilience"


@dataclass(frozen=True)
class Loss:
    hp: int = 0
    ep: int = 0


@dataclass(frozen=True)
class Threat:
    """Damage on its way to a defender who has `armour` and `ep` left."""

    defence: Defence
    damage: Expression
    armour: int = 0
    ep: int = 0
    hazard: bool = False

    @cached_property
    def _least(self) -> int:
        return after_armour(self.damage.minimum, self.armour) if self.hazard else 0

    def needs_damage_roll(self, outcome: Outcome) -> bool:
        if outcome is Outcome.CRITICAL_SUCCESS:
            return self.hazard  # capped by what a success would have cost
        return outcome is not Outcome.CRITICAL_FAILURE

    def loss(self, outcome: Outcome, rolled: int) -> Loss:
        if outcome is Outcome.CRITICAL_FAILURE:
            return Loss(hp=max(0, self.damage.maximum))
        if not outcome.passed:
            return Loss(hp=after_armour(rolled, self.armour))

        if self.defence is Defence.RESILIENCE:
            amount = after_armour(rolled, 2 * self.armour)
        else:
            amount = after_armour(rolled // 2, self.armour)
        if outcome is Outcome.CRITICAL_SUCCESS:
            amount = min(amount, self._least)
        from_ep = min(amount, self.ep) if self.defence is Defence.MEDITATION else 0
        return Loss(amount - from_ep, from_ep)


def after_armour(damage: int, armour: int) -> int:
    return max(0, damage - armour)


def damage_dealt(rolled: int, *, doubled: bool) -> int:
    """What a hit deals. A critical one may double the whole of it."""
    return max(0, rolled) * (2 if doubled else 1)
