"""A list to roll on."""

from dataclasses import dataclass, field
from fractions import Fraction

from tallybones.rules.notation import Expression
from tallybones.rules.odds import ways_to_roll
from tallybones.rules.refusal import Refusal


@dataclass(frozen=True)
class Entry:
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        return span(self.low, self.high)


@dataclass(frozen=True)
class RollableList:
    """Every total of `dice` has one entry. They are in order, lowest first."""

    dice: Expression
    entries: tuple[Entry, ...]
    title: str = ""
    left_out: tuple[str, ...] = field(default=(), compare=False)  # lines that were no part of it

    def __str__(self) -> str:
        """Text that reads back as the same list."""
        heading = [f"# {self.title}"] if self.title else []
        lines = (f"{entry.numbers}: {entry.text}" for entry in self.entries)
        return "\n".join([*heading, str(self.dice), *lines])

    def entry(self, total: int) -> Entry:
        for entry in self.entries:
            if entry.low <= total <= entry.high:
                return entry
        raise Refusal(self.title or "List", f"has no entry for {total}.")

    def chances(self) -> dict[Entry, Fraction]:
        ways = ways_to_roll(self.dice)
        weights = dict.fromkeys(self.entries, 0)
        entries = iter(self.entries)
        entry = next(entries)
        for total, weight in ways.items():
            while total > entry.high:
                entry = next(entries)
            weights[entry] += weight
        whole = sum(ways.values())
        return {entry: Fraction(weight, whole) for entry, weight in weights.items()}


def span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"
