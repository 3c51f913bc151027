"""Ids that sort by age: eleven hex digits of time, then seven of chance."""

import random
import re
from collections.abc import Callable

_TIME_DIGITS = 11
_STARTS_WITH_A_TIME = re.compile(f"[0-7][0-9a-f]{{{_TIME_DIGITS - 1}}}")


class Ids:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._last = 0

    def follow(self, known: str) -> None:
        """Make later ids sort after this one, even if the clock has been put back since."""
        if time := _STARTS_WITH_A_TIME.match(known):
            self._last = max(self._last, int(time[0], 16))

    def new(self) -> str:
        self._last = max(self._now(), self._last + 1)
        return f"{self._last:0{_TIME_DIGITS}x}{random.SystemRandom().getrandbits(28):07x}"
