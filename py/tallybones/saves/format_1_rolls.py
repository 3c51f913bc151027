"""Format 1's rolls, which kept their terms and next steps as links, and their dice as fields.

A next step is known by where its link led. Its label is never trusted, and any other is dropped.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from tallybones.play.codec import TAG, from_json
from tallybones.play.moves import Move, Offer

Json = dict[str, Any]
Texts = dict[str, str]

AMENDABLE = "tn", "modifier", "difficulty", "foe_difficulty", "level"
NAMES = "use", "weapon", "project", "foe", "target"  # what the link of terms left out
REPRISALS = {"alarm": "alarm", "locked": "lock", "raised": "area"}


def entry_from_format_1(entry: Json) -> Json:
    old, report = dict(entry), dict(entry["report"])
    fields, dice = old.pop("fields", {}), old.pop("dice", {})
    rulings = list(_rulings(old.pop("amended", ""), old.pop("overruled", ""), fields, report))
    route, terms = _split(old.pop("terms", ""))
    names = {name: fields[name] for name in NAMES if name in fields}
    move = _valid(Move, lambda: _move(old, route.strip("#/"), names | terms, dice))
    offers = (_valid(Offer, lambda s=s: _offer(old, s["target"])) for s in report.pop("steps", ()))
    return old | {
        "report": report,
        "move": move,
        "given": _given(dice),
        "rulings": rulings,
        "offers": list(filter(None, offers)),
        "fields": {name: text for name, text in fields.items() if not name.startswith("_")},
        "taken": dict.fromkeys(old.get("taken", ()), True),
        # Its move is only the check that it came to, which cannot tell what it did to sheets.
        "log_only": old.get("log_only", False) or bool(old.get("parties")),
    }


def _split(link: str) -> tuple[str, Texts]:
    name, _, query = link.partition("?")
    return name, dict(parse_qsl(query))


def _valid(kind: Any, make: Any) -> Json | None:
    with suppress(LookupError, ValueError):
        made: Json = make()
        from_json(kind, made, "Roll")
        return made
    return None


def _rulings(amended: str, overruled: str, fields: Texts, report: Json) -> Iterator[Json]:
    for term in AMENDABLE:
        if f"_{term}" in fields:
            yield {"term": term, "to": int(fields[f"_{term}"]), "was": amended}
    if overruled:
        yield {"outcome": report["outcome"], "was": overruled}


def _given(dice: Texts) -> Json:
    throws: list[Json] = []
    choices = {}
    for name, text in dice.items():
        faces = [int(face) for face in re.findall(r"\d+", text)]
        if name.startswith("_rolled."):
            throws.append({"name": name.removeprefix("_rolled."), "faces": faces})
        elif name.startswith("_app."):
            choices[name.removeprefix("_app.")] = "app"
        elif name.endswith(("dice", "exploded")):
            called = name.lstrip("_").replace("exploded", "exploding_dice")
            throws.append({"name": called, "faces": faces, "real": True})
        elif name.startswith("_") and name not in {"_real", "_waiver"}:
            choices[name.removeprefix("_")] = text
    return {"throws": throws, "choices": choices, "real": "_real" in dice}


def _move(entry: Json, route: str, link: Texts, dice: Texts) -> Json:
    """The move of an old roll. Raises `LookupError` for a roll that has no verdict to change."""
    make = {"sof": _sof, "monster": _monster, "rbf": _rbf}[route.partition("/")[0]]
    return {TAG: route, "who": entry.get("who", ""), **make(entry, route, link, dice)}


def _sof(entry: Json, route: str, link: Texts, _: Texts) -> Json:
    def pool(side: str) -> Json:
        size, tn = int(link[f"{side}pool"]), int(link[f"{side}tn"])
        return {"size": size, "tn": tn, "explode": link.get("explode") == "1"}

    may_pin = not (entry.get("secret") or "project" in link)
    move = {
        "terms": pool("") | {"weapon": link.get("weapon", "")},
        "difficulty": int(link["difficulty"]),
        "pin_as": (entry.get("intent") or entry["title"])[:60] if may_pin else "",
    }
    if route == "sof/check":
        return move | {"net_one": "sof.net-one" in entry.get("house", ())}
    return move | {
        "foe_terms": pool("foe_"),
        "foe_difficulty": int(link["foe_difficulty"]),
        "called": int(link["foe_successes"]) if "foe_successes" in link else None,
        "foe": link.get("foe", ""),
    }


def _monster(entry: Json, route: str, link: Texts, dice: Texts) -> Json:
    house, is_attack = entry.get("house", ()), route == "monster/attack"
    modifier = int(link.get("modifier", 0))
    terms = {
        "base": int(link["base" if is_attack else "level"]),
        "bonuses": [{"name": "modifier", "value": modifier}] if modifier else [],
        "strictly_under": "monster.strictly-under" in house,
    }
    if not is_attack:
        return {"terms": terms, "who": entry.get("who", "") if route == "monster/skill" else ""}
    here = link["defender"] != "elsewhere"
    return {
        "terms": terms,
        "lines": {line: int(link[line]) for line in ("front", "rear", "hp")} if here else None,
        "overflow_lost": "monster.overflow-lost" in house,
        "named_draw": re.findall("op|hp", dice.get("draw", "").lower()),
    }


def _rbf(entry: Json, route: str, link: Texts, dice: Texts) -> Json:
    count, sides = map(int, link.get("set", "2d8").split("d"))
    terms = {
        **{name: int(link[name]) for name in ("skill", "tn", "modifier")},
        "name": link.get("use", "")[:60],
        "advantage": int(link.get("advantage", 0)),
        "dice_set": {"count": count, "sides": sides},
        "minimum_by_total": "rbf.minimum-by-total" in entry.get("house", ()),
        "waiver": dice.get("_waiver"),
    }
    if route == "rbf/concentrate":
        return {"terms": terms, "who": ""}
    hit = {"who": "", "damage": link.get("damage", ""), "target": link.get("target", "")}
    secret = entry["report"]["outcome"] == "pending"
    return {"terms": terms, "skill_kind": link["kind"], "secret_tn": secret, "hit": hit}


def _offer(entry: Json, target: str) -> Json:
    name, link = _split(target)
    who = entry.get("who", "")
    if name == "#/share":
        sent = _split(link["request"])[1]
        faces = [int(face) for face in sent["dice"].split(",")]
        numbers = {each: int(sent[each]) for each in ("base", "modifier")}
        return {TAG: "monster/send", "who": "", **numbers, "extra": "extra" in sent, "faces": faces}
    if name == "rbf.damage" and "amount" in link:
        return {TAG: "rbf/double-hurt", "who": who, "hp": int(link["amount"])}
    damage = {each: link.get(each, "") for each in ("weapon", "damage", "target")}
    critical = entry["report"]["outcome"] == "critical-success"
    offers: dict[str, tuple[str, Json]] = {
        "#/monster/free-op": ("monster/try-for-op", {}),
        "#/rbf/concentrate": ("rbf/keep-concentration", {"tn": int(link.get("tn", 0))}),
        "#/rbf/damage": (
            "rbf/roll-damage",
            damage | {"critical": critical, "double": "double" in link},
        ),
        "#/rbf/mishap": ("rbf/roll-mishap", {"sides": int(link.get("sides", 0))}),
        "entry.amend": ("rbf/tell-tn", {"who": ""}),
        "entry.overrule": ("sof/settle", {"who": "", "outcome": link.get("outcome")}),
        "rbf.break": ("rbf/ruin-armour", {}),
        "rbf.damage": ("rbf/strike-back", {"network": "", "reprisal": "feedback"}),
        "rbf.drain": ("rbf/surcharge", {}),
        "rbf.regain": ("rbf/discount", {"cost": 6}),  # the dearest spell: its own is not stored
        "sheet.set": (
            "rbf/strike-back",
            {"network": link.get("name"), "reprisal": REPRISALS.get(link.get("field", ""))},
        ),
        "sof.pin": ("sof/pin", {"name": link.get("name"), "outcome": entry["report"]["outcome"]}),
        "sof.wound": ("sof/wound", {"who": link.get("who", who)}),
    }
    tag, parts = offers[name]
    return {TAG: tag, "who": who, **parts}
