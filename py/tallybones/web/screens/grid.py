"""The odds grid: each character's chance at each difficulty, as they stand now."""

from typing import Any

from markupsafe import Markup

from tallybones.play.character import Character, Seat
from tallybones.rules.refusal import Refusal
from tallybones.web import controls, words
from tallybones.web.controls import card, hint, table
from tallybones.web.links import link
from tallybones.web.rolls.kinds import kind_of, roll_for
from tallybones.web.scene import Scene, Screen
from tallybones.web.screens.request import USE, name_chips, party_names, usual_roll
from tallybones.web.screens.table import PAGE, seated, table_game


def screen(scene: Scene) -> Screen:
    game = table_game(scene)
    route, scale = usual_roll(game)
    kind = kind_of(route)
    party, names = seated(scene, game.id, Seat.PARTY)[:PAGE], party_names(scene, game)
    use = scene.draft.get(USE, next(iter(names), ""))

    def chance(character: Character[Any], value: int) -> str:
        texts = {USE.name: use, scale.number.name: str(value), **kind.for_anyone}
        try:
            return words.percent(roll_for(scene, route, texts, character).chance_to_pass())
        except Refusal:
            return words.DASH

    def grid() -> Markup:
        heads = ["Who", *(controls.shown(value, scale.number.range) for value in scale.values)]
        rows = [[each.name, *(chance(each, value) for value in scale.values)] for each in party]
        return Markup(table(f"Chance to pass {use}, by {scale.number.label}", heads, rows))

    key = use, tuple(party), scene.state.house
    drawn = scene.later.get("grid", key, kind.library, grid)
    main = [
        name_chips(names, use),
        card("", drawn.value, look="grid" if drawn.fresh else "grid.stale"),
        hint("Wounds, fatigue and the like are counted. A dash: that sheet has no such name."),
    ]
    return Screen("Odds grid", main, game.name, game, "table", link("#/table", game=game.id))
