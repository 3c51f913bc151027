"""Real pools on the pad: face by face, or counted."""

from tests.web.phone import Phone
from tests.web.steps import answer

TWELVE = "#/sof/check?pool=12&tn=8&difficulty=3"


def test_a_small_pool_is_entered_face_by_face():
    phone = answer(Phone("#/sof/check?pool=3&tn=8&explode=1").tap("Real dice"), 10, 2, 2)
    assert phone.outcome is None
    assert answer(phone, 9).outcome == "success"
    assert "Real dice" in phone.text(".result")


def test_a_link_with_too_few_faces_asks_for_the_rest():
    phone = Phone("#/sof/check?pool=6&tn=8&dice=8,2,2,2").roll()
    assert "5 of 6" in phone.text("#pad")
    assert answer(phone, 1, 1).outcome == "fumble"


def test_a_counted_success_asks_nothing_more():
    phone = answer(Phone(TWELVE).tap("Real dice"), 4)
    assert (phone.taps, phone.text(".detail")) == (2, "4 successes, net 1")


def test_a_counted_failure_asks_about_ones():
    assert answer(Phone(TWELVE).tap("Real dice"), 2, "Yes").outcome == "fumble"
    assert answer(Phone(TWELVE).tap("Real dice"), 2, "No").outcome == "failure"


def test_ones_are_not_asked_about_when_the_count_settles_it():
    one_miss = Phone("#/sof/check?pool=6&tn=8&difficulty=6").tap("Real dice")
    only_ones_miss = Phone("#/sof/check?pool=6&tn=2&difficulty=6").tap("Real dice")
    assert answer(one_miss, 5).outcome == "failure"
    assert answer(only_ones_miss, 4).outcome == "fumble"


def test_counted_tens_explode():
    phone = answer(Phone(f"{TWELVE}&explode=1").tap("Real dice"), 2)
    assert "10s" in phone.text("#pad")
    assert answer(phone, 1, 10, 8).text(".detail") == "4 successes, net 1"


def test_a_big_pool_can_still_be_entered_face_by_face():
    phone = answer(Phone(TWELVE).tap("Real dice"), "Enter each face", *[8] * 3, *[2] * 9)
    assert phone.text(".detail") == "3 successes, net 0"


def test_amending_a_count_into_a_failure_asks_about_ones_then():
    phone = answer(Phone(TWELVE).tap("Real dice"), 3).tap("Amend").tap("Difficulty 4")
    assert answer(phone, "Yes").text(".verdict") == "Fumble"
    assert "TN: cannot change" in phone.tap("TN 6").alert


def test_in_a_versus_roll_only_the_loser_is_asked_about_ones():
    phone = answer(Phone("#/sof/versus?pool=8&foe_pool=8").tap("Real dice"), 4, 2)
    assert "Two or more 1s on the foe dice?" in phone.text("#pad")
    assert "the foe fumbles" in answer(phone, "Yes").text(".detail")


def test_the_foe_s_dice_can_be_left_to_the_app():
    phone = Phone("#/sof/versus?pool=1&tn=6&foe_pool=2&foe_tn=6").tap("Real dice")
    phone.dice.queue(9, 9)
    assert answer(phone, 7, "Let the app roll").text(".detail") == "1 against 2 · net −1"


def test_a_fate_roll_takes_a_real_die():
    assert answer(Phone("#/sof/fate").tap("Real dice"), 5).outcome == "5"
