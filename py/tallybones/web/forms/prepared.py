"""What a GM has prepared, in brief."""

from collections import Counter
from collections.abc import Iterable

from tallybones.play.character import Character, Seat
from tallybones.play.kept_list import KeptList
from tallybones.play.prepared import Prepared, Record
from tallybones.play.scenes import Scene, Tracker
from tallybones.web.core import words
from tallybones.web.core.events import opening_of

PLURALS = {
    "scene": "scenes",
    "foe": "foes",
    "tracker": "trackers",
    "list": "lists",
    "hero": "heroes",
}


def headcount(prepared: Prepared, scene: Scene) -> str:
    return ", ".join(f"{prepared.foe(e.foe).name} {words.TIMES} {e.count}" for e in scene.squads)


def contents_of(prepared: Prepared, scene: Scene) -> str:
    calls = scene.calls and words.counted(len(scene.calls), "call")
    return words.joined(calls, headcount(prepared, scene)) or opening_of(scene.text or scene.notes)


def inventory_of(parts: Iterable[Record | KeptList]) -> str:
    """As in "3 scenes, 2 foes, 1 tracker"."""
    counts = Counter(map(_kind_of, parts))
    return ", ".join(words.counted(counts[e], e, PLURALS[e]) for e in PLURALS if counts[e])


def _kind_of(part: Record | KeptList) -> str:
    if isinstance(part, Character):
        return "foe" if part.seat is Seat.FOE else "hero"
    return {Scene: "scene", Tracker: "tracker", KeptList: "list"}[type(part)]
