"""A roll request: the GM names the skill and the stakes, and the player's sheet does the rest."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play.requests import RollRequest, as_fields
from tallybones.play.tables import Table
from tallybones.web.core import words
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.fields import Words
from tallybones.web.core.unsaved import digest
from tallybones.web.core.urls import CALL, action_with, url, url_of
from tallybones.web.forms import inputs
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.roll_fields import INTENT, STAKES, RollFields
from tallybones.web.table.here import beside, party, table_here
from tallybones.web.ui.controls import button, buttons

USE = Words("use", "What to roll")
OFFERED = 20


def party_names(context: Context, table: Table) -> list[str]:
    """What the party's sheets can roll, each name once."""
    rollable = ui_of(table.game).table.rollable
    names = (name for each in party(context, table) for name in rollable(each.sheet))
    return list({name.casefold(): name for name in names}.values())[:OFFERED]


def name_chips(names: list[str], chosen: str) -> Node:
    return inputs.choice(USE, chosen, [(name, name, "") for name in names])


def _mark(context: Context) -> str:
    """A short word that differs from one request to the next, and stays while this one is made."""
    return digest(f"{context.now // words.MINUTE} {context.state.steps.ids[-1:]}")[:5]


def screen(context: Context) -> Screen:
    table = table_here(context)
    scale = ui_of(table.game).table.difficulty
    fields = RollFields[Any](context.session.draft, None, context.state)
    texts = {each.name: fields.get(each, "") or None for each in (USE, INTENT, STAKES)}
    hardness = fields.get(scale.number, scale.values[(len(scale.values) - 1) // 2])
    request = RollRequest(
        game_of(table.game).usual_route, as_fields({scale.number.name: hardness, **texts})
    )
    names = party_names(context, table)
    form = h.form(".column")[
        name_chips(names, fields.get(USE, "")),
        inputs.text(fields, Words(USE.name, "Or any name") if names else USE, "As on their sheet"),
        inputs.ladder(fields, scale, hardness),
        inputs.text(fields, INTENT, "Slip past the guards"),
        inputs.text(fields, STAKES, "They raise the alarm"),
    ]
    refusal = next(iter(fields.refusals.values()), None)
    sending = (
        "" if refusal else url("#/share", request=url_of(request.but(**{CALL: _mark(context)})))
    )
    dock = buttons(button("Make the link", sending, "qr-code", "primary"))
    if context.live and context.elsewhere and context.live.table == table.id:
        asking = "" if refusal else url_of(action_with("live.ask", request))
        dock = buttons(
            button("As a code", sending, "qr-code"),
            button("Ask the phones", asking, "link", "primary"),
        )
    return beside(table, "Request a roll", form, dock, refusal=refusal)


ROUTE = Route(screen)
