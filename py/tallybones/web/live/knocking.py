"""Phones that wait for the GM to give them a seat, and which version of the sheet is kept."""

from functools import partial
from typing import Any

import htpy as h
from htpy import Node

from tallybones.live import seats
from tallybones.live.door import Version
from tallybones.live.endpoint import Endpoint
from tallybones.live.own_page import as_on_a_page
from tallybones.play.character import Character
from tallybones.play.lineage import Relation
from tallybones.web.core.context import Reply
from tallybones.web.core.fields import Choice, Fields
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import url
from tallybones.web.sharing.differences import side_by_side
from tallybones.web.ui.controls import button, buttons, card, control, hint

KEEP = Choice("keep", "Sheet", Version)
MEANINGS = {
    Relation.SAME: "Its sheet is the same as your copy.",
    Relation.NEWER: "Its sheet is newer than your copy, and is kept.",
    Relation.OLDER: "Your copy is newer, and goes to that phone.",
    Relation.DIVERGED: "The sheet has changed on both phones, so you choose which to keep.",
}
KEPT = {Relation.NEWER: "its sheet", Relation.OLDER: "your copy of the sheet"}


def card_for(endpoint: Endpoint, key: str, sent: Character[Any]) -> Node:
    here = endpoint.door().copy_of(sent.id)
    relation = seats.relation(here, sent) if here and here.game == sent.game else None
    is_taken = sent.id in endpoint.needed().owners
    seating = control(".button.primary", url("live.seat", phone=key), data_seat=True)
    return card(
        f"A phone asks to play {sent.name}",
        h.p[MEANINGS[relation]] if relation else None,
        here is not None
        and relation not in {None, Relation.SAME}
        and side_by_side(as_on_a_page(here), sent),
        hint(
            "Seat it only if you know whose phone it is.",
            is_taken and " The phone that has this seat now loses it.",
        ),
        buttons(button("Ignore", url("live.ignore", phone=key)), seating["Give it the seat"]),
    )


def seat(endpoint: Endpoint, fields: Fields) -> Reply:
    key, chosen = fields.text("phone"), fields.get(KEEP, None)
    sent = endpoint.asking(key)
    here = endpoint.door().copy_of(sent.id)
    relation = seats.relation(here, sent) if here else Relation.SAME
    if relation is Relation.DIVERGED:
        if chosen is None:
            options = (
                Option("Keep mine", KEEP.name, Version.GMS),
                Option("Take the incoming", KEEP.name, Version.PHONES),
            )
            prompt = f"Which version of {sent.name}?"
            raise Unanswered(Question(prompt, options=options, note="Undo brings back the other"))
        relation = Relation.OLDER if chosen is Version.GMS else Relation.NEWER
    say = f"Seated, with {KEPT[relation]}" if relation in KEPT else "Seated"
    return Reply(linking=partial(endpoint.seat, key, chosen), say=say)
