import pytest

from tallybones.play.state import Change
from tallybones.saves.storage import StorageError
from tests.play.records import hero, id_of, putting, roll
from tests.saves.tabs import cast, contents, do, tab, undo
from tests.web.phone import MemoryStorage

ROLLS = [id_of(number) for number in range(100, 120)]


@pytest.fixture
def storage():
    """Full to the last character, with a cache, twenty steps and twenty rolls."""
    storage = MemoryStorage({"another-site": "x" * 500})
    store = tab(storage, hero(1), hero(2))
    for number in range(100, 120):
        do(store, putting(roll(number)))
    store.cache("home", "x" * 300)
    storage.quota = storage.size()
    return storage


def noted(length):
    return hero(1, notes="n" * length)


def test_the_cache_goes_first_and_is_not_missed(storage):
    store = tab(storage)
    store.commit(putting(noted(100)))
    assert (store.cached("home"), store.shed, len(store.steps.ids)) == (None, False, 20)


def test_undo_goes_next_oldest_first(storage):
    store = tab(storage)
    steps = list(store.steps.ids)
    store.commit(putting(noted(1000)))
    assert 0 < len(store.steps.ids) < 20
    assert store.steps.ids == steps[-len(store.steps.ids) :]
    assert (store.log.ids, store.shed, store.unsaved) == (ROLLS, True, {})


def test_then_the_oldest_rolls_and_never_a_character(storage):
    store = tab(storage)
    heroes = [noted(2000), hero(2, notes="n" * 2000), hero(3, notes="n" * 2000)]
    do(store, putting(*heroes))
    assert 0 < len(store.log.ids) < 20
    assert store.log.ids == ROLLS[-len(store.log.ids) :]
    assert contents(tab(storage)) == contents(store)
    assert (cast(store), storage.items["another-site"]) == (heroes, "x" * 500)


def test_a_change_that_cannot_fit_sheds_nothing_and_waits_for_room(storage):
    store, before = tab(storage), dict(storage.items)
    crowd = [hero(number, notes="n" * 2000) for number in range(3, 9)]
    do(store, Change({id_of(1): None} | {each.id: each for each in crowd}))
    assert (storage.items, bool(store.unsaved), store.log.ids) == (before, True, ROLLS)
    assert cast(store) == [hero(2), *crowd]
    storage.quota = None
    store.commit(Change())
    assert (store.unsaved, contents(tab(storage))) == ({}, contents(store))


def test_a_long_log_does_not_keep_imported_characters_from_being_saved():
    storage = MemoryStorage(quota=5000)
    store = tab(storage)
    do(store, putting(hero(1), *map(roll, range(200))), imported=True)
    kept = tab(storage).log.ids
    assert (cast(tab(storage)), store.unsaved, store.shed) == ([hero(1)], {}, True)
    assert 10 < len(kept) < 200
    assert kept == store.log.ids == [id_of(number) for number in range(200 - len(kept), 200)]


def test_a_groups_rolls_all_displace_older_ones(storage):
    store = tab(storage)
    do(store, putting(*map(roll, range(200, 225))))
    assert store.log.ids[-25:] == [id_of(number) for number in range(200, 225)]
    assert ROLLS[0] not in store.log.ids


def test_older_rolls_do_not_displace_newer_ones(storage):
    store = tab(storage)
    do(store, putting(*map(roll, range(100))), imported=True)
    assert store.log.ids[-20:] == ROLLS


def test_a_deletion_can_be_undone_even_so():
    storage = MemoryStorage()
    store = tab(storage, noted(10), *map(roll, range(5)))
    storage.quota = storage.size()
    do(store, Change({id_of(1): None}))
    store = tab(storage)
    assert cast(store) == []
    store.commit(undo(store.state))
    assert cast(tab(storage)) == [noted(10)]


def test_without_the_latest_step_no_earlier_one_is_kept():
    storage = MemoryStorage()
    store = tab(storage, noted(2000))
    do(store, putting(hero(2)))
    storage.quota = storage.size() + 100
    rewritten = hero(1, notes="m" * 2000)
    do(store, putting(rewritten))
    assert store.steps.ids == tab(storage).steps.ids == []
    assert cast(tab(storage)) == [rewritten, hero(2)]


def test_a_cache_that_cannot_be_renewed_is_removed(storage):
    tab(storage).cache("home", "y" * 301)
    assert tab(storage).cached("home") is None


def test_storage_that_takes_no_value_at_all_is_not_emptied_to_make_room(storage):
    class RemovesOnly(MemoryStorage):
        def put(self, key, text):
            if text is not None:
                raise StorageError
            super().put(key, text)

    broken = RemovesOnly(storage.items)
    do(tab(broken), putting(noted(5)))
    assert broken.items == storage.items


@pytest.mark.parametrize("quota", range(800, 2400, 37))
def test_a_cost_and_its_roll_land_together_or_not_at_all(quota):
    storage = MemoryStorage()
    store = tab(storage, hero(1, ops=1), hero(2), roll(1))
    storage.quota = quota
    paid = hero(1, notes="n" * 600)
    do(store, putting(paid, roll(2)))
    saved = tab(storage)
    landed = not store.unsaved
    assert cast(saved) == [paid if landed else hero(1, ops=1), hero(2)]
    assert saved.log.ids[-1] == id_of(2 if landed else 1)
