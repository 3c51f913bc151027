import textwrap

import pytest

from tests.web.phone import Phone


@pytest.fixture
def played():
    phone = Phone().sample("sof").tap("Charm").roll().sample("rbf").tap("Ember dart").roll()
    return phone.open("#/settings").tap("Strictly under")


def pick(phone, data):
    phone.open("#/import").app.take_file(len(data), lambda: data)
    return phone.settle()


def everything(phone):
    state = phone.state
    return list(state.characters.newest_first()), list(state.log.newest_first()), state.house


def test_a_file_restores_everything_after_a_preview(played):
    data = played.tap("Back up").tap("Save a file").files[0].data
    fresh = pick(Phone(), data)
    preview = fresh.text("#main")
    assert all(told in preview for told in ("Vesper Quill", "2 rolls", "Strictly under"))
    assert not fresh.state.characters.ids
    assert everything(fresh.tap("Import", "#dock").reload()) == everything(played)

    assert "Nothing new" in pick(fresh, data).text("#main")
    assert fresh.page.select_one("#dock .primary")["aria-disabled"]
    assert everything(fresh.tap("Undo")) == everything(Phone())


def test_a_code_survives_a_chat_app(played):
    code = played.tap("Back up").tap("Copy a backup code").clipboard
    quoted = "\r\n".join(f"> {line}" for line in textwrap.wrap(code, 37, break_on_hyphens=False))
    fresh = Phone("#/import").fill("Code", f"Here you go 🎲\r\n{quoted}\r\nSee you")
    assert everything(fresh.tap("Import", "#dock"))[0] == everything(played)[0]


def test_a_code_that_was_cut_off_is_named_as_such(played):
    code = played.tap("Back up").tap("Copy a backup code").clipboard
    fresh = Phone("#/import").fill("Code", code[:-40])
    assert fresh.alert.startswith("Code: is cut off")
    assert Phone(f"#/import?code={code[:-40]}").alert == fresh.alert


def test_an_oversized_file_is_refused_unread():
    phone = Phone("#/import")
    phone.app.take_file(6_000_000, pytest.fail)
    assert phone.settle().alert == "File: is larger than the limit of 5 MB."


def test_an_older_backup_says_so_and_waits_to_be_asked_for(played):
    data = played.open("#/").tap("Edit").tap("Share").tap("Save a file").files[0].data
    played.open("#/").tap("Take damage").tap("5", "#pad")
    assert "Older than Vesper Quill here" in pick(played, data).text("#main")
    assert played.page.select_one("#dock .primary")["aria-disabled"]
    assert played.tap("Vesper Quill", "#main").tap("Import", "#dock").sheet.hp.now == 15
    assert played.tap("Undo").sheet.hp.now == 10


def test_a_copy_that_failed_is_not_counted_as_a_backup(played):
    played.clipboard_works = False
    played.tap("Back up").tap("Copy a backup code")
    assert "No backup has been made yet" in played.text("#main")
