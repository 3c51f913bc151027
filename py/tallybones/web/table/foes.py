"""The one place for foes: those that are saved, and a form to make or change one."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play import seating
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Character, Seat
from tallybones.play.prepared import Foe
from tallybones.play.scenes import COPIES
from tallybones.play.state import Overlaid
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Flag, Notation, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.foe import Statistic
from tallybones.web.forms.game import ui_of
from tallybones.web.table import blows
from tallybones.web.table.here import HIDDEN, at, beside, real, saving, table_here
from tallybones.web.ui.controls import (
    button,
    buttons,
    chip,
    chips,
    icon_button,
    menu_item,
    number_chips,
    set_fields,
    text_box,
)

NAME = Words("name", "Name", NAME_LIMIT)
NOTES = Words("notes", "Notes", NOTES_LIMIT, lines=True)
COUNT = Number("count", "How many", COPIES)
SAVING = Flag("saving", "Saving")  # a scene's editor sent for the form, so it seats nobody
SAVED = "foe"  # the field that names the saved foe that the form started from


def screen(context: Context) -> Screen:
    table, draft = table_here(context), context.draft
    saved, is_saving = _saved(context, table), draft.get(SAVING, default=False)
    form = h.form("#foes.stack", data_act="foes.save" if is_saving else "foes.add")[
        not saved and _ladder(draft, table),
        text_box(NAME, draft.text(NAME.name), "Bandit"),
        not is_saving and inputs.number_row(COUNT, draft.get(COUNT, 1)),
        [_statistic(draft, each) for each in ui_of(table.game).table.foes.statistics],
        not is_saving and _hiding_switch(draft),
        text_box(NOTES, draft.text(NOTES.name), lines=True),
    ]
    submit = h.button(".button.primary", type="submit", form="foes")
    saves = button("Save changes" if saved else "Save for later", "foes.save")
    dock = (
        buttons(submit["Save the foe"]) if is_saving else buttons(saves, submit["Add to the table"])
    )
    if saved or is_saving:
        main = [form, _keeping(table, saved) if saved else None]
        one = beside(table, saved.name if saved else "New foe", main, dock)
        return replace(one, back=_came_from(context, table))
    if not table.prepared.foes:
        return beside(table, "Foes", form, dock)
    both = h.div(".columns")[_shelf(context, table), h.section(".group")[h.h2["A new foe"], form]]
    return beside(table, "Foes", both, dock)


def _shelf(context: Context, table: Table) -> Node:
    line = ui_of(table.game).table.foes.line
    present = Counter(each.group for each in seating.members(context.state, table, Seat.FOE))
    rows = [
        h.div(".prepared")[
            h.a(".label", href=at(table, "#/foes", foe=each.id))[
                h.b[each.name],
                h.small[words.joined(line(each.sheet), bool(count) and f"{count} at the table")],
            ],
            icon_button(
                f"Add {each.name} to the table",
                at(table, "foes.bring", foe=each.id),
                "plus",
                repeats=True,
            ),
        ]
        for each in table.prepared.foes
        for count in [present[each.name]]
    ]
    return h.section(".group")[h.h2["Saved foes"], h.div(".list.card")[rows]]


def _hiding_switch(draft: Fields) -> Node:
    note = "On linked phones and the display"
    return inputs.toggle(HIDDEN, on=draft.get(HIDDEN, default=False), note=note)


def _saved(context: Context, table: Table) -> Foe | None:
    return table.prepared.foe(named) if (named := context.draft.text(SAVED)) else None


def _came_from(context: Context, table: Table) -> str:
    scene = context.draft.text("scene")
    return at(table, "#/scene", scene=scene) if scene else at(table, "#/foes")


def _ladder(draft: Fields, table: Table) -> Node:
    foes = ui_of(table.game).table.foes
    named = [
        chip(
            name,
            set_fields(**{NAME.name: name, **given}),
            on=name == draft.text(NAME.name),
            note=words.joined(
                *(
                    f"{e.field.label} {given[e.field.name]}"
                    for e in foes.statistics
                    if e.field.name in given
                )
            ),
        )
        for name, given in foes.ladder
    ]
    return bool(named) and chips(
        "From the rules", named, "named.starting", "The rest is yours to choose"
    )


def _statistic(draft: Fields, statistic: Statistic) -> Node:
    field, note = statistic.field, statistic.note
    text = draft.text(field.name)
    if isinstance(field, Notation):
        usual = [
            chip(dice, set_fields(**{field.name: dice}), on=dice == text)
            for dice in map(str, statistic.offered)
        ]
        typed = text_box(replace(field, label="Or any dice"), text, "Such as 2d6+1", code=True)
        return [chips(field.label, usual, "equal", note), h.div(".inline")[typed]]
    try:
        value, refused = draft.get(field, statistic.usual), ""
    except Refusal:  # the form stays, and its button says what is wrong
        value, refused = None, text
    if statistic.offered:
        return number_chips(field, tuple(statistic.offered), value, inputs.entering(field), note)
    return inputs.number_row(field, value or 0, note, refused)


def _keeping(table: Table, saved: Foe) -> Node:
    return h.div(".list.card")[
        menu_item("Send or back up", at(table, "#/adventure", only=saved.id), "share"),
        menu_item(
            "Delete", at(table, "foes.delete", foe=saved.id), "trash", "It leaves its scenes too"
        ),
    ]


def _texts(foe: Foe) -> Mapping[str, str]:
    values = {name: str(n) for name, n in ui_of(foe.game).table.foes.read(foe.sheet).items()}
    return {NAME.name: foe.name, NOTES.name: foe.notes, **values}


def _on_arrival(context: Context) -> Reply:
    try:
        saved = _saved(context, table_here(context))
    except Refusal:  # the screen will say what is wrong
        return Reply()
    return Reply(draft=_texts(saved) if saved else None)


def _made(context: Context, table: Table) -> Foe:
    draft, foes, saved = context.draft, ui_of(table.game).table.foes, _saved(context, table)
    name = draft.need(NAME)
    values: dict[str, Any] = {}
    for each in foes.statistics:
        if each.field not in draft and each.usual is None:
            raise Refusal(each.field.label, "choose one for this foe.")
        values[each.field.name] = draft.get(each.field, each.usual)
    sheet = foes.made(values, saved.sheet if saved else None)
    foe_id = saved.id if saved else context.new_id()
    return Character(foe_id, table.game, name, sheet, draft.get(NOTES, ""), Seat.FOE)


def _add(context: Context, _: Fields) -> Reply:
    table = table_here(context)
    patterns = [_made(context, table)] * context.draft.get(COUNT, 1)
    return brought_in(context, table, patterns, hidden=context.draft.get(HIDDEN, default=False))


def _bring(context: Context, fields: Fields) -> Reply:
    """Bring in one saved foe, and stay, since there are often more to bring."""
    table = table_here(context, fields)
    foe, hidden = table.prepared.foe(fields.text(SAVED)), context.draft.get(HIDDEN, default=False)
    reply = brought_in(context, table, [foe], hidden=hidden)
    return replace(reply, go=None)


def _delete(context: Context, fields: Fields) -> Reply:
    table = table_here(context, fields)
    gone = table.prepared.foe(fields.text(SAVED))
    table = replace(table, prepared=table.prepared.without(gone.id))
    return Reply(saving(context, f"Deleted {gone.name}", table), go=_came_from(context, table))


def _save(context: Context, _: Fields) -> Reply:
    table = real(context, table_here(context))
    foe = _made(context, table)
    prepared = table.prepared.with_record(foe)
    if named := context.draft.text("scene"):
        scene = prepared.scene(named)
        prepared = prepared.with_record(scene.counting(foe.id, scene.count(foe.id) or 1))
    action = saving(context, f"Saved {foe.name}", replace(table, prepared=prepared))
    return Reply(action, go=_came_from(context, table))


def _seat_of(context: Context, fields: Fields) -> tuple[Table, Foe]:
    foe = context.character(fields.text("who"))
    if table := context.state.table_of(foe.id):
        return table, foe
    raise Refusal("Who", f"{foe.name} is at no table.")


def _keep(context: Context, fields: Fields) -> Reply:
    table, foe = _seat_of(context, fields)
    prepared, saved = table.prepared.keeping(pattern_of(foe, context.new_id()))
    if prepared is table.prepared:
        return Reply(say=f"{saved.name} is saved already")
    return Reply(saving(context, f"Saved {saved.name}", replace(table, prepared=prepared)))


def _attack(context: Context, fields: Fields) -> Reply:
    """Attack from a foe's own sheet, with the weapon that was tapped."""
    table, foe = _seat_of(context, fields)
    aim = replace(table.aim(foe.id), weapon=fields.text("weapon"))
    armed = Overlaid(
        context.state.tables, {table.id: replace(table, aims=table.aims | {foe.id: aim})}
    )
    choosing = Fields({**fields.texts, "table": table.id, blows.CHOOSE.name: "1"})
    return blows.attack(replace(context, state=replace(context.state, tables=armed)), choosing)


def pattern_of(foe: Foe, pattern_id: str) -> Foe:
    """A foe in play as it was made: unhurt, with no effects and no number."""
    is_numbered = foe.group and re.fullmatch(f"{re.escape(foe.group)} [0-9]+", foe.name)
    sheet = replace(ui_of(foe.game).table.foes.healed(foe.sheet), effects=())
    name = foe.group if is_numbered else foe.name
    return Character(pattern_id, foe.game, name, sheet, foe.notes, Seat.FOE)


def copied(
    context: Context, table: Table, patterns: Sequence[Foe], *, hidden: bool
) -> tuple[Table, list[Foe]]:
    """Fresh foes, numbered, and the table with them at it and in any fight that is on."""
    table, known = real(context, table), seating.members(context.state, table)
    new: list[Foe] = []
    for each in patterns:
        called = unused_name((*known, *new), each.name)
        new.append(replace(each, id=context.new_id(), name=called, group=each.name))
    table = seating.with_members(context.state, table, (each.id for each in new))
    if hidden:
        table = table.hiding(each.id for each in new)
    if table.fight:
        from tallybones.play.fights import joined

        table = joined(table, new)
    return table, new


def brought_in(
    context: Context, table: Table, patterns: Sequence[Foe], *, hidden: bool = False
) -> Reply:
    table, new = copied(context, table, patterns, hidden=hidden)
    counts = Counter(each.name for each in patterns)
    label = f"Added {', '.join(f'{name} {words.TIMES} {n}' for name, n in counts.items())}"
    return Reply(saving(context, label, table, *new), go=at(table, "#/table"))


ROUTE = Route(
    screen,
    {
        "add": _add,
        "bring": _bring,
        "save": _save,
        "delete": _delete,
        "keep": _keep,
        "attack": _attack,
    },
    _on_arrival,
)
