"""A screen is as it was left when you go back to it, and as its link says when you open it."""

import pytest

from tests.web.phone import Phone

CHECK = "#/sof/check?pool=6&tn=8&difficulty=2"


def terms(phone):
    return phone.text("[data-roll] small")


@pytest.mark.parametrize("go_back", [Phone.back, lambda phone: phone.tap("Back")])
def test_a_look_at_the_rules_keeps_the_half_made_roll(go_back):
    phone = Phone(CHECK).tap("Difficulty 4").tap("How this roll works").reload()
    assert terms(go_back(phone)) == "6 dice · TN 8 · difficulty 4"


def test_a_link_opened_again_is_as_it_says():
    phone = Phone(CHECK).tap("Difficulty 4").roll().open("#/log").open(CHECK)
    assert terms(phone) == "6 dice · TN 8 · difficulty 2"
    assert not phone.text(".result")


def test_back_from_amending_shows_the_result_but_not_as_just_rolled():
    phone = Phone(CHECK).roll(8, 8, 2, 2, 2, 2).tap("Amend").tap("Difficulty 3").tap("Back")
    assert (phone.text(".verdict"), phone.outcome) == ("Failure", None)


def test_the_next_round_of_a_fight_keeps_its_numbers_but_not_its_bonuses():
    phone = Phone().sample("rbf").tap("Dodge").tap("TN 16").tap("2d6").tap("Advantage: more")
    assert terms(phone.tap("Play").tap("Dodge")) == "2d8+2 v TN 16 · 2d6 damage"

    phone.sample("sof").tap("Rapier").tap("Brawn").roll()
    assert terms(phone.tap("Play").tap("Rapier")).startswith("4 dice")


def test_the_gms_ticks_outlast_a_roll_and_a_change_of_tab():
    phone = (
        Phone()
        .sample("rbf")
        .open("#/foes?game=rbf&name=Orc&tn=14&hp=8&damage=1d6")
        .tap("Add to the table")
    )
    phone.tap("Include Orc").tap("Include Vesper Quill").tap("Defend", ".for-many").roll()
    assert phone.text("#nav [aria-current]") == "Table"
    assert phone.tap("Back").text(".for-many small") == "For Orc"
    assert phone.tap("Journal").tap("Table").text(".for-many small") == "For Orc"


def test_a_reload_does_not_take_a_stepped_advantage_for_the_links():
    phone = Phone().sample("rbf").tap("Exhaustion: more").tap("Athletics").tap("Advantage: more")
    assert terms(phone) == terms(phone.reload()) == "2d8+1 v TN 14"
