"""The journal on linked phones, and play by post."""

import pytest

from tallybones.play import recorder
from tallybones.web.core.words import DAY
from tests.live.network import RELAY, in_plain
from tests.live.table import Evening, answer_request, ask_everyone, confirm, invite_of, player
from tests.live.test_display import Television, everything_in
from tests.web.fights import hurt, next_turn, strikes, with_foes
from tests.web.steps import answer, told, written


def journal(phone):
    return phone.open("#/").open("#/journal?game=rbf")


def writes(phone, text, **how):
    return written(journal(phone), text, **how)


def after_the_mark(phone):
    rows = phone.page.select(".journal [data-event], .journal .new")
    marks = [n for n, each in enumerate(rows) if each.text == "New"]
    return [each.select_one(".label").words for each in rows[marks[0] + 1 :]] if marks else []


def only_online(evening, phone):
    """A day later, with nobody else's phone on."""
    evening.network.offline = {each for each in evening.phones if each is not phone}
    for each in evening.phones:
        each.time += DAY
    evening.flush()
    return phone


def test_a_group_that_is_never_online_together_plays_by_post():
    evening = Evening(2)
    gm, (ada, bo) = evening.gm, evening.players
    ask_everyone(writes(only_online(evening, gm), "A gap yawns."))
    evening.flush()
    assert "with news" in only_online(evening, ada).open("#/").text("#nav")
    assert after_the_mark(journal(ada)) == ["The GM A gap yawns."]
    written(answer_request(ada, 8, 7).tap("What happened"), "I make it.")
    evening.flush()
    writes(answer_request(only_online(evening, bo), 3, 5), "Help!")
    evening.flush()
    assert "Ada Success" in only_online(evening, gm).open("#/table").text("#answers")
    answers = [
        "Ada: Leap the gap Success Athletics",
        "Ada I make it.",
        "Bo: Leap the gap Failure Athletics",
        "Bo Help!",
    ]
    assert after_the_mark(journal(gm)) == answers
    assert (after_the_mark(journal(gm)), "with news" in gm.open("#/").text("#nav")) == ([], False)
    writes(gm, "A rope drops.")
    evening.flush()
    for phone in ada, bo:
        everything = ["The GM A gap yawns.", *answers, "The GM A rope drops."]
        assert told(journal(only_online(evening, phone))) == everything


def test_an_answer_follows_its_question_whatever_the_clocks_say():
    evening = Evening(2)
    gm, (ada, bo) = evening.gm, evening.players
    gm.time += 3_600_000
    evening.network.offline = {bo}
    for writer, text in (gm, "one"), (ada, "two"), (gm, "three"), (ada, "four"):
        writes(writer, text)
        evening.flush()
    evening.network.offline = set()
    evening.flush()
    for phone in evening.phones:
        assert [each.split()[-1] for each in told(journal(phone))] == [
            "one",
            "two",
            "three",
            "four",
        ]


def test_only_its_writer_changes_a_line_and_every_phone_follows():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    writes(ada, "Frist")
    assert evening.flush().gm.text(".toast") == "Ada wrote in the journal"
    assert journal(gm).act(f"line.delete?line={gm.state.events.ids[-1]}").alert.startswith("Line")
    ada.tap("Ada Frist").fill("Line", "First").tap("Done")
    assert told(journal(evening.flush().gm)) == ["Ada First"]
    ada.tap("Ada First").tap("Delete the line")
    evening.flush()
    assert (
        told(gm),
        "First" in "".join(e for k, e in gm.storage.items.items() if ".event." in k),
    ) == ([], False)
    ada.tap("Undo")
    journal(evening.flush().gm).tap("Ada First").tap("Strike it out")
    assert told(journal(evening.flush().players[0])) == []


def test_the_gm_s_chapters_are_everyone_s_and_outlast_the_link():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    writes(gm, "Old").tap("Chapters").tap("Begin the next chapter")
    writes(gm.tap("Chapters").fill("Chapter's name", "The tower"), "New")
    assert (told(journal(evening.flush().players[0])), ada.text("h1 .name")) == (
        ["The GM New"],
        "The tower",
    )
    assert "Begin" not in ada.tap("Chapters").text()
    answer(gm.open("#/live").tap("Unlink the table"), "Unlink")
    evening.flush()
    assert told(ada.open("#/chapters").tap("RBF table").tap("Chapter 1")) == ["The GM Old"]


def test_a_latecomer_gets_the_open_chapter_s_shared_rows_and_nothing_else():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    tv = Television(evening, "invited")
    writes(
        writes(gm, "Last week").tap("Chapters").tap("Begin the next chapter"),
        "HIDDEN plot",
        private=True,
    )
    for number in range(60):
        writes((gm, ada)[number % 2], f"line {number} {'of some length ' * (number == 7) * 300}")
        evening.flush()
    writes(ada, "HIDDEN past", private=True).open("#/dice?expr=1d6&secret=1&intent=HIDDEN").roll()
    with_foes(gm, "rbf", "HIDDEN", hidden=1)
    evening.fight(count=1, hp=777)
    ada.open("#/table").tap("Attack Goblin").roll(7, 7, 4)
    hurt(evening.flush().gm, "Goblin", 1).tap("Roll for order").type("Dice", "d1").tap(
        "Roll for order", "#dock"
    )
    cy = confirm(player(evening.network, "Cy").open(evening.invite))
    evening.flush()
    rows = told(journal(cy))
    assert [each.split("line ")[1].split()[0] for each in rows[:60]] == [str(n) for n in range(60)]
    assert rows[60].startswith("Ada: Sabre on Goblin Success")
    assert len(rows) == 63  # and the order rolls of Ada and the goblin
    everything = "".join(cy.storage.items.values()) + "".join(rows) + everything_in(tv.look())
    assert ("HIDDEN" in everything, "/777" in everything) == (False, False)
    assert "Waiting" not in gm.open("#/table").text("#live-line")

    journal(gm).tap("Earlier rows").tap("The GM line 0").tap("Delete the line")
    evening.flush()
    assert told(cy)[0].startswith("Ada line 1")


@pytest.fixture
def short_record(monkeypatch):
    """A record of 10 events, packed 2 at a time, in place of 500 and 20."""
    monkeypatch.setattr(recorder, "MAX_EVENTS", 10)
    monkeypatch.setattr(recorder, "AT_ONCE", 2)


def lines_on(phone):
    return [each.split("line ")[1] for each in told(journal(phone)) if "line " in each]


@pytest.mark.usefixtures("short_record")
@pytest.mark.parametrize(("away", "writers"), [(1, [0, 2]), (1, [2]), (0, [1, 2])])
def test_someone_away_for_longer_than_the_record_lasts_gets_every_row_once(away, writers):
    evening = Evening(2)
    phones, absent = evening.phones, evening.phones[away]
    for number in range(30):
        evening.network.offline = {absent} if number >= 3 else set()
        for each in phones:
            each.time = max(each.time for each in phones)
        writer = phones[writers[number % len(writers)]]
        writes(writer, f"line {number}").open("#/dice?expr=1d6").act("roll.now")
        evening.flush()
    evening.network.offline.clear()
    absent.reload()
    evening.flush()
    for each in phones:
        whole = journal(each)
        while whole.page.select("a:lexbor-contains('Earlier rows')"):
            whole.tap("Earlier rows")
        rows = told(whole)
        assert [e.split("line ")[1] for e in rows[::2]] == [str(n) for n in range(30)]
        assert len(rows) == 60
        assert "never arrived" not in whole.text()


@pytest.mark.usefixtures("short_record")
@pytest.mark.parametrize("packed_on", [[0, 1, 2], [1], [0, 2]])
def test_a_line_is_changed_and_deleted_everywhere_whoever_has_packed_it(packed_on):
    evening = Evening(2)
    ada = evening.players[0]
    writes(writes(writes(ada, "line one"), "line two"), "SECRET", private=True)
    writes(evening.flush().gm, "Noted")  # so that the GM's page tells Ada's what it has taken
    evening.flush()
    for phone in (evening.phones[each] for each in packed_on):
        for _ in range(14):
            phone.open("#/dice?expr=1d6&secret=1").act("roll.now")
    journal(ada).tap("Ada line one").fill("Line", "line won").tap("Done")
    journal(ada).tap("Ada Private SECRET").fill("Line", "SECRET still").tap("Done")
    journal(ada).tap("Ada line two").tap("Delete the line")
    if 1 in packed_on:
        answer(ada, "Delete for good")
    evening.flush()
    assert [lines_on(each.reload()) for each in evening.phones] == [["won"]] * 3
    assert not [each for each in evening.network.written if "SECRET" in str(in_plain(each))]


def test_rows_from_before_the_link_was_opened_reach_those_who_join():
    evening = Evening(0)
    gm = evening.gm
    answer(gm.open("#/live").tap("Unlink the table"), "Unlink")
    writes(evening.flush().gm, "Read this first.")
    confirm(gm.open(f"#/live?game=rbf&relay={RELAY}"))
    ada = confirm(player(evening.network, "Ada").open(invite_of(gm)))
    evening.flush()
    assert told(journal(ada)) == ["The GM Read this first."]


def test_a_fight_s_summary_is_in_every_journal():
    evening = Evening(1).fight(count=1)
    gm, (ada,) = evening.gm, evening.players
    strikes(next_turn(gm))
    answer_request(evening.flush().players[0], 2, 3)
    answer(evening.flush().gm.tap("End the fight"), "End the fight")
    evening.flush()
    assert "It cost Ada 6 HP" in journal(ada).text(".battle summary")
    journal(gm).tap("Ada: Dodge").tap("Critical success")
    evening.flush()
    assert "It cost the party nothing" in ada.text(".battle summary")
