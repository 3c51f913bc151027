"""The end of a fight between Ann and Bo, of 15 HP, and two rats, of 8."""

from dataclasses import replace

from tallybones.play.state import Change
from tests.live.table import backup_of, confirm
from tests.web.fights import (
    effects_on,
    hurt,
    laid,
    marked,
    next_turn,
    opened,
    rats,
    strikes,
    summary,
    with_foes,
)
from tests.web.phone import Phone
from tests.web.scenes import table_of
from tests.web.steps import answer


def ended(phone):
    phone.tap("End the fight")
    return answer(phone, "End the fight") if phone.page.select("#pad") else phone


def overruled(phone, verdict):
    here = phone.route
    return phone.open(f"#/entry?entry={phone.state.log.ids[-1]}").tap(verdict).open(here)


def test_the_fallen_who_left_are_in_it_and_the_dead_foe_is_gone():
    phone = hurt(hurt(rats(), "Ann", 15), "Rat", 8)
    for name in "Ann", "Rat":
        opened(phone, name).tap("Leave the fight")
    assert summary(ended(phone))[1:] == [
        "Beaten: Rat",
        "Still standing: Rat 2",
        "Fell: Ann",
        "Left early: Ann",
        "It cost Ann 15 HP",
    ]
    assert [each.name for each in phone.state.characters_of("rbf")] == ["Ann", "Bo"]


def test_a_deleted_foe_is_named_and_one_that_fled_stays_without_its_effects():
    phone = laid(hurt(rats(), "Rat", 8), "Rat 2", "Afraid")
    opened(phone, "Rat 2").tap("Leave the fight").act(
        f"characters.delete?who={phone.named('Rat').id}"
    )
    assert summary(ended(phone))[1:3] == ["Beaten: Rat", "Left early: Rat 2"]
    assert effects_on(phone, "Rat 2") == []


def test_a_hero_who_fell_and_was_healed_in_full_is_told():
    phone = hurt(rats(), "Ann", 15)
    phone.act(f"rbf.heal?who={phone.named('Ann').id}&amount=20")
    assert summary(ended(phone))[2:] == ["Fell: Ann", "It cost Ann 15 HP (15 HP regained)"]


def test_a_hero_who_was_down_before_it_began_did_not_fall_in_it():
    phone = ended(hurt(rats(), "Ann", 15))
    assert "Fell: Ann" in summary(phone)
    marked(with_foes(phone, "rbf", "Bat"), "data-start-fight")
    assert summary(ended(phone))[2:] == ["It cost the party nothing."]


def test_it_follows_a_ruling_on_the_killing_blow_and_its_undoing():
    phone = ended(strikes(hurt(rats(), "Rat 2", 8)).roll(6, 6, 8))
    assert summary(phone)[1] == "Beaten: Rat, Rat 2"
    assert summary(overruled(phone, "Failure"))[1:3] == ["Beaten: Rat 2", "Still standing: Rat"]
    assert summary(phone.reload().tap("Undo"))[1] == "Beaten: Rat, Rat 2"
    assert "Round 1" in phone.tap("Undo").text()


def test_it_follows_a_ruling_on_a_blow_that_felled_a_hero():
    phone = ended(strikes(next_turn(hurt(rats(), "Ann", 10), 2), 2, 3, 6, at="Ann"))
    assert summary(phone)[2:] == ["Fell: Ann", "It cost Ann 15 HP"]
    assert summary(overruled(phone, "Critical success"))[2:] == ["It cost Ann 10 HP"]


def test_a_fight_that_came_from_a_backup_still_knows_what_it_cost():
    backup = backup_of(hurt(hurt(rats(), "Ann", 15), "Rat", 8))
    phone = confirm(Phone("#/import").fill("Code", backup)).open("#/table")
    assert summary(ended(hurt(phone, "Bo", 2)))[1:] == [
        "Beaten: Rat",
        "Still standing: Rat 2",
        "Fell: Ann",
        "It cost Ann 15 HP",
        "It cost Bo 2 HP",
    ]


def test_the_end_is_in_view_beside_a_roll_too():
    phone = hurt(hurt(rats(), "Ann", 15), "Bo", 15)
    assert "End the fight" in phone.text("#dock")
    phone.wide = True
    assert "End the fight" in phone.open("#/rbf/check").text("#aside")


def test_a_foe_that_hid_again_after_striking_is_named():
    phone = strikes(next_turn(rats(), 2), at="Ann")
    hurt(opened(phone, "Rat").tap("Hidden from the players").tap("Back"), "Rat", 8)
    assert summary(ended(phone))[1] == "Beaten: Rat"


def in_a_monster_fight():
    """The sample, in a fight, with one vanilla OP spent and two defensive OPs lost since."""
    phone = marked(with_foes(Phone().sample("monster"), "monster", "Thing"), "data-start-fight")
    phone.open("#/").tap("Vanilla OPs: less").tap("Defensive OPs: less").tap("Defensive OPs: less")
    return phone.open("#/table")


def test_the_two_kinds_of_op_are_counted_apart():
    assert summary(ended(in_a_monster_fight()))[-1].endswith("1 spendable OP, 2 defensive OPs")


def test_a_fight_of_format_2_still_tells_the_ops_that_no_event_explains():
    phone = in_a_monster_fight()
    table, hero = table_of(phone), phone.character
    before = hero.sheet.static.now + hero.sheet.ops + 3
    brought = {hero.id: {"HP": hero.sheet.hp.now, "OP": before + 4}}
    older = replace(table, fight=replace(table.fight, brought=brought))
    phone.app.store.commit(Change(tables={table.id: older}))
    assert summary(ended(phone))[-1].endswith("1 spendable OP, 2 defensive OPs, 4 OP")
