"""The on-page pad that answers a question, so that numbers never need the keyboard."""

import htpy as h
from htpy import Node

from tallybones.web.core import words
from tallybones.web.core.questions import Pending, Question
from tallybones.web.core.urls import url
from tallybones.web.ui.controls import cached, control, icon_button
from tallybones.web.ui.icons import icon

QUICK_KEYS = 24
LONGEST = 8


def pad(pending: Pending, *, can_go_back: bool, leads_on: bool = False) -> Node:
    """In an adventure it `leads_on`, by its first option or else by being put away."""
    question = pending.question
    options = [
        control(
            ".button",
            url("pad.answer", field=e.field, value=e.value),
            data_onward=leads_on and not at,
        )[h.span[e.label]]
        for at, e in enumerate(question.options)
    ]
    marks: dict[str, h.Attribute] = {
        "aria_label": "Cancel",
        "title": "Cancel",
        "data_onward": leads_on and not options,
    }
    return h.section("#pad.pad", aria_label=question.prompt, tabindex="-1")[
        h.div(".heading")[
            can_go_back and icon_button("Take back the last answer", "pad.back", "arrow-left"),
            h.h2(".label")[question.prompt, question.note and h.small[question.note]],
            control(".icon-button", "pad.cancel", **marks)[icon("x")],
        ],
        question.field and _numbers(question, pending.typed),
        bool(options) and h.div(".buttons")[options],
    ]


def _numbers(question: Question, typed: str | None) -> Node:
    many = question.high - question.low >= QUICK_KEYS
    # Any face of a big die is as likely as a low one, so quick keys would rarely hit.
    if typed is not None or (many and (question.is_face or question.low < 0)):
        return _digits(question.field, typed or "", signed=question.low < 0)
    return _quick_keys(question.field, question.low, question.high)


def _key(label: Node, target: str, name: str = "", look: str = "") -> Node:
    return control(f".key.{look}", target, data_repeats=True, aria_label=name or None)[label]


@cached
def _quick_keys(field: str, low: int, high: int) -> Node:
    numbers = range(low, high + 1)
    more = len(numbers) > QUICK_KEYS
    shown = numbers[: QUICK_KEYS - 1] if more else numbers
    columns = min((6, 5, 4), key=lambda n: -(len(shown) + more) % n)  # the fullest last row
    return h.div(f".keys.of-{columns}")[
        [_key(words.number(n), url("pad.answer", field=field, value=n)) for n in shown],
        more and _key("…", "pad.type", "A larger number"),
    ]


def _digits(field: str, typed: str, *, signed: bool) -> Node:
    def typing(text: str) -> str:
        return url("pad.type", typed=text[:LONGEST])

    flipped = typed[1:] if typed.startswith("-") else f"-{typed}"
    enter = url("pad.answer", field=field, value=typed) if typed.strip("-") else ""
    return [
        h.output(".typed")[typed.replace("-", words.MINUS) or "\N{NO-BREAK SPACE}"],
        h.div(".keys.of-5")[
            [_key(digit, typing(typed + digit)) for digit in "1234567890"],
            signed and _key("±", typing(flipped), "Change the sign"),
            _key(icon("delete"), typing(typed[:-1]), "Delete a digit"),
            _key("OK", enter, look="enter"),
        ],
    ]
