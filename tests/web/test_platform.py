"""What differs from one device to the next: its clock, its files and its address."""

import re
from datetime import UTC, datetime

import pytest
import segno

from tallybones.web.core.host import CommandResult, Platform
from tallybones.web.core.words import DAY
from tests.web.phone import Phone

HOME_SCREEN = Platform(ios=True, installed=True, can_share=True)


def moment(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


def test_a_roll_keeps_its_time_when_the_clocks_go_back():
    london = Platform(utc_offset=lambda then: 60 if then < moment("2026-10-25 01:00") else 0)
    phone = Phone("#/sof/check?intent=Sing", platform=london)
    phone.time = moment("2026-10-24 23:30")
    phone.roll().time += 2 * DAY
    assert phone.open("#/log").text("time") == "2026-10-25 00:30"
    [file] = phone.tap("Export CSV").files
    assert b"2026-10-25 00:30:00" in file.data
    assert file.name == "tallybones-log-2026-10-26.csv"
    assert "Chapter 1 · 2026-10-25" in phone.open("#/chapters").tap("Copy for the chat").clipboard
    phone.open("#/log").press(phone.page.select_one("[data-log-entry] a"))
    assert "2026-10-25 00:30" in phone.text("#top")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("अर्जुन सिंह", "अर्जुन-सिंह"),
        ("น้ำผึ้ง", "น้ำผึ้ง"),
        ("Zoe\u0308 O'Neil", "zoë-o-neil"),
        ("علی\u200cرضا", "علیرضا"),
        ("../a\\b: c?", "a-b-c"),
        ("❤️", "character"),
        ("𠮷" * 60, "𠮷" * 50),
    ],
)
def test_a_files_name_keeps_the_characters_name(name, stem):
    phone = Phone().sample("sof").tap("Edit").fill("Name", name).open("#/share")
    assert phone.tap("Save a file").files[0].name == f"tallybones-{stem}-2027-01-15.txt"


def test_a_download_is_a_backup_only_once_the_player_has_seen_it():
    phone = Phone().sample("sof").open("#/backup").tap("Save a file")
    assert phone.files[0].name in phone.text("#pad")
    assert "Backup made" not in phone.text()
    assert "No backup has been made" in phone.tap("Cancel").text()
    assert "Last backup: just now" in phone.tap("Save a file").tap("Yes").text()


def test_a_download_that_did_not_arrive_gives_way_to_a_code():
    phone = Phone().sample("sof").open("#/backup").tap("Save a file").tap("No, copy a code")
    assert Phone("#/import").fill("Code", phone.clipboard).tap("Import", "#dock").character
    assert "Last backup: just now" in phone.text()


@pytest.mark.parametrize(
    ("ending", "made", "told"),
    [
        (CommandResult.DONE, True, False),
        (CommandResult.CANCELLED, False, False),
        (CommandResult.REFUSED, False, True),
    ],
)
def test_a_refused_share_is_not_a_cancelled_one(ending, made, told):
    phone = Phone(platform=HOME_SCREEN).sample("sof").open("#/backup")
    assert "Share" not in phone.text("#main")
    phone.share_sheet = ending
    phone.tap("Save a file")
    assert ("Last backup" in phone.text()) == made
    assert ("Wren the Minstrel" in phone.text("#message textarea")) == told


@pytest.mark.parametrize("only_here", [True, False])
def test_a_link_that_no_phone_can_open_says_so(only_here):
    phone = Phone(platform=Platform(only_here=only_here)).sample("sof").open("#/share")
    assert ("only on this computer" in phone.text()) == only_here


@pytest.mark.parametrize("game", ["sof", "monster", "rbf"])
def test_a_qr_code_is_coarser_than_one_in_byte_mode(game):
    phone = Phone().sample(game).open("#/share").tap("Copy the link")
    side = int(re.findall(r"\d+", phone.page.select_one("#qr svg")["viewBox"])[-1]) - 8
    assert (side - 17) / 4 <= segno.make(phone.clipboard, error="L", mode="byte").version - 2
