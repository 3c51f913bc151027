"""Saves as release 2.0 wrote them. Every later release must read these files, unchanged.

The storage, backup and code are one GM's evening, linked to one player. The records were picked
from many games, so that between them they hold every kind of move, offer, effect and letter.
"""

import json

import pytest

from tallybones.live.format_2 import bare_link
from tallybones.live.page import from_version_1
from tallybones.live.saved_link import SavedLink
from tallybones.play.belongings import Counter, Item, Trait
from tallybones.play.codec import to_json
from tallybones.play.kept_list import KeptList
from tallybones.play.referee import judged
from tallybones.play.values import Gauge
from tallybones.rules.dice import RealDice
from tallybones.saves import format as save_format
from tests.saves.frozen import SAMPLES, empty_fields, holds, record_called, sample, stored, upgraded
from tests.saves.tabs import cast, redo, undo

MISHAPS = KeptList("Mishaps", "1-3 Smoke\n4-6 Sparks", ("rbf.miscast",))
STILL_RECORDS = {"live.page.Board", "live.page.Figure"}  # live/format_2.py reads the rest as JSON
OPEN_ROLLS = ["success", "penetration", "4", "15", "success", "failure"]


@pytest.fixture
def store():
    return stored(2)


@pytest.mark.parametrize("source", ["storage", "format-2-backup.txt", "format-2-code.txt"])
def test_characters_lists_and_a_table_in_mid_fight(store, source):
    parcel = None if source == "storage" else sample(source)
    ada, bard, pilot, goblin, prone = parcel.characters if parcel else cast(store)
    [table] = parcel.tables if parcel else store.state.tables.newest_first()
    assert (parcel or store.state).house.lists == (MISHAPS,)

    assert (bard.name, bard.notes) == ("Zoë the Bard 🎻", 'Owes "Père" 3 €\nTwo lines')
    assert (bard.sheet.gear, bard.sheet.counters) == (
        (Item("Lute"),),
        (Counter("Coins", 120, 500),),
    )
    assert bard.sheet.traits == (Trait("Keen", term="pool", by=2),)
    assert [(each.name, each.outcome) for each in bard.sheet.standing] == [("Sing", "success")]
    health = [each.sheet.hp for each in (ada, pilot, goblin, prone)]
    assert health == [Gauge(10, 15), Gauge(1, 3), Gauge(6, 10), Gauge(10, 10)]
    assert [(each.name, each.by, each.rounds) for each in prone.sheet.effects] == [("Prone", -2, 2)]

    assert table.members == table.fight.order == (ada.id, goblin.id, prone.id)
    assert (table.fight.round, table.fight.turn) == (1, goblin.id)
    assert table.aim(goblin.id).target == ada.id
    [saved], [ambush] = table.prepared.foes, table.prepared.scenes
    assert (saved.name, saved.sheet.hp, ambush.notes) == ("Goblin", Gauge(10, 10), "At the ford")
    assert [(each.foe, each.count) for each in ambush.squads] == [(saved.id, 2)]


def test_rolls(store):
    rolls = list(store.log.newest_first())[::-1]
    shared = tuple(each for each in rolls if not each.secret)
    assert [each.report.outcome for each in shared] == OPEN_ROLLS
    assert sample("format-2-backup.txt").rolls == shared
    again = [judged(each, RealDice(()))[0].outcome for each in rolls if each.move]
    assert again == ["success", "penetration", "4", "15", "17"]


def test_the_link():
    keeper = SavedLink(store := upgraded(2))
    [(phone, who)] = keeper.link.seats.items()
    assert (keeper.link.is_gm, who, store.device.theme) == (True, cast(store)[0].id, "dark")
    assert keeper.kept(phone).page.character.name == "Ada"


def test_its_steps_still_redo_and_undo():
    store = upgraded(2)
    store.commit(redo(store.state))
    assert cast(store)[-1].sheet.hp == Gauge(7, 10)
    store.commit(undo(store.state, len(store.steps.ids)))
    assert ([each.name for each in cast(store)], store.state.house.lists) == (["Ada"], ())
    assert (store.aside, store.newer) == ([], False)


# These become events. tests/live/test_upgrade.py follows them there.
LETTERS_AND_ROLLS = [
    "peers",
    "sent",
    "letters",
    "taken",
    "posted",
    "edition",
    "digest",
    "rolls",
    "rolled",
    "seen",
    "receipts",
]


def without(record, *names):
    return {name: part for name, part in record.items() if name not in names}


def with_scenes(data):
    """Encounters are now scenes, and a parcel of foes is an adventure."""
    data = json.loads(json.dumps(data).replace('"encounters"', '"scenes"'))
    if data.get("kind") != "foes":
        return data
    return without(data, "prepared") | {
        "kind": "adventure",
        "adventure": {"prepared": data["prepared"]},
    }


def test_every_kind_of_record_opens_whole():
    lines = (SAMPLES / "format-2-records.jsonl").read_bytes().splitlines()
    assert len(lines) == 141
    for name, document in map(json.loads, lines):
        data = document["data"]
        if name == "live.link.Link":
            opened, kept = bare_link(data), without(data, *LETTERS_AND_ROLLS)
        elif name == "live.page.Page":
            opened, kept = from_version_1(data), without(data, *LETTERS_AND_ROLLS)
        else:
            opened, kept = (
                save_format.opened(record_called(name), document, name),
                with_scenes(data),
            )
        assert holds(to_json(opened), kept), name


RENAMED_FIELDS = [
    ("play.prepared.Prepared", "encounters", "scenes"),
    ("saves.parcel.Parcel", "prepared", "adventure"),
]


def test_a_field_that_format_2_leaves_out_still_means_empty():
    """Giving one of these another default would silently change every save that omits it."""
    frozen = json.loads((SAMPLES / "format-2-omitted.json").read_bytes())
    for name, old, new in RENAMED_FIELDS:
        frozen[name] = frozen[name].replace(old, new)
    lost = {
        name: set(omitted.split()) - set(empty_fields(record_called(name)))
        for name, omitted in frozen.items()
        if not name.startswith("live.") or name in STILL_RECORDS
    }
    assert {name: parts for name, parts in lost.items() if parts} == {}
