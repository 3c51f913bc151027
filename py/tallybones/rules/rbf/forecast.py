"""The odds of a whole RBF fight: heroes roll to hit, and roll again to meet each foe's blow."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import accumulate

from tallybones.rules.forecast import MODIFIER, AttackEffect, FightOdds, Forecast, finish, solve
from tallybones.rules.notation import Expression, parse
from tallybones.rules.odds import has_odds, ways_to_roll
from tallybones.rules.rbf.check import ADVANTAGE, SKILL, TN, Check, Outcome
from tallybones.rules.rbf.defence import Defence, Threat, after_armour, damage_dealt
from tallybones.rules.rbf.odds import check_odds
from tallybones.rules.refusal import Range, Refusal, quoted

HP = Range(0, 999)
ARMOUR = Range(0, 999)


@dataclass(frozen=True)
class Hero:
    """`hp` is what is left. `modifier` and `advantage` are the attack's."""

    skill: int
    damage: str
    hp: int
    armour: int = 0
    defence: str = Defence.DODGE.value
    defence_skill: int = 0
    _: KW_ONLY
    modifier: int = 0
    advantage: int = 0
    defence_modifier: int = 0
    defence_advantage: int = 0

    def __post_init__(self) -> None:
        SKILL.check("Skill", self.skill)
        _check_body(self)
        if self.defence not in {Defence.DODGE, Defence.RESILIENCE}:
            raise Refusal("Defence", f"must be dodge or resilience, not {quoted(self.defence)}.")
        SKILL.check("Defence skill", self.defence_skill)
        MODIFIER.check("Modifier", self.modifier)
        ADVANTAGE.check("Advantage", self.advantage)
        MODIFIER.check("Defence modifier", self.defence_modifier)
        ADVANTAGE.check("Defence advantage", self.defence_advantage)


@dataclass(frozen=True)
class Foe:
    """`tn` is both to hit it and to defend against it. `hp` is what is left."""

    tn: int
    damage: str
    hp: int
    armour: int = 0

    def __post_init__(self) -> None:
        TN.check("TN", self.tn)
        _check_body(self)


def fight_odds(
    party: Sequence[Hero],
    foes: Sequence[Foe],
    *,
    minimum_by_total: bool = False,
    order: Sequence[int] | None = None,
    turn: int = 0,
) -> FightOdds:
    """The exact odds when everyone attacks the first opponent standing until one side is down.

    `order` lists places in party + foes, and `turn` is the place in `order` of who acts next.
    """
    return finish(forecast(party, foes, minimum_by_total=minimum_by_total, order=order, turn=turn))


def forecast(
    party: Sequence[Hero],
    foes: Sequence[Foe],
    *,
    minimum_by_total: bool = False,
    order: Sequence[int] | None = None,
    turn: int = 0,
) -> Forecast:
    """`fight_odds`, a slice at a time."""
    heroes = [_Hero(each, minimum_by_total) for each in party]
    enemies = [_Foe(each, minimum_by_total) for each in foes]
    width = max(_width(heroes, enemies, doubled=True), _width(enemies, heroes, doubled=False))
    return solve(heroes, enemies, order, turn, width)


def _check_body(fighter: Hero | Foe) -> None:
    if not has_odds(parse(fighter.damage, "Damage")):
        raise Refusal("Damage", f"{quoted(fighter.damage)} has no exact odds.")
    HP.check("HP", fighter.hp)
    ARMOUR.check("Armour", fighter.armour)


@dataclass(frozen=True)
class _Fighter:
    """A fighter in a forecast, whose condition is the number of HP that it has lost."""

    terms: Hero | Foe
    minimum_by_total: bool

    @cached_property
    def damage(self) -> Expression:
        return parse(self.terms.damage)

    @property
    def conditions(self) -> int:
        return self.terms.hp

    def attacks(self) -> Sequence["_Fighter"]:
        return [self] * self.terms.hp

    def _effects(
        self, check: Check, damage: Expression, loss: Callable[[Outcome, int], int]
    ) -> Iterator[AttackEffect]:
        hp, ways = self.terms.hp, ways_to_roll(damage)
        whole = sum(ways.values())
        chances = [0.0] * (hp + 1)
        for outcome, chance in check_odds(check).items():
            share = float(chance)
            for rolled, count in ways.items():
                chances[min(hp, loss(outcome, rolled))] += share * (count / whole)

        at_least = list(accumulate(reversed(chances[1:])))  # to lose all HP, all but one, …
        wounds = chances[1:hp]
        while wounds and not wounds[-1]:
            wounds.pop()
        # A loss of 1 comes from the last condition, a loss of 2 from the one before, and so on.
        return (AttackEffect(reversed, wounds, chances[0], at_least[-1], fall) for fall in at_least)


@dataclass(frozen=True)
class _Hero(_Fighter):
    terms: Hero

    def effects(self, attack: "_Foe") -> Iterator[AttackEffect]:
        hero = self.terms
        check = Check(
            hero.defence_skill,
            attack.terms.tn,
            hero.defence_modifier,
            hero.defence_advantage,
            forced=True,
            minimum_by_total=self.minimum_by_total,
        )
        threat = Threat(Defence(hero.defence), attack.damage, hero.armour)
        return self._effects(check, attack.damage, lambda *roll: threat.loss(*roll).hp)


@dataclass(frozen=True)
class _Foe(_Fighter):
    terms: Foe

    def effects(self, attack: _Hero) -> Iterator[AttackEffect]:
        def loss(outcome: Outcome, rolled: int) -> int:
            dealt = damage_dealt(rolled, doubled=outcome is Outcome.CRITICAL_SUCCESS)
            return after_armour(dealt, self.terms.armour) if outcome.passed else 0

        hero = attack.terms
        check = Check(
            hero.skill,
            self.terms.tn,
            hero.modifier,
            hero.advantage,
            minimum_by_total=self.minimum_by_total,
        )
        return self._effects(check, attack.damage, loss)


def _width(side: Sequence[_Fighter], targets: Sequence[_Fighter], *, doubled: bool) -> int:
    """The most HP that one of this side's blows could take."""
    most = max((each.damage.maximum for each in side if each.conditions), default=0)
    return min(damage_dealt(most, doubled=doubled), max((t.conditions for t in targets), default=0))
