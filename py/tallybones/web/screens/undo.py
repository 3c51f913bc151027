"""The actions that can be undone or redone, each by name."""

import htpy as h

from tallybones.play import history
from tallybones.play.character import Seat
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import HOME, link
from tallybones.web.games.telling import revised
from tallybones.web.screens.log import views
from tallybones.web.ui.controls import empty, hint, menu_item


def screen(context: Context) -> Screen:
    undone = list(context.state.undone.newest_first())
    redoable = [
        menu_item(step.label, link("undo.redo", to=step.id), "redo-2", _note("Redo", n, "before"))
        for n, step in zip(reversed(range(len(undone))), undone, strict=True)
    ]
    undoable = [
        menu_item(step.label, link("undo.steps", to=step.id), "undo-2", _note("Undo", n, "since"))
        for n, step in enumerate(context.state.steps.newest_first())
    ]
    listing = [
        hint("An undone roll stays in the log, marked."),
        bool(redoable) and h.div(".list.card.undone")[redoable],
        bool(undoable) and h.div(".list.card")[undoable],
    ]
    nothing = empty(
        "undo-2", "Nothing to undo", hint("Rolls, wounds and edits will be listed here.")
    )
    main = [views(context, "Actions"), listing if redoable or undoable else nothing]
    return Screen("Log", main, tab="log")


def _note(verb: str, others: int, when: str) -> str:
    return f"{verb} this and {others} {when}" if others else f"{verb} this"


def _undo(context: Context, fields: Fields) -> Reply:
    count = _count(list(context.state.steps.ids[::-1]), fields.text("to"), "Undo")
    change = history.undo(context.state, count)
    return _moved(context, change, "Undone", [e.label for e in change.undone.values() if e])


def _redo(context: Context, fields: Fields) -> Reply:
    count = _count(list(context.state.undone.ids), fields.text("to"), "Redo")
    change = history.redo(context.state, count)
    return _moved(context, change, "Redone", [e.label for e in change.steps.values() if e])


def _count(ids: list[str], wanted: str, verb: str) -> int:
    """One step, or all of them as far as `wanted`. An id stays right if another tab has acted."""
    if wanted and wanted not in ids:
        raise Refusal(verb, f"that action has been {verb.lower()}ne already.")
    return ids.index(wanted) + 1 if wanted else 1


def _moved(context: Context, change: Change, done: str, labels: list[str]) -> Reply:
    told = labels[0] if len(labels) == 1 else words.counted(len(labels), "action")
    characters = context.state.characters
    # A deleted character who comes back is the one that the player was looking for.
    back = [each for each in change.characters.values() if each and not characters.get(each.id)]
    who = back[0].id if len(back) == 1 and back[0].seat is not Seat.FOE else None
    route = context.session.route
    gone = any(
        each in route for each, kept in {**change.characters, **change.tables}.items() if not kept
    )
    forms = revised(context.state, change.log, context.dice)
    go = ("#/table" if "table=" in route else HOME) if gone else None
    return Reply(change=change, who=who, go=go, revised=forms, say=f"{done}: {told}")


ROUTE = Route(screen, {"steps": _undo, "redo": _redo})
