"""The screen of a running link: its invite, who is seated, and what is waiting."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.live.link_record import LinkedTable
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.urls import url
from tallybones.web.live import knocking, line, relays
from tallybones.web.live.consent import route_of
from tallybones.web.live.status import CURRENT, OFFLINE, LinkStatus, Wait, is_ruled_on
from tallybones.web.sharing.handover import ways_to
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    hint,
    icon_button,
    menu_item,
    row,
    switch,
)
from tallybones.web.ui.frame import notice

LISTED = 8


def table_link(linked: LinkedTable) -> str:
    record = linked.link
    if record.is_gm:
        return url("#/table", table=record.table)
    return url("#/display" if record.is_display else "#/table", game=record.invite.game)


def link_screen(
    linked: LinkedTable, title: str, main: Node, back: str, dock: Node = None
) -> Screen:
    invite = linked.link.invite
    return Screen(title, main, invite.name, game_of(invite.game), "table", back, dock=dock)


def screen(
    context: Context, link_status: LinkStatus, linked: LinkedTable, *, other: bool
) -> Screen:
    """The screen of a running link. `other` is set if the address was that of another table."""
    record, waits = linked.link, link_status.waiting(linked)
    asking = link_status.knocking.items() if record.is_gm else ()
    if record.is_gm:
        ending = menu_item("Unlink the table", "live.end", "x", "Everyone keeps their sheet")
    else:
        stays = "" if record.is_display else "You keep your sheet"
        ending = menu_item("Leave the table", "live.end", "x", stays)
    main = [
        other and notice("One table at a time.", "End this link to begin another.", symbol="info"),
        _status(context, link_status, linked),
        [knocking.card_for(link_status.endpoint, key, sent) for key, sent in asking],
        bool(waits)
        and card(f"Waiting: {len(waits)}", [_wait(context, linked, e) for e in waits[-LISTED:]]),
        record.is_gm and _invite(context, linked),
        card("At the table", _seats(context, link_status, linked)),
        relays.how_they_stand(context, link_status, linked),
        h.div(".list.card")[
            record.is_gm and context.platform.can_stay_awake and _awake(linked),
            menu_item("No signal?", "live.hand", "qr-code", "Pass this phone's page by hand"),
            ending,
        ],
    ]
    label = "Show the display" if record.is_display else "To the table"
    dock = buttons(button(label, table_link(linked), "users", "" if asking else "primary"))
    return link_screen(linked, "Linked phones", main, table_link(linked), dock)


def _status(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Node:
    word, update = line.WORDS[link_status.status], line.update_needed(link_status, linked)
    meaning = {
        CURRENT: "A relay has this phone's latest.",
        OFFLINE: "Play on. What you do is sent later, once.",
    }.get(link_status.status, "No relay has taken the latest yet.")
    if update and not link_status.trouble:
        word, meaning = line.UPDATE, f"{update} To update, reopen the app while online."
    elif last_heard := line.gm_last_heard(context, link_status, linked):
        meaning = f"{meaning} {last_heard}."
    return h.p(class_=["live-line", "whole", word == line.UPDATE and "stuck"], role="status")[
        h.span(".lamp"), h.b[word], h.span[link_status.trouble or meaning]
    ]


def _wait(context: Context, linked: LinkedTable, wait: Wait) -> Node:
    event, whom = wait.event, f"For {linked.name_of(wait.key)}"
    if event is None:
        return row("The end of your turn", note=whom)
    name = events.name_of(context.state, event)
    if not event.stands:
        name = f"Taking back {name}"
    if event.void or (event.stands and is_ruled_on(event) and not event.request):
        # Striking it out would take back more than what waits.
        verb, target = "Open", url("#/entry", entry=event.id)
    else:
        verb, target = "Cancel", url("entry.strike", entry=event.id, back=event.undone or None)
    return row(name, control(".button", target, aria_label=f"{verb}: {name}")[verb], note=whom)


def _invite(context: Context, linked: LinkedTable) -> Node:
    record, table = linked.link, context.state.tables.get(linked.link.table)
    route = route_of(replace(record.invite, name=table.name) if table else record.invite)
    showing = url("live.set", shows_invite=not record.shows_invite)
    return h.section(".card", data_invite=context.platform.address + route)[
        h.div(".heading")[h.h2(".label")["Players scan this", h.small["Whoever has it can join"]]],
        ways_to(context, route),
        switch("Show it on the display", showing, on=record.shows_invite),
    ]


def _awake(linked: LinkedTable) -> Node:
    may_sleep = linked.link.may_sleep
    note = "Asleep, it takes no blows"
    target = url("live.set", may_sleep=not may_sleep)
    return switch("Keep this screen on", target, on=not may_sleep, note=note)


def _seats(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Node:
    record = linked.link
    if not linked.others:
        return hint("Nobody has joined yet.")
    rows = []
    for key in linked.others:
        name, page = words.sentence(linked.name_of(key)), linked.pages.get(key)
        heard = record.peer(key).heard
        note = words.joined(
            f"Last heard {words.ago(heard, context.now)}" if heard else "Not heard yet",
            page and page.is_outdated and "needs the update",
            key in link_status.endpoint.unreadable and "cannot be read here",
        )
        removing = icon_button(
            f"Remove {linked.name_of(key)}", url("live.remove", phone=key), "trash"
        )
        rows.append(row(name, record.is_gm and removing, note=note))
    return [rows, not linked.is_let_in and hint("The GM's phone has yet to let this one in.")]
