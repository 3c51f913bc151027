"""No sheet is lost to the link: joining, rejoining, and taking over a seat."""

import pytest

from tests.live.table import (
    Evening,
    answer_request,
    ask_everyone,
    backup_of,
    confirm,
    hp,
    invite_of,
    log,
    restored,
    status,
    strip,
)
from tests.web.fights import hurt, marked, next_turn, strikes
from tests.web.phone import Phone
from tests.web.steps import answer


@pytest.fixture
def evening():
    return Evening(2)


def knock(evening, phone):
    confirm(phone.open(invite_of(evening.gm)))
    return evening.flush().gm.open("#/live")


def seat(evening, phone, choice=""):
    marked(knock(evening, phone), "data-seat")
    if choice:
        answer(evening.gm, choice)
    evening.flush()
    return phone


def remove(evening, name):
    answer(evening.gm.open("#/live").tap(f"Remove {name}"), "Remove the phone")
    return evening.flush().gm


def everywhere(evening, phone):
    """Ada's HP on her own phone, on the GM's, and as Bo sees it."""
    seen = evening.flush().players[1].open("#/table").text(f"#fighter-{phone.named('Ada').id}")
    return hp(phone, "Ada"), hp(evening.gm, "Ada"), int(seen.split("HP ")[1].split("/")[0])


def test_an_old_backup_takes_the_seat_and_not_the_sheet(evening):
    ada = evening.players[0]
    new = restored(evening, backup_of(ada))
    hurt(ada, "Ada", 9)
    gm = knock(evening, new)
    assert "Your copy is newer" in gm.text()
    assert "6/15 15/15" in gm.text(".differences")
    marked(gm, "data-seat")
    assert everywhere(evening, new) == (6, 6, 6)
    assert (status(ada), status(new)) == (None, "current")
    hurt(new, "Ada", 1)
    assert everywhere(evening, new.reload()) == (5, 5, 5)


def test_either_phone_can_bring_the_other_version_back(evening):
    ada, gm = evening.players[0], evening.gm
    new = restored(evening, backup_of(ada))
    hurt(ada, "Ada", 9)
    seat(evening, new)
    gm.tap("Undo")
    assert everywhere(evening, new) == (15, 15, 15)
    gm.tap("Redo")
    assert everywhere(evening, new) == (6, 6, 6)
    new.open("#/log").tap("Ada: the GM's copy", within="#main").tap("Strike it out")
    assert everywhere(evening, new) == (15, 15, 15)


def test_the_gms_copy_leaves_a_players_notes_alone(evening):
    ada = evening.players[0]
    ada.open("#/edit").fill("Notes", "I am the heir")
    new = restored(evening, backup_of(ada))
    hurt(ada, "Ada", 9)
    evening.flush().gm.open(f"#/edit?who={ada.character.id}").fill("Notes", "She is a fraud")
    seat(evening, new)
    assert (hp(new, "Ada"), new.named("Ada").notes) == (6, "I am the heir")
    assert "fraud" not in "".join(new.storage.items.values())


@pytest.mark.parametrize(("choice", "kept", "other"), [("Keep mine", 6, 13), ("Take the", 13, 6)])
def test_changes_on_both_sides_are_shown_chosen_and_can_be_undone(evening, choice, kept, other):
    ada, gm = evening.players[0], evening.gm
    new = hurt(restored(evening, backup_of(ada)), "Ada", 2)
    hurt(ada, "Ada", 9)
    assert "6/15 13/15" in knock(evening, new).text(".differences")
    marked(gm, "data-seat")
    evening.flush()
    assert (status(ada), hp(new, "Ada"), hp(gm, "Ada")) == ("current", 13, 6)
    answer(gm, choice)
    assert everywhere(evening, new) == (kept,) * 3
    gm.tap("Undo")
    assert everywhere(evening, new) == (other,) * 3


def test_a_wound_taken_while_removed_stays(evening):
    ada = evening.players[0]
    hurt(remove(evening, "Ada"), "Ada", 4)
    knock(evening, ada)
    assert everywhere(evening, ada) == (11, 11, 11)


def test_a_removed_phone_that_also_played_on_needs_a_choice(evening):
    ada = evening.players[0]
    hurt(remove(evening, "Ada"), "Ada", 4)
    hurt(ada, "Ada", 1)
    assert "changed on both phones" in knock(evening, ada).text()
    assert (hp(ada, "Ada"), hp(evening.gm, "Ada")) == (14, 11)


def test_a_new_link_next_week_keeps_what_the_gm_did_meanwhile(evening):
    gm, (ada, bo) = evening.gm, evening.players
    answer(gm.open("#/live").tap("Unlink the table"), "Unlink the table")
    hurt(evening.flush().gm, "Ada", 4)
    hurt(bo, "Bo", 3)
    confirm(gm.open("#/live?game=rbf&relay=ws://127.0.0.1:7"))
    knock(evening, ada)
    knock(evening, bo)
    assert everywhere(evening, ada) == (11, 11, 11)
    assert (hp(bo, "Bo"), hp(gm, "Bo")) == (12, 12)


def test_a_wound_and_a_defence_that_were_owed_pass_to_the_new_phone(evening):
    ada, gm = evening.players[0], evening.fight(count=1, tn=10, damage="1d6").gm
    new = restored(evening, backup_of(ada))
    evening.network.offline.add(ada)
    hurt(gm, "Ada", 2)
    strikes(next_turn(gm, 2), at="Ada")
    seat(evening, new)
    assert hp(new, "Ada") == 13
    assert "against Goblin" in strip(new)
    answer_request(new, 3, 4, 6)
    assert everywhere(evening, new) == (13 - (6 - 1),) * 3
    assert "Waiting" not in strip(gm.open("#/table"))


def test_what_a_removed_phone_owed_is_kept_or_dropped_with_a_word(evening):
    gm = evening.gm
    evening.network.offline.add(evening.players[0])
    ask_everyone(hurt(gm, "Ada", 2))
    answer_request(evening.flush().players[1], 5, 5)
    said = strip(remove(evening, "Ada").open("#/table"))
    assert "is on your copy of the sheet" in said
    assert "The roll that Ada owed is dropped" in said
    assert ("Waiting" in said, hp(gm, "Ada")) == (False, 13)


def test_the_gm_can_cancel_anything_that_waits(evening):
    gm, (ada, bo) = evening.gm, evening.players
    hurt(gm, "Ada", 1)
    evening.flush().network.offline |= {ada, bo}
    gm.tap("Undo")
    ask_everyone(hurt(gm, "Ada", 4)).open("#/live")
    for left in 4, 3, 2, 1:
        assert f"Waiting: {left}" in gm.text()
        gm.tap("Cancel")
    assert "Waiting" not in gm.text() + gm.open("#/table").text()
    evening.network.offline.clear()
    assert everywhere(evening, ada) == (14, 14, 14)
    assert not ada.page.select("#live-request") + bo.page.select("#live-request")


def test_the_second_sample_is_numbered_on_every_phone():
    evening = Evening(0)
    phones = [Phone(evening.invite, network=evening.network, seed=n) for n in range(3)]
    for each in phones:
        each.tap("Join with a sample")
    evening.flush()
    names = ["Vesper Quill", "Vesper Quill 2", "Vesper Quill 3"]
    assert [each.character.name for each in phones] == names
    assert [each.words for each in evening.gm.page.select(".member h3")] == names
    phones[1].open("#/edit").fill("Name", "Vesper Quill")
    evening.flush()
    assert phones[1].reload().character.name == "Vesper Quill"


def test_rejoining_from_a_backup_brings_each_roll_once(evening):
    gm, (ada, bo) = evening.gm, evening.players
    for phone in ada, bo:
        phone.open("#/rbf/check?use=Athletics&tn=12").roll()
    gm.open("#/dice?expr=1d6&who=none").roll()
    new = seat(evening, restored(evening.flush(), backup_of(ada)))
    bo.roll()
    evening.flush()
    for phone in gm, new, bo:
        assert sorted(each.name for each in log(phone)) == ["", "Ada", "Bo", "Bo"]


def test_rolls_heard_while_waiting_for_a_seat_have_their_names(evening):
    ada, bo = evening.players
    new = restored(evening, backup_of(ada))
    bo.open("#/rbf/check?use=Athletics&tn=12").roll()
    assert [each.name for each in log(seat(evening, new))] == ["Bo"]


def test_joining_is_no_step_for_the_gm_to_undo(evening):
    gm = evening.gm
    for _ in range(3):
        gm.act("undo.steps")
    evening.flush()
    assert [each.words for each in gm.open("#/table").page.select(".member h3")] == ["Ada", "Bo"]
    assert "2 players" in strip(gm)
