"""Scenes, calls, trackers and gifts on linked phones."""

import random

import pytest

from tallybones.play import recorder
from tests.live.network import in_plain
from tests.live.table import Evening, answer_request, confirm, hp, invite_of, link_of, status, strip
from tests.web.scenes import (
    awarded,
    begun,
    count,
    offered,
    scene_on,
    stashed,
    table_of,
    trackers_on,
    with_a_chase,
)
from tests.web.steps import answer, told


@pytest.fixture
def evening():
    evening = Evening(2)
    begun(with_a_chase(evening.gm), "Rooftops")
    return evening.flush()


def asked(evening):
    evening.gm.tap("Leap the gap", ".scene").tap("Ask the phones")
    return evening.flush()


def held(evening, thing):
    """By each player on their own phone, and in the stash on the GM's."""
    sheets = *(each.sheet for each in evening.players), table_of(evening.gm).stores
    return [count(each, thing) for each in sheets]


def test_only_the_name_the_text_and_the_open_trackers_leave_the_gm_s_phone(evening):
    gm, (ada, _) = evening.gm, evening.players
    gm.tap("Patrol: more").tap("Traitor's nerve: more")
    evening.flush()
    assert (scene_on(ada.open("#/table")), trackers_on(ada)) == ("Rooftops", {"Patrol": 1})
    assert "Tiles slide underfoot." in ada.text()
    sent = " ".join(
        str(in_plain(each)) for each in evening.network.written if "Rooftops" in str(in_plain(each))
    )
    assert "Patrol" in sent
    for secret in "duke", "Traitor", "The cells", "Leap the gap", "Whistles", "Keycard":
        assert secret not in sent


def test_a_player_sees_the_intent_the_stakes_and_their_odds_and_the_answers_gather(evening):
    gm, (ada, bo) = asked(evening).gm, evening.players
    assert "Leap the gap At stake: A long drop" in strip(ada)
    assert "2% Crit. success 31% Success" in strip(ada)  # 21 of 64 throws of 2d8 reach 11
    answer_request(ada, 3, 4)
    evening.flush()
    assert gm.text("#answers") == "Ada Failure 8 against TN 12, 4 short Bo Not yet"
    gm.tap("On a failure", ".outcomes")
    answer_request(bo, 2, 3)
    evening.flush()
    assert offered(gm) == ["On a failure Harm 3 to Bo"]  # the patrol comes on only once
    gm.tap("On a failure", ".outcomes")
    evening.flush()
    assert (hp(ada, "Ada"), hp(bo, "Bo"), trackers_on(bo.open("#/table"))) == (
        12,
        12,
        {"Patrol": 2},
    )
    assert told(ada.open("#/journal")).count("The GM Whistles below.") == 1


def test_a_player_s_undo_of_their_answer_is_told_to_the_gm_who_has_acted_on_it(evening):
    gm, (ada, _) = asked(evening).gm, evening.players
    answer_request(ada, 3, 4)
    evening.flush().gm.tap("On a failure", ".outcomes")
    evening.flush()
    ada.tap("Undo")
    evening.flush()
    gm.tap("Take it back")
    evening.flush()
    assert (hp(ada, "Ada"), trackers_on(ada.open("#/table"))) == (15, {"Patrol": 0})


def test_the_gm_s_undo_withdraws_a_call_and_a_scene(evening):
    gm, (ada, _) = asked(evening).gm, evening.players
    gm.tap("Undo").tap("Undo")
    evening.flush()
    assert "Leap" not in strip(ada.open("#/table"))
    assert scene_on(ada) is None


def test_a_thing_passes_from_phone_to_phone_and_undo_brings_it_back(evening):
    gm, (ada, bo) = evening.gm, evening.players
    answer(stashed(gm, "Keycard").tap("Give Keycard"), "Ada")
    evening.flush()
    answer(ada.open("#/").tap("Give Keycard"), "Bo")
    evening.flush()
    assert held(evening, "Keycard") == [0, 1, 0]
    assert "Ada gives Keycard to Bo" in bo.text()
    ada.tap("Undo")
    assert held(evening.flush(), "Keycard") == [1, 0, 0]


def test_of_two_who_take_the_last_thing_one_gets_it_and_the_other_is_told(evening):
    stashed(evening.gm, "Keycard")
    evening.flush()
    for phone in evening.players:
        phone.open("#/table").tap("Take Keycard")
    evening.flush()
    assert sorted(held(evening, "Keycard")) == [0, 0, 1]
    [loser] = (each for each in evening.players if not count(each.sheet, "Keycard"))
    assert "no “Keycard” left to give" in loser.text()


def test_a_gift_that_has_been_spent_cannot_be_undone_into_a_second(evening):
    ada, bo = evening.players
    awarded(evening.gm, "Coins", 5)
    evening.flush()
    answer(ada.open("#/").tap("Give Coins"), "Bo", "All 5")
    evening.flush()
    answer(bo.open("#/").tap("Give Coins"), "The party's stash", "All 10")
    ada.tap("Undo")
    assert sum(held(evening.flush(), "Coins")) == 10


def armoury(evening):
    """The weapons of each player on their own phone, and those in the stash on the GM's."""
    held = *(each.sheet.weapons for each in evening.players), table_of(evening.gm).stores.stashed
    return [[weapon.name for weapon in each] for each in held]


def test_a_weapon_crosses_the_link_and_only_one_of_two_players_gets_it_from_the_stash(evening):
    ada, bo = evening.players
    answer(ada.open("#/").tap("Give Sabre"), "Bo")
    assert armoury(evening.flush()) == [[], ["Sabre", "Sabre 2"], []]
    answer(bo.open("#/").tap("Give Sabre 2"), "The party's stash")
    assert armoury(evening.flush()) == [[], ["Sabre"], ["Sabre 2"]]
    for each in ada, bo:
        each.open("#/table").tap("Take Sabre 2")
    assert sorted(map(len, armoury(evening.flush()))) in ([0, 1, 1], [0, 0, 2])


def removed(evening, phone):
    answer(evening.gm.open("#/live").tap(f"Remove {phone.character.name}"), "Remove the phone")
    evening.network.offline.clear()
    return evening.flush()


def back(evening, phone):
    confirm(phone.open(invite_of(evening.gm)))
    for seat in evening.flush().gm.open("#/live").page.select("[data-seat]"):
        if evening.gm.press(seat).page.select("#pad"):
            answer(evening.gm, "Take the incoming")
    return evening.flush()


@pytest.fixture
def keycard(evening):
    """The evening, with a keycard on Ada's sheet."""
    answer(stashed(evening.gm, "Keycard").tap("Give Keycard"), "Ada")
    return evening.flush()


def heard_only_by(evening, phone):
    """The phone hears what has been written, and nobody hears its answer."""
    evening.network.offline = {phone}
    for envelope in list(evening.flush().network.held.values()):
        evening.network.deliver(phone, envelope)


def test_a_gift_taken_unheard_by_a_phone_that_is_then_removed_is_not_doubled(keycard):
    ada, bo = keycard.players
    answer(ada.open("#/").tap("Give Keycard"), "Bo")
    heard_only_by(keycard, bo)
    assert held(keycard, "Keycard") == [0, 1, 0]
    assert held(back(removed(keycard, bo), bo), "Keycard") == [1, 0, 0]
    assert count(keycard.gm.named("Bo").sheet, "Keycard") == 0


def test_an_undo_taken_unheard_by_a_phone_that_is_then_removed_loses_nothing(keycard):
    ada, bo = keycard.players
    answer(ada.open("#/").tap("Give Keycard"), "Bo")
    keycard.flush()
    ada.tap("Undo")
    heard_only_by(keycard, bo)
    assert held(back(removed(keycard, bo), bo), "Keycard") == [0, 1, 0]


@pytest.mark.parametrize(("to", "ends"), [("Bo", [0, 1, 0]), ("The party's stash", [0, 0, 1])])
def test_a_gift_made_unheard_by_a_phone_that_is_then_removed_arrives_with_it(keycard, to, ends):
    ada, _ = keycard.players
    keycard.network.offline = {ada}
    answer(ada.open("#/").tap("Give Keycard"), to)
    assert "may not have arrived" in removed(keycard, ada).players[0].text()
    assert held(back(keycard, ada), "Keycard") == ends
    assert held(back(removed(keycard, ada), ada), "Keycard") == ends


def test_a_gift_that_its_receiver_has_packed_does_not_land_again_when_its_giver_returns(
    keycard, monkeypatch
):
    ada, bo = keycard.players
    answer(ada.open("#/").tap("Give Keycard"), "Bo")
    removed(keycard.flush(), ada)
    with monkeypatch.context() as shorter:
        shorter.setattr(recorder, "MAX_EVENTS", 4)
        shorter.setattr(recorder, "AT_ONCE", 2)
        for _ in range(8):
            bo.open("#/dice?expr=1d6&secret=1").act("roll.now")
    assert "gift" not in [each.kind for each in bo.state.events.newest_first()]
    assert held(back(keycard, ada), "Keycard") == [0, 1, 0]


@pytest.mark.parametrize("seed", range(12))
def test_over_a_lossy_link_with_undo_nothing_is_doubled_or_lost(seed):
    """With an odd seed, a phone is removed before all has arrived, and then joins again.

    With an even one weapons are given too.
    """
    chance, evening = random.Random(seed), Evening(2)
    gm, network = evening.gm, evening.network
    stashed(stashed(awarded(gm, "Coins", 4), "Coins", 3), "Keycard")
    evening.flush()
    holders = {phone: link_of(phone).who for phone in evening.players} | {gm: table_of(gm).id}
    setting_up = {phone: phone.state.steps.ids[-1] for phone in holders}

    things = [("counters", "Coins"), ("gear", "Keycard")]
    things += [] if seed % 2 else [("weapon", "Sabre"), ("weapon", "Sabre 2")]

    def give(phone):
        items, name = chance.choice(things)
        giver = chance.choice([holders[phone], holders[gm]])
        taker = chance.choice([each for each in holders.values() if each != giver])
        how_many = str(chance.randint(1, 4) if name == "Coins" else 1)
        phone.act("gift.give", who=giver, to=taker, items=items, name=name, count=how_many)

    def undo(phone):
        own = [each.id for each in phone.state.steps.newest_first() if not each.theirs]
        if own and own[0] > setting_up[phone]:
            phone.act("undo.steps")

    def hear(phone):
        back = min(int(chance.expovariate(1 / 3)), len(network.written) - 1)
        network.deliver(phone, network.written[-1 - back])

    network.offline |= set(evening.phones)
    steps = {give: 5, undo: 3, lambda phone: phone.act("undo.redo"): 2, hear: 10}
    steps[lambda phone: phone.reload()] = 1
    for _ in range(90):
        [step] = chance.choices(list(steps), list(steps.values()))
        step(chance.choice(evening.phones))
    if seed % 2:
        leaver = chance.choice(evening.players)
        back(removed(evening, leaver), leaver)
    network.offline.clear()
    evening.flush()
    assert sum(each.kind == "gift" for each in gm.state.events.newest_first()) > 6
    assert [sum(held(evening, each)) for each in ("Coins", "Keycard")] == [11, 1]
    assert sum(map(len, armoury(evening))) == 2
    assert [status(each) for each in evening.phones] == ["current"] * 3
    assert [gm.named(e.character.name).sheet for e in evening.players] == [
        each.sheet for each in evening.players
    ]


def test_a_new_scene_withdraws_a_call_that_is_still_unanswered(evening):
    gm, (ada, bo) = asked(evening).gm, evening.players
    answer_request(ada, 6, 6)
    begun(evening.flush().gm, "The cells")
    evening.flush()
    assert not bo.page.select("#live-request")
    gm.tap("Undo")
    evening.flush()
    assert "Leap the gap" in strip(bo)
