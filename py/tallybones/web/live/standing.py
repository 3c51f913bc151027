"""How a link stands, for the screens that tell it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tallybones.live.linker import Linker
from tallybones.live.wire import Relay

CURRENT, SENDING, OFFLINE = "current", "sending", "offline"


@dataclass(frozen=True)
class Standing:
    linker: Linker
    status: str
    relays: Sequence[Relay]
    trouble: str
    event: str | None  # this phone's latest page
    brief: str  # the one that was last made for a QR code

    @property
    def word(self) -> str:
        return {CURRENT: "Linked", SENDING: "Sending", OFFLINE: "Offline"}.get(self.status, "")
