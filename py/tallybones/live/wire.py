"""What linking needs from outside Python: keys, seals and relays. See static/live/wire.js.

An envelope is a sealed page as relays hold it: a signed Nostr event, in JSON.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

LIFETIME_DAYS = 28  # after which a relay may drop a page, as NIP-40 asks it to


@dataclass(frozen=True)
class Signed:
    author: str
    topic: str
    content: str
    seconds: int  # when it was signed, by its author's clock


@dataclass(frozen=True)
class Relay:
    url: str
    open: bool = False  # connected, and all that it held has been heard
    holds: bool = False  # it has taken this phone's latest page
    refusal: str = ""  # why its last try failed, in the relay's own words if it gave any
    is_resting: bool = False  # it is left alone for some minutes
    is_given_up: bool = False  # it will not let this phone read, so it is not dialled again


@dataclass(frozen=True)
class Load:
    """What the relays should hold. With no relays, every socket is closed."""

    relays: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # other phones' envelopes, to refill a relay that has lost them


class Wire(Protocol):
    """Keys, seals and sockets. Keys and secrets are 64 hex digits. Bad input gives nothing."""

    def public_key(self, key: str) -> str: ...

    def shared(self, key: str, other: str) -> str:
        """The secret that only this key and the owner of the public key `other` can work out."""

    def seal(self, secret: str, text: str) -> str: ...

    def unseal(self, secret: str, sealed: str) -> str: ...

    def sign(self, key: str, topic: str, content: str, seconds: int) -> str: ...

    def verified(self, envelope: str) -> Signed | None: ...

    def listen(
        self, heard: Callable[[str], None], changed: Callable[[Sequence[Relay]], None]
    ) -> None: ...

    def carry(self, load: Load) -> None: ...


class Bridge:
    """The JavaScript `module` as a `Wire`. `proxy` makes a function that it can call later."""

    def __init__(self, module: Any, proxy: Callable[[Any], Any]) -> None:
        self._module, self._proxy = module, proxy
        self.public_key, self.shared = module.publicKey, module.shared
        self.seal, self.unseal = module.seal, module.unseal

    def sign(self, key: str, topic: str, content: str, seconds: int) -> str:
        expires = seconds + LIFETIME_DAYS * 24 * 60 * 60
        return str(self._module.sign(key, topic, content, seconds, expires))

    def verified(self, envelope: str) -> Signed | None:
        text = self._module.verified(envelope)
        return Signed(*json.loads(text)) if text else None

    def listen(
        self, heard: Callable[[str], None], changed: Callable[[Sequence[Relay]], None]
    ) -> None:
        def report(text: str) -> None:
            changed([Relay(**each) for each in json.loads(text)])

        self._module.listen(self._proxy(heard), self._proxy(report))

    def carry(self, load: Load) -> None:
        self._module.carry(json.dumps(vars(load)))
