"""A move's resolution, its questions and its offers, in the words of its own game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tallybones.games import game_id_in
from tallybones.play import rolling
from tallybones.play.events import Event
from tallybones.play.lists import RollOnList
from tallybones.play.log import Entry
from tallybones.play.moves import Offer
from tallybones.play.offers import open_offers
from tallybones.play.source import Wanted
from tallybones.play.state import Change, State
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events
from tallybones.web.core.links import AFTER, link, split
from tallybones.web.core.session import NOBODY
from tallybones.web.forms.game import Offered
from tallybones.web.rolls.lookup import kind_of, ui_of


def offers_of(state: State, entry: Entry) -> list[Offered]:
    """Both the label and the target come from the typed offer, so they cannot disagree."""
    return list(_offers(state, entry))


def _offers(state: State, entry: Entry) -> Iterator[Offered]:
    if entry.unfinished and entry.move and not entry.undone:
        yield Offered("Finish the roll", link("entry.finish", entry=entry.id))
    for offer in open_offers(state, entry):
        owner = state.characters.get(offer.who)
        offered = _worded(offer, entry, owner.name if owner else "")
        if offered is None:
            continue
        if offer.choice:
            name, fields = split(offered.target)
            secret = 1 if entry.secret and name.startswith("#") else None
            after = {"who": offer.who or NOBODY, AFTER: f"{entry.id}.{offer.choice}"}
            offered = replace(offered, target=link(name, fields | after, secret=secret))
        if offered.ready and not entry.real:  # whoever throws real dice needs the form's pad
            offered = replace(offered, target=link("roll.next", form=offered.target))
        if owner and owner.name != entry.name and owner.name not in offered.label:
            offered = replace(offered, label=f"{owner.name}: {offered.label}")
        yield offered


def _worded(offer: Offer[Any], entry: Entry, name: str) -> Offered | None:
    if isinstance(offer, RollOnList):
        rolling_on = link("#/dice/list", list=offer.name, table=offer.table or None)
        return Offered(f"Roll on {offer.name}", rolling_on)
    return ui_of(game_id_in(offer.tag)).offered(offer, entry, name)


def left_on_form(entry: Entry, dice: Dice) -> dict[str, str]:
    """What a roll and its rulings have changed, for a next roll on the same form."""
    move, kind = entry.ruled_move, kind_of(entry.route)
    if move is None or entry.undone or move.tag != entry.route:
        return {}
    texts: dict[str, str] = {}
    with suppress(Refusal, Wanted):  # it is unfinished, or was made under other rules
        texts |= kind.carried(move, rolling.judged(entry, dice)[0])
    for scale in kind.amendable:
        name = scale.number.name
        if scale.lasts and any(ruling.term == name for ruling in entry.rulings):
            texts |= {name: str(move.term(name)), scale.clears: ""}
    return texts


def aftermath(state: State, change: Change, lead: str) -> str:
    """`lead`, then all that a revision has left not fitting."""
    warnings = events.warnings(state, state.after(change), change)
    return " ".join((f"{lead}.", *warnings)) if warnings else lead


def revised(state: State, change: Change, dice: Dice) -> dict[str, Mapping[str, str]]:
    """For `Reply.revised`: what a change to rolls does to the forms that made them."""
    after, forms = state.after(change), {}
    for roll_id in {*change.log, *(e.id for e in _revised_events(state, change))}:
        if (old := state.log.get(roll_id)) and (new := after.log.get(roll_id)):
            restored = {name: new.fields.get(name, "") for name in left_on_form(old, dice)}
            forms[roll_id] = restored | left_on_form(new, dice)
    return dict(forms)


def _revised_events(state: State, change: Change) -> Iterator[Event]:
    for event in filter(None, change.events.values()):
        if (old := state.events.get(event.id)) and old.revision != event.revision:
            yield event
