"""A tab that stops at any write leaves the state before its save, or the state after it."""

import json
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tallybones.games.monster.effects import GainOp
from tallybones.play.events import EventKind
from tallybones.play.house import House
from tallybones.play.recorder import Recorder
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.device import Device
from tallybones.saves.files import decode
from tallybones.saves.parcel import as_rescue_file
from tallybones.saves.parcel_reader import unpack
from tests.play.records import hero, id_of, putting, roll
from tests.saves.tabs import KEEPER, cast, contents, do, redo, tab, undo
from tests.web.phone import MemoryStorage

FORMAT_1 = json.loads((Path(__file__).parent / "samples" / "format-1-storage.json").read_bytes())
REVISION = "tallybones.revision"
LATE = [replace(roll(number), id=id_of(2**70 + number)) for number in range(2)]


class Filmed(MemoryStorage):
    """Keeps what storage held after each write: all that a tab killed there would leave."""

    def __init__(self, items, room=None):
        super().__init__(items)
        self.quota = None if room is None else self.size() + room
        self.frames = []

    def put(self, key, text):
        super().put(key, text)
        if self.items != (self.frames or [None])[-1]:
            self.frames.append(dict(self.items))


def played():
    """Three steps to undo, the latest a deletion, and one to redo."""
    store = tab(storage := MemoryStorage(), hero(1, notes="n" * 300), hero(2), hero(3), hero(4))
    store.commit(putting(*map(roll, range(10, 20))))
    do(store, putting(hero(2, ops=1), roll(20)))
    do(store, Change(house=House(("sof.net-one",))))
    do(store, Change({id_of(1): None}))
    do(store, putting(hero(3, ops=3)))
    store.commit(undo(store.state))
    return storage.items


def everyone_hurt(store):
    hurt = [replace(each, notes="Hurt 🩸") for each in cast(store)]
    do(store, putting(*hurt, *LATE))


def delete_two(store):
    do(store, Change(dict.fromkeys(store.characters.ids[:2])))


SAVES = {
    "a roll that costs": lambda store: do(store, putting(hero(2, ops=9), LATE[0])),
    "a blow on everyone": everyone_hurt,
    "a deletion": delete_two,
    "an undo": lambda store: store.commit(undo(store.state)),
    "three undos": lambda store: store.commit(undo(store.state, 3)),
    "an import": lambda store: do(
        store,
        Change({id_of(7): hero(7)}, {LATE[0].id: LATE[0]}, house=House()),
        imported=True,
    ),
    "a setting": lambda store: store.commit(Change(), Device(theme="light")),
}
CASES = {f"{name} in format 3": (played, save) for name, save in SAVES.items()}
CASES["a redo in format 3"] = played, lambda store: store.commit(redo(store.state))
CASES |= {f"{name} in format 1": (FORMAT_1.copy, save) for name, save in SAVES.items()}
NO_DEVICE = {key: text for key, text in FORMAT_1.items() if key != "tallybones.device"}
CASES["a deletion in format 1, with no settings"] = NO_DEVICE.copy, delete_two


def state_of(items):
    store = tab(MemoryStorage(items))
    found = contents(store)
    assert (store.aside, store.unsaved, store.newer) == ([], {}, False)
    return found


def film(case, room=None):
    start, save = CASES[case]
    items = start()
    store = tab(storage := Filmed(items, room))
    save(store)
    return items, storage.frames, store


@pytest.mark.parametrize("case", CASES)
def test_a_save_cut_off_at_any_write(case):
    items, frames, store = film(case)
    before, after = state_of(items), contents(store)
    states = [state_of(frame) for frame in frames]
    landed = states.index(after)
    assert before != after
    assert states == [before] * landed + [after] * (len(states) - landed)


@pytest.mark.parametrize("case", CASES)
def test_the_next_save_and_a_rescue_file_find_the_same_as_a_reload(case):
    for frame in film(case)[1]:
        (characters, rolls, *steps), house, _ = state_of(frame)
        [rescued] = unpack(decode(as_rescue_file(frame)), "File").parcels
        assert (list(rescued.characters[::-1]), list(rescued.rolls[::-1])) == (characters, rolls)
        storage = Filmed(frame)
        tab(storage).commit(Change(), Device(hide_odds=True))
        for later in storage.frames:  # and the mending may be cut off in its turn
            assert state_of(later)[:2] == ([characters, rolls, *steps], house)


def is_what_is_left(shed, whole):
    """Characters are all there. Rolls and steps may be missing, but only from the far end."""
    (characters, rolls, steps, undone), house, device = shed
    lists = whole[0]
    return (characters, house, device) == (lists[0], *whole[1:]) and (
        (rolls, steps) == (lists[1][: len(rolls)], lists[2][: len(steps)])
        and undone[::-1] == lists[3][::-1][: len(undone)]
    )


@pytest.mark.parametrize("room", [0, 60, 250, 700])
@pytest.mark.parametrize("case", CASES)
def test_a_save_cut_off_while_it_makes_room(case, room):
    items, frames, store = film(case, room)
    before, after = state_of(items), contents(store)
    assert not store.unsaved
    assert state_of(frames[-1]) == after
    for frame in frames:
        state = state_of(frame)
        assert is_what_is_left(state, before) or is_what_is_left(state, after)


@pytest.mark.parametrize("room", [0, 60, 250, 700, None])
def test_a_deleted_character_is_never_gone_from_both_sheet_and_step(room):
    for frame in film("an undo in format 3", room)[1]:
        store = tab(MemoryStorage(frame))
        if not store.characters.get(id_of(1)):
            store.commit(undo(store.state))
        assert store.characters.get(id_of(1)) == hero(1, notes="n" * 300)


def test_a_tab_that_looks_in_mid_save_writes_nothing_and_catches_up():
    _, frames, store = film("a blow on everyone in format 3")
    for frame in frames[:-1]:
        other = tab(storage := MemoryStorage(frame))
        contents(other)
        assert storage.items == frame
        storage.items = dict(frames[-1])
        other.catch_up()
        assert contents(other) == contents(store)


@pytest.mark.parametrize("writes", range(1, 8))
def test_storage_that_fails_for_good_in_mid_save(writes):
    class Failing(MemoryStorage):
        left = count(writes, -1)

        def put(self, key, text):
            self.blocked = next(self.left) <= 0
            try:
                super().put(key, text)
            finally:
                self.blocked = False

    store = tab(storage := Failing(played()))
    before = contents(store)
    everyone_hurt(store)
    after = contents(store)
    assert state_of(storage.items) in (before, after)
    storage.left = count(1)
    store.catch_up()
    store.commit(Change())
    assert state_of(storage.items) == after


def test_storage_full_of_nothing_but_characters_still_takes_a_change_and_a_deletion():
    tab(storage := MemoryStorage(), hero(1, ops=1, lineage="abcdef0:1", branch="abcdef0"), hero(2))
    storage.quota = storage.size()
    recorder = Recorder((store := tab(storage)).state, KEEPER)
    recorder.happen(EventKind.BY_HAND, id_of(1), "", GainOp(id_of(1)))
    do(store, recorder.change())
    do(tab(storage), Change({id_of(2): None}))
    assert cast(tab(storage)) == [hero(1, ops=2)]


def test_a_save_that_may_not_shed_is_refused_instead():
    store = tab(storage := Filmed(played(), room=500))
    before = contents(store)
    with pytest.raises(Refusal, match="Storage: has no room for this"):
        store.commit(putting(*map(roll, range(30, 35))), may_shed=False)
    assert (contents(store), store.unsaved, store.shed) == (before, {}, False)
    assert storage.frames
    assert all(state_of(frame) == before for frame in storage.frames)


def test_a_tap_on_a_sheet_with_long_notes_does_not_copy_them():
    store = tab(storage := Filmed({}), hero(1, notes="n" * 2000))
    do(store, putting(hero(1, ops=1, notes="n" * 2000), roll(1)))
    assert max(len(frame.get(REVISION, "")) for frame in storage.frames) < 300


@pytest.mark.parametrize(
    "note", ["[", "[1]", '[["house"]]', "[" * 99_999, '[["x",0,"a",1,2]]'], ids=len
)
def test_a_damaged_note_harms_no_record(note):
    items = played()
    assert state_of(items | {REVISION: items[REVISION] + note}) == state_of(items)


# The move from format 1


def stops_the_old_release(items):
    """Release 1.0 writes nothing once a record of a kind that it knows is in a later format."""
    known = ("character.", "roll.", "undo.", "house", "device")
    return any(
        key.removeprefix("tallybones.").startswith(known) and json.loads(text)["format"] > 1
        for key, text in items.items()
    )


def test_opening_format_1_writes_nothing():
    contents(tab(storage := Filmed(FORMAT_1)))
    assert storage.frames == []


@pytest.mark.parametrize("room", [0, 60, 700, None])
@pytest.mark.parametrize("case", [name for name in CASES if "format 1" in name])
def test_an_old_tab_is_stopped_before_anything_else_is_written(case, room):
    items, frames, _ = film(case, room)
    for frame in frames:
        written = {key for key, text in frame.items() if items.get(key) != text}
        assert stops_the_old_release(frame) or not written
        # It looks again only when the revision has changed.
        assert REVISION in written or written <= {"tallybones.device"}
    assert stops_the_old_release(frames[-1])


def test_with_no_room_for_the_mark_format_1_stays_as_it_is():
    items = {key: text for key, text in FORMAT_1.items() if ".character." in key}
    store = tab(storage := Filmed(items, room=0))
    delete_two(store)
    assert (storage.items, bool(store.unsaved)) == (items, True)


def test_damaged_settings_are_set_aside_and_the_mark_still_lands():
    store = tab(storage := MemoryStorage(FORMAT_1 | {"tallybones.device": "{"}))
    store.commit(undo(store.state))
    assert [storage.items[key] for key in store.aside] == ["{"]
    assert json.loads(storage.items["tallybones.device"])["format"] == 3
