"""From a request for a roll to the form that answers it, and to those who roll."""

from typing import Any

from tallybones.games import find_game, game_id_in
from tallybones.play.character import Character
from tallybones.play.requests import RollRequest
from tallybones.play.seating import tables_of
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.play.tray import EffectRoll, ListRoll
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES, RollFields
from tallybones.web.forms.roll_form import RollForm

TRAY = "dice"


def form_class(route: str) -> type[RollForm[Any, Any]]:
    if route == TRAY:
        from tallybones.web.rolls.tray import TrayForm

        return TrayForm
    if route == ListRoll.tag:
        from tallybones.web.rolls.lists import ListForm

        return ListForm
    if route == EffectRoll.tag:
        from tallybones.web.rolls.effect_roll import EffectForm

        return EffectForm
    game_id = game_id_in(route)
    for kind in ui_of(game_id).forms if find_game(game_id) else ():
        if kind.route == route:
            return kind
    raise Refusal("Address", f"there is no roll called {quoted(route)}.")


def rollers(context: Context, request: RollRequest) -> list[Character[Any] | None]:
    """Who rolls. A sheet from another game sits it out, and a GM's tray is not a player's."""
    game_id = game_id_in(request.route)
    found = context.characters(request.who)
    if game_id == TRAY:
        table = open_table(context)
        own = (
            each for each in found if not each.copied and (not table or each.id in table.members)
        )
        return [*(found if request.who else own)] or [None]
    return [each for each in found if each.game == game_id] or [None]


def open_table(context: Context) -> Table | None:
    """The GM's table, if this tab has been at one since it was last at a sheet."""
    game_id = context.session.table
    tables = tables_of(context.state, game_id, context.device.tables) if game_id else []
    return tables[0] if tables else None


def form_for(
    state: State, request: RollRequest, character: Character[Any] | None
) -> RollForm[Any, Any]:
    fields = RollFields(request.fields, character, state, game_id_in(request.route))
    for field in INTENT, STAKES, SECRET:
        fields.get(field, None)  # every roll takes these, so a bad one must stop any roll
    return form_class(request.route)(fields)
