import random
from fractions import Fraction
from unittest.mock import patch

import d20
import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallybones.rules.dice import RandomDice, RealDice
from tallybones.rules.notation import parse
from tallybones.rules.odds import mean, totals, within_reach
from tallybones.rules.refusal import Refusal
from tests.rules.enumeration import enumerated


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3D8KH2+3", "3d8kh2+3"),
        (" 2 d 6 + 1 ", "2d6+1"),
        ("2d6\u00a0+\u30001\n", "2d6+1"),
        ("d20", "1d20"),
        ("2d20kl", "2d20kl1"),
        ("2d6kh2", "2d6"),
        ("2d6–1", "2d6-1"),
        ("2d6—1", "2d6-1"),
        ("2d6−1", "2d6-1"),
        ("２Ｄ６＋１", "2d6+1"),
        ("２ｄ６－１", "2d6-1"),
        ("٢d٦+١", "2d6+1"),
        ("2d6+-2", "2d6-2"),
        ("2d6--2", "2d6+2"),
        ("\u202a2d6\u200b+1\u202c", "2d6+1"),
        ("3+1d4-1d6-3", "1d4-1d6"),
        ("-d4", "-1d4"),
        ("0", "0"),
        ("200d1000", "200d1000"),
        ("1+" * 99 + "11", "110"),
    ],
)
def test_what_phones_type(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("  ", "is empty"),
        ("2d6 3", "space between digits"),
        ("２d６\u3000３", "space between digits"),
        ("2d6+", "ends in “+”"),
        ("2d6*2", "“2d6*2” is not a number or dice"),
        ("d6²", "“d6²” is not a number or dice"),
        ("1.5d6", "“1.5d6” is not a number or dice"),
        ("2d", "“2d” is not a number or dice"),
        ("0d6", "rolls no dice"),
        ("1d0", "from 1 to 1,000 sides"),
        ("1d1001", "from 1 to 1,000 sides"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6kl0", "keep from 1 to 2"),
        ("100d6+101d6", "too many dice; the limit is 200"),
        ("9" * 150 + "d6", "too many dice"),
        ("1000001", "past the limit of 1,000,000"),
        ("1+" * 100 + "1", "201 characters long; the limit is 200"),
    ],
)
def test_the_rest_is_refused_by_name(typed, cause):
    with pytest.raises(Refusal) as refused:
        parse(typed, "Damage")
    assert refused.value.field == "Damage"
    assert cause in refused.value.cause


def test_a_roll_keeps_every_die():
    rolled = parse("3d8kh2-1d4+3").roll(RealDice([2, 7, 5, 4]))
    assert [(each.faces, each.kept) for each in rolled.thrown] == [
        ((2, 7, 5), (False, True, True)),
        ((4,), (True,)),
    ]
    assert rolled.total == 7 + 5 - 4 + 3


PIECES = st.sampled_from(["d", "D", "kh", "kl", "+", "-", "−", " ", "0", "1", "6", "20", "９"])


@settings(max_examples=400)
@given(st.text() | st.lists(PIECES, max_size=8).map("".join))
def test_any_text_gives_a_roll_or_a_refusal(text):
    try:
        expression = parse(text)
    except Refusal:
        return
    total = expression.roll(RandomDice(random.Random(0))).total
    assert expression.minimum <= total <= expression.maximum
    assert str(parse(str(expression))) == str(expression)


def any_term(chance):
    count, sides = chance.randint(1, 6), chance.choice([2, 4, 6, 8, 10, 20, 100])
    keep = f"k{chance.choice('hl')}{chance.randint(1, count)}"
    return chance.choice([f"{count}", f"d{sides}", f"{count}d{sides}", f"{count}d{sides}{keep}"])


def test_shared_syntax_agrees_with_d20():
    chance = random.Random(20)
    for seed in range(300):
        more = (chance.choice(["+", "-", " + ", "+-"]) + any_term(chance) for _ in range(seed % 4))
        text = any_term(chance) + "".join(more)
        # Both draw a face at a time, left to right, so one seed gives them the same dice.
        with patch("random.randrange", random.Random(seed).randrange):
            theirs = d20.roll(text).total
        assert parse(text).roll(RandomDice(random.Random(seed))).total == theirs, text


@pytest.mark.parametrize("text", ["7", "2d6+1", "3d8kh2", "4d4kl2-1d6", "1d4-3d4kh1-2", "3d1"])
def test_totals_and_bounds_match_enumeration(text):
    expression = parse(text)
    expected = enumerated(lambda dice: expression.roll(dice).total)
    assert list(totals(expression).items()) == sorted(expected.items())
    assert (expression.minimum, expression.maximum) == (min(expected), max(expected))


def test_big_sums_agree_with_icepool():
    d = icepool.d
    expected = 60 @ d(6) - 5 @ d(20) - d(8).lowest(4, 2) + 7
    chances = dict(zip(expected.outcomes(), expected.probabilities(), strict=True))
    assert totals(parse("60d6-5d20-4d8kl2+7")) == chances


def test_the_mean_of_four_dice_less_the_lowest():
    assert mean(totals(parse("4d6kh3"))) == Fraction(15869, 1296)


@pytest.mark.parametrize("text", ["2d1000", "200d10", "20d100", "20d10kh10", "8d6+8d8+4d4"])
def test_what_tables_roll_has_odds(text):
    assert within_reach(parse(text))


@pytest.mark.parametrize(
    "text", ["3d1000", "200d12", "200d20kh5", "50d100kh2", "50d6kh49", "2d500kh1+2d500kh1"]
)
def test_what_would_stall_a_phone_has_none(text):
    assert not within_reach(parse(text))
