"""The buttons for what may follow a roll."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tallybones.games import game_id_in
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.play.offers import RollOnList, open_offers
from tallybones.play.requests import RollRequest
from tallybones.play.state import State
from tallybones.play.tray import ListRoll
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import AFTER, Destination, action_with
from tallybones.web.forms.game import OfferButton, ui_of


def offers_of(state: State, entry: Entry) -> list[OfferButton]:
    """The buttons under a result. Label and target both come from the offer, so they agree."""
    return list(_offers(state, entry))


def _offers(state: State, entry: Entry) -> Iterator[OfferButton]:
    if entry.unfinished and entry.move and not entry.undone:
        yield OfferButton("Finish the roll", Destination("entry.finish", {"entry": entry.id}))
    for offer in open_offers(state, entry):
        owner = state.characters.get(offer.who)
        button = _worded(offer, entry, owner.name if owner else "")
        if button is None:
            continue
        label = button.label
        if owner and owner.name != entry.name and owner.name not in label:
            label = f"{owner.name}: {label}"
        target = _following(button, offer, entry)
        yield replace(button, label=label, target=target, is_owed=offer.is_owed)


def _worded(offer: Offer[Any], entry: Entry, name: str) -> OfferButton | None:
    if isinstance(offer, RollOnList):
        rolling_on = ListRoll.request(list=offer.name, table=offer.table or None)
        return OfferButton(f"Roll on {offer.name}", rolling_on)
    return ui_of(game_id_in(offer.tag)).offer_button(offer, entry, name)


def _following(button: OfferButton, offer: Offer[Any], entry: Entry) -> RollRequest | Destination:
    """Where the button leads, tied to the roll that made the offer."""
    target = button.target
    if offer.choice:
        target = target.but(who=offer.who or NOBODY, **{AFTER: f"{entry.id}.{offer.choice}"})
    if isinstance(target, RollRequest):
        if offer.choice and entry.secret:
            target = target.but(secret=True)
        if button.ready and not entry.real:  # whoever throws real dice needs the form's pad
            return action_with("roll.next", target)
    return target
