import csv
import io
import re
from urllib.parse import quote

import pytest

from tests.web.phone import Phone
from tests.web.steps import copy_as

NASTY = "@everyone <@1> #general *b* _i_ `c` [b]x[/b] [a](http://a.b) ||s|| :smile:"


def copied(dialect, intent=""):
    phone = Phone(f"#/sof/check?pool=3&tn=8&difficulty=1&intent={quote(intent)}").roll(9, 1, 4)
    return copy_as(phone.tap("Amend"), dialect, "Copy").clipboard


def test_a_result_is_copied_with_its_dice_and_working():
    assert copied("Plain text", "Sing").splitlines() == [
        "▸ Basic roll: Success · 1 success, net 0",
        "• Intent: Sing",
        "• d10: 9✓ 1 4",
        "• TN 8",
        "• Difficulty 1",
    ]
    assert copied("Markdown").startswith("▸ **Basic roll: Success · 1 success, net 0**")
    assert copied("BBCode").startswith("▸ [b]Basic roll: Success · 1 success, net 0[/b]")


@pytest.mark.parametrize("dialect", ["Plain text", "Markdown", "BBCode"])
def test_a_players_text_mentions_nobody_and_links_nowhere(dialect):
    assert not re.search(r"@\w|#\w|://|:smile:", copied(dialect, NASTY))


def test_a_players_text_is_not_markdown():
    line = copied("Markdown", NASTY).splitlines()[1]
    assert not re.search(r"(?<!\\)[*_`\[\]|<>]", line)


def test_a_players_text_is_not_bbcode():
    assert re.findall(r"\[.*?\]", copied("BBCode", NASTY)) == ["[b]", "[/b]"]


def test_no_line_of_a_sheet_starts_with_a_players_text():
    phone = Phone().sample("sof").tap("Edit").fill("Name", "/ban").fill("Notes", "> a\n# b\n1. c")
    lines = copy_as(phone.tap("Share"), "Markdown", "Copy the sheet").clipboard.splitlines()
    assert {line[0] for line in lines if line} == {"▸", "•"}
    assert "• Charm 6  " in lines


def test_copied_is_said_only_when_it_was():
    phone = Phone("#/rbf/check?skill=3&tn=14").roll()
    assert phone.tap("Copy", "#lead").text(".toast") == "Copied"
    phone.clipboard_works = False
    phone.tap("Copy", "#lead")
    assert "Copied" not in phone.text()
    assert "against TN 14" in phone.text("#message textarea")


@pytest.mark.parametrize("intent", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1", 'a","=1'])
@pytest.mark.parametrize("delimiter", [",", ";"])
def test_no_csv_cell_can_be_taken_for_a_formula(intent, delimiter):
    phone = Phone(f"#/dice?expr=1d4-9&intent={quote(intent)}").roll(1).open("#/log")
    text = phone.tap("Export CSV").files[0].data.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝")) and cell != "-8"]
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["intent"].replace("'", ""), row["outcome"]) == (intent, "'-8")
    assert row["total"] == "-8"
