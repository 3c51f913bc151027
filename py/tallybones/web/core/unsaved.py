"""Text that is in a box but not yet on its record, and how a handler takes it."""

from binascii import crc32
from dataclasses import dataclass, replace

from tallybones.rules.refusal import Refusal
from tallybones.web.core.fields import Field, Fields

CLASH = "was changed elsewhere while you typed."


@dataclass(frozen=True)
class Unsaved:
    box: str  # the action that saves it, which is also what tells one box from another
    label: str
    text: str
    was: str  # the `digest` of the saved text that it was typed over
    route: str
    adds: bool = False  # it makes something new, so merely leaving the box does not save it
    is_draft: bool = False  # only its own button saves it, since others may then read it
    field: str = ""  # with `cause`: why it was refused. Empty until it has been tried
    cause: str = ""

    def refused(self, why: Refusal) -> "Unsaved":
        return replace(self, field=why.field, cause=why.cause)


class Unchanged(Exception):
    """What was typed is what is saved, so there is nothing to save or to undo."""


def digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def typed(fields: Fields, field: Field[str], *, over: str) -> str:
    """A saved box's text, for its handler. `over` is what the record holds now."""
    text = fields.text("to")
    if fields.text("join"):
        theirs = set(over.splitlines())
        text = "\n".join([over, *(line for line in text.splitlines() if line not in theirs)])
    if (text := field.parse(text)) == over:
        raise Unchanged
    if fields.text("was") not in {"", digest(over)}:
        raise Refusal(field.label, CLASH)
    return text
