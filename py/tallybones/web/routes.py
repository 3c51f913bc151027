"""Which code answers an address or an action. Modules are imported as they are first needed."""

from collections.abc import Callable
from importlib import import_module

from tallybones.play.games import find_game, game_id_in
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web import sheets
from tallybones.web.game import ui_of
from tallybones.web.scene import Action, Reply, Scene, Screen

# The first word of an address, and the first word of an action.
MODULES = {
    "": "screens.play",
    "backup": "screens.backup",
    "characters": "screens.characters",
    "dice": "rolls.tray",
    "edit": "screens.editor",
    "entry": "screens.entry",
    "foes": "screens.foes",
    "form": "form",
    "grid": "screens.grid",
    "import": "screens.importing",
    "log": "screens.log",
    "luck": "screens.luck",
    "print": "screens.printing",
    "recap": "screens.recap",
    "request": "screens.request",
    "roll": "rolls.actions",
    "rules": "screens.rules",
    "settings": "screens.settings",
    "share": "screens.share",
    "sheet": "sheets",
    "table": "screens.table",
    "undo": "screens.undo",
}


def _offered(word: str, name: str) -> object:
    module = "rolls.screen" if find_game(game_id_in(word)) else MODULES.get(word)
    return module and getattr(import_module(f"tallybones.web.{module}"), name, None)


def screen_for(path: str) -> Callable[[Scene], Screen]:
    if callable(offered := _offered(path, "screen")):
        return offered
    raise Refusal("Address", f"there is no screen called {quoted(path)}.")


def greeter_for(path: str) -> Callable[[Scene], Reply] | None:
    """What a screen notes when it is opened. It never rolls or changes a sheet."""
    offered = _offered(path, "on_arrival")
    return offered if callable(offered) else None


def action_for(name: str) -> Action:
    word, _, verb = name.partition(".")
    if find_game(word) and verb in (actions := ui_of(word).actions):
        return sheets.on_sheets(actions[verb], word)
    if isinstance(offered := _offered(word, "ACTIONS"), dict) and verb in offered:
        action: Action = offered[verb]
        return action
    raise Refusal("Action", f"there is none called {quoted(name)}.")
