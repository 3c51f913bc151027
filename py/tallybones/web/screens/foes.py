"""Making foes from a name and a few numbers."""

import htpy as h

from tallybones.play.character import Character, Seat
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range
from tallybones.web import words
from tallybones.web.controls import buttons, hint, text_box
from tallybones.web.fields import Fields, Number, Words
from tallybones.web.game import ui_of
from tallybones.web.links import link
from tallybones.web.rolls.inputs import number_row
from tallybones.web.scene import Reply, Scene, Screen
from tallybones.web.screens.table import table_game

NAME = Words("name", "Name", NAME_LIMIT)
COUNT = Number("count", "How many", Range(1, 20))


def _numbers(scene: Scene) -> dict[Number, int]:
    usual = {COUNT: 1, **ui_of(table_game(scene).id).table.foe_numbers}
    return {number: scene.draft.get(number, default) for number, default in usual.items()}


def screen(scene: Scene) -> Screen:
    game = table_game(scene)
    form = h.form("#foes.stack", data_act="foes.add")[
        text_box(NAME, scene.draft.text(NAME.name), "Bandit"),
        [number_row(number, value) for number, value in _numbers(scene).items()],
        hint("Each gets a full sheet, which you can open and edit later."),
    ]
    dock = buttons(h.button(".button.primary", type="submit", form="foes")["Add to the table"])
    return Screen(
        "Add foes", form, game.name, game, "table", link("#/table", game=game.id), dock=dock
    )


def _add(scene: Scene, _: Fields) -> Reply:
    game, name = table_game(scene), scene.draft.need(NAME)
    numbers = {number.name: value for number, value in _numbers(scene).items()}
    sheet, count = ui_of(game.id).table.foe(numbers), numbers[COUNT.name]
    known = scene.state.cast_of(game.id)
    for _number in range(count):
        called = unused_name(known, name)
        known.append(Character(scene.new_id(), game.id, called, sheet, seat=Seat.FOE, group=name))
    deed = scene.saving(f"Added {name} {words.TIMES} {count}", *known[-count:])
    return Reply(deed, go=link("#/table", game=game.id))


ACTIONS = {"add": _add}
