"""Whom a player can be in an adventure."""

from itertools import islice
from typing import Any

from tallybones.games import game_of
from tallybones.play.character import Character
from tallybones.play.tables import Table
from tallybones.web.core.context import Context

MOST_OWN = 3


def heroes_for(context: Context, table: Table) -> list[Character[Any]]:
    """Its ready-made heroes, or else the player's own, or else the sample. A copy is played."""
    if table.prepared.heroes:
        return list(table.prepared.heroes)
    kit = game_of(table.game).kit
    own = (each for each in context.own_characters() if each.game == table.game)
    heroes = list(islice(own, MOST_OWN))
    return heroes or [Character("", table.game, kit.sample_name, kit.sample)]
