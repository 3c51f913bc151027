"""The terms of a call: what to roll, how hard it is, and each roller's chance."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from tallybones.games import game_of
from tallybones.play.character import Character
from tallybones.play.requests import RollRequest, as_fields
from tallybones.play.scenes import Call
from tallybones.play.tables import Table
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.fields import Words
from tallybones.web.core.urls import request_at
from tallybones.web.forms.comparisons import chance_to_pass
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.inputs import scale_chips
from tallybones.web.forms.roll_fields import INTENT, STAKES
from tallybones.web.rolls.lookup import form_for
from tallybones.web.table.here import party
from tallybones.web.ui import controls

USE = Words("use", "What to roll")
OFFERED = 20  # names
MOST_ROWS = 24


def rollable_names(context: Context, table: Table) -> list[str]:
    """What the party's sheets can roll, or with no party the sample's. Each name comes once."""
    heroes = (*party(context, table), *table.prepared.heroes)
    sheets = [each.sheet for each in heroes] or [game_of(table.game).kit.sample]
    names = (name for each in sheets for name in ui_of(table.game).table.rollable(each))
    return list({name.casefold(): name for name in names}.values())[:OFFERED]


def usual_difficulty(game_id: str) -> int:
    values = ui_of(game_id).table.difficulty.values
    return values[(len(values) - 1) // 2]


def request_for(call: Call, game_id: str) -> RollRequest:
    number = ui_of(game_id).table.difficulty.number
    request = RollRequest(
        game_of(game_id).usual_route,
        as_fields({number.name: call.difficulty, USE.name: call.use or None}),
    )
    if call.link:  # the call says who rolls, and the dice are theirs to throw
        request = request_at(call.link).without("who", "table", "dice")
    texts = {INTENT.name: call.intent, STAKES.name: call.stakes}
    return request.but(**{name: text for name, text in texts.items() if text})


def difficulties(game_id: str, chosen: int | None, action: str) -> Node:
    return scale_chips(ui_of(game_id).table.difficulty, chosen, action)


def chance_of(context: Context, call: Call, roller: Character[Any]) -> str:
    """With wounds, effects and the like counted. It is a dash for one who cannot roll that."""
    request = request_for(call, roller.game).but(**ui_of(roller.game).table.for_anyone)
    try:
        form = form_for(context.state, request, roller)
        return words.percent(chance_to_pass(form)) if form.verdicts else words.DASH
    except Refusal:
        return words.DASH


def chances(context: Context, table: Table, call: Call, rollers: Sequence[Character[Any]]) -> Node:
    """Each roller's chance at each usual difficulty, with the call's own marked."""
    scale = ui_of(table.game).table.difficulty
    values = sorted({*scale.values, call.difficulty})

    def cell(value: int, element: h.Element, text: str, scope: str | None = None) -> Node:
        return element(class_=value == call.difficulty and "chosen", scope=scope)[text]

    def row(roller: Character[Any]) -> Node:
        cells = [
            cell(n, h.td, chance_of(context, Call(call.id, n, call.use), roller)) for n in values
        ]
        return h.tr[h.th(scope="row")[roller.name], cells]

    def grid() -> Markup:
        heads = [cell(n, h.th, controls.shown(n, scale.number.range), "col") for n in values]
        return Markup(
            h.table(".table")[
                h.caption[f"Chance to pass, by {scale.number.label}"],
                h.thead[h.tr[h.th(scope="col")["Who"], heads]],
                h.tbody[[row(each) for each in rollers[:MOST_ROWS]]],
            ]
        )

    def drawn() -> Node:
        key = call.use, call.difficulty, tuple(rollers), table.switched
        latest = context.later.get("chances", key, ui_of(table.game).odds_library, grid)
        return h.div("#chances", class_=["grid", not latest.fresh and "stale"])[latest.value]

    return bool(rollers) and not call.link and drawn
