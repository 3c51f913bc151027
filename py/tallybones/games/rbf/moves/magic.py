"""Casting a spell, the healing that one gives, and keeping concentration."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any, Self

from tallybones.games.rbf.effects import FaceDistraction, Hold, LetGo, Pay, Restore
from tallybones.games.rbf.items import Tn
from tallybones.games.rbf.moves.checks import CheckMove
from tallybones.games.rbf.moves.combat import CRITICAL, DAMAGE_DICE, DOUBLE, EFFECT, Damage
from tallybones.games.rbf.offers import (
    Discount,
    Points,
    SpellDamage,
    SpellEffect,
    SpellHealing,
    Surcharge,
)
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import Clash, Effect, Lapsed, Offer, Resolution, Total
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.sheet import OWN, LastingEffect, Reach, laid
from tallybones.play.values import LIST, Count, Label, Minutes, Name, Notation
from tallybones.rules.notation import Expression, Sum, parse
from tallybones.rules.odds import judged
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import CheckResult, Kind, Outcome
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.refusal import Range

SURCHARGE = Range(-6, 20)
PAY_HP, LET_GO = "pay_hp", "let_go"
HEALING_DICE = "healing_dice"


@dataclass(frozen=True)
class Caster:
    """What a casting depends on, as the sheet stood."""

    ep: Points
    hp: Points
    crowded: Annotated[tuple[Name, ...], LIST] = ()  # what is held, if there is room for no more
    hp_per_ep: Count = 4  # saves of format 2 leave it out, and meant 4
    # For each thing in `crowded`, the effects on the caster that end with it.
    kept_up: dict[Name, Annotated[tuple[Name, ...], LIST]] = field(default_factory=dict)

    @classmethod
    def of(cls, sheet: Sheet) -> "Caster":
        held = sheet.holding if len(sheet.holding) >= sheet.concentration else ()
        kept_up = {
            focus.name: names
            for focus in held
            if (names := tuple(each.effect for each in focus.held if each.on == OWN))
        }
        crowded = tuple(each.name for each in held)
        return cls(sheet.ep.now, sheet.hp.now, crowded, magic.HP_PER_EP, kept_up)


@dataclass(frozen=True)
class Cast:
    check: CheckResult
    rolled: Sum | None = None  # the damage or the healing, if it landed in the same move
    double: bool = False


@dataclass(frozen=True)
class CastSpell(CheckMove):
    """A casting. It offers what the spell does or, with a `target`, does it at once."""

    tag = "rbf/cast"
    kind = Kind.ARCANE
    spell: Label
    level: Annotated[int, magic.SPELL_LEVEL, Saved(1, 6)]
    caster: Caster | None = None
    surcharge: Annotated[int, SURCHARGE, Saved(-6, 20)] = 0
    holds: bool = False
    ritual_minutes: Minutes = 0
    damage: Notation = ""
    healing: Notation = ""
    effect: LastingEffect | None = None
    reach: Reach = Reach.ANYONE
    target: Label = ""
    armour: Count = 0  # the target's, for the working
    paid: bool = False  # the same casting has been paid for, against another target
    remembered: Clash | None = None

    @property
    def clash(self) -> Clash | None:
        return self.remembered

    @property
    def hit(self) -> Damage:
        return Damage(self.who, self.damage, target=self.target, armour=self.armour)

    @property
    def cost(self) -> int:
        return magic.spell_cost(self.level, self.surcharge)

    @property
    def price(self) -> Loss:
        """What the casting costs. Raises a `Refusal` if the caster cannot attempt the spell."""
        magic.check_may_cast(self.terms.skill, self.level)
        if self.caster is None or self.paid:
            return Loss(ep=self.cost)
        return magic.payment(self.cost, self.caster.ep, self.caster.hp, self.caster.hp_per_ep)

    @property
    def must_end_one_of(self) -> tuple[str, ...]:
        """The held spells, one of which must end to make room. A ritual takes concentration too."""
        needs_room = (self.holds or self.ritual_minutes) and not self.paid
        return self.caster.crowded if self.caster and needs_room else ()

    def with_choices(self, choices: Mapping[str, str]) -> Self:
        """The casting, without the modifiers of a held spell that ends to make room for it."""
        held = self.must_end_one_of
        if not (held and self.caster):
            return self
        ending = held[0] if len(held) == 1 else choices.get(LET_GO, "")
        gone, terms = self.caster.kept_up.get(ending, ()), self.terms
        bonuses = tuple(each for each in terms.bonuses if each.name not in gone)
        advantages = tuple(each for each in terms.advantages if each.name not in gone)
        return replace(self, terms=replace(terms, bonuses=bonuses, advantages=advantages))

    def resolve(self, source: RollInput) -> Resolution[Cast]:
        price = self.price
        if not self.rule.within_reach:  # never attempted, so never paid for
            result = self.rolled(source)
            return self.resolved(result.outcome, Cast(result))
        effects = [] if self.paid else self._payment(source, price)
        result = self.thrown(source)
        outcome, cast = result.outcome, Cast(result)
        offers = [] if self.paid else [*self._workings(outcome), *self._offers(outcome, price)]
        if self.holds and outcome.passed and not self.paid:
            effects.append(Hold(self.who, self.spell))
        if not (self.target and outcome.passed):
            return self.resolved(outcome, cast, effects, offers)
        is_critical = outcome is Outcome.CRITICAL_SUCCESS
        if self.damage or self.healing:
            double = is_critical and source.choose(CRITICAL, DOUBLE, EFFECT) == DOUBLE
            landed = self._landing(source, double=double)
            cast, effects = Cast(result, landed.result, double), [*effects, *landed.effects]
            offers += landed.offers
        # A critical's one doubling may go to the effect, which then needs its form.
        is_laid = (cast.double or not is_critical) and self._can_keep_up(price)
        if (effect := self._lasting) and is_laid:
            effects += laid(self.who, effect, self.target)
        done = {"damage" if self.damage else "healing", "effect" if is_laid else ""} - {""}
        left = [each for each in offers if each.choice not in done]
        if cast.double:
            left = [each for each in left if not (isinstance(each, SpellDamage) and each.double)]
        return self.resolved(outcome, cast, effects, left)

    def _payment(self, source: RollInput, price: Loss) -> list[Effect[Any]]:
        if price.hp:
            source.choose(PAY_HP, "1")
        rate = self.caster.hp_per_ep if self.caster else magic.HP_PER_EP
        effects: list[Effect[Any]] = [Pay(self.who, self.cost, rate)]
        if held := self.must_end_one_of:
            effects.insert(0, LetGo(self.who, source.choose(LET_GO, *held)))
        return effects

    def _landing(self, source: RollInput, *, double: bool) -> Resolution[Sum]:
        """The spell's damage on its target or, if it has none, its healing."""
        healing = Heal(self.who, self.healing, self.target, double)
        move = replace(self.hit, double=double) if self.damage else healing
        return move.landing(
            move.dice.roll(source.dice(DAMAGE_DICE if self.damage else HEALING_DICE))
        )

    @property
    def _lasting(self) -> LastingEffect | None:
        return self.effect and replace(self.effect, held_by=self.who if self.holds else "")

    def _can_keep_up(self, price: Loss) -> bool:
        """False if the effect needs concentration, and the price leaves the caster at 0 HP."""
        return not (self.holds and self.caster and self.caster.hp <= price.hp)

    def _workings(self, outcome: Outcome) -> Iterator[Offer[Sheet]]:
        """Offers for what the spell does. On a critical, the caster picks what to double."""
        if not outcome.passed:
            return
        critical = outcome is Outcome.CRITICAL_SUCCESS
        for kind, dice in (SpellDamage, self.damage), (SpellHealing, self.healing):
            for double in (True, False) if critical else (False,):
                if dice:
                    yield kind(self.who, self.spell, dice, self.reach, double)
        if effect := self._lasting:
            yield SpellEffect(self.who, effect, self.reach, critical)

    def _offers(self, outcome: Outcome, price: Loss) -> Iterator[Offer[Sheet]]:
        """Offers to follow the casting. After a critical one, the GM may change what it cost."""
        if self.who and outcome is Outcome.CRITICAL_SUCCESS and self.cost:
            yield Discount(self.who, self.cost, price.hp)
        elif self.who and outcome is Outcome.CRITICAL_FAILURE:
            yield Surcharge(self.who)


@dataclass(frozen=True)
class Heal(Total[Sheet]):
    tag = "rbf/heal"
    healing: Notation
    target: Label = ""
    double: bool = False

    @property
    def dice(self) -> Expression:
        return parse(self.healing, "Healing")

    def healed(self, rolled: int) -> int:
        return max(0, rolled) * (2 if self.double else 1)

    def odds(self) -> Mapping[int, Fraction]:
        return judged(super().odds(), self.healed)

    def resolve(self, source: RollInput) -> Resolution[Sum]:
        return self.landing(self.dice.roll(source.dice()))

    def landing(self, rolled: Sum) -> Resolution[Sum]:
        hp = self.healed(rolled.total)
        return Resolution(str(hp), rolled, (Restore(self.target, hp),) if self.target else ())


@dataclass(frozen=True)
class Concentrate(CheckMove):
    """The pass-or-fail Meditation check that a distraction calls for."""

    tag = "rbf/concentrate"
    kind = Kind.DEFENCE
    holding: bool = False
    owed: Tn | None = None  # which of the sheet's distractions it settles

    def odds(self) -> Mapping[Outcome, Fraction]:
        return judged(super().odds(), magic.pass_or_fail)

    def check(self, sheet: Sheet) -> None:
        if self.holding and not sheet.holding:
            raise Lapsed("Concentration", "there is nothing left to concentrate on.")
        if self.owed is not None and self.owed not in sheet.distractions:
            raise Lapsed("Concentration", "that check is no longer owed.")

    def resolve(self, source: RollInput) -> Resolution[CheckResult]:
        result = self.thrown(source)
        result = replace(result, outcome=magic.pass_or_fail(result.outcome))
        faced = FaceDistraction(self.who, self.owed, result.outcome.passed)
        return self.resolved(result.outcome, result, [faced])
