"""Codes between phones, as the import screen shows them."""

import json
from dataclasses import replace

import pytest

from tallybones.games import GAMES
from tallybones.play.character import Character
from tallybones.play.house import Favourite, House
from tallybones.play.kept_list import KeptList
from tallybones.play.state import Change
from tallybones.saves.parcel import Parcel, ParcelKind, as_code, as_file
from tallybones.web.core.urls import split
from tallybones.web.sharing.differences import side_by_side
from tests.play.records import hero, id_of, roll
from tests.web.phone import MemoryStorage, Phone

WEEK = 7 * 24 * 60 * 60 * 1000


def code_of(phone):
    phone.open("#/share")
    [target] = [each["data-act"] for each in phone.controls() if "Copy a code" in each.text]
    phone.open("#/")
    return split(target)[1]["text"]


def paste(phone, text):
    return phone.open("#/import").fill("Code", text)


def confirm(phone):
    return phone.press(phone.page.select_one("[data-confirm]"))


def can_confirm(phone):
    return not phone.page.select_one("[data-confirm]").has_attr("aria-disabled")


def hurt(phone, amount):
    return phone.open("#/").tap("Take damage").tap(str(amount), "#pad")


def add_skill(phone, name):
    return phone.open("#/edit").fill("New skill", name).tap("Add skill").open("#/")


def differences(phone):
    return [[cell.text for cell in row.select("th, td")] for row in phone.page.select("tbody tr")]


def names(phone):
    return [each.name for each in phone.state.characters.newest_first()][::-1]


@pytest.fixture
def player():
    return Phone().sample("rbf")


def test_yesterdays_code_does_not_wipe_a_wound(player):
    code = code_of(player)
    gm = hurt(confirm(paste(Phone(), code)), 5)
    assert "Nothing new" in paste(gm, code).text("#main")
    assert (can_confirm(gm), differences(gm)) == (False, [["HP", "10/15", "15/15"]])


@pytest.fixture
def clash(player):
    gm = hurt(confirm(paste(Phone(), code_of(player))), 5)
    return paste(add_skill(player, "Juggling"), code_of(gm))


def test_a_sheet_changed_on_both_sides_is_shown_field_by_field_and_kept(clash):
    assert "Changed on both sides" in clash.text("#main")
    assert differences(clash) == [
        ["Skills: Juggling", "Level 1, Professional", "–"],
        ["HP", "15/15", "10/15"],
    ]
    assert not can_confirm(clash)
    assert not can_confirm(clash.tap("Take incoming").tap("Keep mine"))


def test_taking_the_other_side_leaves_it_ones_own_and_can_be_undone(clash):
    confirm(clash.tap("Take incoming"))
    assert (clash.sheet.hp.now, clash.character.copied) == (10, 0)
    assert "Juggling" not in clash.text("#main")
    assert "Juggling" in clash.tap("Undo").text("#main")


def test_keeping_both(clash):
    confirm(clash.tap("Keep both"))
    assert names(clash) == ["Vesper Quill", "Vesper Quill 2"]
    assert [clash.named(each).sheet.hp.now for each in names(clash)] == [15, 10]


@pytest.mark.parametrize("skew", [-WEEK, 3 * WEEK])
def test_a_sheet_moved_to_a_new_phone_is_newer_whatever_its_clock_says(player, skew):
    gm, new = confirm(paste(Phone(), code_of(player))), Phone()
    new.time += skew
    gm.time = new.time - min(skew, 0)
    confirm(paste(new, code_of(player))).tap("Make this my character")
    assert "copy" not in new.text()
    shown = paste(gm, code_of(hurt(new, 3))).text("#main")
    assert "Newer than Vesper Quill" in shown
    assert "3 weeks" not in shown
    assert confirm(gm).sheet.hp.now == 12
    assert confirm(paste(player, code_of(new))).sheet.hp.now == 12


def test_the_share_after_an_undo_is_the_newer(player):
    first = code_of(hurt(player, 5))
    second = code_of(player.tap("Undo"))
    assert confirm(paste(confirm(paste(Phone(), first)), second)).sheet.hp.now == 15
    assert not can_confirm(paste(confirm(paste(Phone(), second)), first))


def test_three_players_codes_and_a_broken_one_in_a_chat():
    codes = [code_of(Phone().sample(game.id)) for game in GAMES]
    gm = paste(Phone(), "\n".join(f"Player: mine is {code}." for code in [codes[0][:-30], *codes]))
    assert "1 code cannot be read. It is cut off" in gm.text("#main")
    assert sorted(names(confirm(gm))) == sorted(game.kit.sample_name for game in GAMES)
    assert names(gm.tap("Undo")) == []


def test_a_new_code_above_a_quoted_old_one(player):
    old, new = code_of(player), code_of(hurt(player, 5))
    assert confirm(paste(Phone(), f"{new}\n\n> Last week:\n> {old}")).sheet.hp.now == 10


@pytest.mark.parametrize(
    "around",
    ["{}.", "(see {})", "({}).", "<{}>", "[Roll]({})", "[url={}]it[/url]", "**{}**", '"{}",'],
)
def test_a_link_in_a_sentence(around):
    address = "#/sof/check?pool=6&tn=8&difficulty=2"
    phone = confirm(paste(Phone(), around.format(f"https://example.org/{address}")))
    assert phone.route == address


def test_several_links_beside_a_code_are_each_offered(player):
    phone = paste(Phone(), f"#/dice?expr=2d6, #/nothing/here?x=1 {code_of(player)} #/dice?expr=1d4")
    assert [each["href"] for each in phone.page.select("#main a")] == [
        "#/dice?expr=2d6",
        "#/dice?expr=1d4",
    ]
    assert "A roll request cannot be read" in phone.text("#main")
    assert names(confirm(phone)) == ["Vesper Quill"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_differences_use_no_inner_names(game):
    full = Character(id_of(1), game.id, "Full", game.kit.sample)
    shown = str(side_by_side(full, replace(full, sheet=game.kit.sheet()))[0])
    assert shown.count("<tr>") > 3
    assert not [each for each in ("_", "Tn", "Hp", "Gauge", "True", "False", "(") if each in shown]


def test_long_notes_are_shown_where_they_part():
    one = hero(1, notes=f"{'a ' * 400}dragon{' z' * 400}")
    shown = str(side_by_side(one, replace(one, notes=one.notes.replace("dragon", "wyvern")))[0])
    assert ("dragon" in shown, "wyvern" in shown, len(shown) < 600) == (True,) * 3


def test_changes_at_both_ends_of_long_notes_are_both_shown():
    middle = " ".join(f"word{n}" for n in range(45))
    one, other = hero(1, notes=f"Dragon {middle} inn"), hero(1, notes=f"Wolf {middle} castle")
    shown = str(side_by_side(one, other)[0])
    assert [word in shown for word in ("Dragon", "Wolf", " inn", "castle", "word20")] == [
        1,
        1,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("choice", "dice", "texts"),
    [
        ("Keep mine", ["9d6"], ["Gems"]),
        ("Take incoming", ["8d6"], ["Coins"]),
        ("Keep both", ["9d6", "8d6"], ["Gems", "Coins"]),
    ],
)
def test_a_favourite_or_a_list_that_has_changed_since_the_backup_is_named(choice, dice, texts):
    def house(expression, text):
        return House((), (Favourite("Fireball", expression),), (KeptList("Loot", text),))

    phone = Phone()
    phone.app.store.commit(Change(house=house("9d6", "Gems")))
    code = as_code(Parcel(ParcelKind.BACKUP, 1, house=house("8d6", "Coins")))
    shown = phone.open("#/import").fill("Code", code).text("#main")
    assert [each in shown for each in ("Fireball", "8d6", "Loot", "Coins", "Nothing new")] == [
        1,
        1,
        1,
        1,
        0,
    ]
    for name in "Fireball", "Loot":
        phone.tap(choice, f'[aria-label="What to keep of {name}"]')
    phone.act("import.apply")
    assert [each.expression for each in phone.state.house.favourites] == dice
    assert [each.text for each in phone.state.house.lists] == texts
    assert ("Nothing new" in phone.open("#/import").fill("Code", code).text()) == (
        choice != "Keep mine"
    )


# Short of room


@pytest.fixture
def crowded(player):
    for _ in range(5):
        player.open("#/").tap("Athletics").roll()
    return player


def history_of(phone):
    return list(phone.state.log.ids), list(phone.state.steps.ids)


def test_rolls_that_do_not_fit_are_left_out_with_a_warning_and_a_true_count(crowded):
    crowded.storage.quota = crowded.storage.size() + 20_000
    rolls, steps = history_of(crowded)
    # Newer than the phone's own, which would once have pushed those out.
    incoming = tuple(replace(roll(n), id=id_of(2**70 + n)) for n in range(200))
    shown = paste(crowded, as_file(Parcel(ParcelKind.BACKUP, 1, (hero(1),), incoming))).text(
        "#main"
    )
    added = len(confirm(crowded).state.log.ids) - len(rolls)
    assert 40 < added < 200
    assert f"No room for {200 - added} rolls" in shown
    assert f"Imported Hero 1, {added} rolls" in crowded.text("#message")
    assert crowded.reload().state.log.ids == rolls + [each.id for each in incoming[-added:]]
    assert history_of(crowded.tap("Undo").reload()) == (rolls, steps)


def test_characters_that_do_not_fit_push_things_out_only_when_asked(crowded):
    crowded.storage.quota = crowded.storage.size()
    before = history_of(crowded)
    crowd = tuple(hero(number, notes="n" * 2000) for number in range(1, 6))
    assert (
        "This does not fit" in paste(crowded, as_code(Parcel(ParcelKind.BACKUP, 1, crowd))).text()
    )
    assert not can_confirm(crowded)
    assert crowded.act("import.apply").alert.startswith("Storage: has no room")
    assert (history_of(crowded), len(names(crowded))) == (before, 1)
    assert len(names(confirm(crowded.tap("Import anyway")))) == 6


def test_blocked_storage_takes_an_import_into_memory(player):
    storage = MemoryStorage()
    storage.blocked = True
    assert names(confirm(paste(Phone(storage=storage), code_of(player)))) == ["Vesper Quill"]


# Files


def test_a_file_is_refused_while_its_reader_cannot_be_fetched(monkeypatch):
    phone = Phone("#/import")
    monkeypatch.setattr(phone, "load", lambda library, done: done(False))
    phone.app.take_file(2, lambda: b"{}")
    assert phone.settle().alert == "File: reading one needs a connection the first time."


# Storage cleared under an open tab


def test_a_cleared_storage_leaves_an_offer_to_export(player):
    hurt(player, 3).storage.items.clear()
    player.app.storage_changed()
    assert player.settle().text("[role=status]").startswith("Storage was cleared.")
    assert not any(".character." in key for key in player.storage.items)
    [saved] = json.loads(player.tap("Export now").files[0].data)["data"]["characters"]
    assert saved["sheet"]["hp"]["now"] == 12


def test_a_tab_that_slept_through_a_clearing_and_a_fresh_start_loses_nothing(player):
    player.storage.items.clear()
    Phone(storage=player.storage).sample("sof")
    player.app.wake()
    assert "Storage was cleared" in player.settle().text("[role=status]")
    assert not hurt(player, 3).text("[role=status]")
    assert sorted(names(player.reload())) == ["Vesper Quill", "Wren the Minstrel"]


def test_two_tabs_save_a_cleared_storage_again_only_once(player):
    other = Phone(storage=player.storage)
    player.storage.items.clear()
    other.app.wake()
    player.open("#/").tap("Athletics").roll()
    other.app.wake()
    assert (other.settle().text("[role=status]"), names(other)) == ("", ["Vesper Quill"])
