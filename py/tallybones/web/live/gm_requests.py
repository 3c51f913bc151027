"""Rolls that the GM has asked this phone for."""

from tallybones.games import game_id_in
from tallybones.live.link_record import LinkRecord
from tallybones.play.events import Event
from tallybones.play.requests import RollRequest
from tallybones.play.state import State
from tallybones.rules.refusal import Refusal
from tallybones.web.core.urls import AFTER, ASKED, request_at
from tallybones.web.forms.roll_fields import DICE, SECRET
from tallybones.web.rolls.lookup import form_class


def asked_roll(state: State, record: LinkRecord, event: Event) -> RollRequest:
    """The roll that answers the request in `event`."""
    request = request_at(event.request.address if event.request else "")
    if game_id_in(request.route) != record.invite.game:
        raise Refusal("Request", "is for a roll of another game.")
    kind = form_class(request.route)
    # The player throws the dice, in the open, and a request is no next step of an earlier roll.
    request = request.without(
        AFTER, SECRET.name, DICE.name, *(each.name for each in kind.chance_fields)
    )
    return kind.from_gm(request, state, record.aim).but(who=record.who, **{ASKED: event.id})
