"""Two versions of a character side by side, in the words of their game."""

import re
from dataclasses import fields, is_dataclass
from enum import StrEnum
from typing import Any

import htpy as h
from htpy import Node

from tallybones.play.character import Character
from tallybones.play.differences import Difference, differences
from tallybones.play.lineage import content
from tallybones.play.patch import shared_ends
from tallybones.play.values import Gauge
from tallybones.web.core import words
from tallybones.web.forms.belongings import sections_of
from tallybones.web.forms.game import ui_of
from tallybones.web.ui.controls import hint, table

LISTED = 30
EXCERPT = 80  # characters of a long text
CONTEXT = 3  # words shown on each side of a change
_WORD = re.compile(r"\S{1,20}\s*|\s+")  # a script with no spaces is cut into short runs
HEADS = ("What", "Mine", "Incoming")
NOTHING = words.DASH
UNSHOWN = {"roll", "began", "held_by", "on"}  # fields that hold an id


def side_by_side(ours: Character[Any], theirs: Character[Any]) -> Node:
    rows = [
        (_heading(ours.game, each), *excerpts)
        for each in differences(content(ours), content(theirs))
        if each.path[-1] not in UNSHOWN
        for excerpts in _excerpts(
            *(_describe(ours.game, each.path, e) for e in (each.ours, each.theirs))
        )
    ]
    return _table(rows) if rows else hint("Nothing that shows on the sheet.")


def texts_side_by_side(heading: str, ours: str, theirs: str) -> Node:
    rows = [(heading, *excerpts) for excerpts in _excerpts(ours, theirs)]
    return _table(rows) if rows else hint("They differ only in what offers them.")


def _table(rows: list[tuple[str, str, str]]) -> Node:
    return [
        h.div(".differences")[table(words.counted(len(rows), "difference"), HEADS, rows[:LISTED])],
        len(rows) > LISTED and hint(f"And {len(rows) - LISTED} more."),
    ]


def _label(game: str, path: tuple[str, ...]) -> str:
    *_, items, name = ("", "", *(each for each in path if each != "sheet"))
    known = {}
    for section in sections_of(game):
        known[("", section.items)] = section.title
        known |= {(section.items, field): label for field, label in section.fields.items()}
    plain = words.sentence(name.replace("_", " ")) or "Sheet"
    return ui_of(game).labels.get(name) or known.get((items, name), plain)


def _heading(game: str, difference: Difference) -> str:
    label = _label(game, difference.path)
    if not difference.name:
        return label
    is_listing = difference.ours is None or difference.theirs is None
    return f"{label}: {difference.name}" if is_listing else f"{difference.name}: {label}"


def _excerpts(ours: str, theirs: str) -> list[tuple[str, str]]:
    """Pairs of excerpts: short texts whole, and of long ones each place where they part."""
    if ours == theirs:
        return []
    if max(len(ours), len(theirs)) <= EXCERPT:
        return [(ours, theirs)]
    from difflib import SequenceMatcher

    one, other = (_WORD.findall(text) for text in (ours, theirs))
    # Matching is slow on long texts, and most differ in only a small part.
    start, tail = (max(0, each - CONTEXT) for each in shared_ends(one, other))
    matcher = SequenceMatcher(None, one[start : len(one) - tail], other[start : len(other) - tail])
    return [
        (
            _excerpt(one, start + group[0][1], start + group[-1][2]),
            _excerpt(other, start + group[0][3], start + group[-1][4]),
        )
        for group in matcher.get_grouped_opcodes(CONTEXT)
    ]


def _excerpt(parts: list[str], start: int, end: int) -> str:
    text = "".join(parts[start:end]).strip()
    if len(text) > 2 * EXCERPT:
        text = f"{text[:EXCERPT]} … {text[-EXCERPT:]}"
    return f"{'…' if start else ''}{text}{'…' if end < len(parts) else ''}" or NOTHING


def _describe(game: str, path: tuple[str, ...], value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int():
            return words.number(value)
        case StrEnum():
            return words.sentence(value)
        case tuple():
            names = (getattr(each, "name", None) or _describe(game, path, each) for each in value)
            return ", ".join(names) or NOTHING
        case Gauge() | str():
            return str(value) or NOTHING
    return _particulars(game, path, value) if is_dataclass(value) else NOTHING


def _particulars(game: str, path: tuple[str, ...], thing: Any) -> str:
    """What a listed thing has, apart from its name and whatever is empty."""
    parts = []
    for name in (each.name for each in fields(thing) if each.name not in {"name", *UNSHOWN}):
        if value := getattr(thing, name):
            label, text = _label(game, (*path, name)), _describe(game, (*path, name), value)
            alone = text if isinstance(value, StrEnum) else f"{label} {text}"
            parts.append(label if value is True else alone)
    return ", ".join(parts) or "Listed"
