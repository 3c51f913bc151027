"""Saving and loading, two tabs, damage and newer releases."""

import weakref
from dataclasses import replace

import pytest

from tallybones.play.character import Character
from tallybones.play.house import House
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tallybones.saves.device import Device
from tallybones.saves.format import read, write
from tests.play.records import hero, id_of, putting, roll
from tests.saves.tabs import cast, contents, do, tab, undo
from tests.web.phone import MemoryStorage

FIRST = f"tallybones.character.{id_of(1)}"
SECOND = f"tallybones.character.{id_of(2)}"
NEWER = '{"format":4,"data":{"anything":1}}'
DAMAGED = '{"format":1,"data":{"id":7}}'


@pytest.fixture
def storage():
    storage = MemoryStorage()
    tab(storage, hero(1), hero(2))
    return storage


def set_aside(storage):
    return [text for key, text in storage.items.items() if key.startswith("tallybones.aside.")]


def test_a_reload_finds_everything_as_it_was(storage):
    store = tab(storage)
    do(store, putting(hero(1, ops=3), roll(1)))
    store.commit(Change(house=House(("sof.net-one",))), Device(hide_odds=True))
    again = tab(storage)
    assert contents(again) == contents(store)
    assert (cast(again), again.device.hide_odds) == ([hero(1, ops=3), hero(2)], True)
    again.commit(undo(again.state))
    assert cast(tab(storage)) == [hero(1), hero(2)]


def test_a_roll_that_outlives_its_event_leaves_memory_and_can_be_read_again(storage):
    store = tab(storage)
    store.commit(putting(roll(1), roll(2)))
    older, newer = (weakref.ref(store.log.get(id_of(number))) for number in (1, 2))
    store.commit(Change(events={id_of(1): None}))
    assert (older(), newer()) == (None, roll(2))
    assert store.log.get(id_of(1)) == roll(1)


def test_a_change_with_one_bad_record_changes_nothing(storage):
    store, before = tab(storage), dict(storage.items)
    with pytest.raises(Refusal, match="vanilla"):
        do(store, putting(hero(1, ops=1), hero(2, ops=100)))
    assert (storage.items, cast(store), store.steps.ids) == (before, [hero(1), hero(2)], [])


def test_other_keys_are_left_alone(storage):
    others = {"tallybones": "a", "tallybones-x": "b", "tallybones.housework": NEWER, "x": "{"}
    storage.items |= others
    do(tab(storage), putting(hero(1, ops=1)))
    assert others.items() <= storage.items.items()
    assert (cast(tab(storage))[0], set_aside(storage)) == (hero(1, ops=1), [])


# Two tabs


def test_a_tab_catches_up_with_another(storage):
    one, other = tab(storage), tab(storage)
    assert cast(other) == [hero(1), hero(2)]
    do(one, Change({id_of(1): hero(1, ops=1), id_of(2): None, id_of(3): hero(3)}))
    assert (other.catch_up(), other.catch_up()) == (True, False)
    assert cast(other) == [hero(1, ops=1), hero(3)]


def test_a_stale_tab_never_overwrites(storage):
    one, stale = tab(storage), tab(storage)
    do(one, putting(hero(1, ops=1)))
    with pytest.raises(Refusal, match="Save: another tab saved first"):
        do(stale, putting(hero(1, ops=9)))
    assert cast(stale) == cast(tab(storage)) == [hero(1, ops=1), hero(2)]


def test_a_stale_tab_does_not_set_aside_what_another_has_mended(storage):
    storage.items[FIRST] = DAMAGED
    stale = tab(storage)
    tab(storage, hero(1, ops=5))
    assert cast(stale) == cast(tab(storage)) == [hero(1, ops=5), hero(2)]
    assert set_aside(storage) == [DAMAGED]


def test_an_unsaved_sheet_that_loses_to_another_tab_is_set_aside(storage):
    one, other = tab(storage), tab(storage)
    storage.blocked = True
    do(one, putting(hero(1, ops=1), hero(2, ops=1)))
    storage.blocked = False
    do(other, putting(hero(1, ops=2)))
    one.catch_up()
    one.commit(Change())
    assert cast(tab(storage)) == [hero(1, ops=2), hero(2, ops=1)]
    assert [read(Character, text, "") for text in set_aside(storage)] == [hero(1, ops=1)]


# Blocked storage


@pytest.mark.parametrize("earlier", [[], [hero(1)]])
def test_play_goes_on_while_blocked_and_is_saved_once_it_can_be(earlier):
    storage = MemoryStorage()
    tab(storage, *earlier)
    storage.blocked = True
    store = tab(storage)
    do(store, putting(hero(3)))
    assert (store.blocked, store.catch_up(), cast(store)) == (True, False, [hero(3)])
    storage.blocked = False
    store.catch_up()
    do(store, putting(hero(4)))
    assert (store.blocked, store.unsaved) == (False, {})
    assert cast(tab(storage)) == [*earlier, hero(3), hero(4)]


# Damage


@pytest.mark.parametrize(
    "text",
    ["", "null", "{", "\ud83c", "[" * 99_999, DAMAGED, write(hero(7), ""), write(roll(1), "")],
    ids=lambda text: ascii(text[:30]),
)
def test_a_damaged_character_is_set_aside_and_the_rest_loads(storage, text):
    storage.items[FIRST] = text
    store = tab(storage)
    assert (cast(store), store.characters.ids) == ([hero(2)], [id_of(2)])
    assert set_aside(storage) == [text]
    assert FIRST not in storage.items
    assert tab(storage).aside == store.aside != []


@pytest.mark.parametrize("kind", ["character", "roll", "undo"])
@pytest.mark.parametrize("odd_id", ["", "f" * 30, f"x{id_of(3)}", f"a.{id_of(3)}"])
def test_a_record_under_an_odd_id_is_set_aside_at_once(storage, kind, odd_id):
    text = write(roll(3) if kind == "roll" else hero(3), "")
    storage.items[f"tallybones.{kind}.{odd_id}"] = text
    store = tab(storage)
    assert store.characters.ids + store.log.ids + store.steps.ids == [id_of(1), id_of(2)]
    assert set_aside(storage) == [text]


@pytest.mark.parametrize("key", ["tallybones.house", "tallybones.device"])
def test_damaged_settings_fall_back_to_the_defaults(storage, key):
    storage.items[key] = DAMAGED
    store = tab(storage)
    assert (store.state.house, store.device, set_aside(storage)) == (House(), Device(), [DAMAGED])


def test_damage_that_nobody_has_read_yet_is_not_overwritten_by_undo(storage):
    do(tab(storage), putting(hero(1, ops=1)))
    storage.items[FIRST] = DAMAGED
    store = tab(storage)
    store.commit(undo(store.state))
    assert (cast(store), set_aside(storage)) == ([hero(2)], [DAMAGED])


def test_new_damage_is_kept_beside_the_old_until_both_are_discarded(storage):
    for text in "one", "two":
        storage.items[FIRST] = text
        store = tab(storage)
    assert set_aside(storage) == ["one", "two"]
    store.discard_aside()
    assert (set_aside(storage), store.aside) == ([], [])


def test_discarding_spares_what_another_tab_has_set_aside_since(storage):
    storage.items[FIRST] = "seen"
    store = tab(storage)
    storage.items[SECOND] = "unseen"
    tab(storage)
    store.discard_aside()
    assert (set_aside(storage), cast(store)) == (["unseen"], [])


def test_damage_stays_put_when_there_is_no_room_to_move_it(storage):
    storage.items[FIRST] = "damaged"
    storage.quota, before = storage.size(), dict(storage.items)
    store = tab(storage)
    assert (cast(store), storage.items) == ([hero(2)], before)
    assert "damaged" in store.texts().values()


# A newer release


@pytest.mark.parametrize("key", [FIRST, "tallybones.house", f"tallybones.roll.{id_of(1)}"])
def test_nothing_is_written_beside_a_newer_format(storage, key):
    storage.items |= {key: NEWER, f"tallybones.undo.{id_of(1)}": "damaged"}
    before = dict(storage.items)
    store = tab(storage)
    do(store, replace(putting(hero(1, ops=1), roll(1)), house=House(("sof.net-one",))))
    store.cache("home", "page")
    # The unsaved records now hide the newer one, which must be found all the same.
    store.load()
    do(store, putting(hero(2, ops=2)))
    assert (store.newer, storage.items) == (True, before)
    assert cast(store) == [hero(1, ops=1), hero(2, ops=2)]
