"""The GM's requests for a roll, and their answers."""

from itertools import islice

from tallybones.live.link_record import LinkedTable
from tallybones.live.page import short
from tallybones.play.events import Event
from tallybones.play.state import State

LOOK_BACK = 60  # events


def open_requests(state: State, linked: LinkedTable) -> list[Event]:
    """The unanswered requests that this phone made or was sent, oldest first."""
    link, answered, found = linked.link, set(), []
    phones = {who: short(key) for key, who in linked.seats.items() if link.is_gm or key == link.me}
    for event in state.events.newest_first():
        if event.answers and not event.undone:
            answered.add(event.answers)
        elif event.request and event.stands and event.shared and event.id not in answered:
            is_theirs = event.shared.keepers.get(event.who, "") == phones.get(event.who)
            if is_theirs and link.shares(event):
                found.append(event)
    return found[::-1]


def latest_call(state: State) -> list[tuple[Event, Event | None]]:
    """The requests that the GM last sent together, other than blows, each with any answer."""
    recent = list(islice(state.events.newest_first(), LOOK_BACK))
    answers = {each.answers: each for each in recent if each.answers and not each.undone}
    asked = [each for each in recent if each.request and not each.request.is_blow and each.stands]
    together = (e for e in asked if (e.time, e.request) == (asked[0].time, asked[0].request))
    return [(each, answers.get(each.id)) for each in together][::-1]
