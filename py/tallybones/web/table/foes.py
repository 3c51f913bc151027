"""Making foes from a name and a few numbers."""

import htpy as h

from tallybones.play.character import Character, Seat
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms.inputs import number_row
from tallybones.web.games.registry import ui_of
from tallybones.web.table.roster import table_game
from tallybones.web.ui.controls import buttons, hint, text_box

NAME = Words("name", "Name", NAME_LIMIT)
COUNT = Number("count", "How many", Range(1, 20))


def _numbers(context: Context) -> dict[Number, int]:
    usual = {COUNT: 1, **ui_of(table_game(context).id).table.foe_numbers}
    return {number: context.draft.get(number, default) for number, default in usual.items()}


def screen(context: Context) -> Screen:
    game = table_game(context)
    form = h.form("#foes.stack", data_act="foes.add")[
        text_box(NAME, context.draft.text(NAME.name), "Bandit"),
        [number_row(number, value) for number, value in _numbers(context).items()],
        hint("Each gets a full sheet, which you can open and edit later."),
    ]
    dock = buttons(h.button(".button.primary", type="submit", form="foes")["Add to the table"])
    return Screen(
        "Add foes", form, game.name, game, "table", link("#/table", game=game.id), dock=dock
    )


def _add(context: Context, _: Fields) -> Reply:
    game, name = table_game(context), context.draft.need(NAME)
    numbers = {number.name: value for number, value in _numbers(context).items()}
    sheet, count = ui_of(game.id).table.foe(numbers), numbers[COUNT.name]
    known = context.state.cast_of(game.id)
    for _number in range(count):
        called = unused_name(known, name)
        known.append(Character(context.new_id(), game.id, called, sheet, seat=Seat.FOE, group=name))
    action = context.saving(f"Added {name} {words.TIMES} {count}", *known[-count:])
    return Reply(action, go=link("#/table", game=game.id))


ROUTE = Route(screen, {"add": _add})
