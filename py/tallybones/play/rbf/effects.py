"""What can happen to an RBF sheet."""

from dataclasses import dataclass, replace

from tallybones.play.moves import Effect
from tallybones.play.rbf.items import ALARM, RAISED
from tallybones.play.rbf.sheet import Sheet
from tallybones.play.values import require
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.crafting import DrugKind
from tallybones.rules.rbf.defence import Loss, after_armour


@dataclass(frozen=True)
class Hurt(Effect[Sheet]):
    """Damage from a threat of `tn`. With `through_armour`, any armour is counted already."""

    hp: int
    ep: int = 0
    tn: int = 0
    through_armour: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        hp = self.hp if self.through_armour else after_armour(self.hp, sheet.armour)
        return sheet.damaged(Loss(hp, self.ep), self.tn)


@dataclass(frozen=True)
class Restore(Effect[Sheet]):
    hp: int = 0
    ep: int = 0

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.restored(hp=self.hp, ep=self.ep)


@dataclass(frozen=True)
class Rest(Effect[Sheet]):
    hours: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.rested(self.hours)


@dataclass(frozen=True)
class Pay(Effect[Sheet]):
    """For magic: in EP, and in HP for any that are missing."""

    cost: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.paid(magic.payment(self.cost, sheet.ep.now, sheet.hp.now))


@dataclass(frozen=True)
class Refund(Effect[Sheet]):
    """Part of a spell's cost. What was paid last, in HP, comes back first."""

    cost: int
    paid_hp: int

    def apply(self, sheet: Sheet) -> Sheet:
        in_hp = min(self.cost, self.paid_hp // magic.HP_PER_EP)
        return sheet.restored(hp=in_hp * magic.HP_PER_EP, ep=self.cost - in_hp)


@dataclass(frozen=True)
class BreakArmour(Effect[Sheet]):
    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, armour=0)


@dataclass(frozen=True)
class Hold(Effect[Sheet]):
    name: str

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.holding_also(self.name) if sheet.hp.now else sheet


@dataclass(frozen=True)
class LetGo(Effect[Sheet]):
    name: str

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.letting_go(require(sheet.holding, self.name, "Concentration"))


@dataclass(frozen=True)
class FaceDistraction(Effect[Sheet]):
    tn: int | None  # which of the checks owed this was
    kept: bool

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.after_distraction(self.tn, kept=self.kept)


@dataclass(frozen=True)
class UseVirus(Effect[Sheet]):
    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.without_a_virus()


@dataclass(frozen=True)
class WorkOn(Effect[Sheet]):
    network: str
    minutes: int
    opened: bool
    secret: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        network = require(sheet.networks, self.network, "Network")
        network = replace(network, secret=network.secret or self.secret)
        return sheet.with_network(network.after(self.minutes, opened=self.opened))


@dataclass(frozen=True)
class Retaliate(Effect[Sheet]):
    """What a network does after a failed hack. Each adds to what it has done before."""

    network: str
    alarm: int = 0
    area: int = 0
    lock: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        old = require(sheet.networks, self.network, "Network")
        alarm = ALARM.check("Alarm", old.alarm + self.alarm)
        raised = RAISED.check("Area TNs", old.raised + self.area)
        locked = old.locked or self.lock
        return sheet.with_network(replace(old, alarm=alarm, raised=raised, locked=locked))


@dataclass(frozen=True)
class Modify(Effect[Sheet]):
    item: str
    statistic: str

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.modified(self.item, self.statistic)


@dataclass(frozen=True)
class GainDose(Effect[Sheet]):
    kind: DrugKind
    level: int

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_dose(self.kind, self.level)


@dataclass(frozen=True)
class UseDose(Effect[Sheet]):
    drug: str

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.without_dose(require(sheet.drugs, self.drug, "Drug"))
