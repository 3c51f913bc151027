"""Scenes in play on one phone: calls, outcomes and trackers."""

from dataclasses import replace

import pytest

from tallybones.play.scenes import Scene, Tracker
from tallybones.play.state import Change
from tests.web.fights import hurt, order
from tests.web.phone import Phone
from tests.web.scenes import (
    begun,
    count,
    leaps,
    new_scene,
    new_tracker,
    offered,
    scene_on,
    table_of,
    trackers_on,
    two_heroes,
    with_a_chase,
)
from tests.web.steps import answer, copy_as, told

PASS, FAIL = (6, 6), (3, 4)


@pytest.fixture
def gm():
    return begun(with_a_chase(two_heroes()), "Rooftops")


def hp(phone):
    return [phone.named(each).sheet.hp.now for each in ("Ann", "Bo")]


def takes(phone, words):
    return phone.tap(words, ".outcomes")


def test_a_call_shows_each_hero_s_chance_and_takes_two_taps_and_its_outcome_one(gm):
    gm.taps = 0
    gm.tap("Leap the gap", ".scene")
    assert gm.text("td.chosen") == "33% 33%"  # 21 of 64 throws of 2d8 reach 11
    assert (gm.value("Intent"), gm.value("Stakes")) == ("Leap the gap", "A long drop")
    gm.dice.queue(*PASS, *FAIL)
    assert offered(gm.tap("Roll here")) == [
        "On a success A keycard glints. Gain Keycard",
        "On a failure Whistles below. Patrol +2 · Harm 3 to Bo",
    ]
    takes(gm, "On a failure")
    assert (gm.taps, hp(gm), trackers_on(gm)["Patrol"]) == (3, [15, 12], 2)
    assert offered(gm) == ["On a success A keycard glints. Gain Keycard"]


def test_nothing_happens_until_an_outcome_is_tapped_and_one_undo_takes_all_of_it_back(gm):
    leaps(gm, *FAIL, *FAIL)
    assert (hp(gm), trackers_on(gm)["Patrol"]) == ([15, 15], 0)
    assert (hp(takes(gm, "On a failure")), trackers_on(gm)["Patrol"]) == ([12, 12], 2)
    gm.reload().tap("Undo")
    assert (hp(gm), trackers_on(gm)["Patrol"], len(offered(gm))) == ([15, 15], 0, 1)
    assert (hp(gm.tap("Redo")), offered(gm)) == ([12, 12], [])


def test_a_second_tap_on_an_outcome_does_nothing(gm):
    action = leaps(gm, *FAIL, *FAIL).page.select_one(".outcome")["data-act"]
    assert "taken already" in gm.act(action).act(action).alert
    assert hp(gm) == [12, 12]


def test_a_gift_goes_to_the_one_who_earned_it_or_else_to_the_stash(gm):
    takes(leaps(gm, *FAIL, *PASS), "On a success")
    takes(leaps(gm, *PASS, *PASS), "On a success")
    sheets = gm.named("Ann").sheet, gm.named("Bo").sheet, table_of(gm).stores
    assert [count(each, "Keycard") for each in sheets] == [0, 1, 1]


def test_a_full_tracker_says_so_and_its_outcome_begins_the_next_scene(gm):
    for _ in range(2):
        takes(leaps(gm, *FAIL, *PASS), "On a failure")
    assert "Full" in gm.text('[data-tracker="Patrol"]')
    takes(gm, "They have you")
    assert (scene_on(gm.reload()), gm.text(".scene .aloud")) == ("The cells", "A door slams.")
    assert not gm.page.select("#answers")
    assert told(gm.tap("Journal"))[-3:] == ["They have you.", "The cells", "A door slams."]


def test_a_ruling_on_a_roll_changes_what_is_offered(gm):
    leaps(gm, *PASS, *FAIL).tap("Bo Failure").tap("Success", "#main").open("#/table")
    assert offered(gm) == ["On a success A keycard glints. Gain Keycard"]


def test_an_outcome_that_a_late_ruling_has_undercut_stays_until_it_is_taken_back(gm):
    takes(leaps(gm, *PASS, *FAIL), "On a failure")
    hurt(gm, "Bo", 5).tap("Bo Failure").tap("Success", "#main").open("#/table")
    assert "no longer follows" in gm.text()
    assert hp(gm) == [15, 7]
    gm.tap("Take it back")
    assert (hp(gm), trackers_on(gm)["Patrol"]) == ([15, 10], 0)
    assert "no longer follows" not in gm.text()
    assert (hp(gm.tap("Undo")), trackers_on(gm)["Patrol"]) == ([15, 7], 2)


def test_a_call_sent_as_a_link_offers_both_outcomes_and_asks_who_is_harmed(gm):
    gm.tap("Leap the gap", ".scene").tap("As a link").open("#/table")
    assert len(offered(gm)) == 2
    assert hp(answer(takes(gm, "On a failure"), "Bo")) == [15, 12]


def test_answers_to_a_link_are_noted_in_a_tap_each_and_outcomes_follow_them(gm):
    gm.tap("Leap the gap", ".scene").tap("As a link").open("#/table")
    gm.tap("Passed", '[aria-label="Ann"]')
    assert [each.split(" A ")[0] for each in offered(gm)] == ["On a success"]
    gm.tap("Failed", '[aria-label="Bo"]').reload()
    assert gm.text("#answers") == "Ann Success Said aloud Bo Failure Said aloud"
    assert hp(takes(gm, "On a failure")) == [15, 12]
    assert "Leap the gap" in gm.tap("Journal").text()

    gm.open("#/table").tap("Bo", "#answers").tap("Strike it out").open("#/table")
    assert hp(gm.tap("Passed", '[aria-label="Bo"]').tap("Take it back")) == [15, 15]


def test_a_tracker_moves_in_one_tap_stops_at_its_ends_and_can_be_struck_out(gm):
    for _ in range(4):
        gm.tap("Patrol: more")
    assert not gm.page.select_one('[aria-label="Patrol: more"]').get("data-act")
    gm.tap("Journal").tap("Patrol 1 → 2").tap("Strike")
    assert trackers_on(gm.reload().open("#/table"))["Patrol"] == 3


def test_a_purse_has_no_limit_and_cannot_be_overspent():
    phone = new_tracker(two_heroes(), "Purse").open("#/table")
    answer(phone.tap("Purse: 0"), "Gain", 20)
    answer(phone.tap("Purse: 20"), "Spend", 7)
    assert trackers_on(phone) == {"Purse": 13}
    answer(phone.tap("Purse: 13"), "Spend")
    assert "14" not in phone.text("#pad")


def test_what_is_hidden_is_in_no_post_and_on_no_display(gm):
    gm.tap("Traitor's nerve: more").tap("Patrol: more")
    assert "Traitor" in gm.tap("Journal").text()
    post = copy_as(gm.open("#/chapters"), "Markdown", "Copy for the chat").clipboard
    shown = gm.open("#/display?game=rbf").text()
    for text in post, shown:
        assert all(each in text for each in ("Rooftops", "Tiles slide underfoot", "Patrol"))
        assert not any(each in text for each in ("Traitor", "duke"))


def test_a_scene_can_begin_with_only_a_name():
    phone = Phone("#/scenes?game=sof").type("Begin a scene with only a name", "Market").tap("Begin")
    assert (scene_on(phone.reload()), table_of(phone).prepared.scenes) == ("Market", ())
    assert scene_on(phone.tap("End the scene")) is None
    assert phone.open("#/scenes").tap("Begin").alert.startswith("Begin a scene with only a name:")


def test_notes_stay_in_view_through_a_fight_and_its_end_offers_the_loot():
    phone = new_scene(two_heroes(), "Ford", "Reeds stir.", "The chief has the key")
    phone.tap("New foe").tap("Goblin").tap("HP 5").tap("1d6").tap("Save the foe")
    phone.tap("Add an outcome").fill("A gift", "Coins").tap("How many: more").tap("Done")
    phone.tap("Begin the scene").tap("Start its fight")
    assert (order(phone), scene_on(phone)) == (["Ann", "Bo", "Goblin"], "Ford")
    assert "The chief has the key" in phone.text("[data-scene] summary")
    hurt(phone, "Goblin", 5).tap("End the fight")
    assert "The chief has the key" in phone.text("[data-scene]")
    takes(phone, "If the fight is won")
    assert (count(table_of(phone).stores, "Coins"), offered(phone)) == (2, [])


def test_deleting_a_tracker_or_a_scene_leaves_no_outcome_pointing_at_it(gm):
    gm.open("#/trackers").tap("Delete Patrol")
    gm.open("#/scenes").tap("The cells").tap("Delete")
    leaps(gm, *FAIL, *FAIL)
    assert offered(gm) == ["On a failure Whistles below. Harm 3 to Ann, Bo"]
    assert len(table_of(gm).scene.outcomes) == 2


@pytest.mark.parametrize(
    ("game", "name", "difficulty", "verdict", "faces"),
    [
        ("sof", "Wits", "Difficulty 4", "Failure", [9, 9, 9, 2, 2, 2, 2]),
        ("monster", "Piloting", "Modifier 0", "Failure", [10]),
    ],
)
def test_the_other_games_have_calls_and_outcomes(game, name, difficulty, verdict, faces):
    phone = new_scene(Phone().sample(game).open("#/table"), "Storm").tap("Add a call")
    phone.tap(name).tap(difficulty).tap("On a failure").fill("What happens", "Lost.")
    begun(phone, "Storm").tap(name, ".scene").dice.queue(*faces)
    assert verdict in phone.tap("Roll here").text("#answers")
    assert offered(phone) == ["On a failure Lost."]


def test_past_200_scenes_and_50_trackers_a_table_refuses(gm):
    table, ids = table_of(gm), (f"{n:018x}" for n in range(250))
    full = replace(
        table.prepared,
        scenes=tuple(Scene(next(ids), f"Room {n}") for n in range(200)),
        trackers=tuple(Tracker(next(ids), f"Clock {n}") for n in range(50)),
    )
    gm.app.store.commit(Change(tables={table.id: replace(table, prepared=full)}))
    assert "Scenes: " in gm.reload().open("#/scenes").tap("New scene").alert
    assert "200" in gm.alert
    assert "50" in new_tracker(gm, "One more").alert
    assert (gm.value("New tracker"), table_of(gm).prepared) == ("One more", full)
