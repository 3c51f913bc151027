"""The list of relays: which to use, and how each is doing."""

from htpy import Node

from tallybones.live.invite import PUBLIC_RELAYS, relays_in
from tallybones.live.link_record import LinkedTable
from tallybones.live.wire import Relay
from tallybones.web.core.context import Context
from tallybones.web.core.fields import Words
from tallybones.web.core.host import Platform
from tallybones.web.live.status import OFFLINE, LinkStatus
from tallybones.web.ui.controls import button, buttons, card, fold, hint, row, text_box

RELAYS = Words("relay", "Relays, one to a line")


def typed(context: Context, linked: LinkedTable | None = None) -> str:
    platform = context.platform
    usual = (platform.relay or platform.usual_relays).split() or PUBLIC_RELAYS
    return context.draft.text(RELAYS.name) or "\n".join(
        linked.link.invite.relays if linked else usual
    )


def chosen(context: Context, linked: LinkedTable | None = None) -> tuple[str, ...]:
    return relays_in(typed(context, linked), context.platform.relay)


def changing(context: Context, linked: LinkedTable | None = None) -> Node:
    """The fold with the list to edit. Before linking, the screen's own button takes it."""
    return fold(
        "relays",
        "Change the list",
        text_box(RELAYS, typed(context, linked), code=True, lines=True),
        linked is not None
        and [
            hint("The other phones follow by themselves, if an old relay still reaches them."),
            buttons(button("Use these relays", "live.relays", "check")),
        ],
    )


def how_they_stand(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Node:
    known = {each.url: each for each in link_status.relays}
    relays = [known.get(url, Relay(url)) for url in linked.link.invite.relays]
    working = sum(each.holds for each in relays)
    return card(
        f"Relays: {working} of {len(relays)} working",
        [row(each.url, note=_state_of(each, known)) for each in relays],
        link_status.status == OFFLINE and bool(known) and hint(_advice(context.platform, linked)),
        linked.link.is_gm and changing(context, linked),
    )


def _state_of(relay: Relay, known: dict[str, Relay]) -> str:
    if relay.holds:
        return "Up to date"
    if relay.is_given_up:
        return f"It will not let this phone read, so it is left alone: {relay.refusal}"
    if relay.open and not relay.refusal:
        return "Sending"
    if relay.url not in known:
        return "Not reached yet"
    next_try = "in a few minutes" if relay.is_resting else "shortly"
    why = f"Failed: {relay.refusal.rstrip('.')}" if relay.refusal else "Not reached"
    return f"{why}. It is tried again {next_try}."


def _advice(platform: Platform, linked: LinkedTable) -> str:
    is_plain = all(each.startswith("ws://") for each in linked.link.invite.relays)
    if is_plain and platform.ios:
        return (
            "Safari may refuse a ws:// relay, and always does from an https:// page. "
            "Join the relay's Wi-Fi and open the address that it serves, or use a wss:// relay."
        )
    remedy = "change the list" if linked.link.is_gm else "scan the GM's invite again"
    return f"Check this phone's connection. If other sites load, {remedy}."
