"""The GM's requests for a roll, and their answers."""

from tallybones.live.link_record import LinkedTable
from tallybones.live.page import short
from tallybones.play.events import Event
from tallybones.play.state import State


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
