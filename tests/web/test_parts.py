"""What is copied for a chat comes in parts that each fit a message."""

import random
import re
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallybones.saves.device import Dialect
from tallybones.web.sharing.posts import Block, post, split
from tests.web.phone import Phone
from tests.web.steps import copy_as


def length(text):
    return sum(2 if ord(each) > 0xFFFF else 1 for each in text)


def noise(count):
    """Text that does not compress, so that its code is long."""
    return "".join(random.Random(1).choices(string.ascii_letters + " " * 6, k=count))


def copied_parts(phone):
    parts = [phone.clipboard]
    while phone.text("#pad"):
        phone.time += 60_000  # a recap's code says when it was made
        parts.append(phone.reload().tap("Copy part", "#pad").clipboard)
    assert all(length(part) <= 2000 for part in parts)
    assert phone.text(".toast") == f"Copied part {len(parts)} of {len(parts)}"
    return parts


@pytest.fixture
def evening():
    phone = Phone().sample("sof").tap("Edit").fill("Notes", noise(1900))
    for number in range(30):
        phone.open(f"#/sof/check?intent=Deed {number} {'of great daring ' * 3}").roll()
    return phone.open("#/chapters")


@pytest.mark.parametrize("dialect", ["Plain text", "Markdown"])
def test_a_long_recap_comes_in_parts_and_its_code_joins_up_again(evening, dialect):
    parts = copied_parts(copy_as(evening.tap("Add a restore code"), dialect, "Copy for the chat"))
    assert re.findall(r"Deed (\d+)", "".join(parts)) == [str(n) for n in range(30)]
    assert not any("TB1-" in part and "-END" in part for part in parts)
    fresh = Phone("#/import").fill("Code", "\n".join(parts)).tap("Import", "#dock")
    assert fresh.character.notes == evening.character.notes


def test_it_can_still_be_had_whole(evening):
    assert copy_as(evening, "BBCode", "Copy for the chat").clipboard.count("Deed") == 30
    assert copy_as(evening, "Plain text", "Copy for the chat").clipboard.count("Deed") < 30
    assert evening.tap("Copy it whole").clipboard.count("Deed") == 30
    assert not evening.text("#pad")
    evening.clipboard_works = False
    assert (
        copy_as(evening, "Markdown", "Copy for the chat").text("#message textarea").count("Deed")
        == 30
    )


def test_a_long_sheet_comes_in_parts_and_a_long_code_offers_them(evening):
    evening.open("#/share")
    assert len(copied_parts(evening.tap("Copy the sheet"))) == 2
    assert all(told in evening.text() for told in ("link is too long", "too much for a QR code"))
    code = evening.tap("Copy a code").clipboard
    assert re.fullmatch("TB1-[A-Z2-7]{2000,}-END", code)
    parts = copied_parts(evening.tap("Copy part 1"))
    assert "".join(parts).replace("\N{ZERO WIDTH SPACE}", "") == code


def test_a_message_holds_exactly_2000():
    assert split("x" * 2000) == ["x" * 2000]
    assert [length(part) for part in split("🎲" * 1001)] == [2000, 3]


LINES = st.builds(
    lambda piece, times: piece * times,
    st.text("/#a *\\🎲@", min_size=1, max_size=7),
    st.integers(1, 900),
)


@given(st.lists(st.lists(LINES, max_size=4), min_size=1, max_size=4), st.sampled_from(Dialect))
def test_parts_fit_lose_nothing_and_never_start_as_a_players_text(blocks, dialect):
    text = post([Block("Heading", lines) for lines in blocks], dialect)
    parts = split(text)
    assert all(0 < length(part) <= 2000 for part in parts)
    assert {part[0] for part in parts} <= {"▸", "•", "\N{ZERO WIDTH SPACE}"}
    assert re.sub(r"[\s•\u200b]", "", "".join(parts)) == re.sub(r"[\s•\u200b]", "", text)
    if dialect is Dialect.MARKDOWN:
        assert not any(re.sub(r"\\.", "", part).endswith("\\") for part in parts)
