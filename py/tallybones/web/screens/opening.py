"""An adventure's first page: its opening scene, and the heroes to choose from."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from tallybones.games import Game
from tallybones.play.state import State
from tallybones.play.tables import Table
from tallybones.saves.shipped import Opening
from tallybones.web.core.context import Screen
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, url
from tallybones.web.ui.controls import buttons, card, hint, menu_item
from tallybones.web.ui.onward import onward, way


def runs_of(state: State) -> list[Table]:
    """The adventures that have been begun alone, newest first."""
    return [each for each in state.tables.newest_first() if each.is_solo]


def run_of(state: State, game: Game, name: str) -> Table | None:
    return next((e for e in runs_of(state) if (e.game, e.name) == (game.id, name)), None)


def first_page(opening: Opening, choosing: Callable[[int], str], *, leads: bool = True) -> Node:
    heroes = [
        way(name, choosing(place), "user", notes, is_first=leads and not place)
        for place, (name, notes) in enumerate(opening.heroes)
    ]
    return [
        card(opening.scene, h.p(".notes.aloud")[opening.text], look="scene"),
        h.section(".group")[h.h2["Who are you?" if leads else "Or begin again as"], heroes],
    ]


def shipped_screen(game: Game, opening: Opening, run: Table | None = None) -> Screen:
    """It needs no state, so the page can show it while Python starts."""
    main = [
        first_page(opening, lambda n: url("solo.begin", game=game.id, hero=n), leads=not run),
        h.div(".list.card")[
            menu_item(
                "Run it for friends",
                url("solo.host", game=game.id),
                "users",
                "You are the GM, at a table of its own",
            )
        ],
        hint(f"Ten minutes or so. Written for Tallybones, and not by the author of {game.name}."),
    ]
    dock = buttons(onward("Go on with the story", url("#/table", table=run.id))) if run else None
    back = url(HOME, who=NOBODY)
    return Screen(opening.name, main, game.name, game, "play", back, dock=dock)
