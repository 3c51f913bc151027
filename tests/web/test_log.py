import pytest

from tallybones.play.events import MAX_EVENTS
from tallybones.play.recorder import AT_ONCE
from tests.web.phone import Phone
from tests.web.steps import added


def caster():
    return Phone().sample("rbf")


def rows(phone):
    return [row.words for row in phone.page.select("[data-log-entry]")]


def test_the_log_lists_every_game_newest_first_and_filters_by_character():
    phone = caster().tap("Athletics").roll().sample("sof").tap("Charm").roll().open("#/log")
    assert ["Charm" in row for row in rows(phone)] == [True, False]
    [only] = rows(phone.fill("Whose rolls", phone.named("Vesper Quill").id))
    assert "Athletics" in only


def test_only_the_last_thousand_rolls_are_kept():
    phone = Phone("#/dice?expr=1d1000")
    phone.dice.queue(*[1] * AT_ONCE, 2)
    for _ in range(1000 + AT_ONCE):
        phone.app.tap("roll.now")
    entries = list(phone.reload().state.log.newest_first())
    assert (len(entries), entries[-1].report.outcome) == (1000, "2")
    assert len(rows(phone.open("#/log").tap("Older rolls"))) == 80


def test_undo_refunds_a_roll_and_leaves_it_in_the_log_marked():
    phone = caster().tap("Ember dart").roll(5, 5).reload().tap("Undo")
    assert phone.sheet.ep.now == 6
    assert "Undone" in rows(phone.open("#/log"))[0]


def test_several_named_steps_are_undone_across_a_reload():
    phone = caster().tap("Take damage").tap("4", "#pad").tap("Take damage").tap("2", "#pad")
    phone.tap("Ember dart").roll(5, 5).reload().open("#/undo")
    phone.tap("Vesper Quill: HP −2")
    assert (phone.sheet.hp.now, phone.sheet.ep.now) == (11, 6)
    assert phone.text(".toast") == "Undone: 2 actions"


def test_roll_again_from_the_log_throws_new_dice_and_pays_again():
    phone = caster().open("#/rbf/cast?spell=Ember%20dart&dice=8,8&modifier=2").roll()
    phone.open("#/log").tap("Critical success")
    phone.dice.queue(3, 3)
    assert phone.tap("Roll again").outcome == "failure"  # 9 against 10: the +2 was a one-off
    assert phone.sheet.ep.now == 4


@pytest.mark.parametrize(
    ("route", "amendment", "faces", "told"),
    [
        ("sof/check?pool=2&tn=6&difficulty=1", "Difficulty 2", (9, 9), "2 successes, net 0"),
        ("sof/versus?pool=1&tn=6&foe_pool=1", "Difficulty 1", (9, 2), "off: 1 own"),
        ("rbf/check?skill=2&tn=14", "TN 12", (5, 5), "12 against TN 12"),
        ("rbf/check?skill=2&tn=14&area=Security", "TN 12", (5, 5), "12 against TN 12"),
        ("rbf/defend?damage=1&tn=14", "TN 12", (5, 5), "12 against TN 12"),
        ("rbf/concentrate?tn=14", "TN 10", (5, 5), "11 against TN 10"),
    ],
)
def test_roll_again_keeps_an_amended_difficulty(route, amendment, faces, told):
    phone = added(caster(), "networks", "Security", raised=2)
    phone.open(f"#/{route}").roll(*faces).tap("Amend").tap(amendment)
    phone.dice.queue(*faces)
    assert told in phone.tap("Roll again").text(".result")
    assert not phone.text(".badges")


def test_amending_the_latest_roll_keeps_the_dice_and_redoes_its_consequences():
    phone = caster().open("#/rbf/defend?damage=9&tn=14").roll(5, 5)
    assert phone.sheet.hp.now == 15 - (9 - 1)
    phone.tap("Amend").tap("TN 12")
    assert phone.sheet.hp.now == 15 - (9 // 2 - 1)
    assert "Amended, was Failure" in phone.text(".badges")
    assert len(phone.state.log.ids) == 1
    assert [phone.tap("Undo").sheet.hp.now for _ in range(2)] == [7, 15]


def test_amending_an_older_roll_moves_the_sheet_by_the_difference():
    phone = caster().open("#/rbf/defend?damage=9&tn=14").roll(5, 5)
    phone.open("#/").tap("Heal").tap("1", "#pad").open("#/log").tap("Failure").tap("TN 12")
    assert (phone.text(".verdict"), phone.sheet.hp.now) == ("Success", 15 - (9 // 2 - 1) + 1)


def test_amending_a_roll_from_before_the_record_changes_only_the_log_and_says_so():
    phone = caster().open("#/rbf/defend?damage=9&tn=14").roll(5, 5)
    phone.open("#/edit")
    for n in range(MAX_EVENTS + AT_ONCE):
        phone.app._run("sheet.set", {"field": "viruses", "label": "Viruses", "to": str(1 + n % 2)})
    phone.open("#/log").tap("Failure")
    assert "only its row in the log will change" in phone.text("#main")
    assert "Only the log changed" in phone.tap("TN 12").text(".toast")
    assert phone.text(".effect") == "HP −8, now 7/15"
    assert (phone.text(".verdict"), phone.sheet.hp.now) == ("Success", 7)
    assert "Changed in the log only" in phone.text(".badges")


def test_an_overruled_verdict_is_marked_and_can_be_put_back():
    phone = caster().open("#/rbf/defend?damage=9&tn=14").roll(5, 5).tap("Amend")
    assert phone.tap("Critical success", "#main").sheet.hp.now == 15
    assert "Overruled, was Failure" in phone.text(".badges")
    assert phone.tap("Failure", "#main").sheet.hp.now == 7
    assert not phone.text(".badges")


def test_an_amendment_judges_by_the_house_rules_of_its_own_day():
    phone = Phone("#/settings").tap("Net 1 to pass")
    phone.open("#/sof/check?pool=3&tn=6&difficulty=1").roll(9, 9, 2)
    phone.open("#/settings").tap("Net 1 to pass").open("#/log").tap("Success").tap("Difficulty 2")
    assert phone.text(".verdict") == "Failure"
    assert "House rule: Net 1 to pass" in phone.text(".badges")


def test_luck_sets_faces_rolled_against_faces_expected():
    phone = Phone("#/dice?expr=3d4").roll(4, 4, 1).roll(4, 2, 1).open("#/luck")
    assert phone.text(".chart tbody") == "1 2 / 1.5 2 1 / 1.5 3 0 / 1.5 4 3 / 1.5"
    assert "6 dice averaging 2.67; fair dice tend to 2.5" in phone.text()


def test_the_log_stays_in_order_when_the_clock_goes_back():
    phone = Phone("#/dice?expr=1d6").roll(1)
    phone.time -= 3_600_000
    phone.reload().roll(2).open("#/log")
    assert [row[0] for row in rows(phone)] == ["2", "1"]


def test_roll_again_uses_the_lines_as_they_now_stand():
    phone = Phone().sample("monster").open("#/monster/attack?base=5&front=4").roll(3)
    phone.dice.queue(1, 9)
    assert phone.open("#/log").tap("Hit").tap("Roll again").outcome == "hit"
    assert phone.sheet.static.now == 0


def test_being_unable_to_roll_again_is_no_alert_until_it_is_tried():
    phone = caster().tap("Lose EP").tap("5", "#pad").tap("Take damage").tap("13", "#pad")
    assert not phone.tap("Ember dart").roll(5, 5).alert
    assert "costs 4 HP" in phone.text("#dock")
    assert phone.roll().alert.startswith("EP:")


def test_a_row_gives_the_roller_s_own_dice_and_what_it_cost():
    phone = Phone().sample("monster").tap("Defend").roll(2).open("#/sof/versus?pool=2&foe_pool=1")
    versus, shot = rows(phone.roll(9, 3, 7).open("#/log"))
    assert "rolled 9, 3 " in versus
    assert "rolled" not in shot
    assert "2 defensive OP and 3 HP left" in shot
    assert "2 dice averaging 6.00" in phone.open("#/luck").text()
