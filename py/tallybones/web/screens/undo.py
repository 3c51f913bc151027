"""The actions that can be undone or redone, each by name."""

import htpy as h

from tallybones.play import history
from tallybones.play.character import Seat
from tallybones.play.state import State, Step
from tallybones.web.core import events, words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.session import NOBODY
from tallybones.web.core.urls import HOME, path_of, url
from tallybones.web.rolls.revisions import aftermath, revised
from tallybones.web.ui.controls import empty, hint, menu_item


def screen(context: Context) -> Screen:
    undone = list(context.state.undone.newest_first())
    redoable = [
        menu_item(
            _label(context, step),
            url("undo.redo", to=step.id),
            "redo-2",
            _note("Redo", n, "before"),
        )
        for n, step in zip(reversed(range(len(undone))), undone, strict=True)
    ]
    undoable = [
        menu_item(
            _label(context, step),
            url("undo.steps", to=step.id),
            "undo-2",
            _note("Undo", n, "since"),
        )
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
    main = listing if redoable or undoable else nothing
    return Screen("Actions", main, tab="journal", back=context.session.came_from or HOME)


def _label(context: Context, step: Step) -> str:
    return events.step_label(context.state, step)


def _note(verb: str, others: int, when: str) -> str:
    return f"{verb} this and {others} {when}" if others else f"{verb} this"


def _undo(context: Context, fields: Fields) -> Reply:
    moved = history.undo(context.state, context.keeper(), fields.text("to"))
    return _reply(context, moved, "Undone")


def _redo(context: Context, fields: Fields) -> Reply:
    moved = history.redo(context.state, context.keeper(), fields.text("to"))
    return _reply(context, moved, "Redone")


def _describe(state: State, moved: history.Moved, done: str) -> str:
    own = [each for each in moved.steps if not each.theirs] or moved.steps
    label = events.step_label(state.after(moved.change), own[0])
    text = (
        events.without_what_is_left(label) if len(own) == 1 else words.counted(len(own), "action")
    )
    if turns := len(moved.steps) - len(own):
        text += f", and {words.counted(turns, 'turn')} since"
    if moved.too_old:
        return f"Too old to take back in full: {text}"
    if moved.overtaken:
        text += ". Some of it was changed since, and stays so"
    return aftermath(state, moved.change, f"{done}: {text}")


def _reply(context: Context, moved: history.Moved, done: str) -> Reply:
    change = moved.change
    characters = context.state.characters
    # A deleted character who comes back is the one that the player was looking for.
    back = [each for each in change.characters.values() if each and not characters.get(each.id)]
    after = context.state.after(change)
    is_own = len(back) == 1 and not after.is_in_an_adventure(back[0].id)
    who = back[0].id if is_own and back[0].seat is not Seat.FOE else None
    route = context.session.route
    gone = any(
        each in route for each, kept in {**change.characters, **change.tables}.items() if not kept
    )
    forms = revised(context.state, change, context.dice)
    go = ("#/table" if "table=" in route else HOME) if gone else None
    restored = (e for e in change.tables.values() if e and not context.state.tables.get(e.id))
    if adventure := next((each for each in restored if each.is_solo), None):
        go = url("#/table", table=adventure.id)
    elif gone and context.adventure:
        go = (
            url(HOME, who=NOBODY)
            if context.adventure.id not in after.tables.ids
            else url("#/table", table=context.adventure.id)
        )
    return Reply(
        change=change,
        who=who,
        go=go,
        revised=forms,
        say=_describe(context.state, moved, done),
        see_also=None if path_of(route) == "undo" else ("All actions", "#/undo"),
    )


ROUTE = Route(screen, {"steps": _undo, "redo": _redo})
