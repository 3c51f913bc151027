"""Changing the form on screen, or leaving it. Nothing here touches a sheet."""

import re

from tallybones.rules.refusal import Range
from tallybones.web.fields import Fields, Number
from tallybones.web.questions import asked
from tallybones.web.scene import Reply, Scene

ANY = Range(-(10**9), 10**9)


def _set(_: Scene, fields: Fields) -> Reply:
    return Reply(draft=fields.texts)


def _number(scene: Scene, fields: Fields) -> Reply:
    """Step a number `by` one from where it is `at`, or ask for it on the pad."""
    low, high, at = (fields.get(Number(name, name, ANY), 0) for name in ("low", "high", "at"))
    name, label, limits = fields.text("name"), fields.text("label"), Range(low, high)
    by = Number("by", "Step", ANY)
    if by in fields:
        typed = scene.draft.text(name)
        if re.fullmatch("-?[0-9]{1,9}", typed):
            at = int(typed)
        value = limits.nearest(at + fields.need(by))
    else:
        value = asked(fields, Number("to", label, limits), label)
    return Reply(draft={fields.text("clears"): "", name: str(value)})


def _back(_: Scene, fields: Fields) -> Reply:
    return Reply(go=fields.text("to"), returning=True)


ACTIONS = {"set": _set, "number": _number, "back": _back}
