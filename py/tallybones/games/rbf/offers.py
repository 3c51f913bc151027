"""What may follow an RBF roll."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from tallybones.games.rbf.items import ALARM, RAISED, Tn
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import Offer
from tallybones.play.sheet import LastingEffect, Reach
from tallybones.play.values import Count, Label, Notation, find
from tallybones.rules.refusal import Range

Points = Annotated[int, Range(0, 999)]


@dataclass(frozen=True)
class TellTn(Offer[Sheet]):
    tag = "rbf/tell-tn"


@dataclass(frozen=True)
class RollDamage(Offer[Sheet]):
    tag = "rbf/roll-damage"
    choice = "damage"
    weapon: Label = ""
    damage: Notation = ""
    target: Label = ""
    critical: bool = False
    double: bool = False


@dataclass(frozen=True)
class SpellDamage(Offer[Sheet]):
    tag = "rbf/spell-damage"
    choice = "damage"
    spell: Label
    dice: Notation
    reach: Reach = Reach.ANYONE
    double: bool = False


@dataclass(frozen=True)
class SpellHealing(SpellDamage):
    tag = "rbf/spell-healing"
    choice = "healing"


@dataclass(frozen=True)
class SpellEffect(Offer[Sheet]):
    tag = "rbf/spell-effect"
    choice = "effect"
    effect: LastingEffect
    reach: Reach = Reach.ANYONE
    critical: bool = False  # the caster may double one thing about it

    def lapsed(self, sheet: Sheet) -> bool:
        return bool(self.effect.held_by) and not sheet.focus_on(self.effect.name)


@dataclass(frozen=True)
class RollMishap(Offer[Sheet]):
    tag = "rbf/roll-mishap"
    choice = "mishap"
    sides: Annotated[int, Range(4, 6)]


@dataclass(frozen=True)
class KeepConcentration(Offer[Sheet]):
    tag = "rbf/keep-concentration"
    is_owed = True
    choice = "concentration"
    tn: Tn

    def lapsed(self, sheet: Sheet) -> bool:
        return self.tn not in sheet.distractions


@dataclass(frozen=True)
class DoubleHurt(Offer[Sheet]):
    """One of the GM's picks after a disastrous defence."""

    tag = "rbf/double-hurt"
    is_gms = True
    choice = "pick"
    hp: Points

    def lapsed(self, sheet: Sheet) -> bool:
        return not sheet.hp.now


@dataclass(frozen=True)
class RuinArmour(Offer[Sheet]):
    tag = "rbf/ruin-armour"
    is_gms = True
    choice = "pick"

    def lapsed(self, sheet: Sheet) -> bool:
        return not sheet.armour


@dataclass(frozen=True)
class Discount(Offer[Sheet]):
    tag = "rbf/discount"
    is_gms = True
    choice = "price"
    cost: Count
    paid_hp: Points = 0


@dataclass(frozen=True)
class Surcharge(Offer[Sheet]):
    tag = "rbf/surcharge"
    is_gms = True
    choice = "price"


class Reprisal(StrEnum):
    ALARM = "alarm"
    LOCK = "lock"
    AREA = "area"
    FEEDBACK = "feedback"


@dataclass(frozen=True)
class StrikeBack(Offer[Sheet]):
    tag = "rbf/strike-back"
    is_gms = True
    network: Label
    reprisal: Reprisal

    @property
    def choice(self) -> str:
        return str(self.reprisal)

    def lapsed(self, sheet: Sheet) -> bool:
        if (network := find(sheet.networks, self.network)) is None:
            return self.reprisal is not Reprisal.FEEDBACK
        spent = {
            Reprisal.ALARM: network.alarm == ALARM.high,
            Reprisal.LOCK: network.locked,
            Reprisal.AREA: network.raised == RAISED.high,
        }
        return spent.get(self.reprisal, False)
