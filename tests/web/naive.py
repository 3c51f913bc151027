"""What sheets should be, worked out from the start with none of the app's bookkeeping.

`folded` applies every standing event to the first sheets, one after another. `tallied` does the
main numbers again in plain arithmetic, without the effects' own code.
"""

from contextlib import suppress
from dataclasses import replace

from tallybones.play.codec import to_json
from tallybones.rules.refusal import Refusal


def folded(first, events):
    """Sheets by id after `events`, and for each event the sheets as it left them."""
    sheets, trail = dict(first), {}
    for event in events:
        for effect in event.effects:
            if effect.who in sheets:
                sheets[effect.who] = as_far_as_it_fits(effect, sheets[effect.who])
        sheets = {who: only_what_is_held(who, sheets) for who in sheets}
        trail[event.id] = dict(sheets)
    return sheets, trail


def as_far_as_it_fits(effect, sheet):
    for way in effect.apply, effect.apply_in_part:
        with suppress(Refusal):
            return way(sheet)
    return sheet


def only_what_is_held(who, sheets):
    def is_kept(effect):
        holder, bearer = (who, "own") if effect.held_by == "own" else (effect.held_by, who)
        if holder not in sheets:
            return True
        return (bearer, effect.name) in {(each.on, each.effect) for each in sheets[holder].held}

    return replace(sheets[who], effects=tuple(filter(is_kept, sheets[who].effects)))


def numbers_of(sheet):
    data = to_json(sheet)
    if "ep" in data:
        gear = {each["name"]: each.get("count", 0) for each in data.get("gear", ())}
        return {"hp": sheet.hp.now, "ep": sheet.ep.now, "bolts": gear.get("Bolt", 0)}
    if "static" in data:
        return {"hp": sheet.hp.now, "ops": sheet.vanilla}
    return {"wounds": sorted(each.level for each in sheet.wounds)}


def tallied(who, first, events):
    n = numbers_of(first)
    for effect in (to_json(e) for event in events for e in event.effects if e.who == who):
        TALLIES.get(effect["is"], lambda *_: None)(n, effect, first)
    return n


def within(value, most):
    return max(0, min(most, value))


def hurt(n, effect, sheet):
    armour = 0 if effect.get("through_armour") else sheet.armour
    n["hp"] = max(0, n["hp"] - max(0, effect["hp"] - armour))
    n["ep"] = max(0, n["ep"] - effect.get("ep", 0))


def restore(n, effect, sheet):
    n["hp"] = within(n["hp"] + effect.get("hp", 0), sheet.hp.full)
    n["ep"] = within(n["ep"] + effect.get("ep", 0), sheet.ep.full)


def pay(n, effect, _):
    in_hp = 4 * max(0, effect["cost"] - n["ep"])
    n["ep"] = max(0, n["ep"] - effect["cost"])
    n["hp"] -= in_hp if in_hp <= n["hp"] else 0


def adjust(n, effect, sheet):
    name, most = {"hp": ("hp", sheet.hp.full), "vanilla": ("ops", 99)}[effect["place"]["field"]]
    n[name] = within(n[name] + effect["by"], most)


def heal(n, *_):
    if n["wounds"]:
        *others, worst = n["wounds"]
        n["wounds"] = sorted(level for level in (*others, worst - 1) if level)


TALLIES = {
    "rbf/hurt": hurt,
    "rbf/restore": restore,
    "rbf/pay": pay,
    "gain": lambda n, *_: n.update(bolts=n["bolts"] + 1),
    "adjust": adjust,
    "monster/spend": lambda n, e, _: n.update(ops=max(0, n["ops"] - e["count"])),
    "monster/gain-op": lambda n, *_: n.update(ops=n["ops"] + 1),
    "monster/hit": lambda n, e, _: n.update(hp=max(0, n["hp"] - e["draw"].count("hp"))),
    "sof/take-wound": lambda n, e, _: n.update(wounds=sorted([*n["wounds"], e["level"]])),
    "sof/heal": heal,
}
