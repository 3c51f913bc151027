"""Turning the JSON of format 1's records into today's."""

from typing import Any

from tallybones.rules.refusal import Refusal
from tallybones.saves.format_1_rolls import Json, entry_from_format_1


def migrated(kind: type, data: Any, field: str) -> object:
    """A record's JSON in today's shape. Kinds go by name, as some belong to higher layers."""
    migrate = {
        "Character": _character,
        "Entry": entry_from_format_1,
        "Step": _step,
        "Parcel": _parcel,
    }
    try:
        return migrate[kind.__name__](data) if kind.__name__ in migrate else data
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal(field, "is damaged: it is not as Tallybones wrote it.") from None


def _parcel(parcel: Json) -> Json:
    return parcel | {
        "characters": [_character(each) for each in parcel.get("characters", ())],
        "rolls": [entry_from_format_1(each) for each in parcel.get("rolls", ())],
    }


def _character(character: Json) -> Json:
    character = {name: part for name, part in character.items() if name != "updated"}
    if character.get("game") != "rbf" or "distracted" not in character.get("sheet", {}):
        return character
    sheet = dict(character["sheet"])
    tn = sheet.pop("threat_tn", 0)
    owed = [tn] if sheet.pop("distracted") else []
    return character | {"sheet": sheet | {"distractions": owed}}


def _step(step: Json) -> Json:
    """An undo step as patches. Format 1 kept whole records, which become patches of one edit."""

    def patch(shelf: str, record_id: str, value: object, *path: str) -> Json:
        return {"shelf": shelf, "id": record_id, "edits": [{"path": list(path), "value": value}]}

    old = dict(step)
    patches = [
        *(patch("characters", each["id"], _character(each)) for each in old.pop("before", ())),
        *(patch("characters", each, None) for each in old.pop("created", ())),
        *(patch("log", each, True, "undone") for each in old.pop("rolled", ())),
        *(patch("log", each, None) for each in old.pop("imported", ())),
    ]
    if (house := old.pop("house", None)) is not None:
        patches.append(patch("house", "", house))
    if taken := old.pop("sequel", None):
        patches.append(patch("log", taken["entry"], None, "taken", taken["once"]))
    return old | {"patches": patches}
