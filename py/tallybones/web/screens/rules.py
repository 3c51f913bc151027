"""The reference: each game in brief, with the table's house rules."""

import htpy as h
from htpy import Node

from tallybones.play.games import GAMES, Game, find_game, game_of
from tallybones.web.controls import cached, card, hint, menu_item, segments
from tallybones.web.game import reference_of
from tallybones.web.icons import icon
from tallybones.web.links import link
from tallybones.web.scene import Scene, Screen


def chosen_game(scene: Scene) -> Game:
    """The one that the address names, or else the one in play."""
    in_play = game_of(scene.in_play.game) if scene.in_play else GAMES[0]
    return find_game(scene.draft.text("game")) or in_play


def game_tabs(route: str, chosen: Game) -> Node:
    return segments(*((game.name, link(route, game=game.id), game == chosen) for game in GAMES))


def screen(scene: Scene) -> Screen:
    game = chosen_game(scene)
    switched = [each for each in game.kit.switches if each.id in scene.state.house.switched]
    house = [hint(h.b[f"{each.name}. "], each.changes) for each in switched]
    main = [
        game_tabs("#/rules", game),
        bool(house) and card("At your table", house),
        _pages(game.id, scene.draft.text("topic")),
        menu_item("House rules", "#/settings", "gavel", "Where the text can be read two ways"),
    ]
    back = scene.session.came_from if scene.draft.text("back") else ""
    return Screen("Rules", main, game=game, tab="rules", back=back)


@cached
def _pages(game_id: str, wanted: str) -> Node:
    reference = reference_of(game_id)
    topics = sorted(reference.topics, key=lambda topic: topic.id != wanted)
    return [
        [
            h.details(".fold.prose", id=f"{game_id}-{topic.id}-{place}", open=not place)[
                h.summary[h.h2(".label")[topic.title], icon("chevron-down")],
                h.div(".stack")[h.ul[[h.li[point] for point in topic.points]], topic.tables],
            ]
            for place, topic in enumerate(topics)
        ],
        hint(reference.credit, " This summary is in our own words."),
        h.a(".button", href=reference.source, rel="noopener noreferrer", target="_blank")[
            icon("link"), "Read the original"
        ],
    ]
