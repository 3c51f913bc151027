"""Importing a file, a code or a link. What it would change is always shown first."""

import re
from functools import lru_cache

import htpy as h
from htpy import Node

from tallybones.play.games import game_of
from tallybones.play.history import Action, check_room
from tallybones.play.house import House, switch_of
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.importing import Arrival, Plan, plan
from tallybones.saves.parcel import MAX_BYTES, Kind, Parcel
from tallybones.saves.unpacking import Unpacked, unpack
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag
from tallybones.web.core.links import HOME, fields_of, link, path_of
from tallybones.web.games.registry import kind_of, roll_for, rollers
from tallybones.web.ui.controls import button, buttons, card, hint, row, set_fields, switch
from tallybones.web.ui.icons import icon

LISTED = 30
_ROLL_LINK = re.compile(r"#/(?:\w+/[\w-]+|dice)\?\S+")


@lru_cache(maxsize=1)
def _unpacked(text: str, source: str) -> Unpacked:
    try:
        return unpack(text, source)
    except Refusal:
        # An installed app on an iPhone never receives links, so they get pasted here.
        if len(text) < MAX_BYTES and "{" not in text and (found := _ROLL_LINK.search(text)):
            return Unpacked(Parcel(Kind.REQUEST, 0, request=found[0]))
        raise


def _offered(context: Context) -> Unpacked:
    return _unpacked(context.draft.text("code"), context.draft.text("source") or "Code")


def screen(context: Context) -> Screen:
    if not context.draft.text("code"):
        return _asking(context)
    try:
        unpacked = _offered(context)
        parcel = unpacked.parcel
        main, go_on = _request(context, parcel) if parcel.request else _preview(context, unpacked)
    except Refusal as refusal:
        return _asking(context, refusal)
    dock = buttons(button("Cancel", "#/import"), go_on)
    return Screen("Import", main, "Nothing has changed yet", tab="settings", back=HOME, dock=dock)


def _asking(context: Context, refusal: Refusal | None = None) -> Screen:
    paste = h.textarea(
        "#pasted", name="text", rows=5, data_draft=True, autocapitalize="off", spellcheck="false"
    )[context.draft.text("text")]
    # No `accept`: a backup may have been given any ending on its way here.
    pick = h.input(".unseen", type="file", data_most=MAX_BYTES)
    main = [
        h.form("#import.card", data_act="import.read")[
            h.label(".field")[
                h.span(".label")["Code", h.small["Or a link. Text around it does no harm"]], paste
            ]
        ],
        hint("You will see what it adds or replaces before anything changes."),
    ]
    dock = buttons(
        h.label(".button")[icon("upload"), "Choose a file", pick],
        h.button(".button.primary", type="submit", form="import")[
            icon("clipboard-paste"), "Read it"
        ],
    )
    return Screen("Import", main, tab="settings", back="#/settings", dock=dock, refusal=refusal)


def _request(context: Context, parcel: Parcel) -> tuple[Node, Node]:
    route, fields = path_of(parcel.request), fields_of(parcel.request)
    kind_of(route)
    roll = roll_for(context, route, fields, rollers(context, route, "")[0])
    terms = [
        row(name.replace("_", " ").capitalize(), note=text[:300]) for name, text in fields.items()
    ]
    main = card(f"A roll request: {roll.title}", terms[:LISTED])
    return main, button("Open it", link(f"#/{route}", fields), "arrow-right", "primary")


def _taking(arrival: Arrival) -> Flag:
    return Flag(f"_take.{arrival.character.id}", arrival.character.name)


def _skipped(context: Context, arrival: Arrival) -> bool:
    """An older sheet never replaces a newer one unless it is asked for."""
    return not context.draft.get(_taking(arrival), default=not arrival.older)


def _change(context: Context, planned: Plan) -> Change:
    return planned.change({e.character.id for e in planned.arrivals if _skipped(context, e)})


def _preview(context: Context, unpacked: Unpacked) -> tuple[Node, Node]:
    parcel = unpacked.parcel
    planned = plan(context.state, parcel)
    new = [each for each in planned.arrivals if not each.replaces]
    same = [each for each in planned.arrivals if each.is_same]
    check_room(context.state, len(new))
    adds = [row(e.character.name, note=game_of(e.character.game).name) for e in new[:LISTED]]
    adds += [row(f"And {len(new) - LISTED} more characters")] * (len(new) > LISTED)
    adds += [row(f"{words.counted(len(planned.rolls), 'roll')} for the log")] * bool(planned.rolls)
    replaces = [
        switch(
            each.character.name,
            set_fields(**{_taking(each).name: _skipped(context, each)}),
            on=not _skipped(context, each),
            note=f"Older than {each.replaces.name} here. Turn it on to go back to it"
            if each.older
            else f"Newer than {each.replaces.name} here",
        )
        for each in planned.arrivals
        if each.replaces and not each.is_same
    ]
    notes = (
        parcel.made and f"Made {words.ago(parcel.made, context.now)}.",
        same and f"{words.counted(len(same), 'character')} here already, unchanged.",
        planned.rolls_left_out and f"No room in the log for {planned.rolls_left_out} older rolls.",
        unpacked.unreadable and f"{words.counted(unpacked.unreadable, 'record')} cannot be read.",
    )
    has_news = _change(context, planned) != Change()
    main: Node = [
        bool(adds) and card("Adds", adds),
        bool(replaces) and card("Replaces", replaces),
        planned.house is not None
        and card("Changes", _house_changes(context.state.house, planned.house)),
        not (adds or replaces or planned.house)
        and card("Nothing new", h.p["It is all here already."]),
        hint(" ".join(str(note) for note in notes if note)),
    ]
    return main, button("Import", "import.apply" if has_news else "", "check", "primary")


def _house_changes(ours: House, theirs: House) -> Node:
    flipped = sorted(set(ours.switched) ^ set(theirs.switched))
    return [
        [
            row(
                switch_of(each).name,
                note=f"House rule, turned {'on' if each in theirs.switched else 'off'}",
            )
            for each in flipped
        ],
        [
            row(e.name, note="A favourite roll")
            for e in theirs.favourites
            if e not in ours.favourites
        ],
    ]


def _read(_: Context, fields: Fields) -> Reply:
    text, source = fields.text("text"), fields.text("source") or "Code"
    _unpacked(text, source)
    return Reply(draft={"code": text, "source": source})


def _apply(context: Context, _: Fields) -> Reply:
    parcel = _offered(context).parcel
    change = _change(context, plan(context.state, parcel))
    names = [each.name for each in change.characters.values() if each]
    told = (
        names and (names[0] if len(names) == 1 else f"{len(names)} characters"),
        change.log and words.counted(len(change.log), "roll"),
        change.house and "house rules",
    )
    action = Action(
        f"Imported {', '.join(str(part) for part in told if part)}", change, imported=True
    )
    if parcel.kind is Kind.COPY and parcel.characters and context.device.runs_table:
        return Reply(action, go=link("#/table", game=parcel.characters[0].game))
    return Reply(action, who=next(iter(change.characters)) if len(names) == 1 else None, go=HOME)


ROUTE = Route(screen, {"read": _read, "apply": _apply})
