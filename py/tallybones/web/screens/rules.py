"""The reference: each game in brief, with the table's house rules."""

import htpy as h
from htpy import Node

from tallybones.games import GAMES, Game, find_game, game_of
from tallybones.web.core.context import Context, Route, Screen
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import url, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.reference import Example
from tallybones.web.ui.controls import (
    button,
    cached_with_folds,
    card,
    details,
    hint,
    menu_item,
    segments,
)
from tallybones.web.ui.icons import icon

EXAMPLES = "examples"
TERMS = "words"


def chosen_game(context: Context) -> Game:
    """The game that the address names, or else the one in play."""
    in_play = game_of(context.in_play.game) if context.in_play else GAMES[0]
    return find_game(context.draft.text("game")) or in_play


def game_tabs(route: str, chosen: Game) -> Node:
    return segments(*((game.name, url(route, game=game.id), game == chosen) for game in GAMES))


def screen(context: Context) -> Screen:
    game = chosen_game(context)
    own = context.in_play if context.in_play and context.in_play.game == game.id else None
    chosen = context.state.switches_for(own) if own else context.state.house.switched
    switched = [each for each in game.kit.switches if each.id in chosen]
    house = [hint(h.b[f"{each.name}. "], each.changes) for each in switched]
    main = [
        game_tabs("#/rules", game),
        bool(house) and card("At your table", house),
        _pages(game.id, context.draft.text("topic")),
        menu_item("House rules", "#/settings", "gavel", "Where the text can be read two ways"),
    ]
    back = context.session.came_from if context.draft.text("back") else ""
    return Screen("Rules", main, game=game, tab="rules", back=back)


@cached_with_folds
def _pages(game_id: str, wanted: str) -> Node:
    reference = ui_of(game_id).reference()
    terms = [[h.dt[term], h.dd[meaning]] for term, meaning in reference.terms.items()]
    pages: dict[str, tuple[str, Node]] = {}
    if reference.examples:
        pages[EXAMPLES] = "Try it", [_example(each) for each in reference.examples]
    if terms:
        pages[TERMS] = "Words", h.dl(".terms")[terms]
    for topic in reference.topics:
        pages[topic.id] = topic.title, [h.ul[[h.li[each] for each in topic.points]], topic.tables]
    order = sorted(pages, key=lambda name: name != wanted)
    opened = {wanted} if wanted in pages else {*order[:1], TERMS}

    def page(place: int, name: str) -> Node:
        title, content = pages[name]
        summary = h.summary[h.h2(".label")[title], icon("chevron-down")]
        return details(
            ".fold.prose", f"{game_id}-{name}-{place}", summary, content, open=name in opened
        )

    return [
        [page(place, name) for place, name in enumerate(order)],
        hint(reference.credit, " This summary is in our own words."),
        h.a(".button", href=reference.source, rel="noopener noreferrer", target="_blank")[
            icon("link"), "Read the original"
        ],
    ]


def _example(example: Example) -> Node:
    roll = url_of(example.roll.but(who=NOBODY, back=1))
    return [h.p[" ".join(example.text.split())], button(example.label, roll, "dices", "primary")]


ROUTE = Route(screen)
