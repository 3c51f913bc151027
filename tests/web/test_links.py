import pytest

from tallybones.web.core.host import Platform
from tallybones.web.core.urls import split, url
from tests.web.phone import Phone

BARD = "#/sof/check?pool=6&tn=8&difficulty=2&intent=Sing%20for%20supper"


@pytest.mark.parametrize("route", ["", "#", "#/", "#/log", "#/table", "#/rules", "#/settings"])
def test_each_public_screen_opens_and_marks_its_route(route):
    phone = Phone(route)
    assert phone.marks["route"] == route
    assert not phone.alert


def test_any_text_survives_a_link():
    text = "a+b &c=d?#/%20 é🎲,"
    assert split(url("#/x", intent=text, expr=text)) == ("#/x", {"intent": text, "expr": text})


def test_opening_a_link_fills_the_form_and_clears_the_result_but_never_rolls():
    phone = Phone(f"{BARD}&dice=10,8,7,6,1,1")
    assert (phone.outcome, phone.state.log.ids) == (None, [])
    assert phone.roll().outcome == "success"
    assert "Sing for supper" in phone.text("[data-outcome]")
    assert phone.open(BARD).outcome is None
    assert not phone.open("#/log").page.select("[data-outcome]")
    assert "Sing for supper" in phone.text("[data-log-entry]")


@pytest.mark.parametrize("route", ["#/nowhere", "#/sof/nothing", "#/sof", "#/entry?entry=1"])
def test_an_unknown_address_is_refused_with_a_way_back(route):
    phone = Phone(route)
    assert phone.alert.startswith(("Address:", "Roll:"))
    assert phone.tap("Back to play").route == "#/"


def test_a_link_cannot_load_the_dice_unmarked():
    phone = Phone("#/rbf/check?skill=3&tn=14&_rolled.dice=8,8&_overrule=success")
    assert phone.roll(1, 1).outcome == "critical-failure"


def test_a_refused_field_can_be_cleared():
    phone = Phone("#/sof/check?pool=6&tn=8&explode=maybe")
    assert phone.alert == "Tens explode: must be 0 or 1, not “maybe”."
    assert not phone.roll().state.log.ids
    assert not phone.odds
    assert phone.tap("Clear it").roll().outcome


def test_a_reload_keeps_the_half_made_roll_and_the_open_pad():
    phone = Phone("#/rbf/check?skill=3").tap("TN 18").tap("Real dice").tap("7", "#pad").reload()
    assert phone.tap("8", "#pad").outcome == "success"
    assert "18 against TN 18" in phone.text("#lead")


def test_a_reload_shows_the_last_result_without_calling_it_new():
    phone = Phone(BARD).roll(8, 8, 2, 2, 2, 2).reload()
    assert (phone.text(".verdict"), phone.outcome) == ("Success", None)


def test_a_home_screen_app_comes_back_where_it_was():
    phone = Phone("#/rbf/check?skill=3").tap("TN 18")
    again = Phone(storage=phone.storage, platform=Platform(installed=True))
    assert again.route == "#/rbf/check?skill=3"
    assert "TN 18" in again.text("[data-roll]")
    assert Phone("#/log", storage=phone.storage).text("h1") == "Log"
