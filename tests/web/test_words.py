"""A thing has one number and one name, wherever it shows."""

import pytest

from tests.web.phone import Phone
from tests.web.steps import added, edited


@pytest.mark.parametrize(
    ("terms", "working"),
    [
        ("use=Athletics&dice=5,6", "5 + 6 + 1 (Athletics) = 12"),
        ("skill=0&tn=8&modifier=-1&dice=5,6", "5 + 6 − 2 (unskilled) − 1 (modifier) = 8"),
        ("use=Athletics&advantage=1&dice=5,2,6", "5 + 6 + 1 (Athletics) = 12"),
        ("use=Athletics&secret_tn=1&dice=5,6", "5 + 6 + 1 (Athletics) = 12"),
    ],
)
def test_a_check_is_worked_as_a_sum(terms, working):
    assert working in Phone().sample("rbf").open(f"#/rbf/check?{terms}").roll().text(".working")


def test_an_unskilled_defence_reads_the_same_on_the_sheet_and_the_form():
    phone = edited(Phone().sample("rbf"), {"resilience": 0})
    assert "Resilience −2" in phone.text(".tiles")
    assert "Resilience −2" in phone.tap("Dodge").text(".chips")


@pytest.mark.parametrize(
    ("statistic", "note"), [("damage", "Pike 1d8+1"), ("accuracy", "Pike 1d8 · +1 to hit")]
)
def test_a_weapons_tile_has_its_modification(statistic, note):
    phone = added(Phone().sample("rbf"), "weapons", "Pike", damage="1d8")
    assert note in added(phone, "modifications", "Pike", statistic=statistic).text(".tiles")


def test_flavoured_ops_are_counted_apart_from_those_for_any_roll():
    phone = Phone().sample("monster").tap("Piloting")
    assert "· 3 OP to spend ·" in phone.text("#top")
    assert "only 3 left. Other flavours pay only when picked" in phone.tap("Spend 4").alert


@pytest.mark.parametrize(
    ("game", "term"),
    [("sof", "TN Target number"), ("monster", "OP Opportunity Point"), ("rbf", "EP Energy points")],
)
def test_a_sheets_terms_are_explained_one_tap_away(game, term):
    assert term in Phone().sample(game).tap("Rules", "#nav").text("details[open]")


def test_the_ops_left_are_the_same_in_the_result_and_on_the_form():
    phone = Phone().sample("monster").tap("Piloting").tap("Spend 3").roll(2)
    assert phone.text(".effect") == "3 OP spent, 0 vanilla and 1 Science left"
    assert "0 vanilla and 1 Science left" in phone.text("[aria-label=Spend]")


@pytest.mark.parametrize("route", ["check", "defend", "concentrate"])
def test_rbf_s_tns_have_the_text_s_names(route):
    shown = Phone(f"#/rbf/{route}").text("[aria-label=TN]")
    assert "target number" in shown.lower()
    assert "10 Beneath a professional 12 Basic professional 14 Advanced project" in shown
    assert "16 Expert feat 18 Expert ambition 20 Cosmic peril" in shown


def test_the_ladders_of_health_start_with_the_text_s_words():
    phone = Phone().sample("sof")
    assert "Perfect health No wounds 1" in phone.text("[aria-label=Wounds]")
    assert "Well-rested No fatigue Slight" in phone.text("[aria-label=Fatigue]")


def test_ops_that_defend_are_told_from_those_that_are_spent():
    phone = Phone().sample("monster").tap("Defend").roll(2)
    assert phone.text(".effect") == "2 defensive OP and 3 HP left"
    assert "3 OP to spend" in phone.text("#top")
