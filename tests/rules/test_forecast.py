"""What the games' forecasts share: the sides, the order, the limit, the slices and late loading."""

import subprocess
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from tallybones.rules import forecast as solver
from tallybones.rules import monster, rbf
from tallybones.rules.monster.forecast import forecast as monster_forecast
from tallybones.rules.rbf.forecast import forecast as rbf_forecast
from tallybones.rules.refusal import Refusal
from tests.rules.naive_fight import assert_figures

HERO, FOE = rbf.Hero(3, "1d8", 20, 1, "dodge", 2), rbf.Foe(10, "1d6", 12)
UNIT = monster.Unit(4, 1, 1, 3)
each_game = pytest.mark.parametrize(
    ("forecast", "hero", "foe"),
    [(rbf_forecast, HERO, FOE), (monster_forecast, UNIT, UNIT)],
    ids=["rbf", "monster"],
)


@each_game
def test_bad_sides_and_orders_are_refused_before_any_work(forecast, hero, foe):
    for message, party, foes, terms in [
        ("Party: a fight needs someone", [], [foe], {}),
        ("Foes: a fight needs someone", [hero], [], {}),
        ("Party: nobody is standing", [replace(hero, hp=0)], [foe], {}),
        ("Foes: nobody is standing", [hero], [replace(foe, hp=0)], {}),
        ("Foes: .* up to 50 a side, not 51", [hero], [foe] * 51, {}),
        ("Fight: is too large .* the limit is 5,000,000", [hero] * 50, [foe] * 50, {}),
        ("Order: must list each number from 0 to 1 once", [hero], [foe], {"order": [0, 0]}),
        ("Order: ", [hero], [foe], {"order": []}),
        ("Order: ", [hero], [foe], {"order": [0, 1, 2]}),
        ("Turn: must be from 0 to 1, not 2", [hero], [foe], {"turn": 2}),
    ]:
        with pytest.raises(Refusal, match=message):
            forecast(party, foes, **terms)


@each_game
def test_the_turn_of_a_fallen_last_fighter_spends_the_present_round(forecast, hero, foe):
    fresh = solver.finish(forecast([hero], [foe]))
    late = solver.finish(forecast([hero], [foe, replace(foe, hp=0)], turn=2))
    assert_figures(late, [fresh.win, *fresh.down, fresh.rounds + 1], within=1e-12)


@each_game
def test_slices_report_rising_progress_and_change_nothing(forecast, hero, foe, monkeypatch):
    def sliced(tick):
        monkeypatch.setattr(solver, "perf_counter", count(0, tick).__next__)
        steps, progress = forecast([hero] * 2, [foe] * 3), []
        while True:
            try:
                progress.append(next(steps))
            except StopIteration as end:
                return progress, end.value

    (none, whole), (some, _), (every, odds) = sliced(0), sliced(0.001), sliced(1)
    assert odds == whole
    assert 0 == len(none) < len(some) < len(every) / 9
    assert every == sorted(every)
    assert (every[0], every[-1]) == (0, pytest.approx(1))


def test_six_against_twelve_is_the_same_fight_from_either_side():
    six, twelve = [monster.Unit(7, 2, 1, 3)] * 6, [monster.Unit(4, 1, 1, 2)] * 12
    ours = monster.fight_odds(six, twelve)
    theirs = monster.fight_odds(twelve, six, order=[*range(12, 18), *range(12)])
    assert 0.01 < ours.win < 0.99
    assert [theirs.win, theirs.rounds] == pytest.approx([1 - ours.win, ours.rounds])


@pytest.mark.parametrize("game", ["rbf", "monster"])
def test_nothing_loads_until_a_forecast_is_asked_for(game):
    script = f"""
import sys
from tallybones.rules import monster, rbf
from tallybones.web.shell import warm_up
warm_up()
print(*sorted(name for name in sys.modules if name.endswith(".forecast")))
{game}.fight_odds
print(*sorted(name for name in sys.modules if name.endswith(".forecast")))
"""
    source = Path(solver.__file__).parents[2]
    told = subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True)
    assert told.splitlines() == ["", f"tallybones.rules.forecast tallybones.rules.{game}.forecast"]


@pytest.mark.parametrize("game", [rbf, monster])
def test_late_names_are_only_the_public_ones(game):
    assert all(hasattr(game, name) for name in game.__all__)
    assert not hasattr(game, "solve")
