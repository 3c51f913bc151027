"""How a link stands, for the screens that tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tallybones.live.endpoint import Endpoint
from tallybones.live.link_record import LinkedTable
from tallybones.live.wire import Relay
from tallybones.play.character import Character
from tallybones.play.events import Event

CURRENT, SENDING, OFFLINE = "current", "sending", "offline"


@dataclass(frozen=True)
class Wait:
    """Something that another phone has yet to take or to answer."""

    key: str
    event: Event | None  # None for the end of a turn


@dataclass(frozen=True)
class LinkStatus:
    endpoint: Endpoint
    status: str
    relays: Sequence[Relay]
    trouble: str
    envelope: str | None  # this phone's latest page
    brief: str  # the one that was last made for a QR code
    started: int  # when this tab took up the link

    def waiting(self, linked: LinkedTable) -> list[Wait]:
        events, waits = self.endpoint.state.events, []
        owed = ((slot.event, key) for slot, key in linked.waiting if not slot.recalls)
        for event_id, key in dict.fromkeys(owed):
            event = events.get(event_id) if event_id else None
            if not event_id or (event and _is_still_to_land(linked, event, key)):
                waits.append(Wait(key, event))
        requests = self.endpoint.requests if linked.link.is_gm else ()
        return [*waits, *(Wait(linked.phone_of(each.who), each) for each in requests)]

    @property
    def knocking(self) -> dict[str, Character[Any]]:
        """By key, the sheets of the phones that need the GM's word."""
        pages = ((key, kept.page) for key, kept in self.endpoint.strangers.items())
        return {key: page.character for key, page in pages if page.character and not page.gone}


def _is_still_to_land(linked: LinkedTable, event: Event, key: str) -> bool:
    """Whether that phone's sheet would change. It would not for something cancelled on its way."""
    if event.request:
        return False
    theirs = [each for who, each in event.accounts.items() if linked.owners.get(who) == key]
    has_landed = any(each.landed for each in theirs)
    return has_landed != event.stands or (event.stands and is_ruled_on(event))


def is_ruled_on(event: Event) -> bool:
    return bool(event.shared and event.shared.ruled and event.shared.ruled.revision)
