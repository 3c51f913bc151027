"""A roll request: the GM names the skill and the stakes, and the player's sheet does the rest."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.play.character import Seat
from tallybones.play.games import Game
from tallybones.rules.refusal import Refusal
from tallybones.web.controls import button, buttons
from tallybones.web.fields import Words
from tallybones.web.game import ui_of
from tallybones.web.links import link
from tallybones.web.rolls import inputs
from tallybones.web.rolls.ask import INTENT, STAKES, Ask
from tallybones.web.rolls.form import Scale
from tallybones.web.rolls.kinds import kind_of
from tallybones.web.scene import Scene, Screen
from tallybones.web.screens.table import seated, table_game

USE = Words("use", "What to roll")
OFFERED = 20


def usual_roll(game: Game) -> tuple[str, Scale]:
    """The route of a game's everyday roll, and the number that makes it hard."""
    route = f"{game.id}/{game.first_roll}"
    if scale := kind_of(route).difficulty:
        return route, scale
    raise Refusal("Game", f"{game.name} has no difficulty to set.")


def party_names(scene: Scene, game: Game) -> list[str]:
    """What the party's sheets can roll, each name once."""
    rollable = ui_of(game.id).table.rollable
    names = (name for each in seated(scene, game.id, Seat.PARTY) for name in rollable(each.sheet))
    return list({name.casefold(): name for name in names}.values())[:OFFERED]


def name_chips(names: list[str], chosen: str) -> Node:
    return inputs.choice(USE, chosen, [(name, name, "") for name in names])


def screen(scene: Scene) -> Screen:
    game = table_game(scene)
    route, scale = usual_roll(game)
    ask = Ask[Any](scene.session.draft, None, (), scene.state.characters)
    texts = {each.name: ask.get(each, "") or None for each in (USE, INTENT, STAKES)}
    hardness = ask.get(scale.number, scale.values[(len(scale.values) - 1) // 2])
    request = link(f"#/{route}", {scale.number.name: hardness}, **texts)
    names = party_names(scene, game)
    form = h.form(".column")[
        name_chips(names, ask.get(USE, "")),
        inputs.text(ask, Words(USE.name, "Or any name") if names else USE, "As on their sheet"),
        inputs.ladder(ask, scale, hardness),
        inputs.text(ask, INTENT, "Slip past the guards"),
        inputs.text(ask, STAKES, "They raise the alarm"),
    ]
    refusal = next(iter(ask.refusals.values()), None)
    sending = "" if refusal else link("#/share", request=request)
    dock = buttons(button("Send it", sending, "qr-code", "primary"))
    back = link("#/table", game=game.id)
    return Screen(
        "Request a roll", form, game.name, game, "table", back, dock=dock, refusal=refusal
    )
