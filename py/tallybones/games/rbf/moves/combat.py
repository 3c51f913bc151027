"""Skill checks, which are also attacks; the damage that they deal; and defences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from tallybones.games.rbf.effects import Hurt
from tallybones.games.rbf.items import Tn
from tallybones.games.rbf.moves.checks import CheckMove, Waiver
from tallybones.games.rbf.offers import (
    DoubleHurt,
    KeepConcentration,
    Points,
    RollDamage,
    RuinArmour,
    TellTn,
)
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import PENDING, Bonus, Clash, Offer, Resolution, Total
from tallybones.play.roll_input import RollInput
from tallybones.play.values import Count, Label, Notation
from tallybones.rules.notation import Expression, Sum, parse
from tallybones.rules.odds import judged
from tallybones.rules.rbf.check import CheckResult, Kind, Outcome, is_routine_for
from tallybones.rules.rbf.defence import Defence, Loss, Threat, damage_dealt
from tallybones.rules.refusal import Refusal

DAMAGE_DICE = "damage_dice"
CRITICAL, DOUBLE, EFFECT = "critical", "double", "effect"


@dataclass(frozen=True)
class Damage(Total[Sheet]):
    tag = "rbf/damage"
    damage: Notation
    weapon: Label = ""
    fitted: Count = 0  # what the weapon's modification adds
    double: bool = False
    target: Label = ""
    armour: Count = 0  # the target's, for the working
    tn: Tn = 0  # the attacker's as a threat, if it has one
    remembered: Clash | None = None  # a spell has no attack roll to say whom it was aimed at

    @property
    def clash(self) -> Clash | None:
        return self.remembered

    @property
    def dice(self) -> Expression:
        dice = parse(self.damage, "Damage")
        return replace(dice, bonus=dice.bonus + self.fitted)

    def dealt(self, rolled: int) -> int:
        return damage_dealt(rolled, doubled=self.double)

    def odds(self) -> Mapping[int, Fraction]:
        return judged(super().odds(), self.dealt)

    def resolve(self, source: RollInput) -> Resolution[Sum]:
        return self.landing(self.dice.roll(source.dice()))

    def landing(self, rolled: Sum) -> Resolution[Sum]:
        dealt = self.dealt(rolled.total)
        if not self.target:
            return Resolution(str(dealt), rolled)
        hurt, check = Hurt(self.target, dealt, tn=self.tn), KeepConcentration(self.target, self.tn)
        return Resolution(str(dealt), rolled, (hurt,), (check,))


@dataclass(frozen=True)
class Checked:
    check: CheckResult
    damage: Damage | None = None  # if a hit dealt it in the same move
    rolled: Sum | None = None


@dataclass(frozen=True)
class SkillCheck(CheckMove):
    """A plain check. In combat a hit offers its damage or, with `deals`, deals it at once."""

    tag = "rbf/check"
    skill_kind: Kind = Kind.PROFESSIONAL
    secret_tn: bool = False
    area: Bonus | None = None  # the part of the TN that an alerted network adds
    hit: Damage | None = None
    deals: bool = False

    @property
    def kind(self) -> Kind:
        return self.skill_kind

    @property
    def clash(self) -> Clash | None:
        return Clash(self.who, self.hit.target, self.hit.weapon) if self.hit else None

    @property
    def may_be_routine(self) -> bool:
        is_fight = self.hit is not None and bool(self.hit.weapon or self.hit.target)
        skilled = is_routine_for(self.terms.skill, self.kind)
        return skilled and not is_fight and self.rule.within_reach

    def odds(self) -> Mapping[Outcome, Fraction]:
        return {} if self.secret_tn else super().odds()

    def term(self, name: str) -> int | None:
        return None if self.secret_tn else super().term(name)

    def amended(self, name: str, to: int) -> Self:
        """The check with one term changed. An amended TN already includes any alerted area."""
        move = super().amended(name, to)
        return replace(move, secret_tn=False, area=None) if name == "tn" else move

    def resolve(self, source: RollInput) -> Resolution[Checked]:
        if self.terms.waiver is Waiver.ROUTINE and not (self.may_be_routine or source.again):
            raise Refusal("Routine", "needs a skill and a TN within reach, and no fight or magic.")
        if self.secret_tn and not self.terms.waiver:
            unjudged = self.rule.judge(self.rule.term.roll(source.dice()))
            return Resolution(PENDING, Checked(unjudged), offers=(TellTn(""),))
        result = self.thrown(source)
        outcome, hit = result.outcome, self.hit or Damage(self.who, "")
        if not (outcome.passed and self.kind is Kind.COMBAT):
            return self.resolved(outcome, Checked(result))
        critical = outcome is Outcome.CRITICAL_SUCCESS
        if not (self.deals and hit.damage):
            return self.resolved(outcome, Checked(result), offers=self._damage(hit, critical))
        hit = replace(hit, double=critical and source.choose(CRITICAL, DOUBLE, EFFECT) == DOUBLE)
        landed = hit.landing(hit.dice.roll(source.dice(DAMAGE_DICE)))
        checked = Checked(result, hit, landed.result)
        return self.resolved(outcome, checked, landed.effects, landed.offers)

    def _damage(self, hit: Damage, critical: bool) -> list[Offer[Sheet]]:
        dice = "" if hit.weapon else hit.damage
        plain = RollDamage(self.who, hit.weapon, dice, hit.target, critical)
        return [replace(plain, double=True), plain] if critical else [plain]


@dataclass(frozen=True)
class Defended:
    check: CheckResult
    rolled: Sum
    loss: Loss


@dataclass(frozen=True)
class Defend(CheckMove):
    """The check and the damage that gets past it, in one move."""

    tag = "rbf/defend"
    kind = Kind.DEFENCE
    defence: Defence
    damage: Notation
    armour: Count = 0
    ep: Points | None = None  # None with no sheet: how many are left is for the player to say
    hazard: bool = False
    attacker: Label = ""
    weapon: Label = ""

    @property
    def clash(self) -> Clash:
        return Clash(self.attacker, self.who, self.weapon, str(self.defence))

    def thrown_by(self, name: str) -> str:
        return self.attacker if name == DAMAGE_DICE else self.who

    @property
    def threat(self) -> Threat:
        damage = parse(self.damage, "Damage")
        ep = max(0, damage.maximum) if self.ep is None else self.ep
        return Threat(self.defence, damage, self.armour, ep, self.hazard)

    def resolve(self, source: RollInput) -> Resolution[Defended]:
        result, threat, tn = self.thrown(source), self.threat, self.terms.tn
        needed = threat.needs_damage_roll(result.outcome)
        rolled = threat.damage.roll(source.dice(DAMAGE_DICE)) if needed else Sum((), 0)
        loss = threat.loss(result.outcome, rolled.total)
        offers: list[Offer[Sheet]] = [KeepConcentration(self.who, tn)] if loss != Loss() else []
        if result.outcome is Outcome.CRITICAL_FAILURE:
            if loss.hp:
                offers.append(DoubleHurt(self.who, min(loss.hp, 999)))
            offers.append(RuinArmour(self.who))
        hurt = Hurt(self.who, loss.hp, loss.ep, tn, through_armour=True)
        defended = Defended(result, rolled, loss)
        return self.resolved(result.outcome, defended, [hurt], offers if self.who else ())
