"""The link itself: its invite, who is seated, its relays, and passing pages by hand."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.live import codes
from tallybones.live.link_record import LinkedTable
from tallybones.live.wire import Relay
from tallybones.rules.refusal import Refusal
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.urls import url
from tallybones.web.live.consent import confirm, route_of
from tallybones.web.live.status import CURRENT, OFFLINE, LinkStatus
from tallybones.web.live.strip import knocking
from tallybones.web.sharing.handover import ways_to
from tallybones.web.ui.controls import button, buttons, card, hint, icon_button, menu_item, row
from tallybones.web.ui.frame import notice

LISTED = 8


def table_link(linked: LinkedTable) -> str:
    record = linked.link
    return url("#/table", {"table": record.table} if record.is_gm else {"game": record.invite.game})


def _screen(linked: LinkedTable, title: str, main: Node, back: str, dock: Node = None) -> Screen:
    invite = linked.link.invite
    return Screen(title, main, invite.name, game_of(invite.game), "table", back, dock=dock)


def screen(
    context: Context, link_status: LinkStatus, linked: LinkedTable, *, other: bool
) -> Screen:
    """The screen of a running link. `other` is set if the address was that of another table."""
    record = linked.link
    waiting = link_status.waiting(linked)
    rows = [
        row(_waiting_label(context, event_id), note=f"For {linked.name_of(key)}")
        for event_id, key in waiting[-LISTED:]
    ]
    ending = (
        ("Unlink the table", "Everyone keeps their sheet")
        if record.is_gm
        else ("Leave the table", "You keep your sheet")
    )
    main = [
        other and notice("One table at a time.", "End this link to begin another.", symbol="info"),
        _status(link_status),
        [
            notice(
                f"A phone asks to play {name}.",
                "That sheet is already here. Seat it only if you know whose phone it is.",
                button("Give it the seat", url("live.seat", phone=key)),
                button("Ignore", url("live.ignore", phone=key)),
                symbol="user",
            )
            for key, name in knocking(link_status)
            if record.is_gm
        ],
        record.is_gm and _invite(context, linked),
        card("At the table", _seats(context, linked)),
        bool(rows) and card(f"Waiting: {len(waiting)}", rows),
        card("Relays", [_relay(url, link_status) for url in record.invite.relays]),
        h.div(".list.card")[
            menu_item("No signal?", "live.hand", "qr-code", "Pass this phone's page by hand"),
            menu_item(ending[0], "live.end", "x", ending[1]),
        ],
    ]
    dock = buttons(button("To the table", table_link(linked), "users", "primary"))
    return _screen(linked, "Linked phones", main, table_link(linked), dock)


def _waiting_label(context: Context, event_id: str) -> str:
    if (event := context.state.events.get(event_id)) is None:
        return "The end of your turn"
    name = events.name_of(context.state, event)
    return name if event.stands else f"Taking back {name}"


def _status(link_status: LinkStatus) -> Node:
    meaning = {
        CURRENT: "A relay has this phone's latest.",
        OFFLINE: "Play on. What you do is sent later, once.",
    }.get(link_status.status, "No relay has taken the latest yet.")
    return h.p(".live-line.whole", role="status")[
        h.span(".lamp"), h.b[link_status.word], h.span[link_status.trouble or meaning]
    ]


def _invite(context: Context, linked: LinkedTable) -> Node:
    table = context.state.tables.get(linked.link.table)
    route = route_of(replace(linked.link.invite, name=table.name) if table else linked.link.invite)
    return h.section(".card", data_invite=context.platform.address + route)[
        h.div(".heading")[h.h2(".label")["Players scan this", h.small["Whoever has it can join"]]],
        ways_to(context, route),
    ]


def _seats(context: Context, linked: LinkedTable) -> Node:
    record = linked.link
    if not linked.seats and record.is_gm:
        return hint("Nobody has joined yet.")
    rows = []
    for key in linked.others:
        name, heard = words.sentence(linked.name_of(key)), record.peer(key).heard
        removing = icon_button(f"Remove {name}", url("live.remove", phone=key), "trash")
        note = f"Last heard {words.ago(heard, context.now)}" if heard else "Not heard yet"
        rows.append(row(name, record.is_gm and removing, note=note))
    is_seated = record.is_gm or record.me in linked.seats
    return [rows, not is_seated and hint("The GM's phone has yet to give this one a seat.")]


def _relay(url: str, link_status: LinkStatus) -> Node:
    relay = next((each for each in link_status.relays if each.url == url), Relay(url))
    if not relay.open:
        return row(url, note="Not reached")
    refusal = relay.refusal and f"Refused, and will be tried again: {relay.refusal}"
    return row(url, note="Up to date" if relay.holds else refusal or "Sending")


def by_hand(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Screen:
    record = linked.link
    whom = "each player" if record.is_gm else "the GM"
    ways = buttons(button("Make the code", "live.hand", "qr-code", "primary"))
    if link_status.brief and link_status.envelope:
        # The QR code leaves out some rolls, and the way from an earlier secret.
        whole = codes.as_code((*record.forwards, link_status.envelope))
        ways = ways_to(context, url("#/live", page=codes.as_code([link_status.brief])), whole)
    main = [
        card(f"Show this to {whom}", ways),
        hint("It is taken once, however it arrives. Some rolls may wait for the next one."),
        buttons(button("Paste another phone's", "#/import", "clipboard-paste")),
    ]
    return _screen(linked, "With no signal", main, "#/live")


def taking(context: Context, linked: LinkedTable | None) -> Screen:
    if linked is None:
        raise Refusal("Page", "this phone is not linked to a table. Open the GM's invite first.")
    codes.envelopes_in(context.draft.text("page"))
    text = "If it is from this table, its sheet, rolls and blows are taken as if by relay, once."
    main = card("A page from another phone", hint(text))
    return _screen(
        linked, "With no signal", main, "#/live", buttons(confirm("Take it", "live.take", "check"))
    )
