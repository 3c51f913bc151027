"""Which code answers an address or an action. Modules are imported as they are first needed."""

from functools import cache
from typing import Literal, assert_never, get_args

from htpy import Node

from tallybones.games import find_game, game_id_in
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core.context import Context, Handler, Route
from tallybones.web.forms import sheets
from tallybones.web.forms.game import ui_of

# The first word of an address, and the first word of an action. mypy holds `load` to this list.
Word = Literal[
    "",
    "adventure",
    "backup",
    "call",
    "chapters",
    "characters",
    "dice",
    "dice/effect",
    "dice/list",
    "display",
    "edit",
    "effect",
    "entry",
    "fight",
    "fighter",
    "foes",
    "forecast",
    "form",
    "gift",
    "import",
    "journal",
    "line",
    "lists",
    "live",
    "log",
    "loot",
    "luck",
    "order",
    "outcome",
    "play",
    "print",
    "ready",
    "roll",
    "rules",
    "scene",
    "scenes",
    "settings",
    "share",
    "sheet",
    "solo",
    "staging",
    "table",
    "tables",
    "trackers",
    "undo",
]
WORDS: tuple[Word, ...] = get_args(Word)
# Left out of the start-up snapshot, so that they cost nothing until they are used.
ON_DEMAND: set[Word] = {
    "adventure",
    "chapters",
    "dice/list",
    "display",
    "fight",
    "fighter",
    "forecast",
    "lists",
    "live",
    "loot",
    "order",
    "outcome",
    "play",
    "ready",
    "scene",
    "scenes",
    "solo",
    "staging",
    "trackers",
}


@cache
def load(word: Word) -> Route:  # noqa: C901
    match word:
        case "":
            from tallybones.web.screens.play import ROUTE
        case "adventure":
            from tallybones.web.table.scenes.adventure import ROUTE
        case "backup":
            from tallybones.web.sharing.backup import ROUTE
        case "call":
            from tallybones.web.table.scenes.call import ROUTE
        case "chapters":
            from tallybones.web.journal.chapters import ROUTE
        case "characters":
            from tallybones.web.screens.characters import ROUTE
        case "dice":
            from tallybones.web.screens.tray import ROUTE
        case "dice/effect":
            from tallybones.web.screens.roll import ROUTE
        case "dice/list":
            from tallybones.web.screens.lists import ROLLING

            return ROLLING
        case "display":
            from tallybones.web.live.display import ROUTE
        case "edit":
            from tallybones.web.screens.editor import ROUTE
        case "effect":
            from tallybones.web.screens.effect import ROUTE
        case "entry":
            from tallybones.web.screens.entry import ROUTE
        case "fight":
            from tallybones.web.table.fight_actions import ROUTE
        case "fighter":
            from tallybones.web.table.fighter import ROUTE
        case "foes":
            from tallybones.web.table.foes import ROUTE
        case "forecast":
            from tallybones.web.table.forecast import ROUTE
        case "form":
            from tallybones.web.forms.drafts import ROUTE
        case "gift":
            from tallybones.web.screens.giving import ROUTE
        case "import":
            from tallybones.web.sharing.import_screen import ROUTE
        case "journal":
            from tallybones.web.journal.screen import ROUTE
        case "line":
            from tallybones.web.journal.lines import ROUTE
        case "lists":
            from tallybones.web.screens.lists import ROUTE
        case "live":
            from tallybones.web.live.actions import ROUTE
        case "log":
            from tallybones.web.screens.log import ROUTE
        case "loot":
            from tallybones.web.table.scenes.loot import ROUTE
        case "luck":
            from tallybones.web.screens.luck import ROUTE
        case "order":
            from tallybones.web.table.order import ROUTE
        case "outcome":
            from tallybones.web.table.scenes.outcome_editor import ROUTE
        case "play" | "solo":
            from tallybones.web.table.solo.actions import ROUTE
        case "print":
            from tallybones.web.screens.printout import ROUTE
        case "ready":
            from tallybones.web.table.scenes.call_editor import ROUTE
        case "roll":
            from tallybones.web.screens.roll_actions import ROUTE
        case "rules":
            from tallybones.web.screens.rules import ROUTE
        case "scene":
            from tallybones.web.table.scenes.editor import ROUTE
        case "scenes":
            from tallybones.web.table.scenes.shelf import ROUTE
        case "settings":
            from tallybones.web.screens.settings import ROUTE
        case "share":
            from tallybones.web.sharing.share import ROUTE
        case "sheet":
            from tallybones.web.forms.sheets import ROUTE
        case "staging":
            from tallybones.web.table.scenes.staging import ROUTE
        case "table":
            from tallybones.web.table.screen import ROUTE
        case "tables":
            from tallybones.web.table.tables import ROUTE
        case "trackers":
            from tallybones.web.table.scenes.trackers import ROUTE
        case "undo":
            from tallybones.web.screens.undo import ROUTE
        case _:
            assert_never(word)
    return ROUTE


def route_for(word: str) -> Route:
    if find_game(game_id_in(word)):
        from tallybones.web.screens.roll import ROUTE

        return ROUTE
    return load(word) if word in WORDS else Route()


def fight_beside(context: Context, table_id: str) -> Node:
    from tallybones.web.table.fight import aside

    table = context.state.tables.get(table_id)
    return aside(context, table) if table and table_id in context.state.tables.ids else None


def handler_for(name: str) -> Handler:
    word, _, verb = name.partition(".")
    if find_game(word) and verb in (ui := ui_of(word)).actions:
        return sheets.on_sheets(ui.actions[verb], word)
    if handler := route_for(word).actions.get(verb):
        return handler
    raise Refusal("Action", f"there is none called {quoted(name)}.")
