"""A store as one tab would have it, without the app around it."""

from itertools import count

from tallybones.play.history import Action, recorded
from tallybones.saves.store import Store
from tests.play.records import id_of, putting

_numbers = count(0x100000)


def new_id():
    return id_of(next(_numbers))


def tab(storage, *records):
    """Open `storage`, and put `records` there with no step to undo them."""
    store = Store(storage, new_id)
    store.load()
    if records:
        store.commit(putting(*records))
    return store


def do(store, change, **more):
    store.commit(recorded(store.state, Action("Action", change, **more), new_id()))


def cast(store):
    return list(store.characters.newest_first())[::-1]


def contents(store):
    shelves = store.characters, store.log, store.steps, store.undone
    return [list(shelf.newest_first()) for shelf in shelves], store.state.house, store.device
