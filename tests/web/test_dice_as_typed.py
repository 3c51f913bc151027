"""The everyday notations, from the box that they are typed in to the result."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import vesper
from tests.web.steps import answer, chart


def tray(text):
    return Phone("#/dice").fill("Expression", text)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working", "reading"),
    [
        ("4d6dl1", (1, 4, 5, 6), "15", "4 + 5 + 6 = 15", "4d6, dropping the lowest 1"),
        ("/r (1d8+2)*2", (5,), "14", "(5 + 2) × 2 = 14", "(1d8 plus 2) times 2"),
        ("2d6!", (6, 2, 6, 1), "15", "6 + 2 + 6 + 1 = 15", "2d6, exploding on 6"),
        ("3d10>=8", (8, 2, 10), "2", "", "3d10, counting each 8 or more"),
        ("2dF+1", (1, 1), "-1", "−1 − 1 + 1 = −1", "2 Fudge dice plus 1"),
    ],
)
def test_it_is_read_back_and_worked_out(typed, faces, total, working, reading):
    phone = tray(typed)
    assert f"Read as {reading}." in phone.text("#main")
    assert (phone.roll(*faces).outcome, phone.text(".working")) == (total, working)


def test_words_become_the_label_and_survive_a_tap_on_a_die():
    phone = tray("(1d4+1)*2 fire").tap("Add a d6").roll(3, 4)
    assert (phone.outcome, phone.open("#/log").text(".log b + *, .log .label")[:7]) == (
        "12",
        "12 fire",
    )


def test_real_fudge_dice_are_entered_by_their_signs():
    phone = answer(tray("3dF").tap("Real dice"), "+", "+", "−")
    assert (phone.outcome, phone.text(".throw")) == ("1", "+ + −")


def test_00_on_a_real_d100_is_100():
    assert answer(tray("d%").tap("Real dice"), 0, 0, "OK").outcome == "100"


def test_exploding_dice_are_charted_without_their_endless_tail():
    phone = tray("1d6!").tap("Odds")
    assert "1 or more average 4.2" in phone.text("#dock")
    assert chart(phone, "Chance of at least")["8 or more"] == "14%"  # a 6, then anything but a 1


def test_damage_takes_them_too():
    phone = vesper().open("#/rbf/damage?damage=2d6/2%20cold").roll(3, 4)
    assert phone.text(".verdict, .detail") == "3 cold damage"
