"""Casting, rituals, concentration and rest."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import held, moved_on, points, vesper
from tests.web.steps import added, answer, chart


def shielded(**values):
    return vesper(**values).tap("Heat shield").roll(5, 5).open("#/")


@pytest.mark.parametrize(
    ("level", "at_level", "at_eight"),
    [(1, 56, 98), (2, 44, 95), (3, 33, 84), (4, 23, 67), (5, 16, 44), (6, 9, 23)],
)
def test_the_printed_spell_table(level, at_level, at_eight):
    def chance(fields):
        odds = Phone(f"#/rbf/cast?level={level}&{fields}").odds
        return round(100 * (odds["success"] + odds["critical-success"]))

    assert (chance(f"skill={level}"), chance("skill=6&modifier=2")) == (at_level, at_eight)


def test_a_known_spell_takes_two_taps_and_is_paid_for_even_if_it_fails():
    phone = vesper().tap("Heat shield").roll(4, 4)
    assert (phone.taps, phone.outcome, points(phone), held(phone)) == (2, "failure", (15, 4), [])
    assert "Mishap: 1d6" in phone.text(".result")
    assert points(phone.tap("Undo")) == (15, 6)


def test_nobody_casts_above_their_arcane_skill():
    phone = vesper().tap("Pyromancy").tap("Spell level 4").roll()
    assert "level 4 needs an arcane skill of 4 or more, not 3" in phone.alert
    assert points(phone) == (15, 6)
    assert "not 0" in phone.act("characters.new?game=rbf").open("#/rbf/cast").alert


def test_an_impossible_spell_costs_nothing():
    phone = vesper().open("#/rbf/cast?level=3&modifier=-6").roll()
    assert (phone.outcome, points(phone)) == ("impossible", (15, 6))


@pytest.mark.parametrize(("ep", "price", "hp"), [(0, "Pay 8 HP", 7), (1, "Pay 1 EP and 4 HP", 11)])
def test_missing_ep_cost_four_hp_each_once_agreed(ep, price, hp):
    phone = vesper(ep=ep).tap("Heat shield").roll(5, 5)
    assert points(phone) == (15, ep)
    assert points(answer(phone, price)) == (hp, 0)
    assert points(phone.tap("Amend").tap("Failure")) == (hp, 0)


def test_each_payment_in_hp_is_asked_about():
    phone = answer(vesper(ep=0).tap("Ember dart").roll(), "Pay 4 HP").roll()
    assert points(answer(phone, "Cancel")) == (11, 0)


def test_a_spell_cannot_cost_more_hp_than_are_left():
    phone = vesper(ep=0, hp=7).tap("Heat shield").roll()
    assert "costs 8 HP; only 7 left" in phone.alert
    assert points(phone) == (7, 0)


def test_a_caster_who_pays_their_last_hp_holds_nothing():
    phone = answer(vesper(ep=0, hp=8).tap("Heat shield").roll(5, 5), "Pay 8 HP")
    assert (phone.outcome, points(phone), held(phone)) == ("success", (0, 0), [])


@pytest.mark.parametrize(("surcharge", "ep"), [(2, 3), (-3, 6)])
def test_a_surcharge_or_discount_lasts_for_one_casting(surcharge, ep):
    phone = vesper().open(f"#/rbf/cast?level=1&surcharge={surcharge}").roll()
    assert points(phone) == (15, ep)
    assert points(phone.roll()) == (15, ep - 1)


@pytest.mark.parametrize(
    ("face", "step", "ep"), [(8, "GM's discount", 6), (1, "GM's surcharge", 4)]
)
def test_the_gm_may_reprice_a_critical_once(face, step, ep):
    phone = answer(vesper().tap("Ember dart").roll(face, face).tap(step), 1)
    assert points(phone) == (15, ep)
    assert step not in phone.text()


def test_hindering_armour_burdens_only_spells():
    phone = vesper(armour_hinders_casting=1).tap("Ember dart")
    assert "3d8kl2+3" in phone.text("[data-roll]")
    assert "2d8+3" in phone.tap("Casting in armour").text("[data-roll]")
    assert "2d8+3" in phone.open("#/").tap("Computers").text("[data-roll]")


def test_a_ritual_takes_time_and_its_bonus_is_used_once():
    phone = vesper().tap("Ember dart").tap("As a ritual").tap("Ritual bonus: more").roll(3, 3)
    assert phone.outcome == "success"
    assert "A ritual of 1 h" in phone.text(".result")
    assert phone.roll(3, 3).outcome == "failure"


def test_some_spells_are_rituals_of_a_least_length():
    phone = added(vesper(), "spells", "Ward", ritual_minutes=90)
    assert "A ritual of 1 h 30 min" in phone.tap("Ward").roll().text(".result")
    assert "at least 1 h 30 min" in phone.open("#/rbf/cast?spell=Ward&minutes=89").alert


def test_a_disrupted_ritual_fails_at_full_price_and_never_gains_dice():
    phone = vesper().tap("Heat shield").tap("As a ritual").tap("Disrupted")
    assert (phone.outcome, points(phone), held(phone)) == ("failure", (15, 4), [])
    moved_on(phone.tap("Amend")).tap("TN 10")
    assert (phone.text(".verdict"), phone.text(".throw")) == ("Failure", "")


def test_amending_a_casting_changes_what_is_held_but_pays_once():
    phone = answer(vesper().tap("Heat shield").tap("Real dice"), 4, 4).tap("Amend")
    assert (held(phone.tap("Modifier 1")), points(phone)) == (["Heat shield"], (15, 4))
    assert (held(phone.tap("Failure")), points(phone)) == ([], (15, 4))
    moved_on(phone).tap("Success")
    assert (phone.text(".verdict"), held(phone), points(phone)) == (
        "Success",
        ["Heat shield"],
        (15, 4),
    )


def test_the_chart_gives_each_level_s_chance_of_catastrophe():
    phone = vesper().tap("Ember dart").tap("Odds")
    assert list(chart(phone, "Chance of catastrophe").values()) == ["2%", "5%", "16%"]


def test_a_full_concentration_must_let_something_go():
    phone = added(vesper(), "holding", "Piloting").tap("Heat shield").roll(5, 5)
    assert held(answer(phone, "End Piloting")) == ["Heat shield"]
    assert held(phone.open("#/").tap("End Heat shield")) == []


def test_a_higher_limit_holds_more():
    phone = added(vesper(concentration=2), "holding", "Piloting").tap("Heat shield").roll(5, 5)
    assert held(phone) == ["Piloting", "Heat shield"]


@pytest.mark.parametrize(
    ("dice", "outcome", "kept"), [((8, 8), "success", ["Heat shield"]), ((1, 1), "failure", [])]
)
def test_damage_calls_for_a_pass_or_fail_meditation_check(dice, outcome, kept):
    phone = answer(shielded().tap("Take damage"), 3).tap("Keep concentration")
    assert phone.odds == {"success": 10 / 64, "failure": 54 / 64}
    assert (phone.roll(*dice).outcome, held(phone)) == (outcome, kept)
    assert "Keep concentration" not in phone.open("#/").text()


def test_a_failed_defence_passes_its_tn_to_the_check():
    phone = shielded().tap("Dodge").tap("TN 18").roll(6, 6, 5).tap("Keep concentration").roll()
    assert (phone.outcome, phone.text(".throw"), held(phone)) == ("failure", "", [])
    assert held(phone.tap("Amend").tap("Success")) == ["Heat shield"]
    assert held(moved_on(phone).tap("Failure")) == []


def test_the_sheet_remembers_the_tn_until_the_check_is_made():
    phone = shielded().tap("Dodge").tap("TN 16").roll(6, 6, 5).open("#/")
    answer(phone.tap("Take damage"), 1).reload().tap("Keep concentration")
    assert phone.text("[data-roll] small") == "2d8+1 v TN 16"
    answer(phone.roll(8, 8).open("#/").tap("Take damage"), 1).tap("Keep concentration")
    assert phone.text("[data-roll] small") == "2d8+1 v TN 14"


def test_a_check_made_from_the_sheet_is_not_asked_for_again_by_the_log():
    phone = shielded().tap("Dodge").tap("TN 16").roll(6, 6, 5).tap("Keep concentration")
    assert phone.page.select("[data-roll]")
    phone.open("#/").tap("Keep concentration").roll(8, 8)
    assert "Keep concentration" not in phone.open("#/log").tap("Failure").text()


def test_the_gm_may_wave_the_check_off():
    phone = answer(shielded().tap("Take damage"), 3).tap("No check")
    assert held(phone) == ["Heat shield"]
    assert "Keep concentration" not in phone.text()


def test_falling_to_no_hp_ends_concentration():
    phone = answer(shielded().tap("Take damage"), 20)
    assert (points(phone), held(phone)) == ((0, 4), [])


@pytest.mark.parametrize(("hours", "ep"), [(4, 2), (8, 4), (24, 6)])
def test_rest_returns_one_plus_meditation_every_four_hours(hours, ep):
    assert points(answer(vesper(ep=0, hp=9).tap("Rest"), f"{hours} hours")) == (9, ep)


def test_the_editor_offers_a_spell_only_arcane_skills():
    options = vesper().tap("Edit").page.select("[aria-label='Ember dart, Skill'] option")
    assert [each.text for each in options] == ["None named", "Pyromancy"]


def test_a_caster_with_no_arcane_skill_is_shown_the_way_to_one():
    phone = vesper().tap("Edit").fill("Pyromancy, Kind", "professional").tap("Done")
    phone.tap("Ember dart").tap("Edit skills").fill("Pyromancy, Kind", "arcane").tap("Done")
    assert not phone.tap("Ember dart").alert
