"""Basic and versus rolls."""

from dataclasses import dataclass
from enum import StrEnum

from tallybones.rules.dice import Dice, Faces
from tallybones.rules.refusal import Range

SIDES = 10
POOL = Range(1, 50)
TN = Range(2, 10)
DIFFICULTY = Range(1, 50)
HANDICAP = Range(0, 50)  # a difficulty in a versus roll, where there may be none
CALLED = Range(0, 99)  # successes that the other side announces
FUMBLE_ONES = 2
FATE_DICE = Range(1, 2)
FATE_SIDES = 6


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


class VersusOutcome(StrEnum):
    WIN = "win"
    TIE = "tie"
    LOSS = "loss"


@dataclass(frozen=True)
class Throw:
    """A thrown pool. `first` is empty when its successes were only called out."""

    successes: int
    ones: int
    first: Faces = ()
    extra: Faces = ()

    @property
    def may_fumble(self) -> bool:
        return self.ones >= FUMBLE_ONES


@dataclass(frozen=True)
class Pool:
    size: int
    tn: int
    explode: bool = False

    def __post_init__(self) -> None:
        POOL.check("Pool", self.size)
        TN.check("TN", self.tn)

    def is_success(self, face: int) -> bool:
        return face >= self.tn

    def throw(self, dice: Dice) -> Throw:
        first = dice.roll(self.size, SIDES)
        extra = self.explosions(first.count(SIDES), dice)
        # Only the first throw's 1s count, so an exploding 10 can never hurt.
        return Throw(sum(map(self.is_success, first + extra)), first.count(1), first, extra)

    def explosions(self, tens: int, dice: Dice) -> Faces:
        """One more die for each 10, and for each 10 among those."""
        extra: Faces = ()
        while self.explode and tens:
            wave = dice.roll(tens, SIDES)
            extra += wave
            tens = wave.count(SIDES)
        return extra


@dataclass(frozen=True)
class CheckResult:
    outcome: Outcome
    net: int
    throw: Throw


@dataclass(frozen=True)
class Check:
    """A basic roll. With `net_one`, matching the difficulty is not enough."""

    pool: Pool
    difficulty: int
    net_one: bool = False

    def __post_init__(self) -> None:
        DIFFICULTY.check("Difficulty", self.difficulty)

    @property
    def needed(self) -> int:
        return self.difficulty + self.net_one

    def verdict(self, throw: Throw) -> Outcome:
        if throw.successes >= self.needed:
            return Outcome.SUCCESS
        return Outcome.FUMBLE if throw.may_fumble else Outcome.FAILURE

    def judge(self, throw: Throw) -> CheckResult:
        return CheckResult(self.verdict(throw), throw.successes - self.difficulty, throw)

    def roll(self, dice: Dice) -> CheckResult:
        return self.judge(self.pool.throw(dice))


@dataclass(frozen=True)
class Side:
    """One side of a versus roll: a pool, or a number of successes already called out."""

    pool: Pool | int
    difficulty: int = 0

    def __post_init__(self) -> None:
        HANDICAP.check("Difficulty", self.difficulty)
        if not isinstance(self.pool, Pool):
            CALLED.check("Successes", self.pool)

    def throw(self, dice: Dice) -> Throw:
        return self.pool.throw(dice) if isinstance(self.pool, Pool) else Throw(self.pool, 0)


@dataclass(frozen=True)
class VersusResult:
    outcome: VersusOutcome
    margin: int
    own: Throw
    foe: Throw

    @property
    def fumbled(self) -> bool:
        return self.outcome is VersusOutcome.LOSS and self.own.may_fumble

    @property
    def foe_fumbled(self) -> bool:
        return self.outcome is VersusOutcome.WIN and self.foe.may_fumble


@dataclass(frozen=True)
class Versus:
    own: Side
    foe: Side

    def margin(self, lead: int) -> int:
        """What a lead in successes is worth once each side's difficulty is taken off."""
        return lead - self.own.difficulty + self.foe.difficulty

    def verdict(self, lead: int) -> VersusOutcome:
        margin = self.margin(lead)
        if margin == 0:
            return VersusOutcome.TIE
        return VersusOutcome.WIN if margin > 0 else VersusOutcome.LOSS

    def judge(self, own: Throw, foe: Throw) -> VersusResult:
        lead = own.successes - foe.successes
        return VersusResult(self.verdict(lead), self.margin(lead), own, foe)

    def roll(self, dice: Dice, foe_dice: Dice) -> VersusResult:
        return self.judge(self.own.throw(dice), self.foe.throw(foe_dice))


def combined_difficulty(character: int, opposition: int, environment: int) -> int:
    """The sum of the worst factor in each category."""
    return max(DIFFICULTY.low, character + opposition + environment)
