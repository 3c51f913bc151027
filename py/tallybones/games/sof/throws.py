"""Throwing a pool: by the app, face by face, or by counting what matters on real dice."""

from dataclasses import dataclass, replace

from tallybones.play.roll_input import RollInput
from tallybones.rules.refusal import Range, Refusal
from tallybones.rules.sof.rolls import FUMBLE_ONES, Pool, Throw

BIG_POOL = 6  # from here up, counting successes is quicker than entering faces
FOE = "foe_"


@dataclass(frozen=True)
class Thrower:
    """One side's dice. `side` keeps the foe's throws and choices apart from the roller's."""

    source: RollInput
    pool: Pool
    side: str = ""

    def throw(self) -> Throw:
        source, name = self.source, f"{self.side}dice"
        usually = self.pool.size >= BIG_POOL and not source.faces(name)
        counting = source.given.choices.get(f"{self.side}counting", str(int(usually))) == "1"
        if counting and source.is_real(name):
            return self._counted()
        return self.pool.throw(source.dice(name))

    def _counted(self) -> Throw:
        source, pool, counted_at = self.source, self.pool, f"{self.side}counted_at"
        if source.given.choices.get(counted_at, str(pool.tn)) != str(pool.tn):
            raise Refusal("TN", "cannot change, because these dice were counted, not entered.")
        source.given = source.given.with_choice(counted_at, str(pool.tn))
        successes = source.count(f"{self.side}hits", Range(0, pool.size))
        may_explode = pool.explode and successes
        tens = source.count(f"{self.side}tens", Range(0, successes)) if may_explode else 0
        extra = pool.explosions(tens, source.dice(f"{self.side}exploding_dice", real=True))
        return Throw(successes + sum(map(pool.is_success, extra)), 0, extra=extra)

    def with_ones(self, throw: Throw) -> Throw:
        """A failed throw with its number of 1s. A counted pool is asked for them only now."""
        if throw.first:
            return throw
        first_hits = throw.successes - sum(map(self.pool.is_success, throw.extra))
        misses = self.pool.size - first_hits
        if misses < FUMBLE_ONES or self.pool.is_success(2):
            return replace(throw, ones=misses)  # too few to matter, or nothing else misses
        ones = self.source.choose(f"{self.side}ones", "0", str(FUMBLE_ONES))
        return replace(throw, ones=int(ones))
