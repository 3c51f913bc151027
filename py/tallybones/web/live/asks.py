"""Rolls that the GM has asked this phone for."""

from typing import Any

from tallybones.games import game_id_in
from tallybones.live.link import Link
from tallybones.play.events import Event
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context
from tallybones.web.core.links import AFTER, ASKED, fields_of, link, path_of
from tallybones.web.forms.roll import Roll
from tallybones.web.rolls.lookup import roll_for

# The player throws the dice, in the open, and a request is no next step of an earlier roll.
NOT_THE_GMS = {"secret", "dice", "damage_dice", "foe_dice", "draw", AFTER}


def spelled_out(context: Context, address: str) -> str:
    """With those of a foe's numbers that the roll needs, since the player's phone has none."""
    route, texts = path_of(address), fields_of(address)
    if "attacker" not in texts:
        return address
    move = roll_for(context.state, route, texts, context.character(texts["who"])).move
    texts.pop("weapon", "")
    return link(f"#/{route}", texts, tn=move.terms.tn, damage=move.damage)


def address_of(event: Event) -> str:
    return event.request.address if event.request else ""


def texts_of(context: Context, record: Link, event: Event) -> dict[str, str]:
    address = address_of(event)
    if game_id_in(path_of(address)) != record.invite.game:
        raise Refusal("Request", "is for a roll of another game.")
    texts = {name: text for name, text in fields_of(address).items() if name not in NOT_THE_GMS}
    if not context.state.characters.get(texts.get("attacker", "")):  # the fight is over
        texts.pop("attacker", "")
    if "defence" in texts and record.aim.defence:
        texts["defence"] = record.aim.defence
    return texts | {"who": record.who, ASKED: event.id}


def roll_of(context: Context, record: Link, event: Event) -> Roll[Any, Any]:
    route, texts = path_of(address_of(event)), texts_of(context, record, event)
    return roll_for(context.state, route, texts, context.character(record.who))
