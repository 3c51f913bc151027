"""A GM's phone with a party and foes on its table."""

from tests.web.phone import Phone
from tests.web.steps import answer

USUAL = {
    "rbf": {"tn": 14, "hp": 8, "damage": "1d6"},
    "monster": {"base": 3, "static": 2},
    "sof": {"pool": 5},
}


def with_foes(phone, game, name, **numbers):
    numbers = USUAL[game] | numbers
    fields = "".join(f"&{key}={value}" for key, value in numbers.items())
    return phone.open(f"#/foes?game={game}&name={name}{fields}").tap("Add to the table")


def goblins(count=2, **numbers):
    """Two Vespers against goblins of TN 10, 6 HP and 1d6 damage."""
    phone = Phone().sample("rbf").sample("rbf")
    return with_foes(phone, "rbf", "Goblin", **{"count": count, "tn": 10, "hp": 6} | numbers)


def marked(phone, marker):
    return phone.press(phone.page.select_one(f"#main [{marker}], #dock [{marker}]"))


def started(phone):
    return marked(phone, "data-start-fight")


def next_turn(phone, times=1):
    for _ in range(times):
        marked(phone, "data-next")
    return phone


def order(phone):
    return [each["data-fighter"] for each in phone.page.select("#main [data-fighter]")]


def now(phone):
    """The round, and whose turn it is."""
    page = phone.page
    turn = page.select_one("[data-fighter][aria-current=true]")["data-fighter"]
    return int(page.select_one("[data-round]")["data-round"]), turn


def down(phone):
    return [each["data-fighter"] for each in phone.page.select("[data-fighter][data-down]")]


def row(phone, name):
    return phone.text(f'[data-fighter="{name}"] a small')


def opened(phone, name):
    return phone.press(phone.page.select_one(f'[data-fighter="{name}"] a'))


def hurt(phone, name, amount):
    return phone.act(f"rbf.damage?who={phone.named(name).id}&amount={amount}")


def strikes(phone, *faces, at=""):
    """The button in the dock, for whoever's turn it is."""
    phone.dice.queue(*faces)
    phone.press(phone.page.select_one("#dock .turn button"))
    return answer(phone, at) if at else phone


def moved(phone, name, by):
    opened(phone, name)
    for _ in range(abs(by)):
        marked(phone, "data-later" if by > 0 else "data-sooner")
    return phone.tap("Back")


def acted(phone):
    return [each["data-fighter"] for each in phone.page.select("[data-fighter][data-acted]")]


def laid(phone, name, effect, **fields):
    """An effect on a fighter, from the fight's list and back to it."""
    query = "".join(f"&{key}={value}" for key, value in fields.items())
    address = f"#/effect?who={phone.named(name).id}&name={effect}&then=%23/table{query}"
    return phone.open(address).tap("Add the effect")


def effects_on(phone, name):
    return [each.name for each in phone.named(name).sheet.effects]


def rats(game="rbf", **numbers):
    """A fight whose order is Ann, Bo, Rat, Rat 2."""
    phone = Phone()
    for name in "Ann", "Bo":
        phone.sample(game).open("#/edit").fill("Name", name)
    return started(with_foes(phone, game, "Rat", count=2, **numbers))


def summary(phone):
    return [each.text for each in phone.page.select("#main .steps li")]


def spoken(phone):
    """By name, what a screen reader is told of each row's emblem."""
    rows = phone.page.select("#main .fight li")
    return {e.select_one("b").text: e.select_one("[role=img]")["aria-label"] for e in rows}


def emblems(phone, within):
    """The colour and the mark of each emblem on screen."""
    found = phone.page.select(f"{within} .emblem")
    return [(each["class"], each.select_one("use")["href"]) for each in found]
