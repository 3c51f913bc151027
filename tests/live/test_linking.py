"""Linking, joining, leaving, and what each phone says about it."""

import subprocess
import sys

import htpy as h
import pytest
from markupsafe import Markup

from tallybones.live import codes
from tallybones.live.invite import PUBLIC_RELAYS
from tallybones.web.core.host import Platform
from tallybones.web.sharing import handover
from tests.live.network import RELAY, Network
from tests.live.table import Evening, confirm, hp, invite_of, link_of, log, player, status, strip
from tests.web.fights import hurt, spoken
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import answer


def seated(evening):
    return evening.gm.open("#/live").text(".card:has(h2:lexbor-contains('At the table'))")


def test_nothing_is_contacted_until_each_phone_agrees():
    network = Network()
    gm = Phone(f"#/live?game=rbf&relay={RELAY}", network=network)
    assert RELAY in gm.text(".live-relays")
    assert "network address" in gm.text()
    assert (network.contacted, status(gm)) == (set(), None)
    invite = invite_of(confirm(gm))
    network.contacted.clear()
    ada = player(network, "Ada").open(invite)
    assert RELAY in ada.text(".live-relays")
    assert (network.contacted, status(ada)) == (set(), None)
    taps = ada.taps
    confirm(ada)
    network.flush()
    assert (ada.taps - taps, network.contacted) == (1, {RELAY})
    assert (status(gm), status(ada), hp(gm, "Ada")) == ("current", "current", 15)


def test_the_offer_names_public_relays_or_the_one_beside_the_site():
    assert Phone("#/live?game=rbf").text(".live-relays").split() == list(PUBLIC_RELAYS)
    served = Platform("http://192.168.1.5:8642/", relay="ws://192.168.1.5:8643")
    assert Phone("#/live?game=rbf", platform=served).text(".live-relays") == served.relay
    built = Platform(usual_relays="wss://one.example wss://two.example")
    assert Phone("#/live?game=rbf", platform=built).text(".live-relays") == built.usual_relays


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("https://relay.example", "is not an address"),
        ("wss://relay.example:99999", "is not an address"),
        ("wss://user@relay.example", "is not an address"),
        ("ws://relay.example", "needs wss://"),
        (",", "name 1 to 6"),
        (" ".join(f"wss://r{n}.example" for n in range(7)), "name 1 to 6"),
    ],
)
def test_a_bad_list_of_relays_is_refused_and_left_as_typed(typed, cause):
    gm = Phone(f"#/live?game=rbf&relay={RELAY}", network=Network())
    gm.fill("Relays, one to a line", typed)
    assert cause in gm.alert
    assert cause in gm.act("live.open").alert
    assert (gm.value("Relays, one to a line"), gm.network.contacted) == (typed, set())


def test_a_cut_invite_is_refused():
    evening = Evening(0)
    ada = player(evening.network, "Ada").open(evening.invite.replace("&game", "f&game"))
    assert ada.alert == "Invite: is cut off or damaged. Scan it again."


def test_linking_says_so_if_its_code_cannot_be_fetched():
    gm = confirm(Phone(f"#/live?game=rbf&relay={RELAY}"))
    assert "needs a connection the first time" in gm.alert
    assert status(gm) is None


def test_an_invite_can_be_pasted_and_a_newcomer_needs_no_character():
    evening = Evening(0)
    phone = Phone("#/import", network=evening.network)
    phone.fill("Code", f"Join us: https://example.org/{evening.invite}.").tap("Join with a sample")
    evening.flush()
    assert hp(evening.gm, "Vesper Quill") == 15


def test_the_state_is_told_honestly_and_offline_play_arrives_once():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(ada, "Ada", 2)
    assert status(ada) == "sending"
    evening.network.offline.add(ada)
    evening.flush()
    hurt(gm, "Ada", 3)
    ada.open("#/rbf/check?skill=1&tn=9").roll(4, 4).reload()
    evening.flush()
    assert (status(ada), status(gm), hp(ada, "Ada")) == ("offline", "current", 13)
    assert "Waiting for Ada" in strip(gm)
    gm.time += 5 * 60_000
    assert "Last heard 5 min" in seated(evening)
    evening.network.offline.clear()
    evening.flush()
    ada.reload()
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada"), len(log(gm))) == (10, 10, 1)
    assert "Waiting" not in strip(gm.open("#/table"))


def test_house_rules_follow_the_gms_and_go_with_the_link():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    gm.tap("Set up the table").tap("The lowest roll can pass")
    evening.flush()
    assert ada.open("#/rbf/check?skill=5&tn=5").roll(1, 1).outcome == "success"
    answer(ada.open("#/live").tap("Leave the table"), "Leave the table")
    assert ada.open("#/rbf/check?skill=5&tn=5").roll(1, 1).outcome == "critical-failure"


def test_a_player_who_leaves_keeps_the_sheet_and_nothing_else():
    evening = Evening(2).fight(count=1)
    gm, (ada, _) = evening.gm, evening.players
    last = evening.network.wires[ada].load.own[0]
    answer(ada.open("#/live").tap("Leave the table"), "Leave the table")
    hurt(ada, "Ada", 4)
    evening.flush()
    assert status(ada) is None
    assert not [key for key in ada.storage.items if ".live" in key]
    assert not evening.network.wires[ada].load.relays
    assert [each.name for each in ada.state.characters.newest_first()] == ["Ada"]
    assert (hp(ada, "Ada"), hp(gm, "Ada")) == (11, 15)
    assert "Ada has left." in strip(gm)
    evening.network.deliver(gm, last)
    assert "Ada" not in seated(evening)
    confirm(ada.open(evening.invite))
    evening.flush()
    assert hp(gm, "Ada") == 11


def test_a_removed_phone_can_read_no_more_and_a_sleeping_one_follows():
    evening = Evening(3)
    gm, (ada, bo, cy), network = evening.gm, evening.players, evening.network
    network.offline.add(cy)
    old = link_of(ada).topic
    answer(gm.open("#/live").tap("Remove Ada"), "Remove the phone")
    evening.flush()
    answer(gm.tap("Remove Bo"), "Remove the phone")
    hurt(gm, "Cy", 2)
    evening.flush()
    network.offline.clear()
    network.held.clear()  # and the relay has lost the way to the new secrets
    evening.flush()
    assert (status(ada), status(bo), status(cy)) == (None, None, "current")
    assert "no seat there now" in strip(ada)
    assert link_of(cy).topic == link_of(gm).topic != old
    assert hp(cy, "Cy") == 13
    confirm(ada.tap("Put the news away").open(evening.invite))
    evening.flush()
    assert "Ada" not in seated(evening)
    assert status(ada) is None


def test_unlinking_tells_the_players_and_leaves_the_gm_their_copies():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    answer(gm.open("#/live").tap("Unlink the table"), "Unlink the table")
    evening.flush()
    assert (status(gm), status(ada)) == (None, None)
    assert "The GM has unlinked the table" in strip(ada.reload())
    assert hp(hurt(gm, "Ada", 5), "Ada") == 10
    ada.tap("Put the news away")
    assert not [key for phone in (gm, ada) for key in phone.storage.items if ".live" in key]


def test_a_replacement_phone_needs_the_gms_word_and_unseats_the_old_one():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    items = {key: text for key, text in ada.storage.items.items() if ".live" not in key}
    spare = hurt(Phone(storage=MemoryStorage(items), network=evening.network), "Ada", 6)
    confirm(spare.open(evening.invite))
    evening.flush()
    assert hp(gm, "Ada") == 15
    assert "Waiting for a seat" in strip(spare)
    gm.open("#/live").tap("Give it the seat")
    evening.flush()
    assert (hp(gm, "Ada"), status(ada), status(spare)) == (9, None, "current")
    hurt(gm, "Ada", 1)
    evening.flush()
    assert (hp(spare, "Ada"), hp(ada, "Ada")) == (8, 15)


def test_a_wiped_relay_is_refilled_with_an_absent_phones_page():
    evening = Evening(2)
    ada, _ = evening.players
    hurt(ada, "Ada", 4)
    evening.flush().network.held.clear()
    evening.network.offline.add(ada)
    cy = confirm(player(evening.network, "Cy").open(evening.invite))
    evening.flush()
    assert "Ada HP 11/15" in cy.text(".fight")
    assert spoken(cy)["Ada"] == "of the party"


def test_with_no_signal_pages_cross_by_hand_and_are_taken_once():
    evening = Evening(0)
    gm, ada = evening.gm, confirm(player(evening.network, "Ada").open(evening.invite))

    def hand(giver, taker):
        giver.open("#/live").tap("No signal?").tap("Copy a code")
        code = "\n".join(giver.clipboard[n : n + 60] for n in range(0, len(giver.clipboard), 60))
        return confirm(taker.open("#/import").fill("Code", f"Here:\n{code}"))

    hand(ada, gm)
    assert ada.page.select_one("#qr svg")
    hurt(gm, "Ada", 4)
    assert hp(hand(gm, ada), "Ada") == 11
    again = confirm(ada.open("#/import").fill("Code", gm.clipboard))
    assert "has it already" in again.alert
    assert hp(hand(gm, ada), "Ada") == 11
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada")) == (11, 11)
    assert ada.open(f"#/live?page={gm.clipboard[:50]}-END").alert.startswith("Code: is ")
    assert "another table" in hand(Evening(0).gm, ada).alert


def test_a_long_spell_offline_still_fits_qr_codes_and_no_roll_is_missed():
    evening = Evening(2)
    gm, (ada, _) = evening.gm, evening.players
    for _ in range(12):
        ada.open("#/rbf/check?use=Athletics&tn=12").roll()

    def hand(giver, taker):
        giver.open("#/live").tap("No signal?").tap("Copy the link")
        assert giver.page.select_one("#qr svg")
        confirm(taker.open(giver.clipboard[giver.clipboard.index("#") :]))

    hand(ada, gm)
    first = len(log(gm))
    hand(gm, ada)
    hand(ada, gm)
    assert 0 < first < len(log(gm)) <= 12
    evening.flush()
    assert [each.report for each in log(gm)] == [each.report for each in log(ada)]
    assert link_of(gm).missed == 0


def test_a_page_is_scanned_in_parts_in_any_order_and_across_tabs(monkeypatch):
    monkeypatch.setattr(handover, "_qr", lambda address: Markup(h.svg(data_address=address)))
    monkeypatch.setattr(codes, "LONGEST_PART", 300)  # the tests' envelopes are short
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(gm, "Ada", 4).open("#/live").tap("No signal?")
    parts = [gm.press(e).page.select_one("#qr svg")["data-address"] for e in gm.controls(".chips")]
    first, *others = (each[each.index("#") :] for each in parts)
    for each in reversed(others):
        assert "Now scan part 1" in ada.open(each).text()
        assert not ada.page.select("[data-confirm]")
    assert hp(confirm(Phone(first, storage=ada.storage, network=evening.network)), "Ada") == 11
    assert ada.open("#/live?part=3.2.1&page=A").alert == "Code: is damaged. Scan it again."


def test_only_the_tab_in_use_publishes():
    evening = Evening(1)
    (ada,), wires = evening.players, evening.network.wires
    second = Phone("#/", storage=ada.storage, network=evening.network)
    ada.app.storage_changed()
    assert not wires[ada.settle()].load.relays
    hurt(evening.gm, "Ada", 2)
    evening.flush()
    assert (hp(second, "Ada"), status(second), status(ada)) == (13, "current", "offline")
    hurt(ada, "Ada", 1)
    second.app.storage_changed()
    evening.flush()
    assert (hp(evening.gm, "Ada"), status(ada)) == (12, "current")


def test_keys_stay_out_of_everything_that_is_exported():
    evening = Evening(1).fight(count=1)
    for phone in evening.phones:
        link = link_of(phone)
        phone.act("backup.file").act("backup.raw").act("log.csv")
        phone.open("#/chapters?restore=1").act("chapters.copy")
        exported = b"".join(each.data for each in phone.files).decode() + phone.clipboard
        assert "Ada" in exported
        assert link.key not in exported
        assert link.invite.secret not in exported
    assert b"Goblin" not in evening.players[0].files[0].data


def test_someone_who_never_links_imports_none_of_it():
    script = """
import sys, warm
from tests.web.fights import goblins, started, strikes
strikes(started(goblins()).open("#/log").open("#/table"), at="Goblin").roll().act("undo.steps")
print([name for name in sys.modules if ".live" in name])
"""
    path = "import sys; sys.path[:0] = ['py', '.']\n"
    ran = subprocess.run([sys.executable, "-c", path + script], capture_output=True, text=True)  # noqa: PLW1510
    assert ran.stdout == "[]\n", ran.stderr
