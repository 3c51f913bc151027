from dataclasses import replace
from itertools import count

import pytest

from tallybones.play.house import House
from tallybones.play.log import FollowUp, NextStep
from tallybones.play.state import Change, State
from tallybones.play.undo import Action, is_open, redone, rewound, undo, undoable
from tallybones.rules.refusal import Refusal
from tests.play.records import hero, id_of, putting, roll

OFFER = (NextStep("Double damage", "x", "pick"), NextStep("Break armour", "y", "pick"))
PICK = FollowUp(id_of(1), "pick")


class Shelf(dict):
    @property
    def ids(self):
        return sorted(self)

    def newest_first(self):
        return map(self.get, self.ids[::-1])


class Table:
    """A state in plain dictionaries, so that nothing here depends on saving."""

    def __init__(self, *records):
        self.state = State(Shelf(), Shelf(), Shelf(), House())
        self._numbers = count(1)
        self.apply(putting(*records))

    def apply(self, change):
        for name in "characters", "log", "steps":
            shelf = getattr(self.state, name)
            for record_id, record in getattr(change, name).items():
                shelf[record_id] = record
                if record is None:
                    del shelf[record_id]
        self.state = replace(self.state, house=change.house or self.state.house)

    def do(self, change, **more):
        self.apply(
            undoable(self.state, Action("Action", change, **more), id_of(next(self._numbers)))
        )

    def undo(self, count=1):
        self.apply(undo(self.state, count))

    @property
    def cast(self):
        return self.state.cast_of("monster")

    def entry(self, number):
        return self.state.log.get(id_of(number))


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("steps", range(1, 7))
def test_undo_returns_to_any_earlier_state(steps, at_once):
    table, history = Table(hero(1)), []
    for change in (
        putting(hero(2)),
        Change(house=House(("sof.net-one",))),
        putting(hero(1, ops=1), hero(2, ops=2)),
        Change({id_of(2): None}),
        Change(house=House(("sof.add-tracks",))),
        putting(hero(1, ops=3)),
    ):
        history.append((table.cast, table.state.house))
        table.do(change)
    for each in [steps] if at_once else [1] * steps:
        table.undo(each)
    assert (table.cast, table.state.house) == history[-steps]
    assert len(table.state.steps) == 6 - steps


def test_with_nothing_to_undo():
    with pytest.raises(Refusal, match="Undo: there is nothing left"):
        Table().undo()


def test_an_undone_roll_stays_in_the_log_and_its_cost_comes_back():
    table = Table(hero(1, ops=2))
    table.do(putting(hero(1, ops=1), roll(1)))
    table.undo()
    assert (table.cast, table.entry(1)) == ([hero(1, ops=2)], roll(1, undone=True))


def test_undoing_an_import_removes_its_rolls():
    table = Table(roll(1))
    table.do(putting(roll(2)), imported=True)
    table.undo()
    assert list(table.state.log.values()) == [roll(1)]


def test_a_next_step_is_taken_once_until_it_is_undone():
    table = Table()
    table.do(putting(roll(1, OFFER)))
    table.do(putting(roll(2)), sequel=PICK)
    with pytest.raises(Refusal, match="Next step: it has been taken already"):
        table.do(putting(roll(3)), sequel=PICK)
    table.undo()
    assert is_open(table.state, PICK)


def test_undoing_a_roll_with_its_sequel_closes_the_offer():
    table = Table()
    table.do(putting(roll(1, OFFER)))
    table.do(putting(roll(2)), sequel=PICK)
    table.undo(2)
    assert table.entry(1) == roll(1, OFFER, undone=True)
    assert not is_open(table.state, PICK)


@pytest.mark.parametrize("text", [f"{id_of(1)}.other", f"{id_of(2)}.pick", "nonsense"])
def test_a_step_that_was_never_offered_is_refused(text):
    with pytest.raises(Refusal, match="Next step"):
        Table(roll(1, OFFER)).do(Change(), sequel=FollowUp.parse(text))


def test_a_redone_roll_swaps_its_consequences_and_one_undo_reverses_it():
    table = Table(hero(1, ops=5), hero(2, ops=5))
    entry = roll(1, parties=(id_of(1),))
    table.do(putting(hero(1, ops=4), entry))
    assert rewound(table.state, entry) == {id_of(1): hero(1, ops=5)}
    table.apply(redone(table.state, entry, [hero(2, ops=0)]))
    assert table.cast == [hero(1, ops=5), hero(2, ops=0)]
    assert table.entry(1).parties == (id_of(2),)
    table.undo()
    assert table.cast == [hero(1, ops=5), hero(2, ops=5)]


def test_redoing_one_roll_of_a_group_leaves_the_others():
    table = Table(hero(1, ops=5), hero(2, ops=5))
    entries = [roll(n, parties=(id_of(n),)) for n in (1, 2)]
    table.do(putting(hero(1, ops=4), hero(2, ops=4), *entries))
    table.apply(redone(table.state, entries[0], []))
    assert table.cast == [hero(1, ops=5), hero(2, ops=4)]


def test_only_the_latest_action_can_be_redone():
    table = Table()
    table.do(putting(roll(1)))
    table.do(putting(hero(1)))
    with pytest.raises(Refusal, match="Roll: it is no longer the latest action"):
        redone(table.state, roll(1), [])
    table.undo()
    assert rewound(table.state, roll(1)) == {}
    assert rewound(table.state, roll(1, log_only=True)) is None


def test_the_501st_character_is_refused_but_the_rest_stay_editable():
    table = Table(*map(hero, range(499)))
    with pytest.raises(Refusal, match="Characters: a device holds 500 at most"):
        table.do(putting(hero(499), hero(500)))
    table.do(putting(hero(499)))
    table.do(putting(hero(0, ops=1)))
    assert (len(table.cast), table.cast[0]) == (500, hero(0, ops=1))


def test_the_log_keeps_the_last_1000_rolls():
    table = Table(*map(roll, range(999)))
    table.do(putting(roll(999), roll(1000), roll(1001)))
    assert table.state.log.ids == [id_of(n) for n in range(2, 1002)]
    table.do(putting(roll(1001, secret=True)))
    assert len(table.state.log) == 1000


def test_the_last_50_steps_can_be_undone():
    table = Table()
    for ops in range(60):
        table.do(putting(hero(1, ops)))
    table.undo(99)
    assert table.cast == [hero(1, ops=9)]
