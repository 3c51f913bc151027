"""Saves as format 3 first wrote them. Every later release must read these files, unchanged.

The storage, backup and code are one phone's: a bard with two chapters, a GM's table in a scene and
a fight, and an adventure begun alone. The records were picked from many games, to hold every kind.
"""

import json
from itertools import permutations

import pytest

from tallybones.play.codec import to_json
from tallybones.saves import format as save_format
from tests.live.network import Network
from tests.live.table import answer_request, hp, status, waiting
from tests.saves.frozen import SAMPLES, empty_fields, holds, record_called, sample
from tests.web.fights import marked, now
from tests.web.phone import MemoryStorage, Phone
from tests.web.scenes import count, offered, scene_on, table_of, trackers_on
from tests.web.solo import to_the_end
from tests.web.steps import told


def frozen(name):
    return json.loads((SAMPLES / f"format-3-{name}.json").read_bytes())


def opened(source):
    if source == "storage":
        return Phone(storage=MemoryStorage(frozen("storage")))
    text = (SAMPLES / f"format-3-{source}.txt").read_text("utf-8")
    return marked(Phone("#/import").fill("Code", text), "data-confirm")


@pytest.mark.parametrize("source", ["storage", "backup", "code"])
def test_characters_a_list_a_table_and_the_journals(source):
    phone = opened(source)
    bard = phone.named("Zoë the Bard 🎻")
    assert bard.notes == 'Owes "Père" 3 €\nTwo lines'
    assert "First night." in told(phone.open(f"#/journal?journal={bard.id}&chapter=1"))
    assert phone.open("#/dice/list?list=Loot").roll(3, 4, 5).text(".verdict") == "9 coins"

    phone.open("#/table?game=rbf")
    assert (scene_on(phone), now(phone)) == ("Rooftops", (1, "Bo"))
    assert trackers_on(phone) == {"Patrol": 2, "Traitor's nerve": 0}
    assert [hp(phone, each) for each in ("Ann", "Bo", "Goblin", "Goblin 2")] == [15, 12, 4, 6]
    assert count(phone.named("Bo").sheet, "Coins") == 5
    assert "Coins" in phone.open("#/loot?game=rbf").text(".belongings")
    assert all(
        each in phone.open("#/journal?game=rbf").text() for each in ("Whistles", "Only mine.")
    )
    assert to_the_end(phone.open("#/?who=none").tap("Back to The Night Shift"))
    assert phone.app.store.aside == []


def test_its_steps_still_redo_and_undo_and_its_rolls_can_be_ruled_on():
    phone = opened("storage")
    assert hp(phone.tap("Redo"), "Ann") == 11
    phone.open("#/journal?game=rbf").tap("Bo: Leap the gap").tap("Success", "#main")
    assert hp(phone.open("#/table?game=rbf").tap("Take it back"), "Bo") == 15
    while phone.page.select_one("[data-undo]").get("data-act"):
        assert not phone.tap("Undo").alert
    assert not any(each.name == "Goblin" for each in phone.state.characters.newest_first())


def test_an_adventure():
    prepared = sample("format-3-adventure.txt").adventure.prepared
    assert [each.name for each in prepared.records] == [
        "Patrol",
        "Traitor's nerve",
        "Ann",
        "The cells",
        "Rooftops",
    ]
    assert [(e.by, e.harm, e.gift) for e in prepared.scenes[1].outcomes[:2]] == [
        (0, 0, "Keycard"),
        (2, 3, ""),
    ]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_on_a_linked_table_each_event_that_was_waiting_lands_once(order):
    """The GM has hurt Bo for 2, moved the patrol and called for a leap. Ada has undone a hit of 5,
    hit for 4, and given Bo 3 of her 5 coins. Bo has taken the keycard, and written a line."""
    linked, network, phones = frozen("linked"), Network(), {}
    network.held = {tuple(json.loads(each)[:2]): each for each in linked["relay"]}
    for number in order:
        storage = MemoryStorage(linked["phones"][number])
        phones[number] = Phone("#/table", storage=storage, network=network)
        network.flush()
    gm, ada, bo = (phones[number] for number in range(3))
    assert [(status(each), waiting(each)) for each in (gm, ada, bo)] == [("current", [])] * 3
    assert (hp(gm, "Goblin"), hp(bo, "Bo"), trackers_on(ada)) == (16, 13, {"Patrol": 1})
    sheets = ada.sheet, bo.sheet, table_of(gm).stores
    assert [(count(e, "Coins"), count(e, "Keycard")) for e in sheets] == [(2, 0), (8, 1), (0, 0)]
    assert "Mine now." in ada.open("#/journal").text()
    answer_request(bo, 6, 6)
    network.flush()
    assert offered(gm) == ["On a success A keycard glints. Gain Keycard"]


def test_a_phone_that_was_long_away_gets_the_rows_and_the_new_text_that_were_waiting():
    """Ada has reported a gap. The GM's phone has 24 lines for her, and a new text for the first."""
    away, network = frozen("away"), Network()
    network.held = {tuple(json.loads(each)[:2]): each for each in away["relay"]}
    gm, ada = (
        Phone("#/journal", storage=MemoryStorage(e), network=network) for e in away["phones"]
    )
    assert [bool(slot.rewords) for slot, _ in waiting(gm)] == [False, False, True]
    network.flush()
    assert told(ada) == ["The GM Changed", *(f"The GM Line {n}" for n in range(1, 24))]
    assert not waiting(gm)


def test_every_kind_of_record_opens_whole():
    lines = (SAMPLES / "format-3-records.jsonl").read_bytes().splitlines()
    assert len(lines) == 260
    for name, document in map(json.loads, lines):
        record = save_format.opened(record_called(name), document, name)
        assert holds(to_json(record), document["data"]), name


def test_a_field_that_format_3_leaves_out_still_means_empty():
    for name, omitted in frozen("omitted").items():
        assert set(omitted.split()) <= set(empty_fields(record_called(name))), name
