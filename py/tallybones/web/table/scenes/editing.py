"""What the editors of a scene, and of its calls and outcomes, have in common."""

from dataclasses import replace

from htpy import Node

from tallybones.play.scenes import Outcome, Scene
from tallybones.play.tables import Table
from tallybones.web.core import events
from tallybones.web.core.context import Context, Reply
from tallybones.web.core.fields import Fields
from tallybones.web.table.here import at, saving, table_here
from tallybones.web.table.scenes.wording import effects_of
from tallybones.web.ui.controls import menu_item


def scene_here(context: Context, fields: Fields) -> tuple[Table, Scene]:
    table = table_here(context, fields)
    return table, table.prepared.scene(fields.text("scene"))


def saved(context: Context, what: str, table: Table, scene: Scene) -> Reply:
    """The screen shows the change, so it is only spoken."""
    table = replace(table, prepared=table.prepared.with_record(scene))
    return Reply(saving(context, f"{scene.name}: {what}", table), quiet=True)


def outcome_item(table: Table, scene: Scene, outcome: Outcome, label: str) -> Node:
    """A row that leads to an outcome's editor."""
    parts = events.opening_of(outcome.text), effects_of(outcome, table)
    editor = at(table, "#/outcome", scene=scene.id, outcome=outcome.id)
    note = " ".join(filter(None, parts)) or "Nothing yet"
    return menu_item(label, editor, "signpost", note)
