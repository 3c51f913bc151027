from fractions import Fraction

import pytest

from tallybones.games.sof import moves
from tallybones.rules.sof import check_odds
from tallybones.web.core.words import percent
from tests.web.phone import Phone


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), ("1/1000000", "<1%"), ("1/200", "1%"), ("199/200", ">99%"), (1, "100%")],
)
def test_only_the_certain_rounds_to_0_or_100(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_near_certainty_is_not_marked_as_one():
    assert 0.999 < Phone("#/sof/check?pool=50&tn=2&difficulty=1").odds["success"] < 1


def test_odds_wait_for_the_paint_and_only_the_latest_are_worked_out(monkeypatch):
    worked = []
    monkeypatch.setattr(moves, "check_odds", lambda c: worked.append(c.pool.tn) or check_odds(c))
    phone = Phone("#/sof/check?pool=1&tn=6&difficulty=1")
    assert phone.odds["success"] == 0.5
    phone.app.tap("form.set?tn=7")
    phone.app.tap("form.set?tn=9")
    assert phone.odds == {}
    assert "route" not in phone.marks
    assert phone.settle().odds["success"] == pytest.approx(0.2)
    assert "route" in phone.marks
    assert worked == [6, 9]


def test_odds_can_be_hidden():
    phone = Phone("#/settings").tap("Hide the odds").open("#/rbf/check?skill=3&tn=14")
    assert phone.odds == {}
    assert "%" not in phone.text("#dock")


def test_the_bar_opens_what_an_advantage_die_would_buy():
    phone = Phone("#/rbf/check?skill=3&tn=14").tap("Odds")
    faces = range(1, 9)
    passing = sum(a + b + c - min(a, b, c) >= 11 for a in faces for b in faces for c in faces)
    assert f"Now 33% +1 to the roll 44% An advantage die {passing / 512:.0%}" in phone.text(
        ".chart"
    )


def test_rolling_works_when_the_odds_cannot_be_fetched():
    phone = Phone()
    phone.load = lambda library, done: done(False)
    phone.open("#/rbf/check?skill=3&tn=14")
    assert "Odds need a connection" in phone.text("#dock")
    assert phone.roll(5, 6).outcome == "success"
    del phone.load
    assert phone.open("#/rbf/check?skill=3&tn=14").odds["critical-success"] == 1 / 64
