"""The actions that can be undone, each by name."""

import htpy as h

from tallybones.play.character import Seat
from tallybones.play.undo import undo
from tallybones.rules.refusal import Refusal
from tallybones.web import words
from tallybones.web.controls import empty, hint, menu_item
from tallybones.web.fields import Fields
from tallybones.web.links import HOME
from tallybones.web.scene import Reply, Scene, Screen
from tallybones.web.screens.log import views


def screen(scene: Scene) -> Screen:
    rows = [
        menu_item(
            step.label,
            f"undo.steps?to={step.id}",
            "undo-2",
            f"Undo this and {later} since" if later else "Undo this",
        )
        for later, step in enumerate(scene.state.steps.newest_first())
    ]
    listing = [hint("An undone roll stays in the log, marked."), h.div(".list.card")[rows]]
    nothing = empty(
        "undo-2", "Nothing to undo", hint("Rolls, wounds and edits will be listed here.")
    )
    return Screen("Log", [views(scene, "Actions"), listing if rows else nothing], tab="log")


def _steps(scene: Scene, fields: Fields) -> Reply:
    """The latest step, or all of them back `to` one. An id stays right if another tab has acted."""
    steps = scene.state.steps
    wanted = fields.text("to")
    if wanted and wanted not in steps.ids:
        raise Refusal("Undo", "that action has been undone already.")
    count = len(steps.ids) - steps.ids.index(wanted) if wanted else 1
    change, latest = undo(scene.state, count), scene.state.latest_step
    told = latest.label if latest and count == 1 else words.counted(count, "action")
    # A deleted character who comes back is the one that the player was looking for.
    back = [e for e in change.characters.values() if e and not scene.state.characters.get(e.id)]
    who = back[0].id if len(back) == 1 and back[0].seat is not Seat.FOE else None
    gone = any(each in scene.session.route for each, kept in change.characters.items() if not kept)
    return Reply(change=change, who=who, go=HOME if gone else None, say=f"Undone: {told}")


ACTIONS = {"steps": _steps}
