"""Rolls that give a number and leave the judging to the table."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import Any, TypeVar

from tallybones.play.log import Report, Row
from tallybones.play.moves import Total
from tallybones.rules.notation import Sum
from tallybones.rules.notation.telling import working
from tallybones.rules.odds import exact_sum
from tallybones.web.core import words
from tallybones.web.forms.charts import Bar, Chart, likely
from tallybones.web.forms.roll_form import RollForm, S, report, row_of

CHART_ROWS = 12
M = TypeVar("M", bound=Total[Any])


class TotalForm(RollForm[S, M]):
    def summary(self) -> str:
        return str(self.move.dice)

    def charts(self) -> Iterable[Chart]:
        odds = self.odds()
        if any(term.explode for term in self.move.dice.terms):
            odds = likely(odds)
        rolled, chances = list(odds), list(odds.values())
        step, bars, at_least = ceil(len(odds) / CHART_ROWS) or 1, [], Fraction(1)
        for start in range(0, len(odds), step):
            bars.append(Bar.of(f"{words.number(rolled[start])} or more", at_least))
            at_least -= exact_sum(chances[start : start + step])
        return [Chart("Chance of at least", bars)]


def rows_of(rolled: Sum, label: str = "") -> list[Row]:
    """A row for each group of dice. With no `label`, several are labelled by their own dice."""
    if label or len(rolled.thrown) == 1:
        return [row_of(each, label) for each in rolled.thrown]
    return [
        row_of(each, f"{words.MINUS}{each.term}" if each.term.sign < 0 else str(each.term))
        for each in rolled.thrown
    ]


def describe_total(rolled: Sum, detail: str, otherwise: Iterable[object] = ()) -> Report:
    return report(
        str(rolled.total),
        {},
        detail,
        rows=rows_of(rolled),
        working=[working(rolled)],
        otherwise=otherwise,
    )
