"""Format 2's encounters as scenes. Only the name of their list differs."""

from typing import Any

from tallybones.rules.refusal import Refusal

Json = dict[str, Any]


def as_scenes(kind: str, data: Any, field: str) -> object:
    migrate = {"Table": _table, "Step": _step, "Parcel": _parcel}[kind]
    try:
        return migrate(data) if isinstance(data, dict) else data
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal(field, "is damaged: it is not as Tallybones wrote it.") from None


def _prepared(prepared: Json) -> Json:
    return {"scenes" if name == "encounters" else name: part for name, part in prepared.items()}


def _table(table: Json) -> Json:
    return table | {"prepared": _prepared(table["prepared"])} if "prepared" in table else table


def _parcel(old: Json) -> Json:
    parcel = dict(old)
    if "tables" in parcel:
        parcel["tables"] = [_table(each) for each in parcel["tables"]]
    if (prepared := parcel.pop("prepared", None)) and prepared.get("foes"):
        game = prepared["foes"][0]["game"]
        parcel["adventure"] = {"game": game, "prepared": _prepared(prepared)}
    if parcel.get("kind") == "foes":
        parcel["kind"] = "adventure"
    return parcel


def _step(step: Json) -> Json:
    patches = [
        each | {"edits": [_edit(edit) for edit in each["edits"]]}
        if each.get("shelf") == "tables" and "edits" in each
        else each
        for each in step.get("patches", ())
    ]
    return step | {"patches": patches}


def _edit(edit: Json) -> Json:
    path = edit.get("path", [])
    if path[:2] == ["prepared", "encounters"]:
        return edit | {"path": ["prepared", "scenes", *path[2:]]}
    if not path and edit.get("value"):  # the whole of a table that was deleted
        return edit | {"value": _table(edit["value"])}
    return edit
