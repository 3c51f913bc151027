"""Between two phones, and onto paper."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.app.player import Player


def scan(player):
    """Read the QR code off the screen with a decoder that shares nothing with the encoder."""
    player.page.locator("#qr").evaluate("qr => qr.scrollIntoView({ block: 'center' })")
    [found] = zxingcpp.read_barcodes(
        Image.open(io.BytesIO(player.page.locator("#qr").screenshot()))
    )
    return found.text


def follow(player, address):
    assert address.startswith(player.page.url.partition("#")[0])
    return player.go(f"#{address.partition('#')[2]}")


def test_a_sheet_a_request_and_house_rules_cross_by_qr_code(player, new_player):
    gm = new_player("#/table")
    player.sample("sof").tap("Take a level 1 wound", "Share")
    follow(gm, scan(player)).sees("AddsWren the Minstrel").sees("Nothing has changed yet", "h1")
    gm.tap("Import", within="#dock").sees("copy from").sees("Base TN 7")

    gm.tap("Call for a roll", "Wits", "Difficulty 4")
    gm.page.get_by_label("Stakes").fill("Pérdu 🧭 & alone")
    follow(player, scan(gm.tap("As a link"))).sees("At stake: Pérdu 🧭 & alone")
    player.sees("7 dice · TN 7 · difficulty 4", "[data-roll]")

    gm.go("#/settings").tap("Net 1 to pass", "Share house rules")
    follow(player, scan(gm)).sees("turned on").tap("Import", within="#dock")
    player.tap("Wits").roll().sees("House rule: Net 1 to pass")


def test_a_backup_crosses_as_a_mangled_file_and_as_a_pasted_code(player, new_player, tmp_path):
    player.sample("rbf").tap("Edit").page.get_by_label("Name", exact=True).fill("Zoë 🎲")
    saved = player.tap("Done", "Settings", "Back up").download("Save a file").read_text()
    mangled = tmp_path / "backup.json.dat"
    mangled.write_text(f"{saved}\r\n", encoding="utf-16")

    other = new_player("#/import")
    fetched = []
    other.page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    other.page.locator("input[type=file]").set_input_files(mangled)
    other.sees("AddsZoë 🎲").tap("Import", within="#dock").sees("Zoë 🎲", "h1")
    assert "charset_normalizer.pack" in fetched  # so it was not there before the file was picked

    code = player.tap("Copy a backup code").clipboard()
    box = other.go("#/import").page.get_by_label("Code")
    box.fill(code[:-9])
    other.tap("Read it").sees("cut off", "[role=alert]")
    expect(box).to_have_value(code[:-9])
    box.fill(f"> {code[:50]}\n> {code[50:]}")
    other.tap("Read it").sees("Nothing new")


def test_the_share_sheet_gets_a_file_and_a_cancelled_one_is_no_backup(new_phone, new_player):
    phone = new_phone()
    phone.add_init_script(
        """navigator.canShare = () => true;
        navigator.share = async ({ files }) => {
            if (!window.willing) throw new DOMException("Cancelled", "AbortError");
            window.shared = [files[0].type, await files[0].text()];
        }"""
    )
    player = new_player(phone=phone).sample("sof").go("#/backup").tap("Share")
    player.sees("No backup has been made yet").page.evaluate("window.willing = true")
    kind, text = player.tap("Share").sees("Last backup: just now").page.evaluate("window.shared")
    assert kind == "text/plain"
    assert "Wren the Minstrel" in text


def test_copying_works_on_plain_http(open_app, host):
    url = host.url.replace("127.0.0.1", "laptop.test")
    player = Player(open_app("#/dice?expr=1d6&dice=4", url=url))
    player.roll().go("#/settings").tap("Markdown").go("#/log").press(
        player.page.locator("[data-log-entry] a")
    )
    player.tap("Copy").sees("Copied", "#message")
    box = player.go("#/import").page.get_by_label("Code")
    box.press("Control+V")
    expect(box).to_have_value(re.compile(r"Dice tray: 4.*\*\*  \n• "))
    player.sample("sof").sees("Saves belong to this address")


def test_links_times_and_files_are_true_to_the_device(new_phone, open_app, host):
    options = {"timezone_id": "Europe/London", "accept_downloads": False}
    page = new_phone(permissions=["clipboard-read", "clipboard-write"], **options).new_page()
    page.clock.set_fixed_time("2026-10-24T23:30:00Z")
    player = Player(open_app("?fbclid=abc", page=page)).sample("sof").tap("Charm").roll()
    page.clock.set_fixed_time("2026-10-27T12:00:00Z")
    player.reload().go("#/log").sees("2026-10-25 00:30")
    link = player.go("#/share").sees("only on this computer").tap("Copy the link").clipboard()
    assert link.startswith(f"{host.url}#/import?code=")
    player.go("#/backup").tap("Save a file").sees("Did the file arrive?", "#pad")
    player.sees("No backup has been made yet")


def test_the_screen_is_kept_awake_on_request(new_phone, new_player):
    phone = new_phone()
    phone.add_init_script(
        """window.held = 0;
        if (navigator.wakeLock) navigator.wakeLock.request = async () => {
            held++;
            return { released: false, release: () => held-- };
        }"""
    )
    player = new_player("#/settings", phone=phone).tap("Keep the screen awake")
    assert player.page.evaluate("held") == 1
    assert player.tap("Keep the screen awake").page.evaluate("held") == 0


def test_a_full_sheet_prints_on_one_page(player):
    player.sample("rbf").tap("Edit")
    for number in range(30):
        player.page.get_by_label("New skill").fill(f"A skill with a long name, number {number}")
        player.page.get_by_label("New skill").press("Enter")
    player.page.get_by_label("Notes").fill("A long history. " * 124)
    player.tap("Print").sees("number 29")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", player.page.pdf(format=paper))) == 1
