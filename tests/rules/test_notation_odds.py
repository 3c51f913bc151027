import random
from fractions import Fraction
from math import isclose

import icepool
import pytest
from icepool import d

from tallybones.rules.notation import parse
from tallybones.rules.odds import MAX_TOTALS, has_odds, mean, totals
from tallybones.rules.refusal import Refusal
from tests.rules.enumeration import enumerated
from tests.rules.expressions import any_expression


def chances_of(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4d6dl1", d(6).highest(4, 3)),
        ("2d20dh1", d(20).lowest(2, 1)),
        ("d%", d(100)),
        ("(1d8+2)*2", (d(8) + 2) * 2),
        ("3d6×10", (3 @ d(6)) * 10),
        ("8d6/2", (8 @ d(6)) // 2),
        ("6d10>=8", 6 @ d(10).map(lambda face: int(face >= 8))),
        ("3d20<=12", 3 @ d(20).map(lambda face: int(face <= 12))),
        ("4dF+1", 4 @ icepool.Die([-1, 0, 1]) + 1),
    ],
)
def test_each_kind_agrees_with_icepool(text, expected):
    assert list(totals(parse(text)).items()) == list(chances_of(expected).items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d6!", 3 @ d(6).explode(depth=40)),
        ("4d2!", 4 @ d(2).explode(depth=90)),
        ("1d8!-1d4!+2", d(8).explode(depth=40) - d(4).explode(depth=40) + 2),
        ("(2d10!+1d4)/2", (2 @ d(10).explode(depth=25) + d(4)) // 2),
    ],
)
def test_exploding_dice_agree_with_icepool_but_for_the_far_tail(text, expected):
    ours, theirs = totals(parse(text)), chances_of(expected)
    assert sum(ours.values()) == 1
    assert max(abs(ours.get(n, 0) - theirs.get(n, 0)) for n in {*ours, *theirs}) < 2e-18


def test_one_exploding_die_by_hand():
    chances = totals(parse("1d6!"))
    assert [chances.get(n) for n in (5, 6, 7, 13)] == [
        Fraction(1, 6),
        None,
        Fraction(1, 36),
        Fraction(1, 216),
    ]
    assert isclose(mean(chances), 3.5 * 6 / 5, rel_tol=1e-15)


def test_odds_that_are_promised_are_small_and_span_the_bounds():
    chance, checked = random.Random(6), 0
    for _ in range(300):
        try:
            expression = parse(any_expression(chance, 3))
        except Refusal:
            continue
        if has_odds(expression) and "!" not in str(expression):
            chances, checked = totals(expression), checked + 1
            assert len(chances) <= MAX_TOTALS
            assert (min(chances), max(chances)) == (expression.minimum, expression.maximum)
    assert checked > 100


@pytest.mark.parametrize(
    "text",
    [
        *("7", "2d6+1", "3d8kh2", "4d4kl2-1d6", "1d4-3d4kh1-2", "3d1", "3d4>=1", "2-3dF"),
        *("(1d4-3)/2", "1d4*1d4-1d6/2", "1d8/-1d3", "2d4<=1*10+1d2"),
    ],
)
def test_totals_and_bounds_match_enumeration(text):
    expression = parse(text)
    expected = enumerated(lambda dice: expression.roll(dice).total)
    assert list(totals(expression).items()) == sorted(expected.items())
    assert (expression.minimum, expression.maximum) == (min(expected), max(expected))


def test_big_sums_agree_with_icepool():
    expected = 60 @ d(6) - 5 @ d(20) - d(8).lowest(4, 2) + 7
    assert totals(parse("60d6-5d20-4d8kl2+7")) == chances_of(expected)


def test_the_mean_of_four_dice_less_the_lowest():
    assert mean(totals(parse("4d6kh3"))) == Fraction(15869, 1296)


@pytest.mark.parametrize(
    "text",
    [
        "2d1000",
        "200d10",
        "20d100",
        "20d10kh10",
        "8d6+8d8+4d4",
        "20d6!",
        "2d100!",
        "200d1000>=8",
        "3d6*1000+1d6",
        "40d6/2",
    ],
)
def test_what_tables_roll_has_odds(text):
    assert has_odds(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "3d1000",
        "200d12",
        "200d20kh5",
        "50d100kh2",
        "50d6kh49",
        "2d500kh1+2d500kh1",
        "1d1000!",
        "1d1000*1d1000",
        "200d1000/1000",
        "d100!+d100!+d100!",
    ],
)
def test_what_would_stall_a_phone_has_none(text):
    assert not has_odds(parse(text))
