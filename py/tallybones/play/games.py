"""The list of games. A game's code is imported only when it is first needed."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from tallybones.rules.refusal import Refusal, quoted

S = TypeVar("S")


@dataclass(frozen=True)
class Switch:
    """A reading of the text that a table can change. `id` starts with the game's."""

    id: str
    name: str
    text_says: str
    changes: str


@dataclass(frozen=True)
class Kit(Generic[S]):
    """What `tallybones.play.<id>` offers, as `KIT`."""

    sheet: type[S]
    sample_name: str
    sample: S
    switches: tuple[Switch, ...]


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    pitch: str
    first_roll: str
    accent: str  # a palette in static/css
    icon: str

    @property
    def kit(self) -> Kit[Any]:
        kit: Kit[Any] = import_module(f"tallybones.play.{self.id}").KIT
        return kit


GAMES = (
    Game("sof", "Soldiers of Fortune", "Pools of d10s", "check", "amber", "swords"),
    Game("monster", "Space Monster", "One d10, rolled under", "skill", "green", "rocket"),
    Game("rbf", "RBF", "2d8 plus skill", "check", "violet", "wand-sparkles"),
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
