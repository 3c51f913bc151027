"""Copying text that is too long for one chat message, a part at a time."""

from tallybones.rules.refusal import Range
from tallybones.saves.device import Dialect
from tallybones.web.core.context import Context, Handler, Reply
from tallybones.web.core.fields import Fields, Number
from tallybones.web.core.host import Copy
from tallybones.web.core.questions import Option, Question, Unanswered
from tallybones.web.core.urls import url
from tallybones.web.sharing.posts import MESSAGE, fits, split

PART = Number("part", "Part", Range(0, 9999))  # 0 is all of it


def copy_post(text: str, dialect: Dialect) -> Reply:
    """Copy a post's first part, and offer the next. BBCode is for forums, which take it whole."""
    if fits(text) or dialect is Dialect.BBCODE:
        return _whole(text)
    return _part(text, 1)


def _whole(text: str) -> Reply:
    return Reply(command=Copy(text), on_success="share.copied")


def _part(text: str, part: int) -> Reply:
    # The text goes along, since one made afresh might not join up with the parts before.
    copy = Copy(split(text)[part - 1] if part else text, whole=text)
    return Reply(command=copy, on_success=url("share.parts", text=text, copied=part))


def _code(_: Context, fields: Fields) -> Reply:
    """Copy a code whole, since half of one is no use. If it is long, its parts are offered too."""
    code = fields.text("text")
    return _whole(code) if fits(code) else _part(code, 0)


def _next(_: Context, fields: Fields) -> Reply:
    text = fields.text("text")
    if PART in fields:
        return _part(text, part) if (part := fields.need(PART)) else _whole(text)
    copied, count = int(fields.text("copied")), len(split(text))
    line = f"Copied part {copied} of {count}"
    if copied == count:
        return Reply(say=line)
    onward = Option(f"Copy part {copied + 1}", PART.name, str(copied + 1))
    limit = f"A Discord message holds {MESSAGE:,} characters."
    if not copied:
        note = f"{limit} To send it there, copy it in {count} parts."
        raise Unanswered(Question("Copied whole", options=(onward,), note=note))
    options = Option("Copy it whole", PART.name, "0"), onward
    raise Unanswered(Question(line, options=options, note=f"{limit} Paste this, then come back."))


ACTIONS: dict[str, Handler] = {"code": _code, "parts": _next}
