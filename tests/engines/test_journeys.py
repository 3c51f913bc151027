"""The main journeys, in the engines that Playwright's suite does not cover."""

import io

import zxingcpp
from PIL import Image
from selenium.webdriver import Keys

from tests.engines.player import Player
from tests.relay import relaying
from tests.web.phone import Phone

SONG = "#/sof/check?pool=6&tn=8&difficulty=2"


def test_an_evening_in_each_game_survives_a_reload(player):
    player.go(f"{SONG}&dice=10,8,7,6,1,1")
    assert float(player.find("[data-odds=success]").get_attribute("data-p")) == 0.579825
    player.roll().gets("success").tap("Amend", "Difficulty 3").sees("Fumble")
    player.sample("sof").tap("Take a level 2 wound").sees("8Base TN").tap("Undo").sees("6Base TN")

    player.sample("monster").tap("Xenobiology", "Spend 1", "Real dice").key(3).gets("success")
    player.go("#/monster/attack?base=3&modifier=-1&front=2&rear=2&hp=3&dice=1,3&draw=op,hp,hp")
    player.roll().gets("penetration").sees("2 defensive OP and 1 HP left")

    player.sample("rbf").tap("Ember dart").roll().tap("Play", "Take damage").key(12)
    player.reload().sees("HP3 / 15").sees("EP5 / 6").has_logged(4)


def test_a_character_is_typed_in_and_a_backup_is_imported(player, tmp_path):
    player.tap("New")
    player.find("input[aria-label=Name]").send_keys("Zoë <b>", Keys.TAB)
    player.find('[aria-label="New attribute"]').send_keys("Nerve", Keys.ENTER)
    player.tap("Done").sees("Zoë <b>", "h1").tap("Nerve").roll().sees("4 dice: Nerve 4")

    backup = tmp_path / "backup.txt"
    backup.write_bytes(Phone().sample("rbf").act("backup.file").files[0].data)
    player.go("#/import").find("[type=file]").send_keys(str(backup))
    player.sees("Vesper Quill").tap("Import", within="#dock").reload().sees("Vesper Quill", "h1")


def test_a_gm_rolls_for_the_party_and_sends_a_request(player):
    player.sample("rbf").go("#/table").tap("Foes")
    player.find("[name=name]").send_keys("Bandit")
    player.tap("How many: more", "TN 10", "HP 5", "1d6", "Add to the table").sees("Bandit × 2")
    player.tap("Include Bandit", "Defend").roll().sees("2 characters", "h1")

    player.go("#/table").tap("Call for a roll", "As a link")
    picture = player.driver.get_screenshot_as_png()
    [symbol] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    player.driver.get(symbol.text)
    player.settle().roll().has_logged(3)


def test_a_round_of_a_fight_outlasts_a_restart(player):
    player.sample("rbf").go("#/foes?game=rbf&name=Ogre&hp=99&tn=10&damage=1d6").tap(
        "Add to the table"
    )
    player.press(player.find("[data-start-fight]")).tap("Vesper Quill attacks", within="#dock")
    player.tap("Real dice").key(5, 5, 7).gets("success").sees("HP 92/99")
    player.press(player.find("#dock [data-next]")).tap("Ogre attacks", within="#dock")
    player.sees("Dodge against Ogre").press(player.find("#dock [data-next]")).reload()
    assert player.find("[data-round]").get_attribute("data-round") == "2"


def test_two_engines_link_up_and_trade_blows(player, other_driver, host):
    gm, guest = player, Player(other_driver, host.url).sample("rbf")
    with relaying() as relay:
        gm.go(f"#/live?game=rbf&relay={relay.url}").press(gm.find("[data-confirm]"))
        invite = gm.find("[data-invite]").get_attribute("data-invite")
        guest.go(invite[invite.index("#") :]).press(guest.find("[data-confirm]")).sees("The party")
        gm.go("#/foes?game=rbf&name=Ogre&hp=99&tn=10&damage=1d6").tap("Add to the table")
        gm.sees("Vesper Quill").press(gm.find("[data-start-fight]"))

        guest.tap("Attack Ogre", "Real dice").key(5, 5, 7).gets("success")
        gm.sees("HP 92/99").press(gm.find("#dock [data-next]")).tap("Ogre attacks", within="#dock")
        guest.press(guest.find("#live-request .button")).sees("Dodge against Ogre")
        gm.go("#/log").sees("Dodge against Ogre")


def test_a_later_visit_needs_no_server_and_restores_the_snapshot(player, host):
    player.find("html[data-offline][data-snapshot=made]")
    host.files.clear()
    player.reload().find("html[data-snapshot=restored]")
    player.go(f"{SONG}&dice=10,8,7,6,1,1").roll().gets("success").find("[data-odds]")
