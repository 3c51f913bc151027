"""A roll request: the GM names the skill and the stakes, and the player's sheet does the rest."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.play.character import Seat
from tallybones.play.games import Game
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.fields import Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Scale
from tallybones.web.forms.roll_fields import INTENT, STAKES, RollFields
from tallybones.web.games.registry import ui_of
from tallybones.web.table.roster import seated, table_game
from tallybones.web.ui.controls import button, buttons

USE = Words("use", "What to roll")
OFFERED = 20


def usual_roll(game: Game) -> tuple[str, Scale]:
    """The route of a game's everyday roll, and the number that makes it hard."""
    return f"{game.id}/{game.first_roll}", ui_of(game.id).table.difficulty


def party_names(context: Context, game: Game) -> list[str]:
    """What the party's sheets can roll, each name once."""
    rollable = ui_of(game.id).table.rollable
    names = (name for each in seated(context, game.id, Seat.PARTY) for name in rollable(each.sheet))
    return list({name.casefold(): name for name in names}.values())[:OFFERED]


def name_chips(names: list[str], chosen: str) -> Node:
    return inputs.choice(USE, chosen, [(name, name, "") for name in names])


def screen(context: Context) -> Screen:
    game = table_game(context)
    route, scale = usual_roll(game)
    fields = RollFields[Any](context.session.draft, None, (), context.state.characters)
    texts = {each.name: fields.get(each, "") or None for each in (USE, INTENT, STAKES)}
    hardness = fields.get(scale.number, scale.values[(len(scale.values) - 1) // 2])
    request = link(f"#/{route}", {scale.number.name: hardness}, **texts)
    names = party_names(context, game)
    form = h.form(".column")[
        name_chips(names, fields.get(USE, "")),
        inputs.text(fields, Words(USE.name, "Or any name") if names else USE, "As on their sheet"),
        inputs.ladder(fields, scale, hardness),
        inputs.text(fields, INTENT, "Slip past the guards"),
        inputs.text(fields, STAKES, "They raise the alarm"),
    ]
    refusal = next(iter(fields.refusals.values()), None)
    sending = "" if refusal else link("#/share", request=request)
    dock = buttons(button("Send it", sending, "qr-code", "primary"))
    back = link("#/table", game=game.id)
    return Screen(
        "Request a roll", form, game.name, game, "table", back, dock=dock, refusal=refusal
    )


ROUTE = Route(screen)
