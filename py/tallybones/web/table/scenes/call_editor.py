"""The address `#/ready`: making one of a scene's calls ready."""

from dataclasses import replace

import htpy as h

from tallybones.play import scenes
from tallybones.play.scenes import OF_A_CALL, Call, Scene, required
from tallybones.play.tables import Table
from tallybones.play.values import Text
from tallybones.rules.refusal import Refusal
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields, Words
from tallybones.web.core.questions import asked
from tallybones.web.core.unsaved import typed
from tallybones.web.core.urls import request_at, url_of
from tallybones.web.forms.game import ui_of
from tallybones.web.forms.roll_fields import INTENT, STAKES
from tallybones.web.table.here import at, beside, party
from tallybones.web.table.scenes import editor, terms
from tallybones.web.table.scenes.editing import outcome_item, saved, scene_here
from tallybones.web.table.scenes.wording import OCCASIONS, terms_of
from tallybones.web.ui import boxes
from tallybones.web.ui.controls import button, buttons, card, chip, chips, fold, menu_item

LINK = Words("link", "Another kind of roll", Text(1000))
TIP = replace(INTENT, name="tip", label="A tip for learners")
TEXTS = {each.name: each for each in (INTENT, STAKES, terms.USE, LINK, TIP)}


def screen(context: Context) -> Screen:
    try:
        table, scene, call = _here(context, context.draft)
    except Refusal:  # it was removed, or its making was undone
        return editor.screen(context)

    def action(verb: str, **fields: object) -> str:
        return at(table, f"ready.{verb}", scene=scene.id, call=call.id, **fields)

    def box(part: str, label: str, example: str) -> h.Node:
        writing = action("write", part=part)
        return boxes.saved_field(context, label, getattr(call, part), writing, example=example)

    names = [
        chip(name, action("use", to=name), on=name == call.use)
        for name in terms.rollable_names(context, table)
    ]
    outcomes = [
        [outcome_item(table, scene, e, OCCASIONS[when]) for e in scene.outcomes_of(call.id, when)]
        or menu_item(
            OCCASIONS[when],
            at(table, "outcome.new", scene=scene.id, when=when, of=call.id),
            "plus",
            "Add an outcome",
        )
        for when in OF_A_CALL
    ]
    back = at(table, "#/scene", scene=scene.id)
    removing = at(table, "scene.remove", scene=scene.id, id=call.id, then=back)
    main = [
        card(
            "",
            box(INTENT.name, INTENT.label, "Slip past the guards"),
            box(STAKES.name, STAKES.label, "They raise the alarm"),
            not call.link
            and [
                chips(terms.USE.label, names, "named"),
                h.div(".inline")[box(terms.USE.name, "Or any name", "As on their sheet")],
                terms.difficulties(table.game, call.difficulty, action("difficulty")),
            ],
            terms.chances(context, table, call, party(context, table)),
        ),
        h.div(".list.card")[outcomes],
        fold(
            "call-more",
            "More",
            box(LINK.name, LINK.label, "Fill in its form, and paste its address"),
            box(TIP.name, TIP.label, "One line on the rules"),
            note=call.link and terms_of(call, table.game),
        ),
        menu_item("Remove the call", removing, "trash"),
    ]
    done = buttons(button("Done", boxes.done(back), "check", "primary"))
    return replace(beside(table, "A call", main, done), subtitle=scene.name, back=back)


def _here(context: Context, fields: Fields) -> tuple[Table, Scene, Call]:
    table, scene = scene_here(context, fields)
    return table, scene, required(scene.calls, fields.text("call"), "Call")


def _new(context: Context, fields: Fields) -> Reply:
    table, scene = scene_here(context, fields)
    use = next(iter(terms.rollable_names(context, table)), "")
    call = Call(context.new_id(), terms.usual_difficulty(table.game), use)
    reply = saved(context, "call added", table, scene.with_part(call))
    return replace(reply, go=at(table, "#/ready", scene=scene.id, call=call.id))


def _write(context: Context, fields: Fields) -> Reply:
    (table, scene, call), part = _here(context, fields), fields.text("part")
    text = typed(fields, TEXTS[part], over=getattr(call, part))
    if part == LINK.name and text:
        text = _roll_link(text, table)
    return saved(context, "call saved", table, scene.with_part(replace(call, **{part: text})))  # type: ignore[arg-type]  # each is a text


def _roll_link(pasted: str, table: Table) -> str:
    request = request_at(pasted[max(0, pasted.find("#")) :]).without("who", "table", "dice")
    if request.route not in {each.route for each in ui_of(table.game).forms}:
        raise Refusal(LINK.label, "paste the address of one of this game's rolls.")
    return scenes.LINK.check(LINK.label, url_of(request))


def _use(context: Context, fields: Fields) -> Reply:
    table, scene, call = _here(context, fields)
    use = terms.USE.parse(fields.text("to"))
    return saved(context, f"a call for {use}", table, scene.with_part(replace(call, use=use)))


def _difficulty(context: Context, fields: Fields) -> Reply:
    table, scene, call = _here(context, fields)
    number = ui_of(table.game).table.difficulty.number
    call = replace(call, difficulty=asked(fields, replace(number, name="to"), number.label))
    return saved(
        context, f"a call at {number.label} {call.difficulty}", table, scene.with_part(call)
    )


ROUTE = Route(screen, {"new": _new, "write": _write, "use": _use, "difficulty": _difficulty})
