"""Every screen and state, on a device with long names and thirty skills."""

import json
from urllib.parse import quote

from tests.web.phone import Phone

LONG = "Wolfeschlegelsteinhausenbergerdorff the Quite Unbearably Old"
ROLL = "roll.now"
FOE = "tn=8&hp=8&damage=1d6&base=3&pool=5"
REAL = "roll.now?_real=1"


def crowded_device():
    """What storage holds after a long campaign, and the ids of its three characters."""
    phone, ids, encounters = Phone(), {}, []
    for game in ("sof", "monster", "rbf"):
        phone.sample(game).tap("Edit").fill("Name", LONG).fill("Notes", f"{LONG}\n{LONG}")
        ids[game] = phone.character.id
        for number in range(30):
            phone.act(f"edit.add?items=skills&to={LONG[: number * 2]}{number}")
        phone.open(f"#/foes?game={game}&name=Bandit&count=2&{FOE}").act("foes.add")
        phone.act(f"encounter.new?game={game}&present=1").fill("Name", LONG)
        encounters.append(phone.route)
    for game, items in (
        [("sof", each) for each in ("wounds", "conditions", "projects")]
        + [("rbf", each) for each in ("networks", "drugs", "holding", "modifications")]
        + [("monster", each) for each in ("gear", "counters", "traits")]
    ):
        phone.act(f"edit.add?who={ids[game]}&items={items}&to={LONG}")
    phone.open(f"#/rbf/check?intent={LONG}").roll().open("#/dice?expr=3d20").roll().act("dice.keep")
    entry = phone.state.log.ids[0]
    phone.open("#/lists?new=1").type("Name", LONG).type("Entries", f"1-3 {LONG}\n4 Gold")
    phone.tap("Keep the list")
    phone.open(f"#/effect?who={ids['rbf']}&name={LONG}&by=1&until=rounds").act("effect.add")
    by_hand = phone.state.events.ids[-1]
    phone.act("fight.start?game=rbf")
    code = Phone().sample("sof").act("backup.code").clipboard
    return phone.storage.items, stops(ids, (entry, by_hand), code) + [
        (each,) for each in encounters
    ]


def stops(ids, events, code):
    """Each is an address, then the actions that lead to the state worth checking."""
    sof, monster, rbf = (f"who={each}" for each in ids.values())
    return [
        *((f"#/?{who}",) for who in (sof, monster, rbf, "who=none")),
        *((f"#/edit?{who}",) for who in (sof, monster, rbf)),
        *((f"#/table?game={game}",) for game in ids),
        ("#/table?game=rbf", "fight.next", "fight.next", f"table.attack?who={ids['rbf']}&choose=1"),
        (f"#/fighter?game=rbf&{rbf}",),
        (f"#/effect?{rbf}&until=rounds",),
        ("#/tables?game=sof",),
        *((f"#/rules?game={game}",) for game in ids),
        (f"#/sof/check?{sof}&use=Stealth",),
        (f"#/sof/check?{sof}&pool=50&explode=1&intent={LONG}", ROLL),
        (f"#/sof/versus?{sof}", "form.set?_weighing=1"),
        ("#/sof/check?pool=50", REAL),
        (f"#/sof/fate?{sof}", ROLL),
        (f"#/monster/skill?{monster}&spend=1", ROLL),
        (f"#/monster/attack?{monster}&dice=1,1&draw=op", ROLL),
        (f"#/rbf/check?{rbf}&advantage=2&tn=20&dice=1,1,1,1", ROLL),
        (f"#/rbf/cast?{rbf}&ritual=1",),
        (f"#/rbf/defend?{rbf}", ROLL),
        (f"#/rbf/hack?{rbf}",),
        (f"#/rbf/craft?{rbf}&job=modify",),
        ("#/dice",),
        (f"#/dice/list?list={quote(LONG)}", ROLL),
        ("#/dice?expr=1d100", REAL),
        *((f"#/entry?entry={each}",) for each in events),
        (f"#/import?code={code}",),
        *((f"#/{screen}",) for screen in SCREENS),
    ]


SCREENS = [
    "characters",
    "log",
    "undo",
    "luck",
    "settings",
    "backup",
    "import",
    "share",
    "share?house=1",
    "share?request=%23%2Fdice%3Fexpr%3D2d6",
    "print",
    "recap",
    "foes",
    "foes?saving=1",
    "prepare",
    "forecast",
    "tables",
    "lists",
    "live",
    "lists?new=1",
    "grid",
    "request",
    "nowhere",
]

# Sends an action as a tap on a button would.
ACT = """action => {
    const button = Object.assign(document.createElement("button"), { hidden: true });
    Object.assign(button.dataset, { act: action, repeats: "" });
    document.body.append(button);
    button.click();
    button.remove();
}"""
UNFOLD = "document.querySelectorAll('#page details').forEach((fold) => fold.open = true)"


def tour(new_phone, new_player, **options):
    """Yields a player at each stop in turn, and the stop's address."""
    items, all_stops = crowded_device()
    items["tallybones.aside.0"] = "damaged"
    phone = new_phone(reduced_motion="reduce", **options)
    phone.add_init_script(f"location.host && Object.assign(localStorage, {json.dumps(items)})")
    player = new_player(phone=phone)
    for number, (route, *actions) in enumerate(all_stops):
        player.go(route)
        for action in actions:
            player.page.evaluate(ACT, action)
            player.settle()
        player.page.evaluate(UNFOLD)
        yield player, route
        if not number:  # the standing notice has been seen
            player.page.evaluate(ACT, "backup.discard?sure=1")
