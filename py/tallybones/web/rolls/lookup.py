"""From a game to its screens, and from a route to the `Roll` that answers it."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from tallybones.games import find_game, game_id_in, game_of
from tallybones.play.character import Character
from tallybones.play.state import State
from tallybones.play.tray import ListRoll
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context
from tallybones.web.forms import belongings
from tallybones.web.forms.game import GameUI, Section
from tallybones.web.forms.roll import Roll
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES, RollFields

TRAY = "dice"


@cache
def ui_of(game_id: str) -> GameUI[Any]:
    """A game's screens, imported when they are first needed."""
    ui: GameUI[Any] = import_module(f"tallybones.games.{game_of(game_id).id}.ui").UI
    return ui


@cache
def sections_of(game_id: str) -> tuple[Section, ...]:
    """The editor's: the game's own, then those of every sheet."""
    ui = ui_of(game_id)
    return *ui.editor, *belongings.sections(ui.modifiable(game_of(game_id).kit.sample))


def kind_of(route: str) -> type[Roll[Any, Any]]:
    if route == TRAY:
        from tallybones.web.rolls.tray import Tray

        return Tray
    if route == ListRoll.tag:
        from tallybones.web.rolls.lists import ListForm

        return ListForm
    game_id = game_id_in(route)
    for kind in ui_of(game_id).rolls if find_game(game_id) else ():
        if kind.route == route:
            return kind
    raise Refusal("Address", f"there is no roll called {quoted(route)}.")


def rollers(context: Context, route: str, who: str) -> list[Character[Any] | None]:
    """Who rolls. A sheet from another game sits it out, and a GM's tray is not a player's."""
    game_id = game_id_in(route)
    found = context.characters(who)
    if game_id == TRAY:
        return [each for each in found if who or not each.copied] or [None]
    return [each for each in found if each.game == game_id] or [None]


def roll_for(
    state: State, route: str, texts: Mapping[str, str], character: Character[Any] | None
) -> Roll[Any, Any]:
    fields = RollFields(texts, character, state, game_id_in(route))
    for field in INTENT, STAKES, SECRET:
        fields.get(field, None)  # every roll takes these, so a bad one must stop any roll
    return kind_of(route)(fields)
