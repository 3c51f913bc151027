"""Which of a roll's offers are still open."""

from typing import Any

from tallybones.games import game_id_in
from tallybones.play.lists import offers_on_lists
from tallybones.play.log import Entry, FollowUp
from tallybones.play.moves import Offer
from tallybones.play.state import State


def open_offers(state: State, entry: Entry) -> list[Offer[Any]]:
    """Those that have been neither taken nor overtaken."""

    def stands(offer: Offer[Any]) -> bool:
        character = state.characters.get(offer.who)
        if character is None or character.game != game_id_in(offer.tag):
            return not offer.who
        return not offer.lapsed(character.sheet)

    offers = () if entry.undone else offers_on_lists(state, entry, filter(stands, entry.offers))
    return [each for each in offers if each.choice not in entry.taken]


def is_open(state: State, follow_up: FollowUp) -> bool:
    entry = state.log.get(follow_up.entry)
    offers = open_offers(state, entry) if entry and follow_up.choice else ()
    return any(each.choice == follow_up.choice for each in offers)
