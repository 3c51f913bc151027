"""Two versions of a character side by side, in the words of their game."""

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
from tallybones.web.games.registry import sections_of
from tallybones.web.ui.controls import hint, table

LISTED = 30
EXCERPT = 80  # characters of a long text
LEAD_IN = 15  # of them at most, before the place where the two part
HEADS = ("What", "Mine", "Incoming")
NOTHING = words.DASH
UNSHOWN = {"roll", "began", "held_by", "on"}  # fields that hold an id
# For fields that the editor does not label, or labels by their full value. The rest need no help.
LABELS = {
    "hp": "HP",
    "ep": "EP",
    "ops": "OPs",
    "static": "Static OPs",
    "vanilla": "Vanilla OPs",
    "front": "OPs in front",
    "split": "OPs in front at the start",
    "distractions": "Concentration checks owed",
    "foe_tn": "TN as a foe",
    "raised": "Area TNs raised by",
    "held": "Keeps up",
    "locked": "Locked out",
    "standing": "Standing results",
}


def side_by_side(ours: Character[Any], theirs: Character[Any]) -> Node:
    told = (
        (_heading(ours.game, each), *_values(ours.game, each))
        for each in differences(content(ours), content(theirs))
        if each.path[-1] not in UNSHOWN
    )
    rows = [(heading, one, other) for heading, one, other in told if one != other]
    if not rows:
        return hint("Nothing that shows on the sheet.")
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
    return LABELS.get(name) or known.get((items, name), plain)


def _heading(game: str, difference: Difference) -> str:
    label = _label(game, difference.path)
    if not difference.name:
        return label
    is_listing = difference.ours is None or difference.theirs is None
    return f"{label}: {difference.name}" if is_listing else f"{difference.name}: {label}"


def _values(game: str, difference: Difference) -> list[str]:
    ours, theirs = (_told(game, difference.path, e) for e in (difference.ours, difference.theirs))
    start = 0
    if max(len(ours), len(theirs)) > EXCERPT and (shared := shared_ends(ours, theirs)[0]) > LEAD_IN:
        start = ours.find(" ", shared - LEAD_IN, shared) + 1 or shared - LEAD_IN
    return [
        "…" * bool(start) + text[start:][:EXCERPT] + "…" * (len(text) > start + EXCERPT)
        for text in (ours, theirs)
    ]


def _told(game: str, path: tuple[str, ...], value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int():
            return words.number(value)
        case StrEnum():
            return words.sentence(value)
        case tuple():
            names = (getattr(each, "name", None) or _told(game, path, each) for each in value)
            return ", ".join(names) or NOTHING
        case Gauge() | str():
            return str(value) or NOTHING
    return _particulars(game, path, value) if is_dataclass(value) else NOTHING


def _particulars(game: str, path: tuple[str, ...], thing: Any) -> str:
    """What a listed thing has, apart from its name and whatever is empty."""
    parts = []
    for name in (each.name for each in fields(thing) if each.name not in {"name", *UNSHOWN}):
        if value := getattr(thing, name):
            label, told = _label(game, (*path, name)), _told(game, (*path, name), value)
            alone = told if isinstance(value, StrEnum) else f"{label} {told}"
            parts.append(label if value is True else alone)
    return ", ".join(parts) or "Listed"
