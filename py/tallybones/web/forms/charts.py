"""Charts of chances, as values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tallybones.web.core import words


@dataclass(frozen=True)
class Bar:
    label: str
    share: Fraction
    text: str
    current: bool = False

    @classmethod
    def of(cls, label: str, chance: Fraction, *, current: bool = False) -> "Bar":
        return cls(label, chance, words.percent(chance), current)


@dataclass(frozen=True)
class Chart:
    title: str
    bars: Sequence[Bar]


def likely(chances: Mapping[int, Fraction]) -> Mapping[int, Fraction]:
    """The chances without the endless, unlikely tail of exploding dice."""
    totals, least = list(chances), max(chances.values(), default=Fraction()) / 100
    while totals and chances[totals[-1]] < least:
        totals.pop()
    return {total: chances[total] for total in totals}
