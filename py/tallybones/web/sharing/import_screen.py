"""Importing a file, a code or a link. What it would change is always shown first."""

import re
from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node

from tallybones.play import solo
from tallybones.play.history import Action, check_room
from tallybones.play.prepared import Adventure
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.files import check_size
from tallybones.saves.import_plan import Plan
from tallybones.saves.parcel import PAGE_START, Parcel, ParcelKind
from tallybones.saves.parcel_reader import NothingFound, Unpacked, unpack
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.urls import CALL, HOME, request_at, url, url_of
from tallybones.web.forms.prepared import inventory_of
from tallybones.web.rolls.lookup import form_for, rollers
from tallybones.web.sharing.preview import ANYWAY, LISTED, planned, preview, unread
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    file_button,
    hint,
    menu_item,
    row,
)
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

TERMS = {"tn": "TN", "hp": "HP", "use": "roll with", "expr": "dice"}  # links' words, spelled out
_ROLL_LINK = re.compile(r"""#/(?:\w+/[\w-]+|dice)\?[^\s<>\[\]"`|]+""")
_INVITE = re.compile(r"#/live\?[\w%&=,.~-]+")
_PUNCTUATION = ".,;:!?*_~'’”»…"


@lru_cache(maxsize=1)
def _unpacked(text: str, source: str) -> Unpacked:
    check_size(len(text), source)
    # An installed app on an iPhone never receives links, so they get pasted here.
    # Those inside a backup belong to its log.
    found = [] if '"report"' in text or '"sheet"' in text else _ROLL_LINK.findall(text)[:LISTED]
    requests = tuple(Parcel(ParcelKind.REQUEST, 0, request=_trimmed(each)) for each in found)
    try:
        unpacked = unpack(text, source)
    except NothingFound:
        if not requests:
            raise
        unpacked = Unpacked(())
    return replace(unpacked, parcels=unpacked.parcels + requests)


def _trimmed(address: str) -> str:
    """An address without the punctuation of the sentence that it stood in."""
    end, unopened = len(address), address.count(")") - address.count("(")
    while address[end - 1] in _PUNCTUATION or (address[end - 1] == ")" and unopened > 0):
        end -= 1
        unopened -= address[end] == ")"
    return address[:end]


def _offered(context: Context) -> Unpacked:
    return _unpacked(context.draft.text("code"), context.draft.text("source") or "Code")


def screen(context: Context) -> Screen:
    if not context.draft.text("code"):
        return _asking(context)
    try:
        main, go_on = _offer(context, _offered(context))
    except Refusal as refusal:
        return _asking(context, refusal)
    dock = buttons(button("Cancel", "#/import"), go_on)
    return Screen("Import", main, "Nothing has changed yet", tab="settings", back=HOME, dock=dock)


def _asking(context: Context, refusal: Refusal | None = None) -> Screen:
    paste = h.textarea(
        "#pasted", name="text", rows=5, data_draft=True, autocapitalize="off", spellcheck="false"
    )[context.draft.text("text")]
    main = [
        h.form("#import.card", data_act="import.read")[
            h.label(".field")[
                h.span(".label")[
                    "Code", h.small["Or several, or a link. Text around them does no harm"]
                ],
                paste,
            ]
        ],
        hint("You will see what it adds or replaces before anything changes."),
    ]
    dock = buttons(
        file_button("Choose a file"),
        h.button(".button.primary", type="submit", form="import")[
            icon("clipboard-paste"), "Read it"
        ],
    )
    return Screen("Import", main, tab="settings", back="#/settings", dock=dock, refusal=refusal)


def _offer(context: Context, unpacked: Unpacked) -> tuple[Node, Node]:
    requests = list(dict.fromkeys(_address(e.request) for e in unpacked.parcels if e.request))
    if all(each.request for each in unpacked.parcels):
        if len(requests) == 1:
            shown = _request(context, requests[0])
            return [unread(unpacked), shown], _confirm("Open it", requests[0], "arrow-right")
        return [unread(unpacked), _requests(context, requests)], None
    intended = planned(context, unpacked)
    change = _change(context, intended)
    may_go_on = change != Change() and (intended.fits or context.draft.get(ANYWAY, default=False))
    main = [unread(unpacked), preview(context, unpacked, intended), _requests(context, requests)]
    if _playable(unpacked):
        alone = menu_item(
            "Play it alone", "import.alone", "book-open", "It changes none of your tables"
        )
        main.append(h.div(".list.card")[alone])
    return main, _confirm("Import", "import.apply" if may_go_on else "", "check")


def _playable(unpacked: Unpacked) -> Adventure | None:
    sent = (each.adventure for each in unpacked.parcels)
    return next((each for each in sent if each and each.prepared.scenes), None)


def _alone(context: Context, _: Fields) -> Reply:
    if (adventure := _playable(_offered(context))) is None:
        raise Refusal("Adventure", "it has no scenes to play.")
    table = solo.table_for(context.state, adventure, context.new_id())
    action = Action(f"Opened {table.name}", Change(tables={table.id: table}))
    return Reply(action, go=url("#/table", table=table.id), quiet=True)


def _confirm(label: str, target: str, symbol: str) -> Node:
    return control(".button.primary", target, data_confirm=True)[icon(symbol), h.span[label]]


def _address(request: str) -> str:
    return url_of(request_at(request))


def _request(context: Context, address: str, *offers: Node) -> Node:
    request = request_at(address)
    form = form_for(context.state, request, rollers(context, request.without("who"))[0])
    terms = [
        row(_term(name), note=text[:300]) for name, text in request.without(CALL).fields.items()
    ]
    return card(f"A roll request: {form.title}", terms[:LISTED], buttons(*offers))


def _term(name: str) -> str:
    return words.sentence(" ".join(TERMS.get(each, each) for each in name.split("_")))


def _requests(context: Context, addresses: list[str]) -> Node:
    """A card for each roll request. One that cannot be read does not keep out the others."""
    found = []
    for address in addresses[:LISTED]:
        try:
            found.append(_request(context, address, button("Open it", address, "arrow-right")))
        except Refusal as refusal:
            found.append(notice("A roll request cannot be read.", str(refusal)))
    return found


def _change(context: Context, intended: Plan) -> Change:
    change = intended.change(context.state, context.new_id)
    check_room(context.state, len(change.characters.keys() - context.state.characters.ids))
    return change


def _read(_: Context, fields: Fields) -> Reply:
    text, source = fields.text("text"), fields.text("source") or "Code"
    if '"app"' not in text:  # a backup's notes may hold anything
        if PAGE_START in text:
            return Reply(go="#/live", draft={"page": text})
        if invite := _INVITE.search(text):
            return Reply(go=_trimmed(invite[0]))
    _unpacked(text, source)
    return Reply(draft={"code": text, "source": source})


def _apply(context: Context, _: Fields) -> Reply:
    unpacked = _offered(context)
    intended = planned(context, unpacked)
    change = _change(context, intended)
    if change == Change():
        raise Refusal("Import", "there is nothing new in it.")
    arrived = list(filter(None, change.characters.values()))
    names = [each.name for each in arrived]
    tables = sum(each.taken for each in intended.tables)
    stocked = [e.record for each in intended.adventures for e in each.deliveries if e.taken]
    has_new_rules = change.house and change.house.switched != context.state.house.switched
    parts = (
        names and (names[0] if len(names) == 1 else f"{len(names)} characters"),
        tables and words.counted(tables, "table"),
        stocked and (stocked[0].name if len(stocked) == 1 else inventory_of(stocked)),
        change.log and words.counted(len(change.log), "roll"),
        (change.bundles or change.journals) and "the journal",
        change.house and ("house rules" if has_new_rules else "favourites or lists"),
    )
    action = Action(
        f"Imported {', '.join(str(part) for part in parts if part)}", change, imported=True
    )
    reply = Reply(action, may_shed=context.draft.get(ANYWAY, default=False))
    are_copies = any(each.kind is ParcelKind.COPY for each in unpacked.parcels)
    if are_copies and arrived and context.device.runs_table:
        return replace(reply, go=url("#/table", game=arrived[0].game))
    if change.tables:
        return replace(reply, go=url("#/table" if tables else "#/scenes", table=max(change.tables)))
    return replace(reply, who=arrived[0].id if len(arrived) == 1 else None, go=HOME)


ROUTE = Route(screen, {"read": _read, "apply": _apply, "alone": _alone}, on_file="import.read")
