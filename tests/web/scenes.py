"""Scenes prepared by taps, as a GM would."""

from tests.web.phone import Phone
from tests.web.steps import answer


def two_heroes(game="rbf"):
    phone = Phone()
    for name in "Ann", "Bo":
        phone.sample(game).open("#/edit").fill("Name", name)
    return phone.open(f"#/table?game={game}")


def new_scene(phone, name, text="", notes=""):
    phone.open("#/scenes").tap("New scene")
    return phone.fill("Name", name).fill("To read out", text).fill("Notes", notes)


def new_tracker(phone, name, limit=0, *, hidden=False):
    phone.open("#/trackers").fill("New tracker", name).tap("Add tracker")
    card = f'[aria-label="{name}"]'
    if limit:
        phone.tap(f"Limit {limit}", card)
    if hidden:
        phone.tap("Hidden from the players", card)
    return phone


def with_a_chase(phone):
    """Rooftops: a leap at TN 12. Success finds a keycard. Failure hurts, and draws the patrol on.

    When the patrol's clock of 4 is full, the scene is The cells.
    """
    new_tracker(new_tracker(phone, "Patrol", 4), "Traitor's nerve", 6, hidden=True)
    new_scene(phone, "The cells", "A door slams.")
    new_scene(phone, "Rooftops", "Tiles slide underfoot.", "The courier is the duke's son")
    phone.tap("Add a call").fill("Intent", "Leap the gap").fill("Stakes", "A long drop")
    phone.tap("Athletics").tap("TN 12")
    phone.tap("On a success").fill("What happens", "A keycard glints.").fill("A gift", "Keycard")
    phone.tap("Done").tap("On a failure").fill("What happens", "Whistles below.")
    phone.tap("Patrol").tap("Move it by: more").tap("Harm: more").tap("Harm: more").tap(
        "Harm: more"
    )
    phone.tap("Done").tap("Done").tap("Add an outcome").tap("When Patrol is full")
    cells = next(each for each in table_of(phone).prepared.scenes if each.name == "The cells")
    phone.fill("What happens", "They have you.").type("Next scene", cells.id)
    return phone.open("#/table")


def begun(phone, name):
    return phone.press(phone.open("#/scenes").page.select_one(f'[data-begin-scene="{name}"]'))


def leaps(phone, *faces):
    """The chase's call, rolled on this phone. The sample has Athletics +1, so 11 passes."""
    phone.dice.queue(*faces)
    return phone.open("#/table").tap("Leap the gap", ".scene").tap("Roll here")


def table_of(phone):
    return next(phone.state.tables.newest_first())


def scene_on(phone):
    marked = phone.page.select_one("[data-scene]")
    return marked and marked["data-scene"]


def trackers_on(phone):
    return {e["data-tracker"]: int(e["data-value"]) for e in phone.page.select("[data-tracker]")}


def offered(phone):
    return [each.words for each in phone.page.select(".outcome")]


def count(sheet, name):
    return sum(each.count for each in (*sheet.gear, *sheet.counters) if each.name == name)


def stashed(phone, name, how_many=1):
    phone.open("#/loot").type("What", name).act("form.set", count=str(how_many))
    return phone.tap("Into the stash")


def awarded(phone, name, how_many):
    return answer(phone.open("#/loot").tap(name), how_many)
