"""A store as one tab would have it, without the app around it."""

from dataclasses import replace
from itertools import count

from tallybones.play import history
from tallybones.play.history import Action, recorded
from tallybones.saves.store import Store
from tests.play.records import id_of, keeper_with, nth, putting, with_events

_numbers = count(0x100000)


def new_id():
    return id_of(next(_numbers))


KEEPER = keeper_with(new_id)


def tab(storage, *records):
    """Open `storage`, and put `records` there with no step to undo them."""
    store = Store(storage, new_id)
    store.load()
    if records:
        store.commit(putting(*records))
    return store


def do(store, change, **more):
    change = change if more.get("imported") else with_events(store.state, change)
    store.commit(recorded(store.state, Action("Action", change, **more), KEEPER))


def undo(state, count=1):
    return history.undo(state, KEEPER, nth(state.steps.ids[::-1], count)).change


def redo(state, count=1):
    return history.redo(state, KEEPER, nth(state.undone.ids, count)).change


def cast(store):
    return list(store.characters.newest_first())[::-1]


def contents(store):
    preferences = replace(store.device, upgrading_from=0)
    shelves = store.characters, store.state.log, store.steps, store.undone
    return [list(shelf.newest_first()) for shelf in shelves], store.state.house, preferences
