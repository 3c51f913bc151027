"""The one error that bad input raises, and the ranges that raise it."""

from dataclasses import dataclass


class Refusal(ValueError):
    """Input that cannot be used. It names the field and the cause."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause


@dataclass(frozen=True)
class Range:
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    def check(self, field: str, value: int) -> int:
        if not self.low <= value <= self.high:
            raise Refusal(field, f"must be from {self.low} to {self.high}, not {value}.")
        return value

    def nearest(self, value: int) -> int:
        """The nearest number in range, for the rules' own limits. Input is refused instead."""
        return max(self.low, min(self.high, value))

    def each(self) -> range:
        return range(self.low, self.high + 1)


def quoted(text: str) -> str:
    """Someone's input inside a message, cut short enough to read."""
    return f"“{text[:24]}…”" if len(text) > 25 else f"“{text}”"
