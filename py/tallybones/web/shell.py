"""What the build asks of the app: screens to show before Python, and a warm snapshot."""

import json
import re
from typing import Any

import htpy as h

from tallybones.games import GAMES, Game
from tallybones.play.character import Character
from tallybones.play.codec import reader_of
from tallybones.play.events import Event, EventKind
from tallybones.play.log import Entry, Report, Tone
from tallybones.play.moves import EFFECTS
from tallybones.play.state import Step
from tallybones.saves import format as save_format
from tallybones.saves.shipped import opening_of
from tallybones.web import routes
from tallybones.web.core.context import Screen
from tallybones.web.core.session import Session
from tallybones.web.forms.game import ui_of
from tallybones.web.rolls.lookup import TRAY, form_class
from tallybones.web.screens.opening import shipped_screen
from tallybones.web.screens.play import welcome
from tallybones.web.screens.roll import dock
from tallybones.web.ui import frame
from tallybones.web.ui.controls import card, hint

SOME_ID = "0" * 18
_INVITED = card(
    "Your GM has invited you",
    h.p["Tallybones keeps your sheet, rolls your dice and shows whose turn it is."],
    hint(
        "The first visit takes a few seconds. You will then choose a character and tap Join. "
        "There is no account, and nothing is sent until you do."
    ),
)


def prerendered() -> str:
    """The screens, as JSON, that static/page.js chooses from when it has no saved one to paint."""
    outline = h.div(".outline", aria_hidden="true")[h.div, h.div, h.div]
    screens = {
        "welcome": welcome(),
        "waiting": Screen("Tallybones", outline),
        "roll": Screen(
            "Tallybones", [outline, h.form(id="roll", data_act="roll.now")], dock=dock()
        ),
    }
    screens["invite"] = Screen("An invitation", [_INVITED, outline], "To a table of linked phones")
    for game in GAMES:
        if opening := opening_of(game):
            screens[f"play-{game.id}"] = shipped_screen(game, opening)
    return json.dumps({name: _as_saved(screen) for name, screen in screens.items()})


def icons_at_start() -> set[str]:
    """The icons of the welcome, and of each game's play screen. Any other comes a frame later."""
    sheets = [ui_of(game.id).play(_sample(game), ()) for game in GAMES]
    around = frame.top(welcome(), can_undo=True), frame.tabs("play", with_table=True)
    html = prerendered() + str(h.fragment[sheets, around])
    return {"gift", "pencil", "share", *re.findall(r"#i-([\w-]+)", html)}


def _sample(game: Game) -> Character[Any]:
    return Character(SOME_ID, game.id, game.name, game.kit.sample)


def _as_saved(screen: Screen) -> dict[str, dict[str, str]]:
    regions = {
        "top": frame.top(screen),
        "main": screen.main,
        "dock": screen.dock,
        "nav": frame.tabs(screen.tab, with_table=False),
    }
    return {
        "regions": {name: str(h.fragment[node]) for name, node in regions.items()},
        "marks": {"accent": screen.game.accent} if screen.game else {},
    }


def warm_up() -> None:
    """Import every screen and build the save readers, with no browser, clock or dice."""
    for word in routes.WORDS:
        if word not in routes.ON_DEMAND:
            routes.load(word)
    form_class(TRAY)
    for game in GAMES:
        character = _sample(game)
        str(h.fragment[ui_of(game.id).play(character, ())])
        save_format.write(character, "Character")
    save_format.write(Step(SOME_ID, ""), "Step")
    save_format.write(Event(SOME_ID, EventKind.ROLL), "Event")
    for effect in EFFECTS.values():
        reader_of(effect)
    save_format.write(Entry(SOME_ID, 0, "", "", Report("", "", Tone.EVEN)), "Entry")
    Session.from_text(Session().as_text())
