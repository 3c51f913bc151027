"""The actions that can be undone, each by name."""

import htpy as h

from tallybones.play.character import Seat
from tallybones.play.undo import undo
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.context import Context, Reply, Route, Screen
from tallybones.web.core.fields import Fields
from tallybones.web.core.links import HOME
from tallybones.web.screens.log import views
from tallybones.web.ui.controls import empty, hint, menu_item


def screen(context: Context) -> Screen:
    rows = [
        menu_item(
            step.label,
            f"undo.steps?to={step.id}",
            "undo-2",
            f"Undo this and {later} since" if later else "Undo this",
        )
        for later, step in enumerate(context.state.steps.newest_first())
    ]
    listing = [hint("An undone roll stays in the log, marked."), h.div(".list.card")[rows]]
    nothing = empty(
        "undo-2", "Nothing to undo", hint("Rolls, wounds and edits will be listed here.")
    )
    return Screen("Log", [views(context, "Actions"), listing if rows else nothing], tab="log")


def _steps(context: Context, fields: Fields) -> Reply:
    """The latest step, or all of them back `to` one. An id stays right if another tab has acted."""
    steps = context.state.steps
    wanted = fields.text("to")
    if wanted and wanted not in steps.ids:
        raise Refusal("Undo", "that action has been undone already.")
    count = len(steps.ids) - steps.ids.index(wanted) if wanted else 1
    change, latest = undo(context.state, count), context.state.latest_step
    told = latest.label if latest and count == 1 else words.counted(count, "action")
    # A deleted character who comes back is the one that the player was looking for.
    back = [e for e in change.characters.values() if e and not context.state.characters.get(e.id)]
    who = back[0].id if len(back) == 1 and back[0].seat is not Seat.FOE else None
    gone = any(
        each in context.session.route for each, kept in change.characters.items() if not kept
    )
    return Reply(change=change, who=who, go=HOME if gone else None, say=f"Undone: {told}")


ROUTE = Route(screen, {"steps": _steps})
