"""The answers to the GM's call for a roll, wherever they were rolled."""

from dataclasses import dataclass

from tallybones.play.events import Event
from tallybones.play.log import Entry
from tallybones.play.state import State
from tallybones.play.tables import Called, Table


@dataclass(frozen=True)
class Answer:
    who: str
    roll: Entry | None = None
    is_asked: bool = False  # their phone has been, and has said nothing yet
    has_declined: bool = False


def open_call(table: Table) -> Called | None:
    """The table's latest call, unless a scene has begun since, or a fight has begun or ended."""
    return table.called if table.called and table.called.id > table.last_milestone else None


def answers_to(state: State, called: Called) -> list[Answer]:
    """One for each who was called on, and for anyone else who has rolled. The last roll counts."""
    asked = {event_id: who for who, event_id in called.requests.items()}
    found = {who: Answer(who) for who in called.whom}
    for event in filter(lambda each: each.stands, state.events_since(called.id)):
        if event.id in asked:
            found[event.who] = Answer(event.who, is_asked=True)
        elif roll := _answering(state, called, event):
            found[roll.who] = Answer(roll.who, roll)
        elif event.answers in asked:
            found[asked[event.answers]] = Answer(asked[event.answers], has_declined=True)
    return list(found.values())


def _answering(state: State, called: Called, event: Event) -> Entry | None:
    roll = state.rolls.get(event.id)
    if roll and (
        event.answers in called.requests.values() or roll.fields.get("call") == called.mark
    ):
        return state.log.get(event.id)
    return None
