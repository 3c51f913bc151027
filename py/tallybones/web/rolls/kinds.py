"""From a route and its fields to the `Roll` that answers them."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from tallybones.play.character import Character
from tallybones.play.games import find_game, game_id_in
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.game import ui_of
from tallybones.web.rolls.ask import INTENT, SECRET, STAKES, Ask
from tallybones.web.rolls.form import Roll
from tallybones.web.scene import Scene

TRAY = "dice"


def kind_of(route: str) -> type[Roll[Any]]:
    if route == TRAY:
        tray: type[Roll[Any]] = import_module("tallybones.web.rolls.tray").Tray
        return tray
    game_id = game_id_in(route)
    for kind in ui_of(game_id).rolls if find_game(game_id) else ():
        if kind.route == route:
            return kind
    raise Refusal("Address", f"there is no roll called {quoted(route)}.")


def rollers(scene: Scene, route: str, who: str) -> list[Character[Any] | None]:
    """Who rolls. A sheet from another game sits the roll out."""
    game_id = game_id_in(route)
    return [each for each in scene.characters(who) if game_id in {each.game, TRAY}] or [None]


def roll_for(
    scene: Scene, route: str, texts: Mapping[str, str], character: Character[Any] | None
) -> Roll[Any]:
    switches = scene.state.house.of_game(game_id_in(route))
    return asked_for(route, Ask(texts, character, switches, scene.state.characters))


def asked_for(route: str, ask: Ask[Any]) -> Roll[Any]:
    for field in INTENT, STAKES, SECRET:
        ask.get(field, None)  # every roll takes these, so a bad one must stop any roll
    return kind_of(route)(ask)
