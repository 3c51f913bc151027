"""A journal that has outgrown the record: packed rows, backups, and making room."""

import json
from dataclasses import replace

import pytest

from tallybones.play.events import MAX_EVENTS
from tallybones.play.recorder import AT_ONCE
from tallybones.play.state import Change
from tallybones.play.timeline import in_order, timeline_of
from tallybones.web.journal.account import in_words
from tallybones.web.ui import frame
from tests.web.campaign import LINES, Campaign
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import answer, told, written

WEEKS, EVENTS = 8, 150


def story(phone):
    """Every row of the table's journal, by chapter, in words."""
    timeline = timeline_of(phone.state, phone.state.tables.ids[0])
    spans = map(timeline.span, range(1, len(timeline.chapters) + 1))
    return [
        [" ".join(in_words(row)) for row in in_order(phone.state, timeline, span)] for span in spans
    ]


@pytest.fixture(scope="module")
def played():
    """What storage holds after eight weeks, and each chapter as it read on its own evening."""
    campaign = Campaign()
    written(campaign.phone.open("#/journal?game=rbf"), "PRIVATE thought", private=True)
    campaign.phone.open("#/rbf/check?secret=1&intent=SECRET").roll()
    chapters = [story(campaign.chapter(EVENTS))[-1] for _ in range(WEEKS)]
    return campaign.phone.storage.items, campaign.phone.time, chapters


@pytest.fixture
def phone(played):
    phone = Phone(storage=MemoryStorage(dict(played[0])))
    phone.time = played[1]
    return phone.open("#/journal?game=rbf")


def restored(text, phone=None):
    return (phone or Phone()).open("#/import").fill("Code", text).tap("Import", "#dock")


def searched(phone, words):
    return phone.open("#/chapters?game=rbf").type("Search every chapter", words).tap("Search")


def test_every_chapter_reads_as_it_did_though_most_is_packed(phone, played):
    assert story(phone) == played[2]
    assert [len(each) for each in played[2][1:]] == [EVENTS + LINES] * (WEEKS - 1)
    assert max(len(phone.state.events.ids), len(phone.state.rolls.ids)) < MAX_EVENTS + AT_ONCE


def test_a_packed_chapter_opens_is_found_copied_and_exported(phone):
    assert told(searched(phone, "WEEK2LINE19"))[0].startswith("week2line19 ")
    assert "No row has" in searched(phone, "audience").text()
    searched(phone, "week2line3 ").tap("week2line3")
    assert (phone.text("h1 .name"), len(told(phone)) > 100) == ("Chapter 2", True)
    phone.tap("Earlier rows").tap("Chapters").tap("Its rolls as CSV").tap("Save as Markdown")
    table, markdown = (each.data.decode() for each in phone.files)
    assert 120 < table.count("rbf/") <= EVENTS
    assert (markdown.count("\n## "), markdown.count("line19 ")) == (WEEKS, WEEKS)


def test_a_packed_line_is_still_its_writer_s_to_change_and_delete(phone):
    searched(phone, "week1line0").tap("week1line0").tap("week1line0").fill("Line", "Mended").tap(
        "Done"
    )
    assert "Mended" in story(phone.reload())[0]
    answer(phone.tap("Mended").tap("Delete the line"), "Delete for good")
    assert "Mended" not in story(phone)[0]


def test_a_backup_holds_all_but_the_secret_roll_and_adds_nothing_twice(phone, played):
    backup = phone.act("backup.file").files[-1].data.decode()
    fresh = restored(backup)
    assert story(fresh) == [[row for row in each if "SECRET" not in row] for each in played[2]]
    assert "PRIVATE thought" in story(fresh)[0]
    for each in phone, fresh:
        each.open("#/import").fill("Code", backup)
        assert each.page.select("[data-confirm][aria-disabled]")


def test_a_rescue_file_holds_it_all(phone, played):
    assert story(restored(phone.act("backup.raw").files[-1].data.decode())) == played[2]


def test_a_damaged_bundle_is_refused_in_a_file_and_told_of_in_storage(phone):
    backup = json.loads(phone.act("backup.file").files[-1].data)
    backup["data"]["bundles"][0]["packed"] = backup["data"]["bundles"][0]["packed"][:-40]
    assert (
        Phone("#/import").fill("Code", json.dumps(backup)).alert
        == "Journal: some of it is damaged."
    )
    first = min(phone.state.bundles.newest_first(), key=lambda each: each.first)
    phone.app.store.commit(Change(bundles={first.id: replace(first, packed=first.packed[:-9])}))
    assert "Some of this chapter is damaged" in phone.open("#/journal?game=rbf&chapter=1").text()


def test_when_room_runs_short_the_oldest_chapters_go_to_a_file_that_opens_again(
    phone, played, monkeypatch
):
    assert not phone.text("#notices")
    monkeypatch.setattr(frame, "ROOMY", phone.app.store.size - 20_000)
    phone.open("#/").tap("Put old chapters away", "#notices")
    assert story(phone) == played[2]
    answer(phone, "Yes, remove")
    left = story(phone)
    assert ([] in left, phone.text("#notices")) == (True, "")
    assert all(now in ([], then) for now, then in zip(left, played[2], strict=True))
    assert "saved to a file" in phone.open("#/journal?game=rbf&chapter=1").text()
    assert story(restored(phone.files[-1].data.decode(), phone)) == played[2]


def test_full_storage_drops_no_written_line(phone, played):
    phone.storage.quota = phone.storage.size()
    phone.open("#/edit")
    for number in range(25):
        phone.sample("rbf").open("#/edit").fill("Notes", f"{number}" * 9000)
    assert "Storage is full" in phone.text("#notices")
    lines = [[row for row in each if row.startswith("week")] for each in story(phone.reload())]
    assert lines == [[row for row in each if row.startswith("week")] for each in played[2]]
    assert sum(map(len, story(phone))) < sum(map(len, played[2]))
