"""Every screen and state, on a device with long names and thirty skills."""

import json
from typing import NamedTuple
from urllib.parse import quote

from playwright.sync_api import expect

from tests.web.phone import Phone
from tests.web.scenes import stashed
from tests.web.solo import at_the_opening, onward
from tests.web.steps import written

LONG = "Wolfeschlegelsteinhausenbergerdorff the Quite Unbearably Old"
ROLL = "roll.now"
FOE = "tn=8&hp=8&damage=1d6&base=3&pool=5"
REAL = "roll.now?_real=1"
RESULT, PAD, REFUSAL = "[data-outcome]", "#pad", "[role=alert]"


class Stop(NamedTuple):
    route: str
    heading: str
    actions: tuple[str, ...] = ()  # those that lead to the state worth checking
    shows: str = "#main > *"  # the selector of something that proves that state


def crowded_device():
    """What storage holds after a long campaign, and the stops of a tour of it."""
    phone, ids, scenes = Phone(), {}, []
    for game in ("sof", "monster", "rbf"):
        phone.sample(game).tap("Edit").fill("Name", LONG).fill("Notes", f"{LONG}\n{LONG}")
        ids[game] = phone.character.id
        for number in range(30):
            phone.act(f"edit.add?items=skills&to={LONG[: number * 2]}{number}")
        phone.open(f"#/foes?game={game}&name=Bandit&count=2&{FOE}").act("foes.add")
        phone.act(f"scene.new?game={game}&present=1").fill("Name", LONG)
        scenes.append(phone.route)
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
    phone.open(
        f"#/effect?who={ids['rbf']}&name={LONG}&by=1&until=rounds&each_turn=damage&amount=1d4"
    ).act("effect.add")
    by_hand = phone.state.events.ids[-1]
    phone.act("fight.start?game=rbf")
    written(phone.open("#/journal?game=rbf"), f"{LONG}\n{LONG}")
    line = phone.state.events.ids[-1]
    code = Phone().sample("sof").act("backup.code").clipboard
    prepared = [*(Stop(each, LONG) for each in scenes), *story_stops(phone.open(scenes[0]))]
    journal = [
        Stop("#/journal?game=rbf", "Journal", shows=".battle .written"),
        Stop(f"#/line?line={line}", "A line"),
        Stop(f"#/line?entry={entry}", "What happened?", shows="#lead .result"),
    ]
    alone = [Stop("#/play?game=sof", "Back Pay", shows="[data-onward]")]
    alone.append(Stop(onward(at_the_opening("monster", phone=phone)).route, "The Night Shift"))
    at_the_opening("rbf", phone=phone)
    while not phone.page.select("[data-round]"):
        onward(phone)
    alone.append(Stop(phone.route, "Overdue", shows="[data-round]"))
    return phone.storage.items, stops(ids, entry, by_hand, code) + prepared + journal + alone


def story_stops(phone):
    """From a scene's editor: give it a call with an outcome, begin it, and roll the call."""
    phone.fill("To read out", f"{LONG}\n{LONG}").fill("Notes", LONG).fill("New person", LONG)
    call = phone.tap("Add person").tap("Add a call").fill("Intent", LONG).fill("Stakes", LONG).route
    outcome = phone.tap("On a success").fill("What happens", LONG).fill("A gift", LONG).route
    phone.fill("New tracker", LONG).tap("Add tracker").tap("Done").tap("Done")
    phone.tap("Begin the scene").tap(LONG, ".scene").dice.queue(*[9] * 6)
    stashed(phone.tap("Roll here"), LONG)
    return [
        Stop(call, "A call"),
        Stop(outcome, "An outcome"),
        Stop("#/table?game=sof", "Soldiers of Fortune table", shows=".outcome"),
        Stop("#/scenes?game=sof", "Scenes", shows="[data-begin-scene]"),
        Stop("#/foes?game=sof", "Foes", shows=".prepared"),
        Stop("#/trackers?game=sof", "Trackers"),
        Stop("#/loot?game=sof", "Loot"),
        Stop("#/adventure?game=sof", "Send Soldiers of Fortune table"),
        Stop("#/call?game=rbf", "Call for a roll", shows="#chances"),
    ]


def stops(ids, entry, by_hand, code):
    sof, monster, rbf = (f"who={each}" for each in ids.values())
    choose_a_target = "fight.next", "fight.next", f"table.attack?{rbf}&choose=1"
    return [
        *(Stop(f"#/?{who}", LONG) for who in (sof, monster, rbf)),
        Stop("#/?who=none", "Tallybones", shows="[data-act*='characters.sample']"),
        *(Stop(f"#/edit?{who}", "Edit") for who in (sof, monster, rbf)),
        Stop("#/call?game=monster", "Send a roll", ("call.link",)),
        Stop("#/table?game=monster", "Space Monster table", shows=".said"),
        Stop("#/table?game=rbf", "RBF table"),
        Stop("#/table?game=rbf", "RBF table", choose_a_target, PAD),
        Stop(f"#/fighter?game=rbf&{rbf}", LONG),
        Stop(f"#/effect?{rbf}&until=rounds&each_turn=damage", "Add an effect"),
        Stop("#/order?game=rbf", "Roll for order"),
        Stop("#/tables?game=sof", "Set up the table"),
        *(Stop(f"#/rules?game={game}", "Rules") for game in ids),
        Stop(f"#/sof/check?{sof}&use=Stealth", "Stealth", shows=REFUSAL),
        Stop(f"#/sof/check?{sof}&pool=50&explode=1&intent={LONG}", "Basic roll", (ROLL,), RESULT),
        Stop(f"#/sof/versus?{sof}", "Charm versus a foe", ("form.set?_weighing=1",)),
        Stop("#/sof/check?pool=50", "Basic roll", (REAL,), PAD),
        Stop(f"#/sof/check?{sof}&extended=1", "Extended roll"),
        Stop(f"#/rbf/hack?{rbf}&network=Robots", "Crack in", shows=REFUSAL),
        Stop(f"#/edit?{rbf}&only=gear", "Edit", shows=".ideas"),
        Stop(f"#/sof/fate?{sof}", "Fate roll", (ROLL,), RESULT),
        Stop(f"#/monster/skill?{monster}&spend=1", "Piloting", (ROLL,), RESULT),
        Stop(f"#/monster/attack?{monster}&dice=1,1&draw=op", "Under attack", (ROLL,), RESULT),
        Stop(f"#/rbf/check?{rbf}&advantage=2&tn=20&dice=1,1,1,1", "Athletics", (ROLL,), RESULT),
        Stop(f"#/rbf/cast?{rbf}&ritual=1", "Level 1 spell"),
        Stop(f"#/rbf/cast?{rbf}&spell=Ember%20dart&deal=1", "Ember dart", shows="a.chip"),
        Stop(f"#/rbf/defend?{rbf}", "Dodge", (ROLL,), RESULT),
        Stop(f"#/rbf/hack?{rbf}", "Crack in"),
        Stop(f"#/rbf/craft?{rbf}&job=modify", "Modify at level 2"),
        Stop("#/lists?new=1&text=Smoke%093%0AFire%091", "New list", shows=".unread"),
        Stop("#/dice", "Dice tray"),
        Stop(f"#/dice/list?list={quote(LONG)}", LONG, (ROLL,), RESULT),
        Stop("#/dice?expr=1d100", "Dice tray", (REAL,), PAD),
        Stop(f"#/entry?entry={entry}", LONG),
        Stop(f"#/entry?entry={by_hand}", "On the sheet"),
        Stop(f"#/import?code={code}", "Import", shows="[data-confirm]"),
        *(Stop(f"#/{screen}", heading) for screen, heading in SCREENS.items()),
        Stop("#/nowhere", "Tallybones", shows=REFUSAL),
    ]


SCREENS = {
    "characters": "Characters",
    "log": "Log",
    "undo": "Actions",
    "luck": "Luck",
    "settings": "Settings",
    "backup": "Back up",
    "import": "Import",
    "share": "Share",
    "share?house=1": "House rules",
    "print": "Print",
    "chapters": "Chapters",
    "chapters?game=rbf&found=Wolfe": "Chapters",
    "foes": "Foes",
    "foes?saving=1": "New foe",
    "forecast": "Forecast",
    "tables": "Tables",
    "lists": "Lists",
    "live": "Link the phones",
    "lists?new=1": "New list",
}

# Sends an action as a tap on a button would.
ACT = """action => {
    const button = Object.assign(document.createElement("button"), { hidden: true });
    Object.assign(button.dataset, { act: action, repeats: "" });
    document.body.append(button);
    button.click();
    button.remove();
}"""
# A fold is filled when it opens, and may then hold more folds.
UNFOLD = """async () => {
    for (let shut; (shut = [...document.querySelectorAll("#page details:not([open])")]).length; ) {
        const toggled = new Promise((done) => shut.at(-1).addEventListener("toggle", done));
        for (const fold of shut) fold.open = true;
        await Promise.race([toggled, new Promise((done) => setTimeout(done, 500))]);
    }
}"""


def tour(new_phone, new_player):
    """Yields each stop in turn, and a page that is known to show it."""
    items, all_stops = crowded_device()
    items["tallybones.aside.0"] = "damaged"
    phone = new_phone(reduced_motion="reduce")
    phone.add_init_script(f"location.host && Object.assign(localStorage, {json.dumps(items)})")
    player = new_player(phone=phone)
    page = player.page
    for number, stop in enumerate(all_stops):
        player.go(stop.route)
        for action in stop.actions:
            page.evaluate(ACT, action)
            player.settle()
        player.sees(stop.heading, "#top h1")
        expect(page.locator(stop.shows).first).to_be_attached()
        expect(page.locator(REFUSAL)).to_have_count(1 if stop.shows == REFUSAL else 0)
        page.evaluate(UNFOLD)
        yield stop, player.settle().page
        if not number:  # the standing notice has been seen
            page.evaluate(ACT, "backup.discard?sure=1")
