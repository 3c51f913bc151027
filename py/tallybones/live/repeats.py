"""One turn's dice of a lasting effect, which its bearer's phone and the GM's can both roll."""

from tallybones.live.link_record import LinkedTable
from tallybones.play.events import Event
from tallybones.play.recorder import Recorder
from tallybones.play.sheet import TakeEachTurn


def call_off(recorder: Recorder, linked: LinkedTable) -> None:
    """Where two people rolled for one turn of a sheet kept here, only the first roll stands."""
    state = recorder.state
    taken = [each for each in state.events.newest_first() if _is_a_turns(each, linked)]
    first_by: dict[tuple[str, str, str, int], str] = {}
    for event in reversed(taken):
        if event.shared and (roll := state.rolls.get(event.id)) and roll.fight:
            turn, author = (roll.who, roll.title, roll.fight, roll.round), event.shared.author
            if first_by.setdefault(turn, author) != author:
                recorder.bounce(event, "It had been rolled for this turn already.")


def _is_a_turns(event: Event, linked: LinkedTable) -> bool:
    if not (event.stands and any(isinstance(each, TakeEachTurn) for each in event.effects)):
        return False
    return linked.link.shares(event) and linked.speaks_for(event.who)
