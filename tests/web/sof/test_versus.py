"""Versus rolls."""

import pytest

from tests.web.phone import Phone
from tests.web.sof.wren import wren

DUEL = "#/sof/versus?pool=3&tn=6&foe_pool=3&foe_tn=7"


@pytest.mark.parametrize(
    ("dice", "outcome", "detail"),
    [
        ("dice=6,6,2&foe_dice=7,6,2", "win", "2 against 1 · net 1"),
        ("dice=6,1,1&foe_dice=7,1,1", "tie", "1 against 1 · net 0"),
        ("dice=6,2,1&foe_dice=0,7,7", "loss", "1 against 3 · net −2"),
        ("dice=6,1,1&foe_dice=7,7,2", "loss", "1 against 2 · net −1 · a fumble"),
        ("dice=6,1,1&foe_dice=6,1,1", "win", "1 against 0 · net 1 · the foe fumbles"),
        ("dice=0,2,2,6&foe_dice=0,2,2,0,7&explode=1", "loss", "2 against 3 · net −1"),
        ("dice=6,6,2&foe_dice=7,2,2&difficulty=1", "tie", "2 against 1 · net 0"),
        ("dice=6,2,2&foe_dice=7,7,2&foe_difficulty=2", "win", "1 against 2 · net 1"),
        ("dice=6,6,6&foe_successes=2", "win", "3 against 2 · net 1"),
    ],
)
def test_more_successes_win(dice, outcome, detail):
    phone = Phone(f"{DUEL}&{dice}").roll()
    assert (phone.outcome, phone.text(".detail")) == (outcome, detail)


@pytest.mark.parametrize("start", [Phone, wren])
def test_the_odds(start):
    phone = start().open("#/sof/versus?pool=6&tn=6&foe_pool=5&foe_tn=7")
    expected = {"win": 0.621955, "tie": 0.197475, "loss": 0.180570}
    assert phone.odds == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("foe_pool=51", "Foe pool: must be from 1 to 50"),
        ("foe_tn=1", "Foe TN: must be from 2 to 10"),
        ("foe_dice=1,2,3,4", "Foe dice: has 1 too many"),
        ("foe_dice=1,2,12", "Foe dice: a d10 has no face 12"),
        ("foe=0123456789abcdef01", "Foe: that character is not on this device"),
    ],
)
def test_the_foe_s_fields_are_refused_by_name(fields, refusal):
    phone = Phone(f"{DUEL}&{fields}").roll()
    assert refusal in phone.alert
    assert not phone.state.log.ids


@pytest.mark.parametrize(
    ("call", "outcome"), [("Call it a win", "win"), ("Call it a loss", "loss")]
)
def test_the_gm_settles_a_tie(call, outcome):
    phone = Phone(DUEL).roll(6, 2, 2, 7, 2, 2).tap(call)
    assert phone.outcome == outcome
    assert "Overruled, was Tie" in phone.text(".result")
    assert "Call it" not in phone.text(".result")


def test_switching_to_versus_keeps_the_pool():
    phone = wren().tap("Wits").tap("Lute").tap("Versus").tap("The foe calls out successes")
    assert "9 dice · TN 6 v 3 called" in phone.tap("Foe successes 3").text("[data-roll]")


def test_a_versus_result_can_be_pinned():
    phone = wren().open(f"{DUEL}&intent=Sneak").roll(6, 6, 2, 2, 2, 2).tap("Note on the sheet")
    assert "Sneak Win, net 2" in phone.open("#/").text()


@pytest.mark.parametrize("older", [False, True])
def test_amending_keeps_both_sides_dice(older):
    phone = wren().open(DUEL).roll(6, 6, 2, 7, 3, 3).tap("Amend")
    if older:
        phone.act("sof.wound?level=5")
    told = phone.tap("Difficulty 2").text(".result")
    assert "Loss 2 against 1 · net −1 Own 6 6 2 Foe 7 3 3" in told
    assert phone.tap("Win").text(".verdict") == "Win"
