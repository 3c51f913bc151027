"""The first start on storage of an earlier format."""

import json

import pytest

from tallybones.saves.storage import StorageError
from tests.saves.frozen import SAMPLES
from tests.web.phone import MemoryStorage, Phone


def frozen(name):
    return json.loads((SAMPLES / f"format-{name}.json").read_bytes())


STARTS = {
    "format 1": frozen("1-storage"),
    "format 1 with no settings": {
        k: v for k, v in frozen("1-storage").items() if "device" not in k
    },
    "format 2": frozen("2-storage"),
    "format 2 with letters waiting": frozen("2-linked")["rbf"]["phones"][0],
}


class Faulty(MemoryStorage):
    """Keeps what it held after each write, and can fail one of them."""

    def __init__(self, items, failing=-1):
        super().__init__(items)
        self.frames, self._failing = [], failing

    def put(self, key, text):
        self._failing -= 1
        if self._failing == -1:
            raise StorageError
        super().put(key, text)
        self.frames.append(dict(self.items))


def outcome(storage):
    """All that the start leaves, apart from the ids that it makes."""
    phone = Phone(storage=storage)
    state, store = phone.state, phone.app.store
    link = json.loads(store.text("tallybones.live") or "{}").get("data", {})
    assert (store.aside, store.upgrading_from) == ([], 0)
    return (
        list(state.characters.newest_first()),
        list(state.log.newest_first()),
        [(each.name, each.members, each.fight) for each in state.tables.newest_first()],
        [(each.label, len(each.revisions)) for each in state.steps.newest_first()],
        list(state.undone.ids),
        len(state.events.ids),
        len(link.get("outbox", ())),
    )


@pytest.mark.parametrize("start", STARTS)
def test_a_start_that_is_cut_off_at_any_write_loses_nothing(start):
    whole = outcome(storage := Faulty(STARTS[start]))
    assert whole[2]
    assert whole[3]
    for frame in storage.frames:
        assert outcome(MemoryStorage(frame)) == whole


@pytest.mark.parametrize("start", ["format 1", "format 2 with letters waiting"])
def test_one_write_that_fails_once_loses_nothing(start):
    whole = outcome(storage := Faulty(STARTS[start]))
    for write in range(len(storage.frames)):
        Phone(storage=(failing := Faulty(STARTS[start], write)))
        assert outcome(MemoryStorage(failing.items)) == whole


def test_rolls_of_format_2_can_be_ruled_on_undone_and_redone():
    """Three bolts built, a blow of 5, damage of 4; undone: a blow of 2, and healing of 2."""
    phone = Phone(storage=MemoryStorage(frozen("2-rolls")))
    first, _, _, blow, _ = phone.state.log.ids
    assert phone.tap("Redo").tap("Redo").sheet.hp.now == 15 - 5 - 4 - 2 + 2
    assert phone.act(f"entry.overrule?entry={first}&outcome=failure").sheet.gear[0].count == 2
    phone.act(f"entry.overrule?entry={blow}&outcome=critical-success")
    assert phone.sheet.hp.now == 15 - 4 - 2 + 2
    assert next(phone.state.log.newest_first()).report.consequences == ("HP −2, now 9/15",)
    phone.act(f"undo.steps?to={phone.state.steps.ids[1]}")
    assert (phone.sheet.hp.now, phone.sheet.gear) == (15, ())
