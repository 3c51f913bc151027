import random
from dataclasses import replace
from unittest.mock import patch

import d20
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallybones.rules.dice import RandomDice, RealDice, TooFewDice, shown
from tallybones.rules.notation import parse
from tallybones.rules.notation.telling import in_words, working
from tallybones.rules.rbf import DiceSet
from tallybones.rules.refusal import Refusal
from tests.rules.expressions import any_expression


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
        ("2d6 k h 1", "2d6kh1"),
        ("1d6+2 d8", "1d6+2d8"),
        ("d6+" * 66 + "d6", "d6+" * 66 + "d6"),
        ("4d6dl1", "4d6kh3"),
        ("4d6 DL", "4d6kh3"),
        ("2d20dh1", "2d20kl1"),
        ("d%", "1d100"),
        ("(1d8+2)*2", "(1d8+2)*2"),
        ("3d6×10", "3d6*10"),
        ("2d6 x 2", "2d6*2"),
        ("2X(d6)", "2*1d6"),
        ("2d20khx2", "2d20kh1*2"),
        ("8d6 ÷ 2", "8d6/2"),
        ("1d6-(1d4-2)", "1d6-1d4+2"),
        ("1d6+7/2*3", "1d6+9"),
        ("(-d6)/2", "(-1d6)/2"),
        ("d6*-2", "1d6*-2"),
        ("(((((d6)))))", "1d6"),
        ("3d6!", "3d6!"),
        ("6d10 >= 8", "6d10>=8"),
        ("3d20≤12", "3d20<=12"),
        ("4df + 1", "4dF+1"),
        ("/r 2d6", "2d6"),
        ("!ROLL d20", "1d20"),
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
        ("/roll", "is empty"),
        ("# to hit", "is empty"),
        ("4d6k3", "Write 4d6kh3 or 4d6kl3."),
        ("4d6 k 3", "4d6kh3"),
        ("4d6d1", "Write 4d6dl1 or 4d6dh1."),
        ("6d10>7", "Write 6d10>=7 or 6d10>=8."),
        ("6d10>10", "Write 6d10>=10."),
        ("3d20<12", "Write 3d20<=12 or 3d20<=11."),
        ("6d6=6", "as in 6d6>=6"),
        ("3d6x", "write 3d6!"),
        ("3d6 ! fire", "write 3d6!"),
        ("1d6 1d20", "write 1d6+1d20."),
        ("1d6 d8", "write 1d6+d8."),
        ("2d6 fire 1d4 cold", "write 2d6+1d4."),
        ("2(1d6)", "as in 2*(1d6+1)"),
        ("(1d4)d6", "the number of dice is a plain number"),
        ("1d20+5 adv", "2d20kh1"),
        ("1d20 with Disadvantage", "2d20kl1"),
        ("4d6 drop lowest", "4d6dl1"),
        ("2d6 x level", "2d6*2"),
        ("4d6r1", "rerolls are not read"),
        ("4d6 r1", "rerolls are not read"),
        ("1d20 vs AC 15", "a # before a label"),
        ("8d6fire", "put a space or a # before a label"),
        ("Fireball 8d6", "Put them after the dice"),
        ("4d6!kh3", "one of keeping, exploding and counting"),
        ("3d6!!", "one of keeping, exploding and counting"),
        ("6d10!>=8", "one of keeping, exploding and counting"),
        ("1d20+5>=15", "straight after dice"),
        ("2d6>=7", "For their total, write 2d6."),
        ("4dF!", "only added up"),
        ("2d6dl2", "drops all of its dice"),
        ("3d1!", "would explode for ever"),
        ("8d6/0", "divides by zero"),
        ("8d6/(2-2)", "divides by zero"),
        ("8d6/(1d4-1)", "clear of zero"),
        ("8d6/(7-1d6!)", "clear of zero"),
        ("2d6*", "ends in “*”"),
        ("(2d6", "never closed"),
        ("2d6)", "never opened"),
        ("1d6[fire", "never closed"),
        ("((((((d6))))))", "too deep; the limit is 5"),
        ("(" * 200, "too deep; the limit is 5"),
        ("d1000*1001", "past the limit of 1,000,000"),
        ("(100d6+101d6)*2", "too many dice"),
        ("d%+" * 60 + "1", "written out in full"),
    ],
)
def test_the_rest_is_refused_by_name(typed, cause):
    with pytest.raises(Refusal) as refused:
        parse(typed, "Damage")
    assert refused.value.field == "Damage"
    assert cause in refused.value.cause


@pytest.mark.parametrize(
    ("typed", "meant", "label"),
    [
        ("2d6+3 # to hit AC 15", "2d6+3", "to hit AC 15"),
        ("8d6 Fire", "8d6", "Fire"),
        ("2d6 + 3 fire", "2d6+3", "fire"),
        ("1d6[fire]+1d4[cold]+2[fire]", "1d6+1d4+2", "fire, cold"),
        ("1d8 slashing + 2d6 (holy fire) # smite", "1d8+2d6", "slashing, holy fire, smite"),
        ("1d6 fire x2", "1d6*2", "fire"),
        ("1d6 fire-d4", "1d6-1d4", "fire"),
        ("1d6 half-orc fire/cold", "1d6", "half-orc fire/cold"),
        ("2d6 khopesh", "2d6", "khopesh"),
        ("2d6 kh damage", "2d6kh1", "damage"),
        ("2d6 xp", "2d6", "xp"),
        ("2d6 dhampirs", "2d6", "dhampirs"),
        ("2 dfens", "2", "dfens"),
        ("3d6! dégâts 🔥", "3d6!", "dégâts 🔥"),
        ("1d20 # <b>drop</b> [it]", "1d20", "<b>drop</b> [it]"),
    ],
)
def test_words_are_kept_as_the_label(typed, meant, label):
    assert (str(parse(typed)), parse(typed).label) == (meant, label)
    assert {parse(typed)} == {parse(meant)}


@pytest.mark.parametrize("typed", ["3d6!", "4dF", "3d6>=4", "3d6*2", "4d6dl1", "-3d6"])
def test_a_dice_set_is_plain_dice(typed):
    with pytest.raises(Refusal, match="is not one set of dice"):
        DiceSet.parse(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "line"),
    [
        ("1d8", [5], 5, ""),
        ("-1d8", [5], -5, ""),
        ("4d6dl1", [3, 1, 6, 2], 11, "3 + 6 + 2 = 11"),
        ("d%-1", [0], 99, "100 − 1 = 99"),
        ("(1d8+2)*2", [5], 14, "(5 + 2) × 2 = 14"),
        ("1d8*2+1d4", [7, 3], 17, "7 × 2 + 3 = 17"),
        ("2d6/2", [3, 4], 3, "(3 + 4) ÷ 2 = 3"),
        ("(1d4-4)/2", [1], -2, "(1 − 4) ÷ 2 = −2"),
        ("-1d8/2", [7], -3, "−(7 ÷ 2) = −3"),
        ("(-1d8)/2", [7], -4, "(−7) ÷ 2 = −4"),
        ("2d6!+1d4", [6, 2, 6, 1, 4], 19, "6 + 2 + 6 + 1 + 4 = 19"),
        ("3d10>=8", [8, 7, 0], 2, ""),
        ("3d20<=12+1", [12, 13, 1], 3, "2 + 1 = 3"),
        ("4dF+1", [1, 2, 3, 3], 2, "−1 + 0 + 1 + 1 + 1 = 2"),
        ("13d6+1d4", [2] * 14, 28, "26 + 2 = 28"),
    ],
)
def test_real_dice_and_their_arithmetic(typed, faces, total, line):
    dice = RealDice(faces)
    rolled = parse(typed).roll(dice)
    assert (rolled.total, working(rolled), dice.unused) == (total, line, [])
    assert [each.term for each in rolled.thrown] == list(parse(typed).terms)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2d6-1", "2d6 minus 1"),
        ("4d6dl1", "4d6, dropping the lowest 1"),
        ("4d6dh1", "4d6, dropping the highest 1"),
        ("2d20kl+5", "2d20 (keeping the lowest 1) plus 5"),
        ("(1d8+2)*2", "(1d8 plus 2) times 2"),
        ("3-8d6/2", "minus (8d6 divided by 2 rounding down) plus 3"),
        ("3d6!", "3d6, exploding on 6"),
        ("6d10>=8", "6d10, counting each 8 or more"),
        ("3d20<=12", "3d20, counting each 12 or less"),
        ("4dF+1", "4 Fudge dice plus 1"),
    ],
)
def test_it_is_read_back_in_words(typed, words):
    assert in_words(parse(typed)) == words


def test_extra_dice_are_asked_for_after_the_first_throw():
    with pytest.raises(TooFewDice, match="needs 2 more d6"):
        parse("3d6!").roll(RealDice([6, 2, 6]))


def test_each_die_says_what_became_of_it():
    rolled = parse("1d6!+2d10>=8+3dF").roll(RealDice([6, 1, 7, 10, 3, 1, 2]))
    exploding, counting, fudge = rolled.thrown
    assert (exploding.exploded, exploding.counted) == ((True, False), (False, False))
    assert (counting.exploded, counting.counted) == ((False, False), (False, True))
    assert (counting.shown, fudge.shown) == (("7", "10"), ("+", "−", "0"))


@pytest.mark.parametrize(("typed", "keys"), [("4dF", "−0+"), ("4d3", "123")])
def test_a_pad_can_tell_fudge_dice_from_d3s(typed, keys):
    with pytest.raises(TooFewDice, match=f"needs 4 more {typed[1:]}") as short:
        parse(typed).roll(RealDice([]))
    sides = short.value.sides
    assert "".join(shown(face, sides) for face in range(1, sides + 1)) == keys


@pytest.mark.parametrize(
    ("typed", "bounds"), [("3d6!", (3, 18)), ("10-1d6!", (4, 9)), ("1d4!*2", (2, 8))]
)
def test_exploding_dice_are_bounded_by_their_first_throw(typed, bounds):
    assert (parse(typed).minimum, parse(typed).maximum) == bounds


def test_a_changed_bonus_is_outside_any_product():
    assert replace(parse("(1d8+2)*2"), bonus=1).roll(RealDice([5])).total == 15


def test_a_roll_keeps_every_die():
    rolled = parse("3d8kh2-1d4+3").roll(RealDice([2, 7, 5, 4]))
    assert [(each.faces, each.kept) for each in rolled.thrown] == [
        ((2, 7, 5), (False, True, True)),
        ((4,), (True,)),
    ]
    assert rolled.total == 7 + 5 - 4 + 3


PIECES = [
    *"dD+-−*x/() 016９!%F#[]<≥k",
    *("2d6", "d20", "4dF", "3d4!", "kh", "kl", "dl", "dh1", ">=", "<=2", " fire", "/r ", "999"),
]


def check_read_or_refused(text):
    try:
        expression = parse(text, "Damage")
    except Refusal as refusal:
        return str(refusal).startswith("Damage: ") and "refused"
    rolled = expression.roll(RandomDice(random.Random(0)))
    if not any(any(each.exploded) for each in rolled.thrown):
        assert expression.minimum <= rolled.total <= expression.maximum, text
    assert parse(str(expression)) == expression, text
    assert in_words(expression), text
    if line := working(rolled):  # Python is the independent judge of the arithmetic
        python = line.replace("×", "*").replace("÷", "//").replace("−", "-").replace("=", "==")
        assert eval(python), text
    return "read"


@settings(max_examples=200, derandomize=True)
@given(st.text(), st.sampled_from(["", "2d6", "2d6 ", "(2d6 #"]))
def test_any_text_gives_a_roll_or_a_refusal(text, start):
    assert check_read_or_refused(start + text)


def test_jumbled_notation_gives_a_roll_or_a_refusal():
    chance = random.Random(15)
    texts = ("".join(chance.choices(PIECES, k=chance.randint(1, 7))) for _ in range(10_000))
    assert set(map(check_read_or_refused, texts)) == {"read", "refused"}


def test_nested_expressions_round_trip():
    chance = random.Random(15)
    results = [check_read_or_refused(any_expression(chance, 4)) for _ in range(1000)]
    assert results.count("read") > 500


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
