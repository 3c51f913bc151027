"""How a pasted list is read: its entries, the choices that it leaves, and the lines at fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from htpy import Node

from tallybones.rules.lists import RollableList, reading
from tallybones.rules.lists.doubts import Doubts, Question, Unreadable
from tallybones.rules.refusal import Refusal, quoted
from tallybones.web.core import words
from tallybones.web.core.fields import Words
from tallybones.web.rolls.lists import entries
from tallybones.web.ui.controls import card, chip, chips, fold, hint, set_fields

TEXT = Words("text", "Entries")
CHOICES = "choices"  # the field that holds them, one to a line
LINES_IN_VIEW = 6  # any more are folded away
MOST_LINES = 200
LONGEST = 200  # characters of a line that are quoted


@dataclass(frozen=True)
class Preview:
    found: RollableList | Refusal
    questions: tuple[Question, ...]
    unit: str

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(each.chosen for each in self.questions if each.chosen)


@lru_cache(maxsize=4)
def preview_of(text: str, choices: tuple[str, ...]) -> Preview:
    doubts = Doubts(TEXT.label, choices)
    found: RollableList | Refusal
    try:
        found = reading.read(text, doubts)
    except Refusal as refusal:
        found = refusal
    return Preview(found, tuple(dict.fromkeys(doubts.questions)), doubts.unit)


def shown(preview: Preview, *, whole: bool) -> Node:
    found = preview.found
    if isinstance(found, Refusal):
        return card("", _refusal(preview, found), [_ways(preview, e) for e in preview.questions])
    left_out = words.counted(len(found.left_out), "line")
    return card(
        f"Read as {len(found.entries):,} entries",
        found.title and hint(f"{quoted(found.title)} is its heading, not an entry."),
        [_ways(preview, each) for each in preview.questions],
        _lines("left-out", f"Left out: {left_out}", found.left_out),
        entries(found, whole=whole),
    )


def _refusal(preview: Preview, refusal: Refusal) -> Node:
    """An open question is put without its options, since they follow as chips."""
    asked = next((each for each in preview.questions if not each.chosen), None)
    cause = asked.about if asked else refusal.cause
    items = refusal.items if isinstance(refusal, Unreadable) else ()
    lines = [f"{e.line}  {e.whole}" for e in sorted(items, key=lambda each: each.line)]
    return [
        h.p(".unread", role="status")[cause[:1].upper() + cause[1:]],
        _lines("at-fault", f"The {preview.unit}s in question", lines),
    ]


def _ways(preview: Preview, question: Question) -> Node:
    others = [each for each in preview.choices if each not in question.options]
    options = [
        chip(e, set_fields(**{CHOICES: "\n".join([*others, e])}), on=e == question.chosen)
        for e in question.options
    ]
    return chips("How to read it", options, "named")


def _lines(name: str, title: str, lines: Sequence[str]) -> Node:
    rows = h.ul(f"#{name}.quoted")[[h.li[each[:LONGEST]] for each in lines[:MOST_LINES]]]
    if len(lines) > LINES_IN_VIEW:
        return fold(name, title, rows)
    return bool(lines) and h.div(".field")[h.span(".label")[title], rows]
