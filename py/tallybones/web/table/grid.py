"""The odds grid: each character's chance at each difficulty, as they stand now."""

from typing import Any

from markupsafe import Markup

from tallybones.games import game_of
from tallybones.play.character import Character
from tallybones.play.requests import RollRequest
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.forms.comparisons import chance_to_pass
from tallybones.web.forms.game import ui_of
from tallybones.web.rolls.lookup import form_for
from tallybones.web.table import here
from tallybones.web.table.request import USE, name_chips, party_names
from tallybones.web.table.roster import PAGE
from tallybones.web.ui import controls
from tallybones.web.ui.controls import card, hint, table


def screen(context: Context) -> Screen:
    seats = here.table_here(context)
    game = game_of(seats.game)
    ui = ui_of(game.id)
    route, scale = game.usual_route, ui.table.difficulty
    party, names = here.party(context, seats)[:PAGE], party_names(context, seats)
    use = context.draft.get(USE, next(iter(names), ""))

    def chance(character: Character[Any], value: int) -> str:
        texts = {USE.name: use, scale.number.name: str(value), **ui.table.for_anyone}
        try:
            return words.percent(
                chance_to_pass(form_for(context.state, RollRequest(route, texts), character))
            )
        except Refusal:
            return words.DASH

    def grid() -> Markup:
        heads = ["Who", *(controls.shown(value, scale.number.range) for value in scale.values)]
        rows = [[each.name, *(chance(each, value) for value in scale.values)] for each in party]
        return Markup(table(f"Chance to pass {use}, by {scale.number.label}", heads, rows))

    key = use, tuple(party), seats.switched, context.state.house
    drawn = context.later.get("grid", key, ui.odds_library, grid)
    main = [
        name_chips(names, use),
        card("", drawn.value, look="grid" if drawn.fresh else "grid.stale"),
        hint("Wounds, fatigue and the like are counted. A dash: that sheet has no such name."),
    ]
    return here.beside(seats, "Odds grid", main)


ROUTE = Route(screen)
