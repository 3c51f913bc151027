"""Lasting effects in a fight whose order is Ann, Bo, Rat, Rat 2."""

import json

import pytest

from tests.saves.frozen import SAMPLES
from tests.web.fights import (
    effects_on,
    hurt,
    laid,
    moved,
    next_turn,
    now,
    opened,
    rats,
    row,
    strikes,
)
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import answer


def turns_covered(phone, bearer):
    """Plays on until the bearer has no effect left."""
    count = 0
    while effects_on(phone, bearer):
        count += now(phone)[1] == bearer
        next_turn(phone)
    return count


@pytest.mark.parametrize("began", range(4))
@pytest.mark.parametrize("bearer", ["Ann", "Rat"])
def test_with_the_order_untouched_it_ends_as_the_turn_that_it_began_on_comes(began, bearer):
    phone = laid(next_turn(rats(), began), bearer, "Hex", until="rounds", rounds=2)
    start = now(phone)[1]
    assert (turns_covered(phone, bearer), now(phone)) == (2, (3, start))


MEDDLING = {
    "removed": lambda phone: opened(phone, "Bo").tap("Leave the fight"),
    "moved first": lambda phone: moved(phone, "Bo", -1),
    "moved last": lambda phone: moved(phone, "Bo", 2),
    "waits": lambda phone: opened(phone, "Bo").tap("Wait"),
    "felled": lambda phone: hurt(phone, "Bo", 15),
}


@pytest.mark.parametrize("how", MEDDLING)
@pytest.mark.parametrize("bearer", ["Ann", "Rat"])
def test_it_covers_its_turns_whatever_befalls_the_one_whose_turn_it_was(how, bearer):
    phone = laid(next_turn(rats()), bearer, "Hex", until="rounds", rounds=2)
    assert turns_covered(MEDDLING[how](phone), bearer) == 2


def test_a_spent_effect_is_gone_before_its_bearer_strikes_in_a_volley():
    phone = laid(next_turn(rats(tn=10), 3), "Rat 2", "Rage", term="tn", by=2, until="rounds")
    answer(next_turn(phone, 3).tap("These 2 foes strike at once"), "Ann")
    assert [each.move.terms.tn for each in phone.state.log.newest_first()] == [10, 10]


def test_a_fight_saved_in_mid_round_by_format_2_carries_on():
    """Prone was laid for two rounds on Ada's turn, and it is the first goblin's."""
    phone = Phone(
        storage=MemoryStorage(json.loads((SAMPLES / "format-2-storage.json").read_bytes()))
    ).open("#/table?game=rbf")
    first, second = (each["data-fighter"] for each in phone.page.select("[data-fighter]")[1:])
    assert phone.text("[data-acted] b") == "Ada"
    turns = [(*now(next_turn(phone)), effects_on(phone, second)) for _ in range(5)]
    assert turns == [
        (1, second, ["Prone"]),
        (2, "Ada", ["Prone"]),
        (2, first, ["Prone"]),
        (2, second, ["Prone"]),
        (3, "Ada", []),
    ]


def test_unnamed_effects_add_up_and_a_named_one_is_renewed():
    phone = rats()
    for name in "", "", "Hex", "Hex":
        laid(phone, "Ann", name, term="roll", by=-1)
    assert effects_on(phone, "Ann") == ["Roll −1", "Roll −1 (2)", "Hex"]
    assert "2d8−1" in strikes(phone, at="Rat").text("[data-roll]")  # Blades +2


@pytest.mark.parametrize("attacker", ["Ann", "Rat"])
def test_a_pool_with_no_dice_left_has_no_successes(attacker):
    phone = rats("sof", pool=3)
    laid(laid(phone, "Rat", "", term="dice", by=-2), "Rat", "", term="dice", by=-2)
    if attacker == "Ann":
        assert strikes(phone, at="Rat").odds["tie"] == pytest.approx(0.5**5)
        assert (phone.roll(9, 2, 2, 2, 2).outcome, "1 against 0" in phone.text()) == (
            "win",
            True,
        )
    else:
        answer(opened(phone, "Rat").tap("Attack"), "Ann").roll(9, 2, 2, 2, 2)
        assert (phone.outcome, "0 against 1" in phone.text()) == ("loss", True)


@pytest.mark.parametrize(
    ("game", "hurt_row", "healed_row"),
    [
        ("rbf", "HP 13/15", "HP 14/15"),
        ("monster", "HP 1/3", "HP 2/3"),
        ("sof", "Level 2 wound", "Level 1 wound"),
    ],
)
def test_damage_and_healing_are_offered_once_a_turn(game, hurt_row, healed_row):
    phone = opened(rats(game), "Bo").tap("Add an effect").fill("Name", "Fire").tap("Damage")
    assert phone.tap("Add the effect").alert.startswith("How much")
    phone.tap("1d4").tap("Add the effect")
    before = row(phone, "Bo")
    assert "Fire" not in phone.text("#dock")
    assert ("Fire · 1d4 damage" in next_turn(phone).text("#dock"), row(phone, "Bo")) == (
        True,
        before,
    )
    phone.dice.queue(2)
    assert row(phone.tap("Fire", "#dock"), "Bo").startswith(hurt_row)
    assert "Fire" not in phone.reload().text("#dock")
    assert "Fire" in phone.tap("Undo").text("#dock")
    laid(phone.tap("Redo"), "Bo", "", each_turn="healing", amount=1)
    assert row(phone.tap("1 healing", "#dock"), "Bo").startswith(healed_row)
    assert row(next_turn(phone, 4), "Bo").startswith(healed_row)
    assert len(phone.page.select(".each-turn button")) == 2


def test_a_reminder_shows_on_its_bearer_s_turn_and_for_those_in_a_volley():
    phone = laid(rats(damage="1"), "Rat 2", "Save or flee", each_turn="reminder")
    assert "flee" not in next_turn(phone, 2).text("#dock")
    answer(phone.tap("These 2 foes strike at once"), "Ann")
    assert phone.text(".each-turn") == "Rat 2: Save or flee"
    assert "flee" not in next_turn(phone).text("#dock")


def test_outside_a_fight_the_sheet_offers_the_dice():
    phone = Phone().sample("rbf").open("#/effect?name=Venom&each_turn=damage&amount=1d6")
    phone.tap("Add the effect").dice.queue(4)
    assert phone.open("#/").tap("Venom · 1d6 damage").sheet.hp.now == 11
    assert phone.open("#/log").tap("4").tap("Strike it out").sheet.hp.now == 15
