"""Undo, redo, rulings and striking out, across linked phones."""

import pytest

from tests.live.table import (
    Evening,
    answer_request,
    confirm,
    hp,
    link_size,
    log,
    player,
    strip,
    waiting,
)
from tests.web.fights import down, hurt, next_turn, now, strikes, with_foes
from tests.web.phone import Phone
from tests.web.steps import added, answer

HIT, MISS = (5, 5), (2, 2)  # on 2d8, with a skill of 2, against a TN of 10


def goblin(players=2, **numbers):
    return Evening(players).fight(**{"count": 1, "tn": 10, "hp": 20} | numbers)


def attack(phone, *faces, at="Goblin"):
    return phone.open("#/table").tap(f"Attack {at}").roll(*faces)


def opened(phone, number=0):
    return phone.open(f"#/entry?entry={log(phone)[number].id}")


def effects(phone, name):
    return [each.name for each in phone.named(name).sheet.effects]


def test_a_blow_that_is_undone_put_back_and_redone_lands_once():
    evening = goblin()
    gm, (ada, bo) = evening.gm, evening.players
    attack(ada, *HIT, 5)
    evening.flush()
    ada.tap("Undo")
    assert hp(evening.flush().gm, "Goblin") == 20
    assert hp(opened(gm).tap("Put it back"), "Goblin") == 15
    ada.tap("Redo")
    evening.flush()
    assert hp(gm, "Goblin") == 15
    assert [[each.undone for each in log(phone)] for phone in (gm, ada, bo)] == [[False]] * 3


def test_undo_takes_back_only_what_that_person_did():
    evening = goblin()
    gm, (ada, _) = evening.gm, evening.players
    hurt(ada, "Ada", 1)
    hurt(gm, "Ada", 4)
    attack(ada, *HIT, 5).tap("End turn")
    evening.flush()
    assert gm.tap("Undo").text(".toast") == "Undone: Ada: HP −4"
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Goblin"), now(gm)) == (14, 15, (1, "Bo"))
    gm.tap("Redo")
    evening.flush()
    ada.tap("Undo").tap("Undo")
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Goblin")) == (11, 20)


def test_a_turn_that_a_player_ended_goes_back_from_the_list_or_with_the_turn_before_it():
    evening = goblin()
    gm, (_, bo) = evening.gm, evening.players
    next_turn(gm)
    evening.flush()
    bo.tap("End turn")
    evening.flush()
    assert gm.tap("Undo").text(".toast") == "Undone: Bo's turn, and 1 turn since"
    assert now(gm) == (1, "Ada")
    gm.tap("Redo").tap("Redo").open("#/undo").tap("Bo ends the turn")
    assert now(gm.open("#/table")) == (1, "Bo")


def test_a_player_who_joined_since_stays_when_the_gm_undoes_adding_foes():
    evening = Evening(0)
    with_foes(evening.gm, "rbf", "Goblin", count=2)
    confirm(player(evening.network, "Ada").open(evening.invite))
    gm = evening.flush().gm.tap("Undo")
    assert [each.text for each in gm.page.select(".member h3")] == ["Ada"]
    assert len(gm.tap("Redo").page.select(".member")) == 3


def test_a_foe_that_another_blow_killed_stays_down():
    evening = goblin(hp=6)
    gm, (ada, bo) = evening.gm, evening.players
    attack(ada, *HIT, 7)
    attack(bo, *HIT, 8)
    evening.flush()
    ada.tap("Undo")
    evening.flush()
    assert down(gm) == down(ada) == ["Goblin"]
    assert log(gm)[1].report.changes == ("Goblin: HP −6, now 0/6", "Goblin is down")
    assert log(bo)[0].report.changes == ("Goblin is down",)


@pytest.mark.parametrize("heard_first", [True, False])
def test_undoing_a_foes_blow_takes_back_its_defence(heard_first):
    evening = goblin(1)
    gm, (ada,) = evening.gm, evening.players
    strikes(next_turn(gm))
    evening.flush()
    answer_request(ada, *MISS, 2)
    if heard_first:
        evening.flush()
    gm.tap("Undo")
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada"), log(gm)[0].undone) == (15, 15, True)
    assert "The GM took back" in strip(ada)
    gm.tap("Redo")
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada"), log(gm)[0].undone) == (14, 14, False)
    assert not ada.page.select("#live-request")


def shield(evening):
    ada = evening.players[0]
    ada.open("#/").tap("Heat shield").roll(6, 6)
    spell = "name=Heat shield&reach=anyone&held=1&term=tn&by=-2"
    return ada.open(f"#/effect?{spell}&target={evening.gm.named('Goblin').id}").act("effect.add")


def test_with_no_signal_a_held_effect_is_laid_used_and_lost():
    evening = goblin(1)
    gm, ada = evening.gm, shield(evening)
    assert "TN 8" in ada.open("#/table").tap("Attack Goblin").text("[data-roll]")
    ada.open("#/").tap("End Heat shield")
    assert "Heat shield" not in ada.open("#/table").text(".fight")
    assert effects(evening.flush().gm, "Goblin") == []
    ada.tap("Undo")
    evening.flush()
    assert effects(gm, "Goblin") == ["Heat shield"]


def test_the_gm_undoes_the_blow_that_ended_an_absent_casters_spell():
    evening = goblin(1)
    gm, ada = evening.gm, shield(evening)
    evening.flush().network.offline.add(ada)
    assert effects(hurt(gm, "Ada", 15), "Goblin") == []
    assert effects(gm.tap("Undo"), "Goblin") == ["Heat shield"]


def test_a_foes_held_effect_on_a_player_lasts_as_long_as_its_concentration():
    evening = goblin(1)
    gm, (ada,) = evening.gm, evening.players
    foe = gm.named("Goblin").id
    gm.act(f"edit.add?who={foe}&items=holding", to="Hex")
    spell = f"name=Hex&reach=anyone&held=1&term=roll&by=-1&target={ada.character.id}"
    gm.open(f"#/effect?who={foe}&{spell}").act("effect.add")
    for action, expected in (
        (f"rbf.heal?who={foe}&amount=1", ["Hex"]),
        (f"rbf.damage?who={foe}&amount=20", []),
        ("undo.steps", ["Hex"]),
        (f"characters.delete?who={foe}", []),
    ):
        gm.act(action)
        evening.flush()
        assert effects(ada, "Ada") == effects(gm, "Ada") == expected


def test_the_gms_list_follows_an_undo_before_the_phone_has_heard_it():
    evening = goblin(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(gm, "Ada", 15)
    evening.flush().network.offline.add(ada)
    assert (down(gm), down(gm.tap("Undo")), down(gm.tap("Redo"))) == (["Ada"], [], ["Ada"])


def test_a_players_own_list_moves_on_as_they_end_their_turn():
    assert now(goblin().players[0].tap("End turn")) == (1, "Bo")


def test_the_gm_who_overrules_to_a_critical_is_asked_about_doubling():
    evening = goblin()
    gm, (ada, _) = evening.gm, evening.players
    attack(ada, *HIT, 5)
    evening.flush().network.offline.add(ada)
    assert "A critical hit" in opened(gm).tap("Critical success").text("#pad")
    assert hp(answer(gm, "Double"), "Goblin") == 10
    evening.network.offline.clear()
    evening.flush()
    assert log(ada)[0].report.verdict == "Critical success"
    assert "The GM ruled on “Ada · Sabre" in strip(ada)
    gm.tap("Undo")
    evening.flush()
    assert (hp(gm, "Goblin"), log(ada)[0].rulings) == (15, ())


@pytest.mark.parametrize("game", ["rbf", "monster"])
def test_a_hit_that_stays_a_hit_takes_nothing_back(game):
    if game == "rbf":
        evening, faces, term = goblin(), (*HIT, 5), "tn&to=11"
    else:
        evening = Evening(1, game).fight(count=1, static=2, hp=9)
        faces, term = (1, 3), "modifier&to=1"
    gm, ada = evening.gm, evening.players[0]
    attack(ada, *faces)
    struck = evening.flush().gm.named("Goblin").sheet
    assert struck.hp.now < struck.hp.full
    for phone, to in (gm, ""), (ada, "1" if game == "monster" else ""):
        phone.act(f"entry.amend?entry={log(phone)[0].id}&name={term}{to}")
        evening.flush()
        assert gm.named("Goblin").sheet == struck
    assert "took back" not in strip(gm) + strip(ada)


def test_a_ruling_and_a_striking_out_that_cross_both_hold():
    evening = goblin()
    gm, (ada, _) = evening.gm, evening.players
    attack(ada, *HIT, 5)
    evening.flush()
    opened(gm).tap("Strike it out")
    opened(ada).tap("TN 12")
    evening.flush()
    for phone in evening.phones:
        assert (log(phone)[0].undone, len(log(phone)[0].rulings)) == (True, 1)
    assert "Struck out by the GM" in ada.text(".badges")


def test_undo_leaves_a_ruling_that_another_phone_has_changed_since():
    evening = goblin()
    gm, (ada, _) = evening.gm, evening.players
    attack(ada, *HIT, 5).tap("Undo").tap("Redo")
    opened(ada).tap("TN 12")
    evening.flush()
    opened(gm).tap("TN 14")
    evening.flush()
    assert "stays so" in ada.tap("Undo").text(".toast")
    assert (hp(evening.flush().gm, "Goblin"), log(ada)[0].report.verdict) == (20, "Failure")


def test_a_blow_that_armour_stops_and_a_friends_healing_are_told_as_they_are():
    evening = goblin(armour=9)
    gm, (ada, bo) = evening.gm, evening.players
    attack(ada, *HIT, 5)
    assert evening.flush().gm.text(".toast") == "From Ada · Sabre on Goblin · Nothing lost"
    hurt(gm, "Bo", 6)
    evening.flush()
    ada.open(f"#/rbf/heal?healing=1d8&target={bo.character.id}").roll(4)
    assert "HP 13/15" in ada.open("#/table").text('[data-fighter="Bo"]')
    evening.flush()
    assert bo.text(".toast") == "From Ada · Healing · Bo: HP +4, now 13/15"
    assert log(ada)[1].report.changes == ("Bo: HP +4, now 13/15",)


def test_the_gm_is_told_when_the_win_behind_a_wound_is_undone():
    evening = Evening(1, "sof").fight("Thug", count=1, pool=1)
    gm, (ada,) = evening.gm, evening.players
    attack(ada, *[9] * 20, at="Thug")
    answer(evening.flush().gm.tap("Wound Thug"), 2)
    ada.tap("Undo")
    evening.flush()
    assert "Ada took back" in strip(gm)
    assert "“Thug: level 2 wound” no longer fits" in strip(gm)
    assert gm.named("Thug").sheet.worst_wound == 2


def test_the_gm_strikes_out_anything_and_a_player_only_what_is_on_their_sheet():
    evening = goblin()
    gm, (ada, bo) = evening.gm, evening.players
    hurt(ada, "Ada", 3)
    hurt(ada, "Ada", 2)
    evening.flush()
    assert "Strike" not in bo.open("#/log").tap("Ada: HP −3").text()
    assert "only the GM can" in bo.act(f"entry.strike?entry={bo.state.events.ids[-1]}").alert
    gm.open("#/log").tap("Ada: HP −3").tap("Strike it out")
    evening.flush()
    assert hp(ada, "Ada") == 13
    for phone in evening.phones:
        assert "Ada: HP −2, now 13/15" in phone.open("#/log").text("#main")


def test_a_blow_that_arrives_after_the_fight_is_told_on_both_phones():
    evening = goblin(1)
    gm, (ada,) = evening.gm, evening.players
    attack(ada, *HIT, 5)
    gm.act("fight.end?sure=1")
    evening.flush()
    assert "Only the log changed" in strip(gm)
    assert "Only the log changed" in strip(ada)
    assert hp(gm.tap("Undo"), "Goblin") == 15


def test_a_new_phone_does_not_take_again_what_the_old_one_took():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(gm, "Ada", 4)
    evening.flush()
    code = ada.open("#/backup").tap("Copy a backup code").clipboard
    spare = Phone("#/import", network=evening.network).fill("Code", code).tap("Import", "#dock")
    confirm(spare.open(evening.invite))
    evening.flush().gm.open("#/live").tap("Give it the seat")
    evening.flush()
    assert "Only the log changed for Ada" in gm.tap("Undo").text(".toast")
    gm.tap("Redo")
    evening.flush()
    assert (hp(spare, "Ada"), hp(gm, "Ada")) == (11, 11)


def test_taps_on_an_item_with_long_notes_add_a_few_kb():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    for n in range(20):
        added(ada, "gear", f"Item {n}", notes=f"{n} " + "x" * 298)
    evening.flush()
    before = gm.storage.size()
    for _ in range(40):
        gm.act(f"sheet.set?who={ada.character.id}&items=gear&name=Item 7&field=count&label=N&by=1")
    evening.flush()
    assert ada.sheet.gear[7].count == 41
    assert max(map(link_size, evening.phones)) < 8000
    assert gm.storage.size() - before < 40 * 2000


def test_others_play_on_while_250_changes_wait_for_one_phone_and_then_each_lands_once():
    evening = Evening(2)
    gm, (ada, bo) = evening.gm, evening.players
    added(ada, "counters", "Coins")
    evening.flush().network.offline.add(ada)
    gm.open("#/settings")
    for _ in range(250):
        gm.app._run("sheet.count", {"who": ada.character.id, "name": "Coins", "by": "1"})
    assert link_size(gm) < 25_000
    hurt(hurt(gm, "Bo", 2), "Bo", 3).tap("Undo")
    evening.flush()
    assert hp(bo, "Bo") == 13
    evening.network.offline.clear()
    evening.flush()
    assert (ada.sheet.counters[0].count, waiting(gm)) == (250, [])
