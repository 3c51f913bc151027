"""The invite to a table, and its list of relays."""

import re
from dataclasses import dataclass

from tallybones.live.page import MOST_RELAYS, Key
from tallybones.play.values import Label, Name
from tallybones.rules.refusal import Refusal, quoted

PUBLIC_RELAYS = (
    "wss://nos.lol",
    "wss://relay.primal.net",
    "wss://relay.ditto.pub",
    "wss://relay.snort.social",
    "wss://nostr.oxtr.dev",
)
LONGEST_URL = 100
_URL = re.compile(
    r"(wss?)://([a-z0-9]+(?:[.-]+[a-z0-9]+)*)(?::([0-9]{1,5}))?(?:/[\w./~-]*)?",
    re.ASCII | re.IGNORECASE,
)
_LOOPBACK = {"127.0.0.1", "localhost"}


@dataclass(frozen=True)
class Invite:
    secret: Key
    gm: Key
    game: Label
    name: Name
    relays: tuple[str, ...]


def relays_in(text: str, served: str = "") -> tuple[str, ...]:
    """The relays in `text`, if the page may reach them. `served` is the relay beside the site."""
    urls = tuple(dict.fromkeys(each.rstrip("/") for each in text.replace(",", " ").split()))
    if not 1 <= len(urls) <= MOST_RELAYS:
        raise Refusal("Relays", f"name 1 to {MOST_RELAYS} of them; this names {len(urls)}.")
    for url in urls:
        match = _URL.fullmatch(url) if len(url) <= LONGEST_URL else None
        if not match or int(match[3] or 1) not in range(1, 2**16):
            raise Refusal("Relays", f"{quoted(url)} is not an address like wss://relay.example.")
        if match[1].lower() == "ws" and match[2] not in _LOOPBACK and url != served:
            raise Refusal("Relays", f"{quoted(url)} needs wss://, since it is on another computer.")
    return urls
