"""The registry of games. Each is a package here, imported by its id when it is first needed."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any

from tallybones.play.kit import Kit
from tallybones.rules.refusal import Refusal, quoted


@dataclass(frozen=True)
class Game:
    """What the welcome screen must know of a game without loading it."""

    id: str  # also the name of its package, and the first word of its addresses
    name: str
    pitch: str
    first_roll: str
    accent: str  # a palette in static/css
    icon: str
    die: int = 10  # the one on its card

    @property
    def usual_route(self) -> str:
        """The route of its everyday roll."""
        return f"{self.id}/{self.first_roll}"

    @cached_property
    def kit(self) -> Kit[Any]:
        kit: Kit[Any] = import_module(f"tallybones.games.{self.id}.kit").KIT
        return kit

    @cached_property
    def adventure_file(self) -> str:
        """The text of its `adventure.json`, a file like any GM's. A game need not have one."""
        # The loader also reads from the zip that the browser has, and imports nothing of the game.
        loader: Any = __loader__  # type: ignore[name-defined]  # every module has one
        try:
            data: bytes = loader.get_data(f"{__path__[0]}/{self.id}/adventure.json")
        except OSError:
            return ""
        return data.decode()


GAMES = (
    Game(
        "sof",
        "Soldiers of Fortune",
        "Say what you mean to do, and roll a fistful of d10s",
        "check",
        "amber",
        "swords",
    ),
    Game(
        "monster",
        "Space Monster",
        "One d10, as high as you dare without going over",
        "skill",
        "green",
        "rocket",
    ),
    Game(
        "rbf",
        "RBF",
        "Mortals, magic and hacking, on 2d8 plus a skill",
        "check",
        "violet",
        "wand-sparkles",
        die=8,
    ),
)


def game_id_in(route: str) -> str:
    """A roll's route, such as "sof/check", starts with the id of its game."""
    return route.partition("/")[0]


def find_game(game_id: str) -> Game | None:
    return next((game for game in GAMES if game.id == game_id), None)


def game_of(game_id: str) -> Game:
    if game := find_game(game_id):
        return game
    raise Refusal("Game", f"{quoted(game_id)} is not one of {', '.join(g.id for g in GAMES)}.")
