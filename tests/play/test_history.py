from dataclasses import replace

import pytest

from tallybones.games.rbf.offers import DoubleHurt, RuinArmour
from tallybones.play.house import House
from tallybones.play.log import FollowUp
from tallybones.play.offers import is_open
from tallybones.play.recorder import AT_ONCE
from tallybones.play.state import Change
from tallybones.rules.refusal import Refusal
from tests.play.device import Device
from tests.play.records import hero, id_of, putting, roll

OFFER = (DoubleHurt("", 5), RuinArmour(""))
PICK = FollowUp(id_of(1), "pick")


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("steps", range(1, 7))
def test_undo_returns_to_any_earlier_state(steps, at_once):
    device, history = Device(hero(1)), []
    for change in (
        putting(hero(2)),
        Change(house=House(("sof.net-one",))),
        putting(hero(1, ops=1), hero(2, ops=2)),
        Change({id_of(2): None}),
        Change(house=House(("sof.add-tracks",))),
        putting(hero(1, ops=3)),
    ):
        history.append((device.cast, device.state.house))
        device.do(change)
    for each in [steps] if at_once else [1] * steps:
        device.undo(each)
    assert (device.cast, device.state.house) == history[-steps]
    assert len(device.state.steps) == 6 - steps
    for each in [steps] if at_once else [1] * steps:
        device.redo(each)
    assert (device.cast, device.state.house) == ([hero(1, ops=3)], House(("sof.add-tracks",)))
    assert (len(device.state.steps), len(device.state.undone)) == (6, 0)


def test_with_nothing_to_undo():
    with pytest.raises(Refusal, match="Undo: there is nothing left"):
        Device().undo()


def test_an_undone_roll_stays_in_the_log_and_its_cost_comes_back():
    device = Device(hero(1, ops=2))
    device.do(putting(hero(1, ops=1), roll(1)))
    device.undo()
    assert (device.cast, device.entry(1)) == ([hero(1, ops=2)], roll(1, undone=True))


def test_undoing_an_import_removes_its_rolls():
    device = Device(roll(1))
    device.do(putting(roll(2)), imported=True)
    device.undo()
    assert list(device.state.log.newest_first()) == [roll(1)]


def test_a_next_step_is_taken_once_until_it_is_undone():
    device = Device()
    device.do(putting(roll(1, OFFER)))
    device.do(putting(roll(2)), follow_up=PICK)
    with pytest.raises(Refusal, match="Next step: it has been taken already"):
        device.do(putting(roll(3)), follow_up=PICK)
    device.undo()
    assert is_open(device.state, PICK)


def test_undoing_a_roll_with_its_sequel_closes_the_offer():
    device = Device()
    device.do(putting(roll(1, OFFER)))
    device.do(putting(roll(2)), follow_up=PICK)
    device.undo(2)
    assert device.entry(1) == roll(1, OFFER, undone=True)
    assert not is_open(device.state, PICK)


@pytest.mark.parametrize("text", [f"{id_of(1)}.other", f"{id_of(2)}.pick", "nonsense"])
def test_a_step_that_was_never_offered_is_refused(text):
    with pytest.raises(Refusal, match="Next step"):
        Device(roll(1, OFFER)).do(Change(), follow_up=FollowUp.parse(text))


def test_the_501st_character_is_refused_but_the_rest_stay_editable():
    device = Device(*map(hero, range(499)))
    with pytest.raises(Refusal, match="Characters: a device holds 500 at most"):
        device.do(putting(hero(499), hero(500)))
    device.do(putting(hero(499)))
    device.do(putting(hero(0, ops=1)))
    assert (len(device.cast), device.cast[0]) == (500, hero(0, ops=1))


def test_the_log_keeps_the_last_1000_rolls():
    device = Device(*map(roll, range(999)))
    device.do(putting(*map(roll, range(999, 1000 + AT_ONCE))))
    assert device.state.log.ids == [id_of(n) for n in range(AT_ONCE, 1000 + AT_ONCE)]
    device.do(putting(roll(1001, secret=True)))
    assert len(device.state.log.ids) == 1000


def test_the_last_50_steps_can_be_undone():
    device = Device()
    for ops in range(60):
        device.do(putting(hero(1, ops)))
    device.undo(99)
    assert device.cast == [hero(1, ops=9)]


def test_redo_lasts_until_something_new_is_done():
    device = Device(hero(1))
    device.do(putting(hero(1, ops=1)))
    device.undo()
    device.do(putting(hero(2)))
    with pytest.raises(Refusal, match="Redo: there is nothing left"):
        device.redo()


def test_a_step_holds_only_what_changed():
    notes = "".join(f"{n} " for n in range(500))
    device = Device(hero(1, notes=notes))
    device.do(putting(replace(hero(1, notes=notes.replace(" 250 ", " dragon ")), name="Ann")))
    [step] = device.state.steps.values()
    assert [edit.value for edit in step.patches[0].edits] == ["Hero 1", "250"]
    device.undo()
    assert device.cast == [hero(1, notes=notes)]


def test_a_step_that_no_longer_fits_is_refused():
    device = Device(hero(1, notes="a" * 200))
    device.do(putting(hero(1, notes="a" * 200 + "b")))
    device.apply(putting(hero(1, notes="other")))
    with pytest.raises(Refusal, match="Undo: this no longer fits"):
        device.undo()
