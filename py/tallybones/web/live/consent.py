"""The screens that ask before any socket opens: linking a table, and joining one."""

from typing import Any

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.live.invite import PUBLIC_RELAYS, Invite, relays_in
from tallybones.live.link_record import LinkedTable
from tallybones.play.character import Character, Seat
from tallybones.play.codec import from_json
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Screen
from tallybones.web.core.fields import Words
from tallybones.web.core.urls import HOME, url
from tallybones.web.table.here import beside, table_here
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    chip,
    chips,
    control,
    fold,
    hint,
    set_fields,
    text_box,
)
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

RELAYS = Words("relay", "Relays, one to a line")
OFFERED = 12


def confirm(label: str, target: str, symbol: str = "link") -> Node:
    return control(".button.primary", target, data_confirm=True)[icon(symbol), h.span[label]]


def route_of(invite: Invite) -> str:
    relays = ",".join(invite.relays)
    return url(
        "#/live", join=invite.secret + invite.gm, game=invite.game, name=invite.name, relay=relays
    )


def invite_in(context: Context) -> Invite:
    draft = context.draft
    keys, game = draft.text("join"), game_of(draft.text("game"))
    parts = {"secret": keys[:64], "gm": keys[64:], "game": game.id, "name": draft.text("name")}
    relays = relays_in(draft.text("relay"), context.platform.relay)
    try:
        return from_json(Invite, parts | {"relays": list(relays)}, "Invite")
    except Refusal:  # its own words would show the secret
        raise Refusal("Invite", "is cut off or damaged. Scan it again.") from None


def _typed(context: Context) -> str:
    usual = context.platform.relay or "\n".join(PUBLIC_RELAYS)
    return context.draft.text(RELAYS.name) or usual


def chosen_relays(context: Context) -> tuple[str, ...]:
    return relays_in(_typed(context), context.platform.relay)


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
            "read them. Nothing is contacted until you agree."
        ),
        more,
    )


def linking(context: Context) -> Screen:
    table, refusal = table_here(context), None
    try:
        urls = chosen_relays(context)
    except Refusal as wrong:
        urls, refusal = (), wrong
    box = text_box(RELAYS, _typed(context), code=True, lines=True)
    main = [
        card(
            "One table, on every phone",
            _points(
                ("users", "You see each sheet as it is. Players see the turns and the open rolls."),
                ("swords", "Blows and requests reach the right phone."),
                ("eye-off", "Secret rolls, notes, and foes' HP and armour stay here."),
            ),
        ),
        _relays(context, urls, fold("relays", "Change the list", box)),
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
