"""Attacks, with either side on this device."""

import pytest

from tallybones.web.core.urls import fields_of
from tests.web.monster.okoye import lines, okoye
from tests.web.phone import Phone
from tests.web.steps import chart, switched

EXAMPLE = "#/monster/attack?base=3&modifier=-1&front=2&rear=2&hp=3"


def test_the_example_leaves_two_ops_and_one_hp():
    phone = Phone(f"{EXAMPLE}&dice=1,3&draw=op,hp,hp").roll()
    assert phone.outcome == "penetration"
    assert "Drawn OP HP HP The defender has 2 defensive OP and 1 HP left" in phone.text(".result")


def test_the_example_is_applied_to_the_sheet_that_it_describes():
    phone = okoye().open(f"{EXAMPLE}&dice=1,3&draw=op,hp,hp").roll()
    assert lines(phone.sheet) == (1, 1, 1)
    assert "critically wounded" in phone.text(".result")
    assert lines(phone.roll(1, 9).sheet) == (0, 1, 1)
    assert lines(phone.tap("Undo").tap("Undo").sheet) == (2, 2, 3)


def test_a_link_about_someone_else_neither_uses_nor_changes_the_sheet():
    phone = okoye(wounded_penalty=2, hp=2).open(EXAMPLE)
    assert phone.odds["miss"] == pytest.approx(0.8)
    assert (phone.roll(2).outcome, lines(phone.sheet)) == ("hit", (2, 2, 2))


def test_the_odds():
    expected = {"miss": 0.8, "hit": 0.17, "penetration": 0.03}
    expected |= {"hp-lost-0": 0.975, "hp-lost-1": 0.015, "hp-lost-2": 0.009, "hp-lost-3": 0.001}
    assert Phone(EXAMPLE).odds == pytest.approx(expected)


@pytest.mark.parametrize(
    ("dice", "outcome", "left"),
    [
        ("3", "miss", "4 defensive OP and 3 HP"),
        ("0", "miss", "4 defensive OP and 3 HP"),
        ("2", "hit", "2 defensive OP and 3 HP"),
        ("1,4", "hit", "3 defensive OP and 3 HP"),
        ("1,1&draw=hp", "penetration", "3 defensive OP and 2 HP"),  # and the second 1 earns nothing
        ("1,3&draw=hp,hp,hp", "penetration", "3 defensive OP and 0 HP left: dead"),
    ],
)
def test_what_each_throw_does(dice, outcome, left):
    phone = Phone(f"{EXAMPLE}&dice={dice}").roll()
    assert phone.outcome == outcome
    assert left in phone.text(".effect")


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("base=10", "Base: must be from 1 to 9"),
        ("front=-1", "Front: must be from 0"),
        ("rear=two", "Rear: “two”"),
        ("hp=0", "HP: must be from 1"),
        ("dice=2,3", "Dice: has 1 too many"),
        ("dice=1,11", "Dice: a d10 has no face 11"),
        ("dice=1,3&draw=op,hp", "Draw: names 2, but these dice take 3 points"),
        ("dice=1,1&draw=op,hp", "Draw: names 2, but these dice take 1 point"),
        ("dice=1,3&draw=op,op,op", "Draw: the second line holds only 2 OP and 3 HP"),
        ("dice=1,1&draw=xp", "Draw: “xp” is neither op nor hp"),
        ("draw=hp", "Draw: goes with real dice"),
        ("dice=1,1&draw=hp&defender=elsewhere", "Draw: is made on the defender's phone"),
    ],
)
def test_a_bad_field_is_refused_and_nobody_is_hurt(fields, refusal):
    phone = okoye().open(f"{EXAMPLE}&{fields}")
    assert refusal in phone.alert
    assert (phone.roll().outcome, lines(phone.sheet)) == (None, (2, 2, 3))


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ("front=5", "Front: Pilot Okoye has 4 defensive OPs"),
        ("rear=5", "Rear: Pilot Okoye has 4 defensive OPs"),
        ("front=1&rear=1", "Front: Pilot Okoye has 4 defensive OPs"),
        ("hp=2", "HP: Pilot Okoye has 3"),
    ],
)
def test_numbers_that_a_named_defender_lacks_are_refused(fields, refusal):
    phone = okoye()
    assert refusal in phone.open(f"#/monster/attack?defender={phone.character.id}&{fields}").alert


def test_a_one_with_no_second_die_asks_for_it():
    phone = Phone(f"{EXAMPLE}&dice=1").roll()
    assert (phone.outcome, phone.tap("2", "#pad").outcome) == (None, "penetration")


def test_real_dice_are_entered_on_the_pad_and_the_app_makes_the_draw():
    phone = okoye().tap("Defend").tap("Real dice").tap("1", "#pad").tap("3", "#pad")
    assert len(phone.page.select(".result .token")) == 3
    assert sum(lines(phone.sheet)) == 3


def test_the_extra_op_is_free_and_there_for_every_attack():
    phone = okoye().tap("Defend").roll(3).roll(3)
    assert (phone.outcome, lines(phone.sheet), phone.sheet.vanilla) == ("miss", (2, 2, 3), 3)
    assert phone.tap("Defender's extra OP").roll(3).outcome == "hit"


def test_damage_past_the_front_line_goes_on_unless_the_table_says_not():
    attack = "#/monster/attack?base=3&front=1&rear=0&hp=3"
    phone = Phone(attack)
    assert phone.odds["hp-lost-2"] == pytest.approx(0.11)
    assert "0 defensive OP and 1 HP" in phone.roll(3).text(".effect")

    switched(phone, "The front line stops a hit").open(attack)
    assert phone.odds["hp-lost-2"] == pytest.approx(0.01)
    assert "0 defensive OP and 3 HP" in phone.roll(3).text(".effect")
    assert "House rule: The front line stops a hit" in phone.text(".result")
    assert "0 defensive OP and 1 HP" in phone.roll(2).text(".effect")


def test_strictly_under_applies_to_penetration_too():
    phone = switched(Phone(), "Strictly under").open(EXAMPLE)
    assert phone.odds["penetration"] == pytest.approx(0.02)
    assert phone.roll(1, 3).outcome == "hit"


def test_the_split_is_remembered_and_a_new_scenario_restores_it():
    phone = okoye(hp=2).tap("Science OPs: less").tap("Vanilla OPs: less").tap("Defend")
    assert lines(phone.tap("Front: more").roll(2).sheet) == (1, 1, 2)
    sheet = phone.open("#/").tap("New scenario").sheet
    assert (lines(sheet), sheet.vanilla, sheet.flavoured[0].ops.now) == ((3, 1, 2), 2, 1)
    assert lines(phone.tap("Move an OP back").sheet) == (2, 2, 2)


def test_a_killing_blow_is_no_error_but_the_dead_are_not_attacked():
    phone = okoye(static=0, hp=1).tap("Defend").roll(2)
    assert "0 HP left: dead" in phone.text(".effect")
    assert not phone.alert
    assert "Pilot Okoye is dead already" in phone.roll().alert


def test_a_weapon_is_never_turned_on_its_owner():
    phone = okoye().open("#/monster/attack?weapon=Slug%20pistol")
    assert phone.text("[aria-label=Defender] .chips") == "No sheet On another phone"
    assert (phone.roll(3).outcome, lines(phone.sheet)) == ("hit", (2, 2, 3))


def test_a_hit_is_sent_to_the_defender_s_phone():
    attacker = okoye().tap("Slug pistol").tap("Spend 1").roll(4).tap("Send to the defender")
    defender = okoye().tap("Move an OP forward").tap("Move an OP forward")
    defender.open(fields_of(attacker.route)["request"]).roll()
    assert (attacker.sheet.vanilla, lines(attacker.sheet)) == (2, (2, 2, 3))
    assert (defender.sheet.vanilla, lines(defender.sheet)) == (3, (0, 0, 3))


def test_an_overruled_hit_is_not_sent_as_dice_that_miss():
    phone = okoye().tap("Slug pistol").roll(9).tap("Amend").tap("Hit")
    assert "3 damage" in phone.text(".result")  # the most that a base of 3 can do
    assert "Send" not in phone.text(".result")


def test_amending_the_latest_attack_keeps_its_draw():
    phone = okoye().tap("Defend").roll(1, 3, 5, 4, 1).tap("Amend")  # draws HP, HP and an OP
    assert lines(phone.sheet) == (1, 1, 1)
    assert lines(phone.tap("Miss").sheet) == (2, 2, 3)
    assert lines(phone.tap("Hit").sheet) == (1, 2, 3)
    assert lines(phone.tap("Penetration").sheet) == (1, 1, 1)
    assert lines(phone.tap("All modifiers 2").sheet) == (1, 1, 1)
    undone = [lines(phone.tap("Undo").sheet) for _ in range(5)]
    assert undone == [(1, 1, 1), (1, 2, 3), (2, 2, 3), (1, 1, 1), (2, 2, 3)]


def test_amending_an_older_attack_moves_the_sheet_and_offers_nothing_to_send():
    phone = okoye().tap("Defend").roll(2).tap("Amend").act("sheet.set?field=vanilla&label=OP&by=1")
    assert "Send" not in phone.tap("All modifiers 0").text(".result")
    assert phone.tap("Miss").text(".verdict") == "Miss"
    assert (lines(phone.sheet), phone.sheet.vanilla) == ((2, 2, 3), 4)


def test_the_charts_show_hp_lost_and_the_safest_split():
    phone = Phone("#/monster/attack?base=2&front=1&rear=1&hp=1").tap("Odds")
    # In front 1: a 2 or a penetrating 1 draws one of two points; a penetrating 2 takes both.
    assert chart(phone, "HP lost")["1 HP"] == "7%"
    assert chart(phone, "Chance of losing HP, by split")["Front 2 (safest)"] == "2%"
    assert chart(phone.tap("On another phone"), "Chance to hit")["With the extra OP"] == "10%"


def test_a_link_that_spends_is_an_attack_and_is_paid_for():
    phone = okoye().open("#/monster/attack?base=3&spend=2&front=2&rear=2&hp=3").roll(5)
    assert (phone.outcome, phone.sheet.vanilla, lines(phone.sheet)) == ("hit", 1, (2, 2, 3))
    assert lines(phone.roll(2).sheet) == (2, 2, 3)


def test_stepping_the_numbers_to_match_a_sheet_does_not_turn_the_attack_on_it():
    phone = okoye().open("#/monster/attack?base=3&front=2&rear=2&hp=4").tap("HP: less").roll(3)
    assert lines(phone.tap("Amend").tap("Roll again").sheet) == (2, 2, 3)


def test_the_extra_op_crosses_to_the_defender_by_name():
    phone = okoye().tap("Slug pistol").tap("Defender's extra OP").roll(2).tap("Send")
    assert "?base=3&modifier=0&extra=1&" in phone.tap("Copy the link").clipboard
    assert phone.clipboard.endswith("&dice=2")
    assert phone.tap("Back").text(".verdict") == "Hit"


def test_a_secret_attack_is_not_sent():
    phone = okoye().open("#/monster/attack?weapon=Slug pistol&secret=1")
    assert "in secret" in phone.text("[data-roll]")
    assert "Send" not in phone.roll(2).text(".result")


def test_an_attack_with_a_given_draw_can_be_rolled_again():
    phone = okoye().open("#/monster/attack?base=3&dice=1,3&draw=op,hp,hp").roll().tap("Amend")
    phone.dice.queue(10)
    assert phone.tap("Roll again").outcome == "miss"


def test_defenders_in_a_group_keep_their_own_splits():
    phone = okoye().sample("monster").open("#/table").tap("Defend", ".for-many")
    assert "Front" not in phone.text("#roll")
    assert "Roll for 2" in phone.text("[data-roll]")
