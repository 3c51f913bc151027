import json

from tests.web.phone import Phone
from tests.web.steps import copy_as, group_form


def gm(game="rbf"):
    return Phone().sample(game).sample(game).open("#/table")


def sheet_code(player):
    return player.open("#/").tap("Edit").tap("Share").tap("Copy a code").clipboard


def take(phone, code):
    return phone.open("#/import").fill("Code", code)


def test_an_empty_table_says_how_to_gather_a_party_and_then_joins_the_tabs():
    phone = Phone("#/table")
    assert "Gather your party" in phone.text()
    assert "Table" in phone.open("#/").text("#nav")
    assert "Table" not in phone.open("#/settings").tap("Show the Table tab").text("#nav")


def test_a_newer_copy_replaces_the_old_and_an_older_one_is_passed_over():
    player, table = Phone().sample("rbf"), Phone("#/table")
    old = sheet_code(player)
    table.time = player.time
    take(table, old).tap("Import", "#dock")
    table.time = player.time = player.time + 2 * 3_600_000
    assert "copy from 2 h ago" in table.open("#/table").text(".member")

    player.open("#/").tap("Take damage").tap("5", "#pad")
    take(table, sheet_code(player)).tap("Import", "#dock")
    assert len(table.page.select(".member")) == 1
    assert table.named("Vesper Quill").sheet.hp.now == 10
    assert take(table, old).page.select_one("#dock .primary")["aria-disabled"]


def test_the_party_is_changed_in_place():
    phone = gm()
    second = phone.named("Vesper Quill 2").id
    phone.tap("Take damage", f"#seat-{second}").tap("6", "#pad")
    assert [phone.named(n).sheet.hp.now for n in ("Vesper Quill", "Vesper Quill 2")] == [15, 9]
    assert phone.route == "#/table"


def test_one_roll_for_many_gives_each_a_result_and_all_one_undo():
    phone = gm().tap("Defend", "#dock").act("form.set?damage=9").roll(8, 8, 1, 1)
    assert phone.text(".result .who, .result h2") == (
        "Vesper Quill Critical success Vesper Quill 2 Critical failure"
    )
    assert phone.named("Vesper Quill 2").sheet.hp.now == 6
    assert phone.tap("Undo").named("Vesper Quill 2").sheet.hp.now == 15
    assert [entry.undone for entry in phone.state.log.newest_first()] == [True, True]


def test_many_enter_real_dice_each_in_turn():
    phone = gm().tap("Defend", "#dock").act("form.set?damage=9").tap("Real dice")
    phone.tap("8", "#pad").tap("7", "#pad")
    assert phone.text("#pad h2").startswith("Vesper Quill 2.")
    phone.tap("1", "#pad").tap("1", "#pad")
    assert phone.text(".result h2") == "Success Critical failure"


def test_amending_one_of_many_leaves_the_others_alone():
    phone = gm().tap("Defend", "#dock").act("form.set?damage=9").roll(5, 5, 5, 5)
    phone.tap("Amend").tap("TN 12")
    assert [phone.named(n).sheet.hp.now for n in ("Vesper Quill", "Vesper Quill 2")] == [12, 7]


def test_only_the_ticked_and_the_present_take_part():
    phone = gm("sof").tap("Include Wren the Minstrel 2").tap("Rest").tap("Forced march")
    names = ("Wren the Minstrel", "Wren the Minstrel 2")
    assert [phone.named(name).sheet.fatigue for name in names] == ["slight", "none"]
    phone.tap("Set up the table").tap("Wren the Minstrel", ".seat").tap("Done")
    assert phone.text(".member h3") == "Wren the Minstrel 2"


def test_foes_come_in_groups_stay_off_the_players_list_and_leave_together():
    phone = gm().tap("Foes")
    assert phone.tap("Add to the table").alert == "Name: cannot be empty."
    phone.fill("Name", "bandit").tap("How many: 1").tap("4", "#pad")
    phone.tap("TN 10").tap("HP 5").tap("1d6").tap("Add to the table")
    assert "bandit × 4" in phone.text("h2")
    assert "bandit" not in phone.open("#/characters").text()
    assert len(phone.open("#/table").tap("Remove bandit × 4").state.characters.ids) == 2


def test_a_call_s_chances_count_each_character_s_condition():
    phone = Phone().sample("sof").tap("Take a level 2 wound").sample("sof").open("#/call")
    wounded, fresh = (
        [cell.text for cell in row.select("td")] for row in phone.page.select("tbody tr")
    )
    assert (wounded[1], fresh[1]) == ("58%", f"{57 / 64:.0%}")  # Charm 6 at difficulty 2


def test_a_request_is_completed_by_the_players_own_sheet():
    table = gm("sof").tap("Call for a roll").tap("Wits").tap("Difficulty 4")
    table.fill("Intent", "Read the map").fill("Stakes", "Lost at dusk").tap("As a link")
    for text in (table.tap("Copy a code").clipboard, table.tap("Copy the link").clipboard):
        player = take(Phone().sample("sof").tap("Slight"), f"Roll this: {text} please")
        assert "Lost at dusk" in player.text("#main")
        player.tap("Open it")
        assert player.text("[data-roll] small") == "7 dice · TN 7 · difficulty 4"
        assert not player.state.log.ids
        assert "At stake: Lost at dusk" in player.roll().text("#lead")


def test_a_request_asks_about_a_name_that_the_sheet_lacks():
    player = Phone().sample("sof").open("#/sof/check?use=Stealth&difficulty=3")
    assert "has no “Stealth”" in player.alert
    assert not player.roll().state.log.ids
    assert player.tap("Agility").text("[data-roll] small") == "5 dice · TN 6 · difficulty 3"


def test_house_rules_cross_to_another_phone_both_on_and_off():
    code = Phone("#/settings").tap("Net 1").tap("Share house rules").tap("Copy a code").clipboard
    player = take(Phone("#/settings").tap("Strictly under"), code)
    assert player.state.house.switched == ("monster.strictly-under",)
    assert "Strictly under House rule, turned off" in player.text("#main")
    assert player.tap("Import", "#dock").state.house.switched == ("sof.net-one",)


def test_a_secret_roll_is_left_out_of_everything_shared():
    phone = Phone().sample("rbf").open("#/table").tap("Call for a roll").tap("Secret roll")
    phone.dice.queue(1, 1)
    phone.fill("Intent", "ambush").tap("Roll here")
    assert "Copy" not in phone.text("#lead")
    phone.tap("Mishap")
    phone.open("#/rbf/check?intent=in%20the%20open").roll()
    assert "ambush" in phone.open("#/log").text()
    phone.tap("Export CSV").open("#/chapters").tap("Copy for the chat").tap("Save as Markdown")
    phone.open("#/backup").tap("Save a file")
    for text in (phone.clipboard, *(file.data.decode() for file in phone.files)):
        assert "in the open" in text
        assert "ambush" not in text
        assert "Mishap" not in text
    assert len(json.loads(phone.files[2].data)["data"]["rolls"]) == 1


def test_a_chapter_s_copy_holds_this_evening_and_can_restore_the_party():
    phone = Phone().sample("sof").open("#/sof/check?intent=Last%20week").roll()
    phone.time += 7 * 24 * 3_600_000
    phone.open("#/journal").tap("Begin the next chapter")
    phone.open("#/edit?only=projects").fill("New project", "Ballad").tap("Add project")
    phone.open("#/").tap("Take a level 2 wound").tap("Wits").roll(*[9] * 7)
    phone.open("#/sof/check?intent=Sing").roll().open("#/chapters").tap("Add a restore code")
    recap = copy_as(phone, "Markdown", "Copy for the chat").clipboard
    assert all(told in recap for told in ("Wits", "Sing", "level 2 wound", "Ballad"))
    assert not any(told in recap for told in ("Last week", "erified"))
    assert take(Phone(), recap).tap("Import", "#dock").character == phone.character


def test_a_roll_for_many_is_the_same_roll_for_each():
    phone = gm("sof").open("#/").tap("Edit").tap("Remove Charm").open("#/table")
    group_form(phone).tap("Wits").roll()
    assert [entry.title for entry in phone.state.log.newest_first()] == ["Wits", "Wits"]


def test_a_horde_is_shown_a_page_at_a_time():
    phone = Phone()
    for name in ("Rat", "Bat"):
        phone.open(f"#/foes?game=rbf&name={name}&count=20&tn=10&hp=8&damage=1d6").tap(
            "Add to the table"
        )
    assert len(phone.page.select(".member")) == 24
    assert len(phone.tap("Show more").page.select(".member")) == 40
    assert "Show more" not in phone.text()
