"""The journal on one phone: what it tells, writing in it, chapters, and taking it elsewhere."""

import csv
import io
import json
from urllib.parse import quote

import pytest

from tallybones.web.core.words import DAY
from tests.saves.frozen import SAMPLES
from tests.web.fights import hurt, next_turn, opened, rats, strikes, with_foes
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import added, answer, copy_as, told, written

LEAP = "#/rbf/check?use=Athletics&tn=12&intent=Leap the gap&stakes=A long fall"


def vesper():
    return Phone().sample("rbf")


def ended(phone):
    phone.open("#/table").tap("End the fight")
    return answer(phone, "End the fight") if phone.page.select("#pad") else phone


def copied(phone, dialect="BBCode"):
    return copy_as(phone.tap("Chapters"), dialect, "Copy for the chat").clipboard


def test_an_evening_is_told_in_order_without_turns_edits_or_undone_rolls():
    phone = written(vesper().tap("Journal"), "Rain on the roofs.")
    phone.open(LEAP).roll(3, 4).tap("What happened")
    assert written(phone, "She lands in the canal.").route == LEAP
    phone.act("rbf.damage?amount=3").open("#/").tap("Dodge").roll().tap("Undo")
    added(phone.open("#/edit"), "gear", "Rope").open("#/").act("rbf.rest?hours=8&who=")
    assert told(phone.reload().tap("Journal")) == [
        "Rain on the roofs.",
        "Vesper Quill: Leap the gap Failure Athletics · At stake: A long fall",
        "She lands in the canal.",
        "Vesper Quill: HP −3, now 12/15",
    ]


def test_a_line_takes_three_taps_and_is_changed_deleted_and_brought_back():
    phone = vesper()
    before = phone.taps
    phone.tap("Journal").type("Line", "First\nthoughts").press(phone.page.select_one("[data-post]"))
    assert (phone.taps + 1 - before, phone.page.select_one("[data-write]").text) == (3, "")
    assert told(phone.tap("First").fill("Line", "Second").tap("Done")) == ["Second"]
    assert told(phone.tap("Second").tap("Delete the line")) == []
    assert [told(phone.tap("Undo")) for _ in range(3)] == [["Second"], ["First thoughts"], []]
    assert told(phone.tap("Redo").tap("Redo")) == ["Second"]


def test_a_half_written_line_outlasts_its_tab_and_is_never_added_unasked():
    phone = vesper().tap("Journal").type("Line", "Half a thou")
    assert phone.tap("Dice").tap("Journal").reload().value("Line") == "Half a thou"
    later = Phone("#/journal", storage=phone.storage)
    assert (later.value("Line"), told(later)) == ("Half a thou", [])
    later.tap("Add", "#dock")
    assert (phone.reload().value("Line"), told(phone)) == ("", ["Half a thou"])


@pytest.mark.parametrize(("text", "cause"), [("x" * 5001, "the limit is 5000"), (" \n", "empty")])
def test_a_bad_line_is_refused_and_stays_in_its_box(text, cause):
    phone = written(vesper().tap("Journal"), text)
    assert (phone.alert.startswith("Line"), cause in phone.alert, told(phone)) == (True, True, [])
    assert phone.value("Line").strip() == text.strip()
    assert told(written(phone, "x" * 5000)) == ["x" * 5000]


def test_written_text_stays_text_on_the_page_in_posts_and_in_markdown():
    text = "<img src=x> [b]@all[/b] *bold*\n# Heading\n1. one\n- two\n==="
    phone = written(vesper().tap("Journal"), text)
    assert not phone.page.select("#main img")
    post = copied(phone)
    assert ("[b]@" in post, "@all" in post) == (False, False)
    saved = phone.tap("Save as Markdown").files[-1].data.decode().split("\n\n")
    assert saved[2:] == [
        r"\<img src=x\> \[b\]@all\[/b\] \*bold\*",
        r"\# Heading",
        r"1\. one",
        r"\- two",
        "\\===\n",
    ]


def test_private_lines_and_secret_rolls_are_in_no_export_but_a_backup_keeps_the_lines():
    phone = written(written(vesper().tap("Journal"), "PRIVATE plan", private=True), "Open news")
    written(
        phone.open("#/rbf/check?secret=1&intent=SECRET").roll().tap("What happened"), "PRIVATE too"
    )
    assert len(told(phone.tap("Journal"))) == 4
    post = copied(phone)
    phone.tap("Save as Markdown").tap("Its rolls as CSV")
    exported = post + "".join(each.data.decode() for each in phone.files)
    assert ("Open news" in post, "PRIVATE" in exported, "SECRET" in exported) == (
        True,
        False,
        False,
    )
    for backup in (
        phone.act("backup.file").files[-1].data.decode(),
        phone.act("backup.code").clipboard,
    ):
        fresh = Phone("#/import").fill("Code", backup).tap("Import", "#dock").tap("Journal")
        assert told(fresh) == ["Private PRIVATE plan", "Open news", "Private PRIVATE too"]
        assert "Import" in fresh.open("#/import").fill("Code", backup).text()
        assert told(fresh.tap("Journal").tap("Undo")) == []


def test_a_fight_is_one_block_with_its_wounds_falls_and_heals_in_their_rounds():
    phone = strikes(rats("sof", pool=1), at="Rat").roll(9, 9, 2, 2, 2, 2)
    next_turn(answer(phone.tap("Wound Rat"), 3), 4)
    opened(phone, "Ann").tap("Down").tap("Down").tap("Back")
    block = ended(phone).tap("Journal").page.select_one(".battle")
    rounds = [each.words for each in block.select("ol")]
    assert ("Rat: level 3 wound" in rounds[0], "Ann is down" in rounds[1]) == (True, True)
    assert block.select_one("summary").words.startswith("A fight with Rat ×2 It took 2 rounds.")
    assert "Fell: Ann" in block.select_one("summary").words


def test_the_summary_in_the_journal_follows_a_late_ruling():
    phone = ended(strikes(hurt(rats(), "Rat 2", 8)).roll(6, 6, 8)).tap("Journal")
    assert "Beaten: Rat, Rat 2" in phone.text(".battle summary")
    phone.tap("Ann: Sabre").tap("Failure").tap("Back")
    assert "Still standing: Rat" in phone.text(".battle summary")


def test_what_follows_a_fight_comes_after_it_and_last_week_is_still_there():
    phone = (
        ended(strikes(rats(), at="Rat").roll(2, 3)).open("#/rbf/check?intent=Hack the door").roll()
    )
    phone.time += 7 * DAY
    post = copied(phone.open("#/rbf/check?intent=Next week").roll().tap("Journal"))
    places = [
        post.index(each) for each in ("Sabre on Rat", "It took", "Hack the door", "Next week")
    ]
    assert places == sorted(places)
    phone.tap("Back").tap("Begin a chapter here")
    assert (phone.text("h1 .name"), len(told(phone))) == ("Chapter 2", 1)
    assert "Hack the door" in phone.tap("Chapter 1").text()
    assert len(told(phone.tap("Undo"))) == 3


def test_chapters_are_named_and_one_search_finds_a_word_in_any():
    phone = written(vesper().tap("Journal"), "We met Zoë’s ferryman.")
    phone.tap("Chapters").fill("Chapter's name", "The ford").tap("Begin the next chapter")
    assert "blank" in phone.tap("Chapters").tap("Begin the next chapter").alert
    phone.open("#/rbf/check?intent=Bribe the FERRYMAN").roll().tap("Journal").tap("Chapters")
    phone.type("Search every chapter", "ferryman").tap("Search")
    assert [each.text for each in phone.page.select("#main h2")] == ["Chapter 2", "The ford"]
    assert told(phone.type("Search every chapter", "zoe\u0308's met").tap("Search")) == [
        "We met Zoë’s ferryman."
    ]
    assert (phone.tap("We met").text("h1 .name"), phone.text("[data-opens-here]")) == (
        "The ford",
        "Found",
    )


def test_a_table_s_journal_has_what_its_heroes_did_before_it_was_saved():
    phone = written(vesper().open("#/journal?game=rbf"), "Alone")
    phone.tap("Chapters").fill("Chapter's name", "Prologue")
    written(with_foes(phone, "rbf", "Rat").open("#/journal?game=rbf"), "Together")
    assert (told(phone), phone.text("h1")) == (["Alone", "Together"], "Prologue RBF table")
    assert told(phone.sample("sof").tap("Journal")) == []


def test_a_roll_in_the_tray_is_filed_at_the_table_that_is_open():
    phone = with_foes(vesper(), "rbf", "Rat")
    with_foes(phone.sample("sof"), "sof", "Thug").open("#/table?game=rbf").tap("Dice")
    phone.type("Expression", "1d6").roll(4)
    assert told(phone.open("#/journal?game=rbf")) == ["Dice tray 4 1d6"]
    assert told(phone.open("#/journal?game=sof")) == []


def test_a_hidden_foe_s_rolls_are_in_no_post():
    phone = with_foes(rats(), "rbf", "Lurker", hidden=1).tap("Roll for order").type("Dice", "d6")
    assert "Lurker" in phone.tap("Roll for order", "#dock").tap("Journal").text()
    assert "Lurker" not in copied(phone)


@pytest.mark.parametrize("with_intent", [True, False])
def test_a_second_roll_from_one_request_says_so(with_intent):
    gm = with_foes(vesper(), "rbf", "Rat").tap("Call for a roll")
    gm.fill("Intent", "Sneak" if with_intent else "").tap("As a link").tap("Copy the link")
    link, player = gm.clipboard[gm.clipboard.index("#") :], vesper()
    assert "Second attempt" not in player.open(link).roll().tap("Copy").clipboard
    assert "Second attempt" in player.open("#/").open(link).roll().tap("Copy").clipboard
    assert "Second attempt" not in player.open("#/").tap("Athletics").roll().roll().text()


def test_a_hero_with_no_ep_is_told_without_any():
    phone = Phone().act("characters.new?game=rbf").open("#/rbf/check").roll()
    assert copied(phone.tap("Journal")).endswith("HP 15/15, Armour 0")


@pytest.mark.parametrize(
    ("link", "faces", "numbers"),
    [
        ("rbf/check?skill=2&tn=12", (3, 4), [12, 9, -3, 28 / 64]),
        ("sof/check?pool=2&tn=6&difficulty=1", (9, 7), [1, 2, 1, 0.75]),
        ("sof/versus?pool=1&tn=6&foe_pool=1&foe_tn=6", (2, 9), [1, 0, -1, 0.25]),
        ("monster/skill?level=4", (3,), [4, 3, 1, 0.4]),
        ("monster/attack?base=5&front=3&rear=0&hp=1", (7,), [5, 7, -2, 0.5]),
        (f"dice?expr={quote('1d4-9')}", (1,), ["", -8, "", ""]),
    ],
)
def test_the_csv_ends_in_plain_numbers(link, faces, numbers):
    phone = Phone(f"#/{link}").roll(*faces).open("#/log").tap("Export CSV")
    text = io.StringIO(phone.files[0].data.decode("utf-8-sig"))
    heads, row = csv.reader(text, quoting=csv.QUOTE_NONNUMERIC)
    assert (heads[-5:], row[-4:]) == (["marks", "difficulty", "total", "margin", "chance"], numbers)


def test_the_rolls_and_summaries_of_format_2_are_its_first_chapter():
    items = json.loads((SAMPLES / "format-2-storage.json").read_bytes())
    key = next(each for each in items if each.startswith("tallybones.table."))
    table = json.loads(items[key])
    table["data"]["fought"] = [{"id": key[-18:], "time": 1000, "rounds": 2, "beaten": ["Wolf"]}]
    phone = Phone(
        "#/journal?game=rbf",
        storage=MemoryStorage(items | {key: json.dumps(table, separators=",:")}),
    )
    old, in_hand = (each.words for each in phone.page.select(".battle"))
    assert (old, "Round 1" in in_hand) == (
        "A fight with Wolf It took 2 rounds. Beaten: Wolf It cost the party nothing.",
        True,
    )


def test_undo_leads_to_the_list_of_actions():
    phone = vesper().act("rbf.damage?amount=3").tap("Undo").tap("All actions")
    assert "HP −3" in phone.text("#main")
