"""What can happen to an RBF sheet."""

from dataclasses import dataclass, replace

from tallybones.games.rbf.items import ALARM, RAISED, Drug, DrugLevel, Network, Tn
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import Effect, Lapsed
from tallybones.play.values import LIST, Count, Label, Minutes, Name, find, require
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.crafting import DrugKind
from tallybones.rules.rbf.defence import Loss, after_armour


@dataclass(frozen=True)
class Hurt(Effect[Sheet]):
    """Damage from a threat of `tn`. With `through_armour`, any armour is counted already."""

    tag = "rbf/hurt"
    hp: int
    ep: int = 0
    tn: Tn = 0
    through_armour: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        hp = self.hp if self.through_armour else after_armour(self.hp, sheet.armour)
        return sheet.damaged(Loss(hp, self.ep), self.tn)


@dataclass(frozen=True)
class Restore(Effect[Sheet]):
    tag = "rbf/restore"
    hp: int = 0
    ep: int = 0

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.restored(hp=self.hp, ep=self.ep)


@dataclass(frozen=True)
class Pay(Effect[Sheet]):
    """The price of magic: EP first, then `hp_per_ep` HP for each EP that is missing."""

    tag = "rbf/pay"
    cost: Count
    hp_per_ep: Count

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.paid(magic.payment(self.cost, sheet.ep.now, sheet.hp.now, self.hp_per_ep))

    def apply_in_part(self, sheet: Sheet) -> Sheet:
        """Take only the EP. Nobody would have agreed to a price of more HP than they had."""
        return sheet.paid(Loss(ep=self.cost))


@dataclass(frozen=True)
class BreakArmour(Effect[Sheet]):
    tag = "rbf/break-armour"

    def apply(self, sheet: Sheet) -> Sheet:
        return replace(sheet, armour=0)


@dataclass(frozen=True)
class Hold(Effect[Sheet]):
    tag = "rbf/hold"
    name: Label

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.holding_also(self.name) if sheet.hp.now else sheet


@dataclass(frozen=True)
class LetGo(Effect[Sheet]):
    tag = "rbf/let-go"
    name: Label

    def apply(self, sheet: Sheet) -> Sheet:
        focus = find(sheet.holding, self.name)
        return sheet.letting_go(focus) if focus else sheet


@dataclass(frozen=True)
class FaceDistraction(Effect[Sheet]):
    tag = "rbf/face-distraction"
    tn: Tn | None  # which of the checks owed this was
    kept: bool

    def apply(self, sheet: Sheet) -> Sheet:
        if sheet.holding and self.tn is not None and self.tn not in sheet.distractions:
            raise Lapsed("Concentration", "that check is no longer owed.")
        return sheet.after_distraction(self.tn, kept=self.kept)


@dataclass(frozen=True)
class UseVirus(Effect[Sheet]):
    tag = "rbf/use-virus"

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.without_a_virus()


@dataclass(frozen=True)
class Track(Effect[Sheet]):
    """Puts a network on the sheet, unless one of its name is there already."""

    tag = "rbf/track"
    network: Network

    def apply(self, sheet: Sheet) -> Sheet:
        if find(sheet.networks, self.network.name):
            return sheet
        LIST.check("Networks", len(sheet.networks) + 1)
        return replace(sheet, networks=(*sheet.networks, self.network))


@dataclass(frozen=True)
class WorkOn(Effect[Sheet]):
    tag = "rbf/work-on"
    network: Label
    minutes: Minutes
    opened: bool
    secret: bool = False

    def apply(self, sheet: Sheet) -> Sheet:
        network = require(sheet.networks, self.network, "Network")
        network = replace(network, secret=network.secret or self.secret)
        return sheet.with_network(network.after(self.minutes, opened=self.opened))


@dataclass(frozen=True)
class Retaliate(Effect[Sheet]):
    """What a network does after a failed hack. It adds to whatever the network has done before."""

    tag = "rbf/retaliate"
    network: Label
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
    tag = "rbf/modify"
    item: Name
    statistic: Label

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.modified(self.item, self.statistic)


@dataclass(frozen=True)
class GainDose(Effect[Sheet]):
    tag = "rbf/gain-dose"
    kind: DrugKind
    level: DrugLevel

    def apply(self, sheet: Sheet) -> Sheet:
        return sheet.with_dose(self.kind, self.level)


@dataclass(frozen=True)
class UseDose(Effect[Sheet]):
    tag = "rbf/use-dose"
    drug: Label
    kind: DrugKind
    level: DrugLevel

    def apply(self, sheet: Sheet) -> Sheet:
        # After a ruling, the name may be gone or be another drug's, so its strength counts first.
        alike = [each for each in sheet.drugs if (each.kind, each.level) == (self.kind, self.level)]
        drug = find(alike, self.drug) or next(iter(alike), None)
        return sheet.without_dose(drug or Drug(self.drug, doses=0))
