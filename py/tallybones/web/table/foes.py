"""Making foes from a name and a few numbers."""

from collections import Counter
from collections.abc import Sequence

import htpy as h

from tallybones.play import seating
from tallybones.play.character import Character, Seat
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.forms.inputs import number_row
from tallybones.web.games.registry import ui_of
from tallybones.web.table.here import at, beside, real, saving, table_here
from tallybones.web.ui.controls import buttons, hint, text_box

NAME = Words("name", "Name", NAME_LIMIT)
COUNT = Number("count", "How many", Range(1, 20))


def _numbers(context: Context) -> dict[Number, int]:
    usual = {COUNT: 1, **ui_of(table_here(context).game).table.foe_numbers}
    return {number: context.draft.get(number, default) for number, default in usual.items()}


def screen(context: Context) -> Screen:
    form = h.form("#foes.stack", data_act="foes.add")[
        text_box(NAME, context.draft.text(NAME.name), "Bandit"),
        [number_row(number, value) for number, value in _numbers(context).items()],
        hint("Each gets a full sheet, which you can open and edit later."),
    ]
    dock = buttons(h.button(".button.primary", type="submit", form="foes")["Add to the table"])
    return beside(table_here(context), "Add foes", form, dock)


def _add(context: Context, _: Fields) -> Reply:
    table, name = table_here(context), context.draft.need(NAME)
    numbers = {number.name: value for number, value in _numbers(context).items()}
    sheet = ui_of(table.game).table.foe(numbers)
    return brought_in(context, table, [(name, sheet)] * numbers[COUNT.name])


def brought_in(context: Context, table: Table, foes: Sequence[tuple[str, object]]) -> Reply:
    """Fresh foes, each a name and a sheet. They are numbered, and join any fight that is on."""
    table, known = real(context, table), seating.members(context.state, table)
    for name, sheet in foes:
        called = unused_name(known, name)
        known.append(
            Character(context.new_id(), table.game, called, sheet, seat=Seat.FOE, group=name)
        )
    new = known[-len(foes) :]
    table = seating.with_members(context.state, table, (each.id for each in new))
    if table.fight:
        from tallybones.play.fights import joined

        table = joined(table, new)
    counts = Counter(name for name, _ in foes)
    label = f"Added {', '.join(f'{name} {words.TIMES} {n}' for name, n in counts.items())}"
    return Reply(saving(context, label, table, *new), go=at(table, "#/table"))


ROUTE = Route(screen, {"add": _add})
