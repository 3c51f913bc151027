"""Passing a page from phone to phone with no relay, as QR codes or as a code to paste."""

import json
import zlib
from functools import partial

from htpy import Node

from tallybones.live import codes
from tallybones.live.codes import Part
from tallybones.live.endpoint import Endpoint
from tallybones.live.link_record import LinkedTable
from tallybones.live.saved_link import PARTS
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core.context import Context, Reply, Screen
from tallybones.web.core.fields import Number
from tallybones.web.core.urls import url
from tallybones.web.live.consent import confirm
from tallybones.web.live.phones import link_screen
from tallybones.web.live.status import LinkStatus
from tallybones.web.sharing.handover import qr_code, ways_to
from tallybones.web.ui.controls import button, buttons, card, chip, chips, hint, set_fields

TITLE = "With no signal"
SHOWN = Number("shown", "Part", Range(1, codes.MOST_PARTS))


def giving(context: Context, link_status: LinkStatus, linked: LinkedTable) -> Screen:
    record = linked.link
    whom = "each player" if record.is_gm else "the GM"
    ways = buttons(button("Make the code", "live.hand", "qr-code", "primary"))
    if link_status.brief and link_status.envelope:
        # The QR codes leave out some rolls, and the way from an earlier secret.
        brief = codes.as_code([link_status.brief])
        whole = codes.as_code((*record.forwards, link_status.envelope))
        ways = ways_to(context, url("#/live", page=brief), whole, _in_parts(context, brief))
    main = [
        card(f"Show this to {whom}", ways),
        hint("It is taken once, however it arrives. Some rolls may wait for the next one."),
        buttons(button("Paste another phone's", "#/import", "clipboard-paste")),
    ]
    return link_screen(linked, TITLE, main, "#/live")


def _in_parts(context: Context, code: str) -> Node:
    texts = codes.parts_of(code)
    if len(texts) > codes.MOST_PARTS:
        return None
    number = min(context.draft.get(SHOWN, 1), len(texts))
    part = Part(number, len(texts), zlib.crc32(code.encode()))
    options = [
        chip(str(n), set_fields(shown=n), on=n == number, name=f"Part {n}")
        for n in range(1, len(texts) + 1)
    ]
    return [
        qr_code(context, url("#/live", part=part, page=texts[number - 1])),
        len(texts) > 1 and chips("They scan each part, in any order", options, "equal"),
    ]


def _parts(context: Context, endpoint: Endpoint) -> dict[Part, str | None]:
    """Every part of the code whose one part is in the address, with its text if it is here."""
    part = Part.parse(context.draft.text("part"))
    texts = endpoint.saved.parts | {str(part): context.draft.text("page")[: codes.LONGEST_PART]}
    return {each: texts.get(str(each)) for each in part.siblings}


def keep_the_part(context: Context, endpoint: Endpoint) -> Reply:
    """Save a part as it is scanned, since a camera may open each one in a new tab."""
    try:
        link, parts = endpoint.needed().link, _parts(context, endpoint)
    except Refusal:  # the screen will say what is wrong
        return Reply()
    scanned = json.dumps({str(part): text for part, text in parts.items() if text})
    return Reply(linking=partial(endpoint.save, link, more={PARTS: scanned}))


def envelopes(context: Context, endpoint: Endpoint) -> list[str]:
    if not context.draft.text("part"):
        return codes.envelopes_in(context.draft.text("page"))
    return codes.envelopes_in("".join(text or "" for text in _parts(context, endpoint).values()))


def taking(context: Context, endpoint: Endpoint) -> Screen:
    if (linked := endpoint.linked) is None:
        raise Refusal("Page", "this phone is not linked to a table. Open the GM's invite first.")
    parts = _parts(context, endpoint) if context.draft.text("part") else {}
    if missing := [str(part.number) for part, text in parts.items() if not text]:
        title = f"{len(parts) - len(missing)} of {len(parts)} parts scanned"
        main = card(title, hint(f"Now scan part {' and part '.join(missing)} on the other phone."))
        return link_screen(linked, TITLE, main, "#/live")
    envelopes(context, endpoint)
    text = "If it is from this table, its sheet, rolls and blows are taken as if by relay, once."
    main = card("A page from another phone", hint(text))
    return link_screen(
        linked, TITLE, main, "#/live", buttons(confirm("Take it", "live.take", "check"))
    )
