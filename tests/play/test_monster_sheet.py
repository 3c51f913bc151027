from dataclasses import replace

import pytest

from tallybones.games.monster.sheet import Flavour, Sheet
from tallybones.play.values import Gauge
from tallybones.rules.monster import Lines
from tallybones.rules.refusal import Refusal

SHEET = Sheet(vanilla=2, flavoured=(Flavour("Science", Gauge(2, 2)),), static=Gauge(4, 4))


@pytest.mark.parametrize(
    ("count", "flavour", "vanilla", "science"),
    [(1, "", 1, 2), (1, "science", 2, 1), (3, "Science", 1, 0), (4, "Science", 0, 0)],
)
def test_flavoured_ops_are_spent_first_and_only_when_named(count, flavour, vanilla, science):
    sheet = SHEET.paid(count, flavour)
    assert (sheet.vanilla, sheet.flavoured[0].ops.now) == (vanilla, science)
    assert sheet.ops == 4 - count


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: SHEET.paid(3), "Spend: 3 OP asked, but only 2 left"),
        (lambda: SHEET.paid(5, "Science"), "Spend: 5 OP asked, but only 4 left"),
        (lambda: SHEET.paid(1, "Art"), "Flavour: the sheet has no “Art”"),
        (lambda: SHEET.with_split(5), "Front: must be from 0 to 4, not 5"),
    ],
)
def test_ops_that_are_not_there_are_refused(act, message):
    with pytest.raises(Refusal, match=message):
        act()


def test_a_new_scenario_restores_ops_and_the_split_but_not_hp():
    sheet = SHEET.paid(3, "Science").with_split(2)
    assert sheet.lines == Lines(2, 2, 3)
    sheet = sheet.with_lines(Lines(1, 1, 1))
    assert (sheet.static, sheet.hp) == (Gauge(2, 4), Gauge(1, 3))
    # Facing the next attack as the lines stand is no new choice of split.
    fresh = sheet.with_split(1).in_new_scenario()
    assert (fresh.lines, fresh.vanilla, fresh.flavoured[0].ops.now) == (Lines(2, 2, 1), 1, 2)


def test_the_front_line_never_holds_more_ops_than_there_are():
    assert Sheet(static=Gauge(1, 4), front=3).lines == Lines(1, 0, 3)


def test_penalties_are_the_tables_own():
    sheet = Sheet(wounded_penalty=1, critical_penalty=3)
    assert [replace(sheet, hp=Gauge(hp, 3)).penalty for hp in (3, 2, 1)] == [0, 1, 3]
    assert Sheet(hp=Gauge(1, 3)).penalty == 0
