"""Rolling on one of the table's own lists."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import htpy as h
from htpy import Node

from tallybones.play.kept_list import KeptList, read
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.state import State
from tallybones.play.tray import ListRoll
from tallybones.play.values import find
from tallybones.rules.lists import Entry
from tallybones.rules.notation import Sum
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Words
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import CHART_ROWS, TotalForm, describe_total
from tallybones.web.ui.controls import button, cached, set_fields

LIST = Words("list", "List")
WHOLE = "_whole"  # every entry is shown
FIRST = 20  # entries that are shown until all are asked for
HEADLINE = 32  # characters of an entry that can stand as the verdict


def lists_at(state: State, table_id: str) -> tuple[KeptList, ...]:
    """The lists of a table or, with none named, of the device."""
    if not table_id:
        return state.house.lists
    if table := state.tables.get(table_id):
        return table.lists
    raise Refusal("Table", "it is not on this device.")


class ListForm(TotalForm[object, ListRoll]):
    route = ListRoll.tag

    def __init__(self, fields: RollFields[object]) -> None:
        super().__init__(fields)
        self.name = fields.get(LIST, "")
        table_id = fields.text("table")
        table = fields.state.tables.get(table_id)
        kept = table.lists if table else () if table_id else fields.state.house.lists
        self.kept = find(kept, self.name)
        if self.kept:
            self.name = self.kept.name
            try:
                read(self.kept.text)
            except Refusal as refusal:  # a file was edited by hand
                self.kept = None
                fields.refuse(LIST, refusal.cause)
        else:
            fields.refuse(LIST, f"there is none called {quoted(self.name)} here.")
        fields.table = table or fields.table

    @property
    def title(self) -> str:
        return self.name or "List"

    @property
    def _text(self) -> str:
        return self.kept.text if self.kept else ""

    def parse(self) -> ListRoll:
        return ListRoll(self.fields.who, str(read(self._text).dice), self.name)

    def controls(self) -> Node:
        return self._text and entries(self._text, whole=bool(self.fields.text(WHOLE)))

    def charts(self) -> Iterable[Chart]:
        likeliest = sorted(_chances(self._text).items(), key=lambda each: -each[1])[:CHART_ROWS]
        bars = [Bar.of(f"{e.numbers}: {e.text}"[:HEADLINE], chance) for e, chance in likeliest]
        return [Chart("The likeliest", bars)]

    @classmethod
    def describe(cls, move: ListRoll, resolution: Resolution[Sum]) -> Report:
        return describe_total(resolution.result, f"{resolution.outcome} on {move.expression}")

    def completed(self, report: Report) -> Report:
        text = read(self._text).entry(int(report.outcome)).text
        if len(text) <= HEADLINE:
            return replace(report, verdict=text)
        return replace(report, detail=text)


@lru_cache(maxsize=8)
def _chances(text: str) -> dict[Entry, Fraction]:
    return read(text).chances()


@cached
def entries(text: str, *, whole: bool) -> Node:
    """A list as it was read, with each entry's chance."""
    chances = list(_chances(text).items())
    heads = str(read(text).dice), "Entry", "Chance"
    rows = [
        h.tr[h.th(scope="row")[entry.numbers], h.td[entry.text], h.td[words.percent(chance)]]
        for entry, chance in (chances if whole else chances[:FIRST])
    ]
    return [
        h.table(".table.entries", aria_label="Entries")[
            h.thead[h.tr[[h.th(scope="col")[head] for head in heads]]], h.tbody[rows]
        ],
        len(rows) < len(chances) and button(f"Show all {len(chances):,}", set_fields(**{WHOLE: 1})),
    ]
