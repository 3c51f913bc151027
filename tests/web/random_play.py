"""Taps at random, with the dice, questions and offers that they lead to."""

from tests.web.steps import added, edited

ROLLS = {
    "rbf": [
        "cast?spell=Heat shield",
        "cast?spell=Ember dart",
        "defend?damage=1d6&tn=12",
        "defend?damage=1d8&tn=12&defence=meditation",
        "check?weapon=Sabre&target={foe}&deal=1",
        "craft?job=build&item=Bolt&level=1",
        "craft?job=brew&drug=healing&level=2",
        "drug",
        "heal?healing=1d6&target={friend}",
    ],
    "monster": [
        "skill?level=3&spend=1",
        "free-op?level=5",
        "attack?base=6&defender={who}",
        "attack?weapon=Slug pistol&defender={foe}",
    ],
    "sof": ["check?use=Wits", "check?use=Brawn&project=Ballad", "versus?weapon=Rapier&foe={foe}"],
}
BY_HAND = {
    "rbf": ["rbf.damage?amount=3", "rbf.damage?amount=9", "rbf.heal?amount=7", "rbf.rest?hours=8"],
    "monster": [
        "sheet.set?field=hp&label=HP&by=1",
        "sheet.set?field=vanilla&label=OPs&by=1",
        "monster.scenario?",
        "monster.split?by=-1",
    ],
    "sof": ["sof.wound?level=1", "sof.wound?level=3", "sof.heal?", "sof.fatigue?by=1"],
}
FOES = {"rbf": {"tn": 10, "hp": 25}, "monster": {"hp": 9}, "sof": {}}


def equipped(phone, game):
    """The sample in play, with what the rolls above need. As edits, `strike` leaves them be."""
    phone.open("#/edit")
    if game == "sof":
        added(phone, "projects", "Ballad")
    if game == "rbf":
        shield = {"lasts": "rounds", "rounds": 2, "term": "roll", "by": 2}
        edited(phone, shield, items="spells", name="Heat shield")
        edited(phone, {"damage": "1d6"}, items="spells", name="Ember dart")
    if game == "monster":
        edited(phone, {"hp": 9}, full="1")
    return phone.open("#/")


def answered(phone, chance):
    """Whatever the pad asks. Now and then it is put away instead."""
    while phone.app.session.asking:
        keys = phone.page.select("#pad [data-act^='pad.answer']")
        if keys and chance.random() < 0.9:
            phone.press(chance.choice(keys[:3]))
        else:
            phone.act("pad.cancel")


def roll(phone, chance, game, **whom):
    address = chance.choice(ROLLS[game]).format(**whom)
    phone.open(f"#/{game}/{address}{'&' if '?' in address else '?'}who={whom['who']}")
    answered(phone.act("roll.now"), chance)


def by_hand(phone, chance, game, who):
    answered(phone.act(f"{chance.choice(BY_HAND[game])}&who={who}"), chance)


def take_an_offer(phone, chance):
    """Says whether there was one. An offer that opens a form is seen through."""
    for entry_id in phone.state.log.ids[:-4:-1]:
        offers = phone.open(f"#/entry?entry={entry_id}").page.select(
            ".result .next, .result .quiet"
        )
        # Armour stays as it is, so that the plain arithmetic need not follow it.
        if offers := [each for each in offers if "break" not in each.text]:
            answered(phone.press(chance.choice(offers)), chance)
            if not phone.app.session.results and phone.page.select("[data-roll], form#effect"):
                answered(phone.act("effect.add" if "effect" in phone.route else "roll.now"), chance)
            return True
    return False


def rule(phone, chance):
    """On any earlier roll. Returns its id."""
    if not phone.state.log.ids:
        return None
    entry_id = chance.choice(phone.state.log.ids)
    if chips := phone.open(f"#/entry?entry={entry_id}").page.select("#main button.chip"):
        answered(phone.press(chance.choice(chips)), chance)
    return entry_id


def strike(phone, chance):
    """Strike out any event or put it back, from its own screen. Returns its id if that was done."""
    events = [e for e in phone.state.events.newest_first() if e.kind in {"roll", "by-hand"}]
    if events:
        event = chance.choice(events)
        if control := phone.open(f"#/entry?entry={event.id}").page.select_one(
            "[data-act^='entry.strike']"
        ):
            phone.press(control)
            return event.id
    return None
