"""What follows on screen when a roll is undone or ruled on."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from tallybones.play import referee
from tallybones.play.events import Event
from tallybones.play.log import Entry
from tallybones.play.roll_input import NeedsInput
from tallybones.play.state import Change, State
from tallybones.rules.dice import Dice
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events
from tallybones.web.rolls.lookup import form_class


def left_on_form(entry: Entry, dice: Dice) -> dict[str, str]:
    """What a roll and its rulings have changed, for a next roll on the same form."""
    move, kind = entry.ruled_move, form_class(entry.route)
    if move is None or entry.undone or move.tag != entry.route:
        return {}
    texts: dict[str, str] = {}
    with suppress(Refusal, NeedsInput):  # it is unfinished, or was made under other rules
        texts |= kind.carried(move, referee.judged(entry, dice)[0])
    for scale in kind.amendable:
        name = scale.number.name
        if scale.lasts and any(ruling.term == name for ruling in entry.rulings):
            texts |= {name: str(move.term(name)), scale.clears: ""}
    return texts


def aftermath(state: State, change: Change, lead: str) -> str:
    """`lead`, followed by a warning for each thing that a revision has left not fitting."""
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
