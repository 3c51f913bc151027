"""The screens that ask before any socket opens: linking a table, and joining one."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.live.invite import Invite, relays_in
from tallybones.live.link_record import LinkedTable
from tallybones.live.wire import LIFETIME_DAYS
from tallybones.play.character import Character, Seat
from tallybones.play.codec import from_json
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.urls import HOME, url
from tallybones.web.live import relays
from tallybones.web.table.here import beside, table_here
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    control,
    hint,
    set_fields,
)
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

OFFERED = 12


def confirm(label: str, target: str, symbol: str = "link") -> Node:
    return control(".button.primary", target, data_confirm=True)[icon(symbol), h.span[label]]


def route_of(invite: Invite) -> str:
    keys, urls = invite.secret + invite.gm, ",".join(invite.relays)
    return url("#/live", join=keys, game=invite.game, name=invite.name, relay=urls)


def invite_in(context: Context) -> Invite:
    draft = context.draft
    keys, game = draft.text("join"), game_of(draft.text("game"))
    parts = {"secret": keys[:64], "gm": keys[64:], "game": game.id, "name": draft.text("name")}
    urls = relays_in(draft.text("relay"), context.platform.relay)
    try:
        return from_json(Invite, parts | {"relays": list(urls)}, "Invite")
    except Refusal:  # its own words would show the secret
        raise Refusal("Invite", "is cut off or damaged. Scan it again.") from None


def _points(*lines: tuple[str, str]) -> Node:
    return h.ul(".live-points")[[h.li[icon(symbol), h.span[text]] for symbol, text in lines]]


def _relays(context: Context, urls: tuple[str, ...], *more: Node) -> Node:
    is_ours = urls == (context.platform.relay,)
    whose = "This one runs beside the app. It can see" if is_ours else "Whoever runs them can see"
    return card(
        "Relays",
        h.ul(".live-relays")[[h.li[url] for url in urls]],
        hint(
            f"{whose} this phone's network address, and when and how "
            "much it writes. Sheets and rolls are sealed, and only phones with the invite can "
            f"read them. Relays are asked to drop them after {LIFETIME_DAYS} days, and the GM can "
            "change the list. Nothing is contacted until you agree."
        ),
        more,
    )


def linking(context: Context) -> Screen:
    table, refusal = table_here(context), None
    try:
        urls = relays.chosen(context)
    except Refusal as wrong:
        urls, refusal = (), wrong
    main = [
        card(
            "One table, on every phone",
            _points(
                ("users", "You see each sheet as it is. Players see the turns and the open rolls."),
                ("swords", "Blows and requests reach the right phone."),
                ("eye-off", "Secret rolls, notes, and foes' HP and armour stay here."),
            ),
        ),
        _relays(context, urls, relays.changing(context)),
    ]
    dock = buttons(confirm("Link the phones", "" if refusal else "live.open"))
    return beside(table, "Link the phones", main, dock, refusal=refusal)


def candidates(context: Context, game_id: str) -> list[Character[Any]]:
    """Those who could join, the one chosen or in play first."""
    characters = [e for e in context.state.characters_of(game_id)[::-1] if e.seat is not Seat.FOE]
    first = context.draft.text("as") or (context.in_play and context.in_play.id)
    return sorted(characters, key=lambda each: each.id != first)


def joining(context: Context, old: LinkedTable | None) -> Screen:
    invite = invite_in(context)
    game, characters = game_of(invite.game), candidates(context, invite.game)
    options = [
        chip(each.name, set_fields(**{"as": each.id}), on=each is characters[0])
        for each in sorted(characters[:OFFERED], key=lambda each: each.id)
    ]
    is_barred = old is not None and old.link.is_gm
    main = [
        old is not None
        and notice(
            f"This phone is linked to {old.link.invite.name}.",
            "Unlink that table first." if is_barred else "Joining leaves that table.",
            is_barred and button("See the link", "#/live"),
            symbol="info",
        ),
        context.platform.ios and not context.platform.installed and _in_safari(context),
        card(
            "",
            len(characters) > 1 and chips("Join as", options),
            not characters and hint(f"There is no {game.name} character on this phone yet."),
            _points(
                ("users", "The table sees this sheet and its open rolls."),
                ("swords", "The GM can change the sheet. You can undo any change."),
                ("eye-off", "Your notes, secret rolls and other characters stay here."),
            ),
        ),
        _relays(context, invite.relays),
        h.div(".list.card")[_as_a_display("" if is_barred else "live.join?display=1")],
    ]
    if characters:
        dock = buttons(confirm(f"Join as {characters[0].name}", "" if is_barred else "live.join"))
    else:
        dock = buttons(
            button("Join with a sample", "" if is_barred else "live.join?fresh=sample"),
            button(
                "Join with a new one", "" if is_barred else "live.join?fresh=new", look="primary"
            ),
        )
    return Screen(f"Join {invite.name}", main, game.name, game, back=HOME, dock=dock)


def _in_safari(context: Context) -> Node:
    copying = url("share.copy", text=context.platform.address + context.session.route)
    return notice(
        "Do you play in the Home Screen app?",
        "This is the browser, which keeps its own characters. Copy the invite, and paste it in "
        "the app under Settings, Import.",
        button("Copy the invite", copying, "copy"),
        symbol="info",
    )


def _as_a_display(target: str) -> Node:
    label = h.span(".label")["Join as a display", h.small["For a TV or a laptop. It takes no seat"]]
    return control(".menu-item", target, data_join_display=True)[
        icon("tv"), label, icon("chevron-right")
    ]


def following(context: Context, invite: Invite) -> Screen:
    """For a phone that is linked already, and scans an invite with other relays in it."""
    main = [
        notice("The GM has changed the relays.", "Your seat stays.", symbol="info"),
        _relays(context, invite.relays),
    ]
    game, dock = game_of(invite.game), buttons(confirm("Use these relays", "live.relays"))
    return Screen(invite.name, main, game.name, game, back=HOME, dock=dock)
