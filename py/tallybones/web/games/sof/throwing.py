"""Throwing a pool: by the app, face by face, or by counting what matters on real dice."""

from dataclasses import replace

from tallybones.rules.refusal import Range, Refusal
from tallybones.rules.sof.rolls import FUMBLE_ONES, TN, Pool, Throw
from tallybones.web.core.fields import FaceList, Flag, Number
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms.hand import Hand, leave_to_app

BIG_POOL = 6  # from here up, counting successes is quicker than entering faces


class Thrower:
    """One side's dice. `prefix` keeps the foe's fields apart from the roller's."""

    def __init__(self, hand: Hand, pool: Pool, prefix: str = "", whose: str = "") -> None:
        self._hand, self._pool, self._prefix, self._whose = hand, pool, prefix, whose
        self._faces = FaceList(f"{prefix}dice", f"{whose}dice".capitalize())
        self._counting = Flag(f"_{prefix}counting", "Counting")

    def throw(self) -> Throw:
        hand, pool = self._hand, self._pool
        offers = [leave_to_app(self._faces, "Let the app roll them")] if self._prefix else []
        counting = hand.given(self._counting)
        if counting is None:
            counting = pool.size >= BIG_POOL and hand.given(self._faces) is None
        if counting and hand.wants_real(self._faces):
            return self._counted(Option("Enter each face", self._counting.name, "0"), *offers)
        count = Option("Just count successes", self._counting.name, "1")
        return pool.throw(hand.dice(self._faces, count, *offers))

    def _counted(self, *options: Option) -> Throw:
        hand, pool = self._hand, self._pool
        counted_at = Number(f"_{self._prefix}counted_at", "TN", TN)
        if hand.given(counted_at) not in {None, pool.tn}:
            raise Refusal("TN", "cannot change, because these dice were counted, not entered.")
        hand.record[counted_at.name] = str(pool.tn)
        prompt = f"{self._whose}successes at {pool.tn} or more?".capitalize()
        successes = hand.told(self._number("hits", pool.size), prompt, *options)
        tens = 0
        if pool.explode and successes:
            tens = hand.told(self._number("tens", successes), "How many of them are 10s?")
        exploded = FaceList(f"_{self._prefix}exploded", "Exploding dice")
        extra = pool.explosions(tens, hand.real_dice(exploded))
        return Throw(successes + sum(map(pool.is_success, extra)), 0, extra=extra)

    def with_ones(self, throw: Throw) -> Throw:
        """For a throw that has failed: only now do a counted pool's 1s matter."""
        if throw.first:
            return throw
        first_hits = throw.successes - sum(map(self._pool.is_success, throw.extra))
        misses = self._pool.size - first_hits
        if misses < FUMBLE_ONES or self._pool.is_success(2):
            return replace(throw, ones=misses)  # too few to matter, or nothing else misses
        ones = self._number("ones", FUMBLE_ONES)
        if (told := self._hand.given(ones)) is None:
            options = Option("No", ones.name, "0"), Option("Yes", ones.name, str(FUMBLE_ONES))
            prompt = f"Two or more 1s on the {self._whose}dice?"
            raise self._hand.question(Question(prompt, options=options))
        return replace(throw, ones=told)

    def _number(self, name: str, most: int) -> Number:
        return Number(f"_{self._prefix}{name}", name.title(), Range(0, most))
