"""Passing a parcel to another phone: as a QR code, a link, or a code to paste."""

import re
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from tallybones.saves.parcel import Parcel, as_code
from tallybones.web.core.context import Context
from tallybones.web.core.host import Platform
from tallybones.web.core.urls import url
from tallybones.web.sharing.posts import fits
from tallybones.web.ui.controls import button, buttons, hint

QUIET_ZONE = 4
# Past this version the squares are too fine for one phone to read off another.
FINEST = 20


def ways_across(context: Context, parcel: Parcel) -> Node:
    code = as_code(parcel)
    # A request's own link is readable, and opening it only fills in a form.
    return ways_to(context, parcel.request or url("#/import", code=code), code)


def ways_to(context: Context, route: str, code: str = "", picture: Node = None) -> Node:
    """A QR code and buttons for an address. With no `code`, the link itself is what gets pasted."""
    address = context.platform.address + route
    return [
        picture or qr_code(context, route),
        buttons(
            button("Copy the link", url("share.copy", text=address), "link"),
            code and button("Copy a code", url("share.code", text=code), "copy"),
        ),
        (catch := _catch(context.platform, address, "code" if code else "link")) and hint(catch),
    ]


def qr_code(context: Context, route: str) -> Node:
    address = context.platform.address + route
    drawn = context.later.get("qr", address, "segno", lambda: _qr(address))
    if drawn.unavailable:
        return hint("The QR code needs a connection the first time.")
    if drawn.value == "":
        return hint("This is too much for a QR code that a phone could read. Send it as text.")
    return h.div("#qr.qr" if drawn.fresh else "#qr.qr.stale")[drawn.value]


def _catch(platform: Platform, address: str, what: str) -> str:
    """The likeliest reason for the link not to work."""
    if platform.only_here:
        return (
            f"This address works only on this computer. Send the {what}, "
            "or open Tallybones here at the address that the phones use."
        )
    if not fits(address):
        return "The link is too long for a Discord message. Send the code."
    return (
        f"An installed iPhone app cannot open links. Paste the {what} there."
        if platform.ios
        else ""
    )


def _qr(address: str) -> Markup:
    import segno

    # A code is capitals and digits, which on their own take 5.5 bits each, not 8.
    head, equals, code = address.rpartition("=")
    content: Any = [head + equals, code] if re.fullmatch("[A-Z0-9-]{40,}", code) else address
    try:
        # Choosing among the eight masks is most of segno's time, and a screen needs none of it.
        symbol = segno.make(content, error="L", micro=False, mask=0)
    except segno.DataOverflowError:
        symbol = None
    if symbol is None or int(symbol.version) > FINEST:
        return Markup()
    rows = ("".join(map(str, row)) for row in symbol.matrix)
    squares = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows)
        for run in re.finditer("1+", row)
    )
    size = len(symbol.matrix) + 2 * QUIET_ZONE
    box = f"{-QUIET_ZONE} {-QUIET_ZONE} {size} {size}"
    return Markup(
        h.svg(viewBox=box, role="img", aria_label="QR code of the link")[h.path(d=squares)]
    )
