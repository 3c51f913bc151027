"""A site's own relays: the one that `serve` runs beside it, or those that its host names."""

import asyncio
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from tallybones.live.invite import relays_in
from tallybones.rules.refusal import Refusal
from tallybones.site.checkout import Files, SiteError, fingerprint

WRITES_A_MINUTE = 600  # for each phone


@contextmanager
def running(address: str, port: int, writes_a_minute: int = WRITES_A_MINUTE) -> Iterator[int]:
    """Run a relay, and give its port. It keeps pages in memory, since phones refill a new one."""
    try:
        import nostr_sdk as nostr
    except ImportError:
        raise SiteError("No relay: for one of your own, install tallybones[relay].") from None

    async def start() -> tuple[Any, int]:
        nostr.uniffi_set_event_loop(loop)  # without this it hangs
        limit = nostr.RateLimit(max_reqs=100, notes_per_minute=writes_a_minute)
        builder = nostr.LocalRelayBuilder().addr(address).rate_limit(limit)
        relay = (builder.port(port) if port else builder).build()
        await relay.run()
        return relay, urlsplit(str(await relay.url())).port or port

    loop: Any = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        try:
            relay, bound = asyncio.run_coroutine_threadsafe(start(), loop).result()
        except (nostr.NostrSdkError, ValueError) as error:
            raise SiteError(f"No relay: cannot use port {port} ({error}).") from error
        try:
            yield bound
        finally:
            relay.shutdown()
    finally:
        loop.call_soon_threadsafe(loop.stop)


def announced(site: Files, port: int) -> Files:
    """The site, told of the relay and allowed to reach it by whatever name this computer has."""
    page = site["index.html"].replace(b"<html ", b'<html data-relay-port="%d" ' % port, 1)
    return _with_page(site, page.replace(b"connect-src ", b"connect-src ws://*:%d " % port, 1))


def offering(site: Files, relays: str) -> Files:
    """The site, with these relays in place of the public ones."""
    try:
        urls = " ".join(relays_in(relays))
    except Refusal as refusal:
        raise SiteError(f"--relays: {refusal.cause}") from None
    marked = f'<html data-relays="{urls}" '.encode()
    return _with_page(site, site["index.html"].replace(b"<html ", marked, 1))


def _with_page(site: Files, page: bytes) -> Files:
    """The site as another release, so that an installed copy takes the new page."""
    release = re.findall(rb'data-release="(\w+)"', page)[0]
    renamed = fingerprint({"index.html": page}).encode()
    changed = {"index.html": page, "sw.js": site["sw.js"]}
    return site | {name: text.replace(release, renamed) for name, text in changed.items()}
