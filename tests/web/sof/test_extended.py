"""Extended rolls, kept on the sheet as projects."""

from tests.web.sof.wren import wren
from tests.web.steps import added

RESOUNDING = (6, 6, 6, 6, 6, 2)
BARELY = (6, 6, 2, 2, 2, 2)
FAILED = (2, 2, 2, 2, 2, 2)
FUMBLED = (1, 1, 2, 2, 2, 2)


def composing(**project):
    return added(wren(), "projects", "Ballad", **project).tap("Next roll")


def progress(phone):
    return phone.text(".effect").removeprefix("Ballad: ")


def named(name, phone=None):
    return (phone or wren()).open("#/").tap("Extended roll").fill("Project name", name)


def test_a_project_is_named_on_the_form_and_starts_with_its_first_roll():
    phone = named("Ballad")
    assert not phone.sheet.projects
    assert progress(phone.roll(*RESOUNDING)) == "1 roll · net 3 · 1 h passed · bonus die next"
    assert progress(phone.roll(*BARELY, 2)) == "2 rolls · net 3 · 2 h passed"
    assert not phone.tap("Undo").tap("Undo").sheet.projects


def test_its_length_and_its_time_are_set_on_the_form_too():
    phone = named("Ballad").tap("Rolls in all: more").tap("Minutes a roll: less").roll(*BARELY)
    assert progress(phone) == "finished · 1 of 1 rolls · net 0 · 59 min passed"
    assert not phone.alert
    assert not phone.page.select("[data-roll]")


def test_an_extended_roll_needs_a_name():
    phone = wren().tap("Extended roll")
    assert not phone.alert
    assert phone.roll().alert == "Project name: say what you are working on."
    assert phone.outcome is None


def test_a_name_can_be_typed_past_that_of_a_finished_project():
    phone = named("Ballad", added(wren(), "projects", "Ballad", ended=True))
    assert phone.alert == "Project name: “Ballad” is finished."
    assert phone.fill("Project name", "Ballad 2").roll(*BARELY).outcome == "success"


def test_a_link_to_an_unknown_project_offers_to_start_it():
    phone = wren().open("#/sof/check?project=Ballad").tap("Start Ballad").roll(*BARELY)
    assert progress(phone) == "1 roll · net 0 · 1 h passed"


def test_net_three_lends_a_die_to_the_next_roll_only():
    phone = composing(minutes_a_roll=20).roll(*RESOUNDING)
    assert progress(phone) == "1 roll · net 3 · 20 min passed · bonus die next"
    phone.open("#/").tap("Wits").roll().reload().open("#/").tap("Next roll")
    assert "7 dice" in phone.text("[data-roll]")
    assert progress(phone.roll(6, 6, 6, 6, 2, 2, 2)) == "2 rolls · net 5 · 40 min passed"
    assert "6 dice" in phone.text("[data-roll]")


def test_a_failure_caps_the_quality_and_a_fumble_starts_again():
    phone = composing().roll(*FAILED).roll(*BARELY)
    assert progress(phone) == "2 rolls · net 0 · 2 h passed · average quality at best"
    assert progress(phone.roll(*FUMBLED)) == "0 rolls · net 0 · 3 h passed"


def test_a_project_remembers_its_attribute_and_difficulty():
    phone = composing().tap("Brawn").tap("Difficulty 4").roll(2, 2, 2, 2)
    assert "4 dice · TN 6 · difficulty 4" in phone.open("#/").tap("Next roll").text("[data-roll]")


def test_the_last_roll_finishes_a_project_until_it_is_restarted():
    phone = composing(length=1).roll(*BARELY)
    assert progress(phone).startswith("finished")
    assert not phone.alert
    assert "“Ballad” is finished" in phone.text("#main")
    assert not phone.page.select("[data-roll]")
    phone.tap("Done").tap("Restart").tap("Next roll").roll(*FAILED)
    assert "1 of 1 rolls" in progress(phone)


def test_the_gm_can_end_an_open_project():
    phone = composing().roll().open("#/").tap("End")
    assert "Next roll" not in phone.text()
    assert not phone.tap("Remove").sheet.projects


def test_amending_the_latest_roll_redoes_its_progress_once():
    phone = composing().roll(*RESOUNDING).roll(6, 6, 6, 2, 2, 1, 1).tap("Amend")
    assert progress(phone.tap("Difficulty 4")) == "0 rolls · net 0 · 2 h passed"
    assert progress(phone.tap("Success")) == "2 rolls · net 3 · 2 h passed"
    [project] = phone.tap("Undo").tap("Undo").tap("Undo").sheet.projects
    assert (project.rolls, project.minutes, project.bonus_die) == (1, 60, True)


def test_amending_an_older_roll_moves_the_project_too():
    phone = composing().roll(*RESOUNDING).tap("Amend").act("sof.fatigue?by=1").tap("Fumble")
    assert phone.text(".verdict") == "Fumble"
    assert (phone.sheet.projects[0].net, phone.sheet.fatigue) == (0, "slight")
