import json

import pytest

from tallybones.games.rbf.sheet import Sheet
from tests.web.phone import MemoryStorage, Phone


def hurt(phone, amount):
    return phone.tap("Take damage").tap(str(amount), "#pad")


def test_a_stale_tab_builds_on_the_other_tabs_change():
    first = Phone().sample("rbf")
    second = Phone(storage=first.storage)
    hurt(first, 3)
    assert hurt(second, 2).sheet.hp.now == 10


def test_each_tab_keeps_its_own_character():
    first = Phone().sample("rbf")
    Phone(storage=first.storage).sample("sof")
    first.app.storage_changed()
    assert first.settle().reload().text("h1 .name") == "Vesper Quill"
    assert "Wren" in first.open("#/characters").text()


def test_a_character_deleted_in_another_tab_is_not_brought_back_by_a_tap():
    first = Phone().sample("rbf")
    Phone(storage=first.storage).tap("Edit").tap("Delete")
    assert first.tap("Take damage").alert == "Who: that character is not on this device."
    assert not first.state.characters.ids


@pytest.mark.parametrize("trouble", [{"blocked": True}, {"quota": 0}])
def test_play_goes_on_unsaved_under_a_notice_with_export(trouble):
    storage = MemoryStorage()
    vars(storage).update(trouble)
    phone = hurt(Phone(storage=storage).sample("rbf"), 3)
    assert phone.text("[role=status]").startswith("Not saved.")
    [saved] = json.loads(phone.tap("Export now").files[0].data)["data"]["characters"]
    assert saved["sheet"]["hp"] == {"now": 12, "full": 15}


def test_saving_resumes_when_storage_has_room_again():
    phone = Phone(storage=MemoryStorage(quota=0)).sample("rbf")
    phone.storage.quota = None
    assert not hurt(phone, 3).text("[role=status]")
    assert phone.reload().sheet.hp.now == 12


def test_damaged_data_is_exportable_and_discarded_only_when_confirmed():
    phone = Phone().sample("sof").sample("rbf")
    phone.storage.items[f"tallybones.character.{phone.character.id}"] = '{"format":1,"da'
    assert "1 record set aside" in phone.reload().text("[role=status]")
    assert phone.character.name == "Wren the Minstrel"
    rescued = json.loads(phone.tap("Export").files[0].data)["storage"]
    assert '{"format":1,"da' in rescued.values()
    assert '{"format":1,"da' in phone.tap("Discard").storage.items.values()
    assert not phone.tap("Discard for good").text("[role=status]")


def test_a_newer_releases_saves_are_left_untouched():
    items = {"tallybones.house": '{"format":4,"data":[]}'}
    phone = Phone(storage=MemoryStorage(items)).sample("rbf").tap("Athletics").roll()
    assert "newer release" in phone.text("[role=status]")
    assert phone.outcome
    assert phone.storage.items == items


def test_a_fault_in_a_handler_changes_nothing_and_is_told(monkeypatch):
    phone = Phone().sample("rbf").tap("Heat shield")
    before = dict(phone.storage.items)
    monkeypatch.setattr(Sheet, "holding_also", lambda *_: 1 / 0)  # after the EP are paid
    phone.dice.queue(8, 8)
    phone.app.tap("roll.now")
    assert "ZeroDivisionError" in phone.faults.pop()
    assert "nothing was changed" in phone.settle().alert
    assert (phone.storage.items, phone.sheet.ep.now) == (before, 6)


def test_garbage_in_every_key_under_an_open_tab_loses_no_character():
    phone = Phone().sample("rbf").act("rbf.damage?amount=3")
    phone.storage.items = dict.fromkeys(phone.storage.items, '{"[')
    other = Phone(storage=phone.storage)
    assert "set aside" in other.text("#notices")
    phone.app.storage_changed()
    phone.settle().act("rbf.damage?amount=2")
    assert other.reload().named("Vesper Quill").sheet.hp.now == 15 - 3 - 2
