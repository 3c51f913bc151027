"""The list of games. A game's code is imported only when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tallybones.play.kit import Kit
from tallybones.play.moves import EFFECTS, Effect
from tallybones.play.tray import ListRoll, TrayRoll
from tallybones.rules.refusal import Refusal, quoted


@dataclass(frozen=True)
class Game:
    id: str
    name: str
    pitch: str
    first_roll: str
    accent: str  # a palette in static/css
    icon: str
    load: Callable[[], Kit[Any]]
    die: int = 10  # the one on its card

    @property
    def kit(self) -> Kit[Any]:
        return self.load()


def _sof() -> Kit[Any]:
    from tallybones.play.sof import KIT

    return KIT


def _monster() -> Kit[Any]:
    from tallybones.play.monster import KIT

    return KIT


def _rbf() -> Kit[Any]:
    from tallybones.play.rbf import KIT

    return KIT


GAMES = (
    Game("sof", "Soldiers of Fortune", "Pools of d10s", "check", "amber", "swords", _sof),
    Game("monster", "Space Monster", "One d10, rolled under", "skill", "green", "rocket", _monster),
    Game(
        "rbf", "RBF", "2d8 plus skill, with spells", "check", "violet", "wand-sparkles", _rbf, die=8
    ),
)


def game_id_in(route: str) -> str:
    """A roll's route, such as "sof/check", starts with the id of its game."""
    return route.partition("/")[0]


def find_game(game_id: str) -> Game | None:
    return next((game for game in GAMES if game.id == game_id), None)


def tagged(base: type, tag: str) -> type | None:
    """The kind of move, offer or effect that goes by this name in saves."""
    if base is Effect and tag in EFFECTS:
        return EFFECTS[tag]
    game = find_game(game_id_in(tag))
    # Loading a game's kit is also what adds its effects to EFFECTS.
    kinds: tuple[Any, ...] = (*game.kit.moves, *game.kit.offers) if game else (TrayRoll, ListRoll)
    if base is Effect:
        return EFFECTS.get(tag)
    return next((kind for kind in kinds if kind.tag == tag and issubclass(kind, base)), None)


def game_of(game_id: str) -> Game:
    if game := find_game(game_id):
        return game
    raise Refusal("Game", f"{quoted(game_id)} is not one of {', '.join(g.id for g in GAMES)}.")
