"""The address `#/scene`: preparing one scene, with its foes tuned against their odds."""

from dataclasses import replace

import htpy as h
from htpy import Node

from tallybones.play.belongings import PROSE
from tallybones.play.character import NOTES as NOTES_LIMIT
from tallybones.play.character import Seat
from tallybones.play.journal import LINE
from tallybones.play.lineup import for_scene
from tallybones.play.log import INTENT
from tallybones.play.scenes import (
    COPIES,
    OF_A_CALL,
    Identified,
    Person,
    Scene,
    Squad,
    When,
    required,
)
from tallybones.play.seating import members
from tallybones.play.tables import Table
from tallybones.play.values import NAME as NAME_LIMIT
from tallybones.play.values import unused_name
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Number, Words
from tallybones.web.core.unsaved import typed
from tallybones.web.table import foes
from tallybones.web.table.here import HIDDEN, at, beside, real, table_here
from tallybones.web.table.outlook import Tuner, WhatIf, arms, outlook, tuners
from tallybones.web.table.scenes import shelf
from tallybones.web.table.scenes.editing import outcome_item, saved, scene_here
from tallybones.web.table.scenes.wording import name_of, occasion_of, terms_of
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import (
    button,
    buttons,
    card,
    control,
    icon_button,
    menu_item,
    switch,
)

TEXTS = {
    "name": Words("to", "Name", NAME_LIMIT),
    "text": Words("to", "To read out", LINE, lines=True),
    "notes": Words("to", "Notes", NOTES_LIMIT, lines=True),
    "tip": Words("to", "A tip for learners", INTENT),
}
EXAMPLES = {
    "text": "The players see this, and the name",
    "notes": "Only you see these",
    "tip": "One line on the rules, if you like",
}
PERSONS_TEXTS = {"name": TEXTS["name"], "notes": Words("to", "Notes", PROSE, lines=True)}
BY = Number("by", "Step", Range(-1, 1))


def screen(context: Context) -> Screen:
    try:
        table, scene = scene_here(context, context.draft)
    except Refusal:  # it was deleted, or its making was undone
        return shelf.screen(context)
    texts = [
        boxes.saved_field(
            context,
            field.label,
            getattr(scene, name),
            at(table, "scene.write", scene=scene.id, part=name),
            lines=field.lines,
            example=EXAMPLES.get(name, ""),
        )
        for name, field in TEXTS.items()
    ]
    keeping = h.div(".list.card")[
        menu_item("Send or back up", at(table, "#/adventure", only=scene.id), "share"),
        menu_item(
            "Delete", at(table, "scenes.delete", id=scene.id), "trash", "Its foes stay saved"
        ),
    ]
    main = h.div(".columns")[
        h.div(".column")[card("", texts), _calls(table, scene), _outcomes(table, scene)],
        h.div(".column")[_foes(context, table, scene), _people(context, table, scene), keeping],
    ]
    verb = "Join the fight" if table.fight and scene.is_only_a_fight else "Begin the scene"
    beginning = at(table, "staging.begin", scene=scene.id)
    dock = buttons(
        button("Done", boxes.done(at(table, "#/scenes")), "check"),
        control(".button.primary", beginning, data_begin_scene=scene.name)[verb],
    )
    return replace(beside(table, scene.name, main, dock), back=at(table, "#/scenes"))


def _group(title: str, *content: Node) -> Node:
    return h.section(".group")[h.h2[title], content]


def _calls(table: Table, scene: Scene) -> Node:
    rows = [
        menu_item(
            name_of(each),
            at(table, "#/ready", scene=scene.id, call=each.id),
            "dices",
            terms_of(each, table.game),
        )
        for each in scene.calls
    ]
    note = "" if rows else "A roll made ready, with its stakes"
    adding = menu_item("Add a call", at(table, "ready.new", scene=scene.id), "plus", note)
    return _group("Calls", h.div(".list.card")[rows, adding])


def _outcomes(table: Table, scene: Scene) -> Node:
    """Those of a call are listed with that call."""
    own = [each for each in scene.outcomes if each.when not in OF_A_CALL]
    rows = [outcome_item(table, scene, each, occasion_of(each, table, scene)) for each in own]
    new = at(table, "outcome.new", scene=scene.id, when=When.WON if scene.squads else When.ANY)
    note = "" if rows else "For a fight's end, a full tracker or a choice"
    return _group(
        "Outcomes", h.div(".list.card")[rows, menu_item("Add an outcome", new, "plus", note)]
    )


def _foes(context: Context, table: Table, scene: Scene) -> Node:
    def counting(foe_id: str, by: int) -> str:
        return at(table, "scene.count", scene=scene.id, foe=foe_id, by=by)

    def what_if(foe_id: str, by: int) -> WhatIf | None:
        if (count := scene.count(foe_id) + by) > COPIES.high:
            return None
        after = for_scene(context.state, table, scene.counting(foe_id, count))
        return WhatIf(after, counting(foe_id, by))

    lineup = for_scene(context.state, table, scene)
    picture = bool(scene.squads) and outlook(context, table, lineup)
    rows = [
        Tuner(
            table.prepared.foe(each.foe),
            each.count,
            what_if(each.foe, -1),
            what_if(each.foe, 1),
            at(table, "#/foes", scene=scene.id, saving=1, foe=each.foe),
        )
        for each in scene.squads
    ]
    absent = (each for each in table.prepared.foes if not scene.count(each.id))
    adding = buttons(
        *(button(each.name, counting(each.id, 1), "plus") for each in absent),
        button("New foe", at(table, "#/foes", saving=1, scene=scene.id), "pencil"),
    )
    hiding = at(table, "scene.hide", scene=scene.id, hidden=not scene.hides_foes)
    hidden = bool(rows) and switch(HIDDEN.label, hiding, on=scene.hides_foes)
    return _group(
        "Foes",
        card("", tuners(context, table, rows), adding, hidden),
        picture,
        bool(rows) and arms(table, lineup),
    )


def _people(context: Context, table: Table, scene: Scene) -> Node:
    def person(each: Person) -> Node:
        def writing(part: str) -> str:
            return at(table, "scene.describe", scene=scene.id, person=each.id, part=part)

        removing = at(table, "scene.remove", scene=scene.id, id=each.id)
        about = f"Notes on {each.name}"
        return h.div(".stack.person")[
            h.div(".row")[
                boxes.saved_box(context, f"Name of {each.name}", each.name, writing("name")),
                icon_button(f"Remove {each.name}", removing, "trash"),
            ],
            boxes.saved_box(
                context, about, each.notes, writing("notes"), lines=True, example=about
            ),
        ]

    adding = boxes.adding_box(context, "person", at(table, "scene.meet", scene=scene.id))
    return _group("People", card("", [person(each) for each in scene.people], adding))


def _new(context: Context, fields: Fields) -> Reply:
    """Make a scene: an empty one or, with `present`, one of the foes who are on the table."""
    table = real(context, table_here(context, fields))
    prepared, counts = table.prepared, dict[str, int]()
    for each in members(context.state, table, Seat.FOE) if fields.text("present") else ():
        prepared, kept = prepared.keeping(foes.pattern_of(each, context.new_id()))
        counts[kept.id] = COPIES.check(kept.name, counts.get(kept.id, 0) + 1)
    name = unused_name(prepared.scenes, "Scene 1")
    scene = Scene(context.new_id(), name, tuple(Squad(*each) for each in counts.items()))
    reply = saved(context, "created", replace(table, prepared=prepared), scene)
    return replace(reply, go=at(table, "#/scene", scene=scene.id))


def _write(context: Context, fields: Fields) -> Reply:
    (table, scene), part = scene_here(context, fields), fields.text("part")
    text = typed(fields, TEXTS[part], over=getattr(scene, part))
    return saved(context, f"{part} saved", table, replace(scene, **{part: text}))  # type: ignore[arg-type]  # each is a text


def _count(context: Context, fields: Fields) -> Reply:
    table, scene = scene_here(context, fields)
    foe = table.prepared.foe(fields.text("foe"))
    count = max(0, scene.count(foe.id) + fields.need(BY))
    return saved(context, f"{foe.name}, {count}", table, scene.counting(foe.id, count))


def _hide(context: Context, fields: Fields) -> Reply:
    (table, scene), hides = scene_here(context, fields), fields.need(HIDDEN)
    what = f"its foes start {'hidden' if hides else 'in view'}"
    return saved(context, what, table, replace(scene, hides_foes=hides))


def _meet(context: Context, fields: Fields) -> Reply:
    table, scene = scene_here(context, fields)
    person = Person(context.new_id(), TEXTS["name"].parse(fields.text("to")))
    return saved(context, f"added {person.name}", table, scene.with_part(person))


def _describe(context: Context, fields: Fields) -> Reply:
    (table, scene), part = scene_here(context, fields), fields.text("part")
    old = required(scene.people, fields.text("person"), "Person")
    new = replace(old, **{part: typed(fields, PERSONS_TEXTS[part], over=getattr(old, part))})
    return saved(context, f"{new.name} saved", table, scene.with_part(new))


def _remove(context: Context, fields: Fields) -> Reply:
    """Remove a person, an outcome, or a call with its outcomes."""
    table, scene = scene_here(context, fields)
    parts: tuple[Identified, ...] = (*scene.calls, *scene.outcomes, *scene.people)
    gone = required(parts, fields.text("id"), "Remove")
    reply = saved(context, f"{type(gone).__name__.lower()} removed", table, scene.without(gone.id))
    return replace(reply, quiet=False, go=fields.text("then") or None, returning=True)


ROUTE = Route(
    screen,
    {
        "new": _new,
        "write": _write,
        "count": _count,
        "hide": _hide,
        "meet": _meet,
        "describe": _describe,
        "remove": _remove,
    },
)
