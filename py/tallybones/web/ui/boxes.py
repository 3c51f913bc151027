"""Boxes whose text goes to a record. Until it has, the text stays in its box with the cause.

    saved_box(context, "Notes", record.notes, link("some.notes", id=record.id), lines=True)

The action's handler reads the text with `typed(fields, NOTES, over=record.notes)`. It may run
once the screen has been left, so the action must name its record in full.
"""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from tallybones.web.core.context import Context
from tallybones.web.core.session import Session
from tallybones.web.core.unsaved import CLASH, Unsaved, digest
from tallybones.web.core.urls import url
from tallybones.web.ui.controls import back_to, button, buttons, control, text_area
from tallybones.web.ui.frame import notice
from tallybones.web.ui.icons import icon

OTHER = "The other version"


def saved_box(
    context: Context,
    label: str,
    saved: str,
    action: str,
    *,
    lines: bool = False,
    example: str = "",
    box_id: str = "",
) -> Node:
    """A box that is saved when it is left. `box_id` keeps the focus if its action changes."""
    held = context.session.unsaved_in(action)
    marks = {"id": box_id or _name(action), "placeholder": example or None}
    marks["data-was"] = digest(saved)
    return [
        _box(label, action, held.text if held else saved, held, marks, lines=lines),
        _clash(held, saved, lines=lines) if held and held.was != digest(saved) else _why(held),
    ]


def saved_field(
    context: Context,
    label: str,
    saved: str,
    action: str,
    *,
    lines: bool = False,
    example: str = "",
) -> Node:
    """A saved box under its label."""
    return h.div(".field")[
        h.label(".label", for_=_name(action))[label],
        saved_box(context, label, saved, action, lines=lines, example=example),
    ]


def adding_box(context: Context, what: str, action: str, *, lines: bool = False) -> Node:
    """A box to name a new thing. Add, Enter or leaving runs `action`, with the text as `to`."""
    held = context.session.unsaved_in(action)
    label = f"New {what}"
    marks = {"id": _name(action), "placeholder": label, "data-adds": "1", "data-was": digest("")}
    return h.div(".row.adding")[
        _box(label, action, held.text if held else "", held, marks, lines=lines),
        control(".button", url("box.add", box=action, label=label), aria_label=f"Add {what}")[
            icon("plus"), "Add"
        ],
        _why(held),
    ]


def draft_box(context: Context, label: str, action: str, example: str) -> tuple[Node, Node]:
    """A box whose text waits, through any restart, for `box.add`, and any cause of its refusal."""
    held = context.session.unsaved_in(action)
    marks = {"id": _name(action), "placeholder": example, "data-was": digest("")}
    marks |= {"data-adds": "1", "data-write": "1"}
    return _box(label, action, held.text if held else "", held, marks, lines=True, least=1), _why(
        held
    )


def done(go: str) -> str:
    """The action that saves every box on screen, and goes on only if none was refused."""
    return url("box.done", to=go)


def out_of_sight(session: Session, html: str) -> Node:
    """A notice for each refused text whose box is not in `html`."""

    def reason(held: Unsaved) -> Node:
        title, why = f"Not saved: {held.label}.", f"{held.field}: {held.cause}"
        if held.route != session.route:
            why = why.replace(f"{held.label}: ", "It ", 1)
            return notice(title, why, button("Show me", back_to(held.route)), _discard(held))
        why = "Its box is gone. Copy what you need."
        return notice(title, why, _to_read("What you typed", held.text), _discard(held))

    return [reason(held) for held in session.unsaved if held.cause and _why_id(held) not in html]


def _name(action: str) -> str:
    return f"box-{digest(action)}"


def _why_id(held: Unsaved) -> str:
    return f"why-{digest(held.box)}"


def _box(
    label: str,
    action: str,
    text: str,
    held: Unsaved | None,
    given: Mapping[str, str | None],
    *,
    lines: bool,
    least: int = 3,
) -> Node:
    marks = {**given, "aria-label": label, "data-box": action, "data-unsaved": bool(held)}
    if held and held.cause:
        marks |= {"aria-invalid": "true", "aria-describedby": _why_id(held)}
    if lines:
        return text_area(marks, text, least)
    return h.input(marks, type="text", value=text, autocomplete="off", enterkeyhint="done")


def _why(held: Unsaved | None) -> Node:
    return _cause(held, held.field, held.cause, _discard(held)) if held and held.cause else None


def _cause(held: Unsaved, field: str, cause: str, *remedies: Node) -> Node:
    return h.div(".unsaved", id=_why_id(held))[
        h.p(role="alert")[h.b[f"{field}:"], " ", cause], remedies
    ]


def _clash(held: Unsaved, saved: str, *, lines: bool) -> Node:
    mine = url("box.save", box=held.box, was=digest(saved))
    return _cause(
        held,
        held.field or held.label,
        held.cause or CLASH,
        h.div(".field")[h.span(".label")[OTHER], _to_read(OTHER, saved)],
        buttons(
            lines and button("Keep both", f"{mine}&join=1"),
            button("Keep mine", mine),
            button("Take the other", url("box.discard", box=held.box)),
        ),
    )


def _discard(held: Unsaved) -> Node:
    return button("Discard", url("box.discard", box=held.box))


def _to_read(label: str, text: str) -> Node:
    return text_area({"readonly": True, "aria-label": label}, text, least=1)
