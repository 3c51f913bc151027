"""How a link stands, for the screens that tell it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tallybones.live.endpoint import Endpoint
from tallybones.live.link_record import LinkedTable
from tallybones.live.wire import Relay

CURRENT, SENDING, OFFLINE = "current", "sending", "offline"


@dataclass(frozen=True)
class LinkStatus:
    endpoint: Endpoint
    status: str
    relays: Sequence[Relay]
    trouble: str
    envelope: str | None  # this phone's latest page
    brief: str  # the one that was last made for a QR code

    def waiting(self, linked: LinkedTable) -> list[tuple[str, str]]:
        """What other phones have yet to take or to answer: an event's id, and the phone's key.

        The end of a turn has no id.
        """
        posts = ((slot.event, key) for slot, key in linked.waiting)
        requests = self.endpoint.requests if linked.link.is_gm else ()
        return list(dict.fromkeys((*posts, *((e.id, linked.phone_of(e.who)) for e in requests))))

    @property
    def word(self) -> str:
        return {CURRENT: "Linked", SENDING: "Sending", OFFLINE: "Offline"}.get(self.status, "")
