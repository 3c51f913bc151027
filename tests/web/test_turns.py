"""Rounds, waiting, volleys and the order. Each fight's order is Ann, Bo, Rat, Rat 2."""

import pytest

from tests.web.fights import (
    acted,
    hurt,
    moved,
    next_turn,
    now,
    opened,
    order,
    rats,
    row,
    spoken,
    strikes,
    with_foes,
)
from tests.web.steps import answer

every_game = pytest.mark.parametrize("game", ["sof", "monster", "rbf"])


def coming(phone, count):
    return [now(next_turn(phone)) for _ in range(count)]


@every_game
def test_moving_the_fighter_in_turn_last_skips_nobody(game):
    phone = moved(rats(game), "Ann", 3)
    assert coming(phone, 3) == [(1, "Bo"), (1, "Rat"), (1, "Rat 2")]
    assert acted(phone) == ["Bo", "Rat", "Ann"]
    assert (now(next_turn(phone)), acted(phone)) == ((2, "Bo"), [])


def test_moving_the_fighter_in_turn_first_repeats_nobody():
    phone = moved(next_turn(rats(), 2), "Rat", -2)
    assert coming(phone, 2) == [(1, "Rat 2"), (2, "Rat")]


WAYS_OUT = {
    "deleted": "characters.delete?who={}",
    "leaves": "fight.leave?who={}",
    "not here tonight": "tables.seat?seat=away&who={}",
    "leaves the table": "tables.unseat?who={}",
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_whoever_goes_on_the_round_s_last_turn_ends_the_round(way):
    phone = next_turn(moved(rats(), "Bo", 2), 3)
    phone.act(WAYS_OUT[way].format(phone.named("Bo").id)).open("#/table")
    assert (order(phone), now(phone)) == (["Ann", "Rat", "Rat 2"], (2, "Ann"))
    assert (now(phone.tap("Undo")), acted(phone)) == ((1, "Bo"), ["Ann", "Rat", "Rat 2"])


def test_a_hero_who_is_seated_at_another_table_leaves_the_order():
    phone = rats()
    here, ann = next(phone.state.tables.newest_first()).id, phone.named("Ann").id
    phone.act("tables.new?game=rbf").act(f"tables.seat?seat=party&who={ann}")
    assert now(phone.open(f"#/table?table={here}")) == (1, "Bo")


def test_leaving_and_coming_back_earns_no_second_turn():
    phone = opened(next_turn(rats()), "Ann").tap("Leave the fight").tap("Ann joins")
    assert coming(phone, 3) == [(1, "Rat"), (1, "Rat 2"), (2, "Bo")]


def test_someone_raised_after_being_passed_over_still_acts():
    phone = next_turn(hurt(rats(), "Bo", 15))
    phone.act(f"rbf.heal?who={phone.named('Bo').id}&amount=3")
    assert coming(phone, 3) == [(1, "Bo"), (1, "Rat 2"), (2, "Ann")]


def test_a_newcomer_acts_this_round():
    phone = with_foes(next_turn(rats(), 3), "rbf", "Ogre")
    assert coming(phone, 2) == [(1, "Ogre"), (2, "Ann")]


@every_game
def test_those_who_wait_act_last_and_keep_their_places(game):
    phone = opened(opened(rats(game), "Ann").tap("Wait"), "Bo").tap("Wait")
    assert (now(phone), acted(phone), "Waiting" in row(phone, "Ann")) == ((1, "Rat"), [], True)
    assert coming(phone.reload(), 3) == [(1, "Rat 2"), (1, "Ann"), (1, "Bo")]
    assert "Wait" not in opened(phone, "Bo").text("#main")
    assert coming(phone.tap("Back"), 2) == [(2, "Ann"), (2, "Bo")]


def test_the_turn_is_handed_to_anyone_still_to_act_and_comes_back():
    phone = next_turn(opened(rats(), "Ann").tap("Wait"))
    assert "Take the turn" not in opened(phone, "Bo").text()
    opened(phone.tap("Back"), "Ann").tap("Take the turn now")
    assert (now(phone), phone.text(".toast").startswith("Rat is still to act")) == (
        (1, "Ann"),
        True,
    )
    assert coming(phone, 3) == [(1, "Rat"), (1, "Rat 2"), (2, "Ann")]
    assert next_turn(phone).act(f"fight.hand?who={phone.named('Ann').id}").alert.startswith("Turn")


@every_game
def test_those_who_strike_at_once_have_acted(game):
    phone = next_turn(rats(game, base=1, damage="1"), 2)
    answer(phone.tap("These 2 foes strike at once"), "Ann")
    assert (acted(phone), "at once" in phone.text()) == (order(phone), False)
    assert acted(phone.tap("Undo")) == ["Ann", "Bo"]
    assert now(next_turn(phone.tap("Redo"))) == (2, "Ann")


def test_a_foe_that_holds_back_from_a_volley_keeps_its_turn():
    phone = next_turn(hurt(rats(), "Ann", 14), 2)
    phone.dice.queue(2, 3, 6)
    answer(phone.tap("These 2 foes strike at once"), "Ann")
    assert now(next_turn(phone)) == (1, "Rat 2")


def test_real_dice_for_a_volley_say_whose_they_are():
    phone = next_turn(rats(), 2).tap("Real dice for the foes")
    answer(phone.tap("These 2 foes strike at once"), "Ann")
    prompts = []
    for face in 5, 5, 4, 5, 5, 3:
        prompts.append(phone.text("#pad h2").partition(".")[0])
        answer(phone, face)
    first = ["Ann against Rat", "Ann against Rat", "Rat against Ann"]
    assert prompts == first + [each.replace("Rat", "Rat 2") for each in first]


def test_a_foe_s_versus_is_told_from_the_party_s_side():
    phone = next_turn(rats("sof", pool=2), 2).tap("Real dice for the foes")
    assert strikes(phone, at="Ann").text("#pad h2").startswith("Rat against Ann. Dice")
    assert answer(phone, 9, 9).text("#pad h2").startswith("Ann against Rat. Dice")
    answer(phone, 1, 1, 2, 2, 2)
    assert (phone.outcome, phone.text(".verdict h2")) == ("win", "Foe wins")
    assert (bool(phone.page.select(".result.bad")), "Ann fumbles" in phone.text()) == (True, True)


def test_the_monster_s_hit_is_bad_news():
    phone = strikes(next_turn(rats("monster", base=4), 2), 2, at="Ann")
    assert (phone.outcome, bool(phone.page.select(".result.bad"))) == ("hit", True)


def test_the_order_is_rolled_with_dice_that_are_typed_once():
    phone = rats()
    assert phone.tap("Roll for order").value("Dice") == ""
    assert phone.tap("Roll for order", "#dock").alert.startswith("Dice")
    assert phone.type("Dice", "2x").tap("Roll for order", "#dock").value("Dice") == "2x"
    phone.dice.queue(4, 11, 11)
    phone.type("Dice", "1d20").tap("Roll for order", "#dock")
    assert (order(phone), now(phone)) == (["Bo", "Rat", "Rat 2", "Ann"], (1, "Bo"))
    assert [each.title for each in phone.state.log.newest_first()] == ["Order"] * 3
    answer(phone.tap("End the fight"), "End the fight")
    with_foes(phone, "rbf", "Ogre").tap("Start the fight").dice.queue(1, 2, 3)
    assert (order(phone.tap("Roll for order")), now(phone)) == (["Ogre", "Bo", "Ann"], (1, "Ogre"))
    assert (order(phone.tap("Undo")), now(phone)) == (["Ann", "Bo", "Ogre"], (1, "Ann"))


def test_an_order_rolled_once_someone_has_struck_leaves_them_the_turn():
    phone = strikes(rats(), at="Rat").roll(2, 3).tap("Roll for order").type("Dice", "d6")
    assert phone.tap("Real dice").text("#pad h2").startswith("Ann. ")
    assert (order(answer(phone, 1, 2, 3)), now(phone)) == (
        ["Rat", "Rat 2", "Bo", "Ann"],
        (1, "Ann"),
    )
    assert coming(phone, 4) == [(1, "Rat"), (1, "Rat 2"), (1, "Bo"), (2, "Rat")]


def test_a_forecast_in_mid_round_says_what_it_assumes():
    phone = next_turn(rats())
    assert "It assumes" not in phone.tap("Forecast").text()
    opened(phone.open("#/table"), "Bo").tap("Wait").tap("Forecast")
    assert "straight down the order from Rat." in phone.text()


def test_foes_of_one_name_and_other_numbers_get_their_own_forecast_row():
    phone = with_foes(rats(hp=5), "rbf", "Rat", hp=30).tap("Forecast")
    assert [each.text for each in phone.page.select(".tuner .value")] == ["2", "1"]
    phone.tap("One more Rat 3")
    assert phone.named("Rat 4").sheet.hp.now == 30


def test_a_foe_that_has_struck_is_left_out_of_the_volley():
    phone = strikes(next_turn(with_foes(rats(damage="1"), "rbf", "Ogre"), 2), at="Ann")
    answer(phone.tap("These 2 foes strike at once"), "Ann")
    blows = [each.title for each in phone.state.log.newest_first()][::-1]
    assert blows == [f"Dodge against {each}" for each in ("Rat", "Rat 2", "Ogre")]
    assert now(next_turn(phone)) == (2, "Ann")


def test_a_screen_reader_is_told_each_fighters_side_and_who_has_acted():
    said = ["of the party, has acted", "of the party", "a foe", "a foe"]
    assert list(spoken(next_turn(rats())).values()) == said


def test_a_long_name_is_cut_short_on_the_attack_button_and_whole_in_its_row():
    name = "The Dread Keeper of the Ninth Stair"
    phone = next_turn(with_foes(rats(), "rbf", name), 4)
    assert now(phone) == (1, name)
    assert phone.text("#dock .turn > :first-child") == "The Dread Keeper of… attacks"
