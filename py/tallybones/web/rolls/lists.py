"""Rolling on a list."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import htpy as h
from htpy import Node

from tallybones.play.kept_list import KeptList
from tallybones.play.list_draw import Drawn, ListDraw
from tallybones.play.log import Report, Tone
from tallybones.play.moves import Resolution
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import State
from tallybones.play.tray import ListRoll
from tallybones.play.values import NAME, find
from tallybones.rules.lists import Entry, RollableList
from tallybones.rules.lists.drawing import Throw
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.core.questions import Question
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.dice_questions import usual_question
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import CHART_ROWS, TotalForm, rows_of
from tallybones.web.ui.controls import button, cached, set_fields

LIST = Words("list", "List")
TIMES = Number("times", "Draws", Range(1, 20))
SHARED = Flag("shared", "Share it with the table")
WHOLE = "_whole"  # every entry is shown
FIRST = 20  # entries that are shown until all are asked for
HEADLINE = 32  # characters of an entry that can stand as the verdict
LONGEST_LINE = 2000
MOST_ROWS = 24  # of dice. The working has the totals of any more.


def lists_at(state: State, table_id: str) -> tuple[KeptList, ...]:
    """The lists of a table or, with none named, of the device."""
    if not table_id:
        return state.house.lists
    if table := state.tables.get(table_id):
        return table.lists
    raise Refusal("Table", "it has been removed, or is not on this device.")


class ListForm(TotalForm[object, ListDraw]):
    route = ListRoll.tag

    def __init__(self, fields: RollFields[object]) -> None:
        super().__init__(fields)
        self.name, self.times = fields.get(LIST, ""), fields.get(TIMES, 1)
        self.is_shared = fields.get(SHARED, default=False)
        table_id = fields.text("table")
        table = fields.state.tables.get(table_id)
        here = table.lists if table else () if table_id else fields.state.house.lists
        self.others = (*here, *(fields.state.house.lists if table else ()))
        self.kept, self.rollable = find(here, self.name), None
        fields.table = table or fields.table
        if self.kept is None:
            fields.refuse(LIST, f"there is none called {quoted(self.name)} here.")
            return
        self.name = self.kept.name
        try:
            self.rollable = self.kept.rollable
        except Refusal as refusal:  # a file was edited by hand
            fields.refuse(LIST, refusal.cause)
            return
        if self.times > (count := len({each.text for each in self.rollable.entries})):
            fields.refuse(TIMES, f"the list has only {count} different entries.")

    @property
    def title(self) -> str:
        return self.name or "List"

    def parse(self) -> ListDraw:
        assert self.kept
        named = self.fields.who, str(self.kept.rollable.dice), self.name, self.is_shared
        return ListDraw(*named, kept=self.kept, others=self.others, times=self.times)

    def summary(self) -> str:
        return words.joined(super().summary(), self.times > 1 and f"{self.times} draws")

    def controls(self) -> Node:
        if self.rollable is None:
            return None
        return [
            inputs.stepper(self.fields, TIMES, self.times, "No two the same"),
            bool(self.fields.table) and inputs.toggle(SHARED, on=self.is_shared),
            entries(self.rollable, whole=bool(self.fields.text(WHOLE))),
        ]

    def charts(self) -> Iterable[Chart]:
        chances = _chances(self.move.kept.rollable)
        likeliest = sorted(chances.items(), key=lambda each: -each[1])[:CHART_ROWS]
        bars = [Bar.of(f"{e.numbers}: {e.text}"[:HEADLINE], chance) for e, chance in likeliest]
        return [Chart("The likeliest", bars)]

    @classmethod
    def question(cls, move: ListDraw, wanted: NeedsInput) -> Question:  # noqa: ARG003
        number, _, what = wanted.need.name.partition(". ")
        return usual_question(wanted, prefix=f"{number}. " if what else "")

    @classmethod
    def describe(cls, move: ListDraw, resolution: Resolution[Drawn]) -> Report:
        drawn = resolution.result
        first, *others = (each[:LONGEST_LINE] for each in drawn.texts)
        is_one_throw = len(drawn.throws) == 1
        rows = [
            row
            for each in drawn.throws
            for row in rows_of(each.rolled, "" if is_one_throw else each.what[: NAME.longest])
        ]
        working = (*(() if is_one_throw else map(_told, drawn.throws)), *drawn.notes)
        detail = f"{resolution.outcome} on {move.expression}"
        report = Report(
            resolution.outcome,
            first,
            Tone.EVEN,
            detail,
            tuple(rows[:MOST_ROWS]),
            working=working[:100],
        )
        if others and max(map(len, drawn.texts)) <= 2 * HEADLINE:
            return replace(
                report, verdict=f"{len(drawn.texts)} draws", detail=words.joined(first, *others)
            )
        if others:
            return replace(
                report, verdict=f"{len(drawn.texts)} draws", detail="", effects=(first, *others)
            )
        if len(first) > HEADLINE:
            return replace(report, verdict=words.number(int(resolution.outcome)), detail=first)
        return report


def _told(throw: Throw) -> str:
    return f"{throw.what}: {throw.rolled.total}{throw.found and f', {throw.found}'}"


@lru_cache(maxsize=8)
def _chances(rollable: RollableList) -> dict[Entry, Fraction]:
    return rollable.chances()


@cached
def entries(rollable: RollableList, *, whole: bool) -> Node:
    """A list as it was read, with each entry's chance."""
    chances = list(_chances(rollable).items())
    heads = str(rollable.dice), "Entry", "Chance"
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
