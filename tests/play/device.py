"""A device's state in plain dictionaries, so that nothing depends on saving or on a screen."""

from dataclasses import replace
from itertools import count

from tallybones.play.history import Action, recorded, redo, undo
from tallybones.play.house import House
from tallybones.play.state import State
from tests.play.records import id_of, keeper_with, nth, putting, with_events

SHELVES = {name: name for name in State.__annotations__ if name != "house"} | {"rolls": "log"}


class Records(dict):
    @property
    def ids(self):
        return sorted(self)

    def newest_first(self):
        return map(self.get, self.ids[::-1])


class Device:
    def __init__(self, *records):
        self.state = State(**{name: Records() for name in SHELVES}, house=House())
        self._numbers = count(0x10000)
        self.keeper = keeper_with(self.new_id)
        self.apply(putting(*records))

    def new_id(self):
        return id_of(next(self._numbers))

    def apply(self, change):
        for name, called in SHELVES.items():
            shelf = getattr(self.state, name)
            for record_id, record in getattr(change, called).items():
                shelf[record_id] = record
                if record is None:
                    del shelf[record_id]
        self.state = replace(self.state, house=change.house or self.state.house)

    def do(self, change, **more):
        change = change if more.get("imported") else with_events(self.state, change)
        self.apply(recorded(self.state, Action("Action", change, **more), self.keeper))

    def undo(self, count=1):
        self.apply(undo(self.state, self.keeper, nth(self.state.steps.ids[::-1], count)).change)

    def redo(self, count=1):
        self.apply(redo(self.state, self.keeper, nth(self.state.undone.ids, count)).change)

    @property
    def cast(self):
        return self.state.characters_of("monster")

    def entry(self, number):
        """The roll, apart from where it was filed."""
        entry = self.state.log.get(id_of(number))
        return entry and replace(entry, filed=None)
