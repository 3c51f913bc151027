"""The ways in which people write the numbers that an entry comes up on."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tallybones.rules.notation.keyboard import folded

OPEN = 10**9  # the far end of "10+" or "6 or less"
DASH = r"[-\u2010-\u2015\u2212－]"
_NUMBER = r"[-−]?\d{1,7}(?!\d)"
SPAN = (
    rf"(?:(?P<most>≤|<=) ?|(?P<least>≥|>=) ?)?(?P<low>{_NUMBER})"
    rf"(?:%? ?(?:{DASH}{{1,2}}?|to|\.\.|~) ?(?P<high>{_NUMBER})%?"
    r"|(?P<up>\+| (?:or|and) (?:more|higher|above|up))|(?P<down> or (?:less|lower|below)))?"
)
_ROLL = r"(?i:(?:roll(?:ed|s)?|on)(?: an?| of)? )?"
_CELL = re.compile(rf"{_ROLL}{SPAN}(?:\.0*|[:)])?")
_MARKED = re.compile(
    rf"{_ROLL}[(\[#]?{SPAN}(?: ?[.:．：](?![\d.])| ?(?:->|=>|→)"
    rf"| ?[)\]）=][.:]?| {DASH}(?= \D|$)|—(?=\D))"
    r" ?(?P<text>.*)"
)
_LOOSE = re.compile(rf"{SPAN}(?: |{DASH} ?(?=\D)|,(?=[1-9]))(?P<text>.+)")
# What a spreadsheet makes of 1-3.
DATE = re.compile(
    r"(?i)\d+[-/. ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d+[-/]\d+[-/]\d+"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d+"
)
_SPELT_OUT = re.compile(_ROLL + r"\d{1,3}(?:(?:, ?|,? or )\d{1,3})+(?=[:.)] | - |$)")


class Span(NamedTuple):
    low: int
    high: int

    @property
    def is_range(self) -> bool:
        return self.low != self.high

    @classmethod
    def found(cls, found: re.Match[str]) -> "Span":
        """From a match of `SPAN`. 00 is 100, unless a range starts on it."""
        high = _number(found["high"] or found["low"])
        low = int(folded(found["low"])) if found["high"] else high
        is_down, is_up = found["down"] or found["most"], found["up"] or found["least"]
        return cls(-OPEN if is_down else low, OPEN if is_up else high)


def in_cell(text: str) -> Span | None:
    found = _CELL.fullmatch(_as_a_range(text))
    return Span.found(found) if found else None


def is_marked(text: str) -> bool:
    return bool(marked(text))


def marked(text: str) -> tuple[Span, str] | None:
    """The numbers and words of a line such as "1. Goblin", which is surely numbered."""
    found = _MARKED.fullmatch(_as_a_range(text))
    return (Span.found(found), found["text"]) if found else None


def loose(text: str) -> tuple[Span, str] | None:
    """The same for "1 Goblin", but also for "3 goblins"."""
    found = _LOOSE.fullmatch(re.sub(rf"^{_ROLL}(?=\d+{DASH}\d)", "", text))
    return (Span.found(found), found["text"]) if found else None


def steps(spans: Sequence[Span]) -> int:
    """How many of them carry on from the one before."""
    return sum(after.low == before.high + 1 for before, after in pairwise(spans))


def mostly_run_on(spans: Sequence[Span]) -> bool:
    return len(spans) > 1 and 2 * steps(spans) >= len(spans) - 1


def rise(spans: Sequence[Span]) -> bool:
    return all(before.low < after.low for before, after in pairwise(spans))


def _as_a_range(text: str) -> str:
    """ "1, 2 or 3: Smoke" as "1-3: Smoke"."""
    if found := _SPELT_OUT.match(text):
        first, *_, last = numbers = [int(each) for each in re.findall(r"\d+", found[0])]
        if numbers == list(range(first, last + 1)):
            return f"{first}-{last}{text[found.end() :]}"
    return text


def _number(typed: str) -> int:
    digits = folded(typed)
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)
