"""The line tells the truth, and what players roll reaches the GM's table."""

import json

import pytest

from tallybones.web.core.host import Platform
from tests.live.network import RELAY, Network
from tests.live.table import (
    Evening,
    answer_request,
    ask_everyone,
    confirm,
    hp,
    link_of,
    player,
    status,
    strip,
)
from tests.live.test_pages import event, page
from tests.live.test_upgrade import FROZEN
from tests.web.fights import hurt, next_turn, strikes
from tests.web.phone import MemoryStorage, Phone
from tests.web.steps import answer

OTHER = "ws://127.0.0.1:8"


def line(phone):
    return phone.text("#live-line")


def newer(phone):
    return event(phone, page(phone) | {"version": 3})


def with_an_unknown_field(phone):
    document = page(phone)
    document["page"]["weather"] = "rain"
    return event(phone, document)


@pytest.mark.parametrize("unreadable", [newer, with_an_unknown_field])
def test_a_page_that_cannot_be_read_names_its_phone_until_one_can(unreadable):
    evening = Evening(2)
    gm, (ada, bo), deliver = evening.gm, evening.players, evening.network.deliver
    for phone in gm, bo:
        assert line(deliver(phone, unreadable(ada))).startswith("Update Ada's phone")
        assert "Update this phone" in line(phone)
    assert line(deliver(ada, unreadable(gm))).startswith("Update The GM's phone")
    assert "cannot be read here" in gm.open("#/live").text()
    hurt(ada, "Ada", 1)
    evening.flush()
    assert line(gm.open("#/table")) == "Linked 2 players"


def test_only_the_gm_hears_of_a_newer_phone_that_wants_to_join():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    knocking = event(ada, page(ada) | {"version": 3}, key="5" * 64)
    assert "wants to join runs a newer" in line(evening.network.deliver(gm, knocking))
    assert line(evening.network.deliver(ada, knocking)).startswith("Linked")


@pytest.mark.parametrize(("number", "named"), [(0, "Ada's phone and Bo's"), (1, "The GM's phone")])
def test_a_phone_on_format_2_is_named_as_needing_the_update(number, named):
    network, frozen = Network(), FROZEN["rbf"]
    network.held = {tuple(json.loads(each)[:2]): each for each in frozen["relay"]}
    phone = Phone("#/table", storage=MemoryStorage(frozen["phones"][number]), network=network)
    network.flush()
    assert line(phone).startswith(f"Update {named}")
    assert "must update" in line(phone)


def test_a_player_is_told_when_the_gms_phone_has_not_taken_a_blow():
    evening = Evening(1).fight(count=1, tn=10, hp=20)
    gm, (ada,) = evening.gm, evening.players
    evening.network.offline.add(gm)
    ada.tap("Attack Goblin").roll(6, 6, 4)
    evening.flush()
    assert "The GM's phone has not taken your blow" in line(ada.wait(5))
    evening.network.offline.clear()
    evening.flush()
    assert (line(ada), hp(gm, "Goblin") < 20) == ("Linked Round 1 · your turn", True)


def test_a_phone_that_missed_the_unlinking_says_when_the_gm_was_last_heard():
    evening = Evening(1)
    gm, (ada,), network = evening.gm, evening.players, evening.network
    network.offline.add(ada)
    answer(gm.open("#/live").tap("Unlink the table"), "Unlink the table")
    evening.flush().network.held.clear()
    network.offline.clear()
    ada.time += 7 * 24 * 3600 * 1000 + 60_000
    ada.reload()
    evening.flush()
    assert "GM last heard 1 week ago" in line(ada)


def test_a_quiet_gm_is_mentioned_after_five_minutes_with_no_tap():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    gm.time = ada.time
    hurt(gm, "Ada", 1)
    evening.flush()
    assert "last heard" not in line(ada.wait(4 * 60))
    assert "GM last heard" in line(ada.wait(2 * 60))


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_the_answers_to_a_request_stand_together(in_a_fight):
    evening = Evening(3)
    gm, (ada, bo, cy) = evening.gm, evening.players

    def answers():
        evening.flush()
        return [
            f"{each.select_one('.label').words}: {each.select_one('b, small').words}"
            for each in gm.page.select("#answers li")
        ]

    if in_a_fight:
        evening.fight(count=1)
    ask_everyone(gm)
    assert answers() == ["Ada: Not yet", "Bo: Not yet", "Cy: Not yet"]
    answer_request(bo, 3, 5)
    answer_request(ada, 8, 7)
    cy.tap("Put the request away")
    assert answers() == ["Ada: Success", "Bo: Failure", "Cy: Did not roll"]
    bo.tap("Undo")
    assert answers()[1] == "Bo: Not yet"
    answer_request(bo, 7, 7)
    gm.reload()
    assert answers()[1] == "Bo: Success"
    gm.tap("Put the answers away")
    assert answers() == []
    assert "Swim" in ask_everyone(gm, "Swim").text("#lead")


def test_a_disastrous_defence_brings_the_choice_to_the_gm_alone():
    evening = Evening(1).fight(count=1, damage="1d6")
    gm, (ada,) = evening.gm, evening.players
    strikes(next_turn(gm))
    gm.open("#/log")
    answer_request(evening.flush().players[0], 1, 1, 4)
    evening.flush()
    assert "GM: double damage" not in ada.text()
    gm.tap("Linked Your choice: Ada").tap("GM: double damage")
    evening.flush()
    assert hp(ada, "Ada") == 15 - 2 * 6  # the most that 1d6 can do, with no armour
    assert "GM: break armour" not in gm.text()


def test_a_lost_versus_outside_a_fight_brings_the_wound_to_the_gm():
    evening = Evening(1, "sof")
    gm, (ada,) = evening.gm, evening.players
    weapon = ada.sheet.weapons[0].name
    ada.open(f"#/sof/versus?weapon={weapon}&pool=2&foe_pool=2&dice=2,2&foe_dice=9,9").roll()
    evening.flush()
    assert (ada.outcome, "Wound" in ada.text("#lead .buttons")) == ("loss", False)
    answer(gm.tap("Wound", within="#lead"), "2")
    evening.flush()
    assert [each.level for each in ada.sheet.wounds] == [2]
    assert not gm.text("#lead")


def test_news_is_short_and_goes_by_itself():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    for amount in range(1, 7):
        hurt(gm, "Ada", amount)
        evening.flush().gm.tap("Undo")
        evening.flush()
    assert len(ada.page.select("#live-news p")) == 2
    assert "HP −6" in strip(ada.wait(30))
    assert not ada.wait(30).page.select("#live-news")


def test_a_linked_gms_screen_stays_on_unless_switched_off():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    gm.platform = Platform(can_stay_awake=True)
    assert (gm.reload().awake, ada.awake) == (True, False)
    assert not gm.open("#/live").tap("Keep this screen on").awake
    assert gm.tap("Keep this screen on").awake
    assert not answer(gm.tap("Unlink the table"), "Unlink the table").awake


def test_safari_on_an_iphone_offers_to_copy_the_invite_for_the_app():
    invite, address = Evening(0).invite, "https://example.org/"
    safari = Phone(invite, platform=Platform(address, ios=True))
    assert "28 days" in safari.text()
    assert safari.tap("Copy the invite").clipboard == address + invite
    for platform in Platform(ios=True, installed=True), Platform():
        assert "Copy the invite" not in Phone(invite, platform=platform).text()


def test_the_relays_change_under_a_linked_table_and_a_sleeper_follows():
    evening = Evening(2)
    gm, (_, bo), network = evening.gm, evening.players, evening.network

    def relays():
        return [network.wires[each].load.relays for each in evening.flush().phones]

    network.offline.add(bo)
    gm.open("#/live").fill("Relays, one to a line", "ws://far.example").tap("Use these relays")
    assert "needs wss://" in gm.alert
    gm.fill("Relays, one to a line", OTHER).tap("Use these relays")
    assert relays() == [(OTHER, RELAY), (OTHER,), (RELAY,)]
    network.offline.clear()
    assert relays() == [(OTHER,)] * 3
    assert "Relays: 1 of 1 working" in gm.text()


def test_a_phone_that_no_old_relay_reaches_scans_the_invite_again():
    evening = Evening(1)
    (ada,), me = evening.players, link_of(evening.players[0]).me
    ada.open(evening.invite.replace("%3A7", "%3A8"))
    assert (ada.text(".live-relays"), OTHER in evening.network.contacted) == (OTHER, False)
    confirm(ada)
    assert (link_of(ada).invite.relays, link_of(ada).me) == ((OTHER,), me)


def test_offline_comes_with_advice():
    evening = Evening(0)
    ada = confirm(player(evening.network, "Ada").open(evening.invite)).open("#/live")
    evening.network.offline.add(ada)
    evening.flush()
    assert (status(ada), "Check this phone's connection" in ada.text()) == ("offline", True)
    ada.platform = Platform(ios=True)
    assert "Safari may refuse a ws:// relay" in ada.open("#/live").text()


def test_a_page_is_signed_again_well_before_it_expires():
    evening = Evening(1)
    gm, before = evening.gm, link_of(evening.gm).signed
    gm.time += 24 * 3600 * 1000
    assert link_of(gm.reload()).signed == before
    gm.time += 7 * 24 * 3600 * 1000
    assert link_of(gm.reload()).signed > before + 7 * 24 * 3600
