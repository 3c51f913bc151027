"""The results of the rolls that were last made on the screen in view."""

from htpy import Node

from tallybones.play.log import Entry
from tallybones.web.core.context import Context
from tallybones.web.core.urls import path_of
from tallybones.web.forms.result import result
from tallybones.web.rolls.offers import offers_of


def entries(context: Context) -> list[Entry]:
    return list(filter(None, map(context.state.log.get, context.session.results)))


def cards(context: Context) -> Node:
    """A card for each result. It says who rolled, and what, where the screen's title does not."""
    made, rollers = entries(context), len(set(context.draft.text("who").split(",")))
    titled = path_of(context.session.route) == "table" or len(made) > rollers
    return [
        result(
            each,
            offers_of(context.state, each),
            live=context.just_rolled,
            named=rollers > 1,
            titled=titled,
        )
        for each in made
    ]
