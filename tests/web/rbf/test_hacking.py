"""A network's tracker, and the three things to do at its terminal."""

import pytest

from tests.web.phone import Phone
from tests.web.rbf.vesper import moved_on, points, vesper
from tests.web.steps import added, answer


def at_security(viruses=0, **network):
    return added(vesper(viruses=viruses), "networks", "Security", **network)


def network(phone):
    return phone.sheet.networks[0]


def named(name, phone=None):
    return (phone or vesper()).open("#/").tap("Hack a network").fill("Network name", name)


def test_a_network_is_named_on_the_form_and_starts_with_its_first_roll():
    phone = named("Robots").tap("System TN: less")
    assert (phone.text("[data-roll] small"), phone.sheet.networks) == ("2d8+3 v TN 13 · 20 min", ())
    assert phone.roll(4, 5).text(".effect") == "Robots: no access · 20 min spent"
    assert phone.roll(5, 5).text(".effect") == "Robots: logged in · 40 min spent"
    assert [(each.name, each.tn) for each in phone.sheet.networks] == [("Robots", 13)]
    assert not phone.tap("Undo").tap("Undo").sheet.networks


def test_a_hack_needs_no_name():
    phone = vesper().tap("Hack a network").roll(6, 6)
    assert (phone.outcome, phone.sheet.networks) == ("success", ())


def test_typing_a_known_name_carries_on_with_that_network():
    phone = named("security", at_security(tn=16, minutes=20)).roll(8, 5)
    assert phone.text(".detail") == "16 against TN 16, exactly"
    assert [(each.name, each.minutes) for each in phone.sheet.networks] == [("Security", 40)]


def test_a_new_network_that_is_used_or_altered_starts_logged_in():
    phone = named("Lights").tap("Alter it").roll(6, 6)
    assert phone.text(".effect") == "Lights: logged in · 1 h spent"


def test_a_name_can_be_typed_past_that_of_a_locked_network():
    phone = named("Security", at_security(locked=True))
    assert phone.alert == "Network name: “Security” has locked you out."
    assert phone.fill("Network name", "Security 2").roll(6, 6).outcome == "success"


def test_a_name_that_is_too_long_is_refused():
    phone = named("x" * 61).roll()
    assert phone.alert.startswith("Network name: is 61 characters long")
    assert (phone.outcome, phone.sheet.networks) == (None, ())


def test_a_link_to_an_unknown_network_offers_to_start_it():
    phone = vesper().open("#/rbf/hack?network=Robots").tap("Start Robots").roll(6, 6)
    assert phone.text(".effect") == "Robots: logged in · 20 min spent"


def test_each_crack_takes_twenty_minutes_and_a_success_opens_a_layer():
    phone = at_security().tap("Crack").roll(5, 5)
    assert phone.text(".effect") == "Security: no access · 20 min spent"
    assert phone.roll(5, 6).text(".effect") == "Security: logged in · 40 min spent"
    assert "2 layers open" in answer(phone.tap("Real dice"), 8, 8).text(".effect")


@pytest.mark.parametrize("task", ["Normal use", "Alter it"])
def test_using_and_altering_need_access(task):
    phone = at_security().tap("Crack").tap(task).roll()
    assert "log in first" in phone.alert
    assert phone.outcome is None


def test_with_credentials_a_simple_interface_needs_no_roll():
    phone = at_security().tap("Use credentials").tap("Use").tap("Interface TN 0").roll()
    assert (phone.outcome, phone.text(".throw"), network(phone).minutes) == ("success", "", 0)
    assert moved_on(phone.tap("Amend")).tap("Failure").text(".throw") == ""


def test_normal_use_may_call_on_another_skill_which_stays_in_view():
    phone = at_security(access=1).tap("Use").tap("Crafting").tap("Interface TN 15")
    assert "2d8+2 v TN 15" in phone.text("[data-roll]")
    assert "2d8+3 v TN 14" in phone.tap("Alter it").tap("Computers").text("[data-roll]")


def test_altering_takes_an_hour_or_more():
    phone = at_security(access=1).tap("Alter").tap("Hours of work: more").roll(6, 6)
    assert (network(phone).minutes, network(phone).access) == (120, 1)


def test_pressures_raise_the_tn_and_a_virus_lowers_it_once():
    phone = at_security(viruses=1, raised=1)
    phone.open("#/rbf/hack?network=Security&rushed=2&distracted=1&drone=1&virus=4").roll(6, 6)
    assert "15 against TN 15" in phone.text(".detail")
    assert phone.sheet.viruses == 0
    assert phone.tap("Rushed: more").text("[data-roll] small") == "2d8+3 v TN 16 · 20 min"
    assert "Virus: there is none left" in phone.tap("Virus: more").roll().alert


def test_a_distracted_hacker_can_check_meditation_and_come_back_to_the_hack():
    phone = at_security(tn=12).open("#/").tap("Crack")
    assert "Stay focused" not in phone.text()
    phone.tap("Distracted: more").tap("Stay focused").roll(7, 6)
    assert (phone.outcome, phone.text(".detail")) == ("success", "14 against TN 14, exactly")
    assert phone.tap("Back").text("[data-roll] small") == "2d8+3 v TN 13 · 20 min"


def test_an_impossible_hack_costs_no_time_and_no_virus():
    phone = at_security(viruses=1, tn=20).open("#/rbf/hack?network=Security&virus=1&rushed=1")
    assert (phone.roll().outcome, phone.sheet.viruses) == ("impossible", 1)
    assert network(phone).minutes == 0


def test_a_failure_offers_the_gm_each_reprisal_once():
    phone = at_security().tap("Crack").roll(5, 5).tap("Raise the alarm")
    answer(answer(phone.tap("Raise area TNs"), 2).tap("Feedback damage"), 3).tap("Lock out")
    assert (network(phone).alarm, network(phone).raised, points(phone)) == (1, 2, (12, 6))
    assert not phone.page.select(".result .next")


def test_a_lock_out_holds_until_the_gm_lifts_it():
    phone = at_security().tap("Crack").roll(5, 5).tap("Lock out")
    assert not phone.alert
    assert "has locked you out" in phone.text("#main")
    assert not phone.page.select("[data-roll]")
    assert "Crack" not in phone.tap("Done").text()
    assert phone.tap("Locked out").tap("Crack").roll(8, 8).outcome == "critical-success"


def test_an_alerted_area_raises_other_checks():
    phone = at_security(raised=2).tap("Athletics").tap("Security")
    assert "v TN 16" in phone.text("[data-roll]")


def test_amending_a_crack_changes_the_access_but_not_the_cost():
    phone = at_security(viruses=2).tap("Crack").tap("Virus: more").roll(4, 5).tap("Amend")
    phone.tap("TN 12")
    assert (network(phone).access, network(phone).minutes, phone.sheet.viruses) == (1, 20, 1)
    assert network(phone.tap("Failure")).access == 0
    assert network(moved_on(phone).tap("Success")).access == 1


def test_a_link_to_an_unknown_network_offers_the_known_ones():
    phone = at_security(tn=16).open("#/rbf/hack?network=Robots")
    assert "has no “Robots”" in phone.alert
    assert "v TN 16" in phone.tap("Security").text("[data-roll]")


def test_a_system_s_tn_is_from_ten_to_twenty():
    assert Phone("#/rbf/hack?skill=3&tn=10").roll(4, 3).outcome == "success"
    assert "System TN: must be from 10 to 20" in Phone("#/rbf/hack?tn=21").alert
