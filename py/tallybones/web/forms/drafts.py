"""Changing the form on screen, or leaving it. Nothing here touches a sheet."""

import re

from tallybones.rules.refusal import Range
from tallybones.web.core.context import Context, Reply, Route
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.questions import asked

ANY = Range(-(10**9), 10**9)


def _set(_: Context, fields: Fields) -> Reply:
    return Reply(draft=fields.texts)


def _type(_: Context, fields: Fields) -> Reply:
    return Reply(draft=fields.texts, typed=tuple(fields.texts))


def _number(context: Context, fields: Fields) -> Reply:
    """Step a number `by` one from where it is `at`, or ask for it on the pad."""
    low, high, at = (fields.get(Number(name, name, ANY), 0) for name in ("low", "high", "at"))
    name, label, limits = fields.text("name"), fields.text("label"), Range(low, high)
    by = Number("by", "Step", ANY)
    if by in fields:
        typed = context.draft.text(name)
        if re.fullmatch("-?[0-9]{1,9}", typed):
            at = int(typed)
        value = limits.nearest(at + fields.need(by))
    else:
        value = asked(fields, Number("to", label, limits), label)
    return Reply(draft={fields.text("clears"): "", name: str(value)})


def _back(_: Context, fields: Fields) -> Reply:
    return Reply(go=fields.text("to"), returning=True)


ROUTE = Route(actions={"set": _set, "type": _type, "number": _number, "back": _back})
