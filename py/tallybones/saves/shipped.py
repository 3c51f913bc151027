"""The adventure that comes with each game."""

import json
from dataclasses import dataclass
from functools import cache

from tallybones.games import Game
from tallybones.play.prepared import Adventure
from tallybones.rules.refusal import Refusal


@dataclass(frozen=True)
class Opening:
    """An adventure's first page."""

    name: str
    scene: str
    text: str
    heroes: tuple[tuple[str, str], ...]  # each one's name and notes


@cache
def opening_of(game: Game) -> Opening | None:
    """It is read as plain JSON, since the first screen must not wait for every game's code."""
    if not game.adventure_file:
        return None
    adventure = json.loads(game.adventure_file)["data"]["adventure"]
    scene, heroes = adventure["prepared"]["scenes"][0], adventure["prepared"]["heroes"]
    cast = tuple((each["name"], each["notes"]) for each in heroes)
    return Opening(adventure["name"], scene["name"], scene["text"], cast)


@cache
def adventure_of(game: Game) -> Adventure:
    from tallybones.saves.parcel_reader import unpack

    for parcel in unpack(game.adventure_file, "Adventure").parcels if game.adventure_file else ():
        if parcel.adventure:
            return parcel.adventure
    raise Refusal("Adventure", f"{game.name} has none.")
