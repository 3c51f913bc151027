"""The odds of a whole Space Monster fight, in which every defender uses the extra OP."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from itertools import product
from operator import itemgetter

from tallybones.rules.forecast import (
    MODIFIER,
    AttackEffect,
    FightOdds,
    Forecast,
    Sources,
    check_size,
    finish,
    solve,
)
from tallybones.rules.monster.attack import EXTRA_OP, POINTS, Attack, Lines
from tallybones.rules.monster.odds import blow_odds, hp_among
from tallybones.rules.monster.skill import LEVEL, SIDES, WoundState, wound_state
from tallybones.rules.refusal import Range

PENALTY = Range(0, 9)
MAX_EFFECTS = 50_000  # each kind of attack is worked out on each condition of each target

_Points = tuple[int, int, int]  # front, rear and HP: `Lines`, but quick to make and look up


@dataclass(frozen=True)
class Unit:
    """A weapon's base and the lines that are left. Without `full_hp` the unit is unhurt."""

    base: int
    front: int
    rear: int
    hp: int
    _: KW_ONLY
    modifier: int = 0
    full_hp: int | None = None
    wounded_penalty: int = 0
    critical_penalty: int = 0

    def __post_init__(self) -> None:
        LEVEL.check("Base", self.base)
        Lines(self.front, self.rear, self.hp)
        MODIFIER.check("Modifier", self.modifier)
        if self.full_hp is not None:
            Range(max(1, self.hp), POINTS.high).check("Full HP", self.full_hp)
        PENALTY.check("Wounded penalty", self.wounded_penalty)
        PENALTY.check("Critical penalty", self.critical_penalty)


def fight_odds(
    party: Sequence[Unit],
    foes: Sequence[Unit],
    *,
    strictly_under: bool = False,
    overflow_lost: bool = False,
    order: Sequence[int] | None = None,
    turn: int = 0,
) -> FightOdds:
    """The exact odds when everyone attacks the first opponent standing until one side is down.

    `order` lists places in party + foes, and `turn` is the place in `order` of who acts next.
    """
    house = {"strictly_under": strictly_under, "overflow_lost": overflow_lost}
    return finish(forecast(party, foes, order=order, turn=turn, **house))


def forecast(
    party: Sequence[Unit],
    foes: Sequence[Unit],
    *,
    strictly_under: bool = False,
    overflow_lost: bool = False,
    order: Sequence[int] | None = None,
    turn: int = 0,
) -> Forecast:
    """`fight_odds`, a slice at a time."""
    heroes = [_Fighter(each, strictly_under, overflow_lost) for each in party]
    enemies = [_Fighter(each, strictly_under, overflow_lost) for each in foes]
    effects = _count_effects(heroes, enemies) + _count_effects(enemies, heroes)
    width = max((each.width for each in heroes + enemies), default=0)
    check_size(effects, "ways for attacks to meet lines", MAX_EFFECTS, width)
    return solve(heroes, enemies, order, turn, width)


@dataclass(frozen=True)
class _Fighter:
    """A unit in a forecast, whose condition is the points left in its lines."""

    unit: Unit
    strictly_under: bool
    overflow_lost: bool

    @property
    def conditions(self) -> int:
        front, seconds = self.unit.front, (self.unit.rear + 1) * self.unit.hp
        return 1 + front * seconds if front and seconds else seconds

    @cached_property
    def _numbers(self) -> dict[_Points, int]:
        """A number for each state of its lines that can occur. A hit costs a front OP first."""
        unit = self.unit
        fronts = range(max(0, unit.front - 1), -1, -1)
        later = product(fronts, range(unit.rear, -1, -1), range(unit.hp, 0, -1))
        points = dict.fromkeys([(unit.front, unit.rear, unit.hp), *later])
        return {each: number for number, each in enumerate(points)}

    @property
    def width(self) -> int:
        """A blow draws fewer than `SIDES` points, and any mix of OPs and HP is a result."""
        return min(SIDES, self.unit.rear + 1) * min(SIDES, self.unit.hp)

    @cached_property
    def attack_at(self) -> dict[int, Attack]:
        """Its attack, by the HP that it has left."""
        unit = self.unit
        penalties = {
            WoundState.UNHURT: 0,
            WoundState.WOUNDED: unit.wounded_penalty,
            WoundState.CRITICAL: unit.critical_penalty,
        }
        return {
            hp: Attack(
                unit.base,
                unit.modifier + EXTRA_OP - penalties[wound_state(hp, unit.full_hp or unit.hp)],
                self.strictly_under,
                self.overflow_lost,
            )
            for hp in range(1, unit.hp + 1)
        }

    def attacks(self) -> Iterator[Attack]:
        return (self.attack_at[hp] for _, _, hp in self._numbers)

    def effects(self, attack: Attack) -> Iterator[AttackEffect]:
        hits = {blow: chance for blow, chance in blow_odds(attack).items() if blow.damage}
        miss, harm = float(1 - sum(hits.values())), float(sum(hits.values()))
        blows = [(blow, float(chance)) for blow, chance in hits.items()]
        leading_to: defaultdict[_Points, defaultdict[int, float]]
        leading_to = defaultdict(lambda: defaultdict(float))
        for (front, rear, hp), number in self._numbers.items():
            lines, fall = Lines(front, rear, hp), 0.0
            for blow, chance in blows:
                impact = attack.impact(blow, lines)
                for rear_left, hp_left, share in _left_after(impact.drawn, rear, hp):
                    if hp_left:
                        after = front - impact.front_lost, rear_left, hp_left
                        leading_to[after][number] += chance * share
                    else:
                        fall += chance * share
            sources = leading_to.pop((front, rear, hp), defaultdict())
            yield AttackEffect(_picker(tuple(sources)), tuple(sources.values()), miss, harm, fall)


def _picker(places: tuple[int, ...]) -> Sources:
    """A function that picks these places from a row. `itemgetter` alone fails for just one."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


@lru_cache(maxsize=1024)
def _left_after(drawn: int, rear: int, hp: int) -> list[tuple[int, int, float]]:
    """The OPs and HP that a draw may leave in a second line, with the chance of each."""
    shares = hp_among(drawn, Lines(0, rear, hp))
    return [(rear - (drawn - lost), hp - lost, float(share)) for lost, share in shares if share]


def _count_effects(side: Sequence[_Fighter], targets: Sequence[_Fighter]) -> int:
    attacks = {attack for each in side for attack in each.attack_at.values()}
    return len(attacks) * sum(each.conditions for each in set(targets))
