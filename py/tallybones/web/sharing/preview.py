"""What an import would do, and the choices that it leaves to the person."""

import htpy as h
from htpy import Node

from tallybones.games import game_of
from tallybones.play.character import Seat
from tallybones.play.house import House, switch_of
from tallybones.play.kept_list import KeptList
from tallybones.play.lineage import Relation
from tallybones.play.prepared import Record
from tallybones.play.scenes import Scene, Tracker
from tallybones.play.seating import tables_of
from tallybones.saves.adventure_import import AdventureImport, Delivery
from tallybones.saves.house_import import Keep, Namesake
from tallybones.saves.import_plan import Arrival, Plan, TableArrival, fitted, plan
from tallybones.saves.parcel import ParcelKind
from tallybones.saves.parcel_reader import Unpacked
from tallybones.web.core import words
from tallybones.web.core.context import Context
from tallybones.web.core.fields import Choice, Flag
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.prepared import contents_of, inventory_of
from tallybones.web.sharing.differences import side_by_side, texts_side_by_side
from tallybones.web.ui.controls import (
    card,
    chip,
    chip_row,
    chips,
    fold,
    hint,
    row,
    set_fields,
    switch,
)
from tallybones.web.ui.frame import notice

LISTED = 30
KEEP = "_keep."  # then an arrival's key
ANYWAY = Flag("_anyway", "Import anyway")
CHOICES = {Keep.OURS: "Keep mine", Keep.THEIRS: "Take incoming", Keep.BOTH: "Keep both"}
OUTCOMES = {
    Keep.OURS: "Your sheet stays as it is.",
    Keep.THEIRS: "Your sheet is replaced. Undo brings it back.",
    Keep.BOTH: "The incoming sheet is added as another character.",
}

INTO = "_into"  # the id of the table chosen


def planned(context: Context, unpacked: Unpacked) -> Plan:
    choices = {
        name.removeprefix(KEEP): context.draft.need(Choice(name, "Keep", Keep))
        for name in context.draft.texts
        if name.startswith(KEEP)
    }
    recent = context.draft.text(INTO), *context.device.tables
    return fitted(plan(context.state, unpacked.parcels, choices, recent), context.room)


def preview(context: Context, unpacked: Unpacked, intended: Plan) -> Node:
    new = [each for each in intended.arrivals if not each.here]
    by = {
        relation: [each for each in intended.arrivals if each.here and each.relation is relation]
        for relation in Relation
    }
    adds = [row(e.character.name, note=game_of(e.character.game).name) for e in new[:LISTED]]
    if len(new) > LISTED:
        adds.append(row(f"And {len(new) - LISTED} more characters"))
    if intended.rolls:
        adds.append(row(f"{words.counted(len(intended.rolls), 'roll')} for the log"))
    if (journal := intended.journal).rows or journal.journals:
        rows = words.counted(journal.rows, "row") if journal.rows else "Chapters"
        adds.append(row(f"{rows} for the journal"))
    adds += [row(each.table.name, note="A table") for each in intended.tables if each.is_new]
    tables = [_table(each) for each in intended.tables if not each.is_new]
    newer, older, diverged = by[Relation.NEWER], by[Relation.OLDER], by[Relation.DIVERGED]
    house = intended.house, intended.namesakes, intended.left_out
    stocked_up = (each.deliveries for each in intended.adventures)
    has_news = any((adds, tables, newer, diverged, intended.rolls_left_out, *house, *stocked_up))
    parcels, same = unpacked.parcels, by[Relation.SAME]
    notes = (
        len(parcels) > 1 and f"{len(parcels)} codes were read.",
        len(parcels) == 1
        and parcels[0].made
        and f"Made {words.ago(parcels[0].made, context.now)}.",
        same and f"{words.counted(len(same), 'character')} here already, unchanged.",
        len(
            {
                frozenset(e.house.switched)
                for e in parcels
                if e.house and e.kind is not ParcelKind.LISTS
            }
        )
        > 1
        and "Their house rules differ, and those of the last one count.",
    )
    return [
        _shortage(context, intended),
        [_clash(each) for each in diverged],
        [_namesake(each) for each in intended.namesakes[:LISTED]],
        bool(adds) and card("Adds", adds),
        [_adventure(context, each) for each in intended.adventures],
        bool(newer) and card("Replaces", _versions(newer)),
        bool(tables) and card("Tables that differ", tables),
        intended.house is not None
        and card("Changes", _house_changes(context.state.house, intended.house)),
        not (has_news or older) and card("Nothing new", h.p["It is all here already."]),
        bool(older) and card("Older" if has_news else "Nothing new", _versions(older)),
        hint(" ".join(str(note) for note in notes if note)),
    ]


def unread(unpacked: Unpacked) -> Node:
    found = []
    if refused := unpacked.refused:
        title = f"{words.counted(len(refused), 'code')} cannot be read."
        found.append(notice(title, f"{'One' if refused[1:] else 'It'} {refused[0]}"))
    if unpacked.unreadable:
        title = f"{words.counted(unpacked.unreadable, 'record')} cannot be read."
        found.append(notice(title, "The rest can be imported."))
    return found


def _shortage(context: Context, intended: Plan) -> Node:
    found = []
    if intended.rolls_left_out:
        title = f"No room for {words.counted(intended.rolls_left_out, 'roll')}."
        found.append(notice(title, "The oldest of the incoming ones are left out."))
    if names := intended.left_out:
        listed = ", ".join(names[:LISTED]) + ("…" if names[LISTED:] else "")
        found.append(notice("No room for some favourites or lists.", f"Left out: {listed}."))
    if not intended.fits:
        on = context.draft.get(ANYWAY, default=False)
        note = "Old undo steps, then your oldest rolls, are dropped to make room"
        anyway = switch(ANYWAY.label, set_fields(**{ANYWAY.name: not on}), on=on, note=note)
        found += [notice("This does not fit.", "Storage is nearly full."), card("", anyway)]
    return found


def _choosing(arrival: Arrival, keep: Keep) -> str:
    return set_fields(**{KEEP + arrival.key: keep})


def _flipping(record_id: str, taken: bool) -> str:
    return set_fields(**{KEEP + record_id: Keep.OURS if taken else Keep.THEIRS})


def _table(arrival: TableArrival) -> Node:
    note = "Turn it on to replace its seats, notes, rules, scenes, stash and fight here"
    choosing = _flipping(arrival.table.id, arrival.taken)
    return switch(arrival.table.name, choosing, on=arrival.taken, note=note)


def _versions(arrivals: list[Arrival]) -> Node:
    return [_version(each, in_detail=len(arrivals) <= LISTED) for each in arrivals]


def _version(arrival: Arrival, *, in_detail: bool) -> Node:
    here, on = arrival.here, arrival.keep is Keep.THEIRS
    if here is None:
        return None
    note = (
        f"Newer than {here.name} here"
        if arrival.relation is Relation.NEWER
        else f"Older than {here.name} here. Turn it on to go back to it"
    )
    target = _choosing(arrival, Keep.OURS if on else Keep.THEIRS)
    return [
        switch(arrival.character.name, target, on=on, note=note),
        in_detail
        and fold(
            f"differs-{arrival.key}".replace(".", "-"),
            "What differs",
            side_by_side(here, arrival.character),
        ),
    ]


def _clash(arrival: Arrival) -> Node:
    here, character = arrival.here, arrival.character
    if here is None:
        return None
    cause = (
        "Changed on both sides."
        if here.lineage and character.lineage
        else "Perhaps changed on both sides: an earlier release kept no record of changes."
    )
    return card(
        here.name,
        h.p[cause],
        side_by_side(here, character),
        _choices(here.name, arrival.key, arrival.keep),
        hint(OUTCOMES[arrival.keep]),
    )


def _namesake(each: Namesake) -> Node:
    what = "list" if isinstance(each.ours, KeptList) else "favourite"
    texts = [e.text if isinstance(e, KeptList) else e.expression for e in (each.ours, each.theirs)]
    return card(
        each.ours.name,
        h.p[f"You have a {what} of this name, and the incoming one differs."],
        texts_side_by_side(words.sentence(what), *texts),
        _choices(each.ours.name, each.key, each.keep),
    )


def _choices(name: str, key: str, chosen: Keep) -> Node:
    options = [
        chip(label, set_fields(**{KEEP + key: keep}), on=keep is chosen)
        for keep, label in CHOICES.items()
    ]
    return chip_row(options, "named", role="group", aria_label=f"What to keep of {name}")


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
        [row(e.name, note="A list") for e in theirs.lists if e not in ours.lists],
    ]


def _adventure(context: Context, adventure: AdventureImport) -> Node:
    table, deliveries = adventure.table, adventure.deliveries

    def describe(record: Record | KeptList) -> str:
        if isinstance(record, Scene):
            return words.joined("A scene", contents_of(table.prepared, record))
        if isinstance(record, Tracker):
            return words.joined("A tracker", record.limit and f"up to {record.limit:,}")
        if isinstance(record, KeptList):
            return "A list"
        is_foe = record.seat is Seat.FOE
        return ui_of(record.game).table.foes.line(record.sheet) if is_foe else "A ready-made hero"

    def delivery(each: Delivery) -> Node:
        record = each.record
        if each.here is None:
            return row(record.name, note=describe(record))
        note = f"{describe(record)}. Turn it on to replace {each.here.name} here"
        return switch(record.name, _flipping(each.key, each.taken), on=each.taken, note=note)

    tables = [
        chip(each.name, set_fields(**{INTO: each.id}), on=each.id == table.id)
        for each in tables_of(context.state, table.game)
    ]
    inventory = inventory_of(each.record for each in deliveries)
    return (bool(deliveries) or len(tables) > 1) and card(
        adventure.name or game_of(table.game).name,
        inventory and hint(f"{inventory}, for {table.name}."),
        len(tables) > 1 and chips("Table", tables, "named"),
        [
            delivery(each)
            for each in sorted(deliveries, key=lambda e: not isinstance(e.record, Scene))
        ],
    )
