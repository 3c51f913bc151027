"""A fight on three phones."""

import re

from tests.live.network import in_plain
from tests.live.table import Evening, answer_request, ask_everyone, hp, log, strip
from tests.web.fights import down, hurt, next_turn, now, order, strikes, with_foes
from tests.web.steps import answer

HIT, MISS = (5, 5), (2, 2)  # on 2d8, with a skill of 2, against a TN of 10


def goblins(players=2, **numbers):
    return Evening(players).fight(**{"count": 2, "tn": 10, "hp": 6} | numbers)


def attack(phone, name, *faces):
    return phone.tap(f"Attack {name}").roll(*faces)


def test_everyone_sees_the_order_and_a_player_ends_their_own_turn():
    evening = goblins()
    gm, (ada, bo) = evening.gm, evening.players
    assert order(ada) == order(bo) == order(gm) == ["Ada", "Bo", "Goblin", "Goblin 2"]
    assert "not yours" in bo.act("live.end-turn").alert
    ada.tap("End turn")
    evening.flush()
    assert now(gm) == now(ada) == now(bo) == (1, "Bo")
    assert "your turn" in strip(bo.open("#/"))
    bo.open("#/table").tap("End turn")
    next_turn(gm)  # they cross
    evening.flush()
    assert now(gm) == now(bo) == (1, "Goblin")


def test_a_blow_meets_the_armour_that_only_the_gm_knows():
    evening = goblins(armour=2)
    gm, (ada, bo) = evening.gm, evening.players
    attack(ada, "Goblin 2", *HIT, 5)
    assert ada.text(".result .effect") == "Sent on to Goblin 2"
    assert down(ada) == []
    evening.flush()
    assert hp(gm, "Goblin 2") == 3
    assert log(gm)[0].report.changes == ("Goblin 2: HP −3, now 3/6",)
    assert bo.text('[data-fighter="Goblin 2"] small') == "Hurt"
    taps = ada.taps
    ada.tap("Attack", within="#dock").roll(*HIT, 8)
    evening.flush()
    assert ada.taps - taps == 2
    assert down(bo) == down(ada) == down(gm) == ["Goblin 2"]


def test_a_weapon_on_the_sheet_aims_at_the_gms_foes():
    evening = goblins()
    evening.players[0].open("#/").tap("Sabre").tap("Goblin 2").roll(*HIT, 4)
    assert hp(evening.flush().gm, "Goblin 2") == 2


def test_a_foes_blow_is_one_tap_on_each_phone():
    evening = goblins()
    gm, (ada, bo) = evening.gm, evening.players
    strikes(next_turn(gm, 2), at="Bo")
    evening.flush()
    assert "Dodge against Goblin" in strip(bo)
    assert "Dodge" not in strip(ada)
    assert "Waiting for Bo" in strip(gm)
    answer_request(bo.open("#/"), *MISS, 6)
    evening.flush()
    assert (hp(bo, "Bo"), hp(gm, "Bo")) == (10, 10)  # 6, less armour 1
    assert "Dodge" not in strip(bo)
    assert "Bo: Failure · HP −5" in strip(gm)
    bo.tap("Undo")
    evening.flush()
    assert (hp(gm, "Bo"), log(ada)[0].undone) == (15, True)
    answer_request(bo, 8, 8)
    evening.flush()
    assert "Second attempt" in gm.open("#/log").text("[data-log-entry]")
    assert "Second attempt" in bo.tap("Copy").clipboard


def test_a_volley_reaches_each_phone_and_undo_takes_it_back():
    evening = goblins()
    gm, (ada, _) = evening.gm, evening.players
    answer(next_turn(gm, 2).tap("These 2 foes strike at once"), "Ada")
    evening.flush()
    assert "1 more" in strip(ada)
    gm.tap("Undo")
    evening.flush()
    assert not ada.page.select("#live-request")
    gm.tap("Redo")
    evening.flush()
    ada.tap("Change it first").tap("Resilience").roll(3, 4, 3)
    assert "Resilience against Goblin 2" in strip(ada)
    ada.tap("Put the request away")
    evening.flush()
    assert "Ada put away the request" in strip(gm)
    assert hp(gm, "Ada") == 13


def test_a_request_goes_to_everyone_and_is_answered_in_one_tap():
    evening = Evening(2)
    gm, (ada, bo) = evening.gm, evening.players
    ask_everyone(gm)
    evening.flush()
    assert "Leap the gap" in strip(ada)
    answer_request(ada, 8, 7)
    answer_request(bo, 3, 5)
    evening.flush()
    told = [each.text for each in gm.tap("Journal").page.select("[data-event] .label > span")]
    assert sorted(told) == ["Ada: Leap the gap Success", "Bo: Leap the gap Failure"]


def test_the_gms_change_goes_through_the_rules_on_the_sheet_as_it_is_by_then():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(ada, "Ada", 12)
    evening.flush()
    ada.act("rbf.heal?amount=7")
    hurt(gm, "Ada", 8)  # seen from here, that is only 3
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada")) == (2, 2)
    assert ada.text(".toast") == "From the GM · Ada: HP −8, now 2/15"


def test_undoing_what_was_taken_is_told_on_both_phones():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    hurt(gm, "Ada", 4)
    evening.flush()
    hurt(ada, "Ada", 1)
    gm.tap("Undo")
    evening.flush()
    assert (hp(ada, "Ada"), hp(gm, "Ada")) == (14, 14)
    assert "The GM took back “Ada: HP −4”. Ada is now at HP 14/15" in strip(ada)
    gm.tap("Redo")
    evening.flush()
    ada.open("#/log").tap("Ada: HP −4").tap("Strike it out")
    evening.flush()
    assert hp(gm, "Ada") == 14
    assert "Ada took back “Ada: HP −4”" in strip(gm)
    assert "Struck out by Ada" in gm.open("#/log").text("#main")
    assert "stays so" in gm.tap("Undo").text(".toast")  # it is off already, and must not heal her
    evening.flush()
    assert hp(ada, "Ada") == 14
    gm.tap("Redo")  # nor does this bring back what Ada took
    assert hp(evening.flush().gm, "Ada") == 14


def test_an_undone_or_amended_blow_follows_on_the_gms_phone():
    evening = goblins(hp=20)
    gm, (ada, _) = evening.gm, evening.players
    attack(ada, "Goblin", *HIT, 5)
    evening.flush()
    ada.tap("Undo")
    evening.flush()
    assert hp(gm, "Goblin") == 20
    ada.tap("Redo")
    evening.flush()
    assert hp(gm, "Goblin") == 15
    ada.act(f"entry.amend?entry={log(ada)[0].id}&name=tn&to=16")
    evening.flush()
    assert (hp(gm, "Goblin"), len(log(gm))) == (20, 1)
    assert "Amended, was Success" in gm.open("#/log").text()


def test_the_gm_overrules_a_players_roll_and_the_blow_follows():
    evening = goblins(hp=20)
    gm, (ada, bo) = evening.gm, evening.players
    attack(ada, "Goblin", *MISS)
    evening.flush()
    ada.dice.queue(7)
    gm.open(f"#/entry?entry={log(gm)[0].id}").tap("Success")
    evening.flush()
    assert hp(gm, "Goblin") == 13
    assert "Overruled, was Failure" in bo.text(".live-rolls")
    gm.tap("TN 16")
    evening.flush()
    assert [each.term for each in log(ada)[0].rulings] == ["", "tn"]


def test_an_effect_from_the_gm_runs_out_on_the_players_phone_even_after_a_sleep():
    evening = goblins(1, count=1)
    gm, (ada,) = evening.gm, evening.players
    gm.open(f"#/effect?who={ada.character.id}&name=Dazed&until=rounds&rounds=2").act("effect.add")
    evening.flush()
    assert [(each.name, each.rounds) for each in ada.sheet.effects] == [("Dazed", 2)]
    evening.network.offline.add(ada)
    next_turn(gm.open("#/table"), 4)
    evening.network.offline.clear()
    evening.flush()
    assert ada.sheet.effects == ()


def test_a_players_spell_reaches_a_foe_and_ends_with_their_concentration():
    evening = goblins(1, count=1)
    gm, (ada,) = evening.gm, evening.players
    spell = "name=Heat shield&reach=anyone&held=1&term=tn&by=-2"
    for ending in lambda: ada.open("#/").tap("End Heat shield"), lambda: hurt(gm, "Ada", 15):
        ada.open("#/").tap("Heat shield").roll(6, 6)
        ada.open(f"#/effect?{spell}&target={gm.named('Goblin').id}").act("effect.add")
        evening.flush()
        assert [e.held_by for e in gm.named("Goblin").sheet.effects] == [ada.character.id]
        assert "Heat shield" in ada.open("#/table").text('[data-fighter="Goblin"]')
        ending()
        evening.flush()
        assert (gm.named("Goblin").sheet.effects, ada.sheet.holding) == ((), ())


def test_space_monsters_draw_is_made_on_the_defenders_real_lines():
    evening = Evening(1, "monster").fight("Grub", count=1, static=0, hp=9)
    gm, (ada,) = evening.gm, evening.players
    attack(ada, "Grub", 1, 10)
    assert ada.text(".result .effect") == "Sent on to Grub"
    assert not ada.page.select(".result .button.next")
    evening.flush()
    alone = Evening(0, "monster")
    alone.gm.sample("monster")
    strikes(alone.fight("Grub", count=1, static=0, hp=9).gm).roll(1, 10)
    assert hp(gm, "Grub") == hp(alone.gm, "Grub") < 9
    before = ada.sheet
    strikes(next_turn(gm), 1, 10)
    evening.flush()
    assert gm.named("Ada").sheet == ada.sheet != before


def test_in_soldiers_of_fortune_the_gm_is_offered_the_wound():
    evening = Evening(1, "sof").fight("Thug", count=1, pool=1)
    gm, (ada,) = evening.gm, evening.players
    attack(ada, "Thug", *[9] * 20)
    assert ada.outcome == "win"
    assert "Wound" not in ada.text(".result .button.next")
    evening.flush()
    assert "Thug" in gm.text("#lead .button.next")
    gm.press(gm.page.select_one("#lead .button.next"))
    gm.press(gm.page.select_one("#pad [data-act*='value=2']"))
    evening.flush()
    assert gm.named("Thug").sheet.worst_wound == 2
    assert ada.text('[data-fighter="Thug"] small') == "Hurt"


def test_a_player_cannot_change_what_is_kept_elsewhere():
    evening = goblins()
    gm, (ada, bo) = evening.gm, evening.players
    foe = gm.named("Goblin").id
    assert "another phone" in ada.act(f"rbf.damage?who={bo.character.id}&amount=3").alert
    assert "another phone" in ada.open(f"#/rbf/check?who={foe}&skill=1").roll().alert
    assert "the GM's to see" in ada.open(f"#/?who={foe}").alert
    secret = f"#/rbf/check?weapon=Sabre&target={foe}&deal=1&secret=1"
    assert "stays on this phone" in ada.open(secret).roll(*HIT, 3).alert
    assert "Leave it first" in ada.act(f"characters.delete?who={ada.character.id}&sure=1").alert
    assert "Remove it" in gm.act(f"characters.delete?who={ada.character.id}&sure=1").alert
    assert (log(ada), hp(bo, "Bo")) == ([], 15)


def test_no_secret_is_on_any_page():
    evening = Evening(1)
    gm, (ada,) = evening.gm, evening.players
    gm.tap("Set up the table").fill("GM's notes", "the duke did it")
    ada.open("#/edit").fill("Notes", "my true name")
    evening.fight("Ogre", count=1, tn=10, hp=977, armour=83, skill=5)
    with_foes(gm, "rbf", "Lurker", count=1)
    gm.act(f"fight.leave?who={gm.named('Lurker').id}")
    evening.network.written.clear()
    for phone in gm, ada:
        phone.open("#/rbf/check?skill=1&tn=9&secret=1&intent=whisper").roll()
    ogre = gm.named("Ogre").id
    gm.open(f"#/rbf/check?who={ogre}&skill=5&tn=9").roll(*HIT)
    gm.open(f"#/rbf/damage?who={ada.character.id}&target={ogre}&damage=90").roll()
    attack(ada.open("#/table"), "Ogre", *HIT, 5)
    evening.flush()
    pages = " ".join(map(in_plain, evening.network.written))
    pages = re.sub("[0-9a-f]{10,}|[0-9]{13}|[0-9a-f]{7}:", "", pages)  # keys, ids and times
    assert (len(log(ada)), hp(gm, "Ogre")) == (4, 970)
    assert not re.findall(r"duke|true name|whisper|Lurker|977|970|83|5 \(skill|skill.:5", pages)


def test_the_gms_secret_roll_for_a_player_sends_nothing():
    evening = Evening(1, "monster")
    gm, who = evening.gm, evening.players[0].character.id
    before = list(evening.network.written)
    assert gm.open(f"#/monster/skill?who={who}&level=3&secret=1").roll(2).outcome == "success"
    assert (
        "stays on this phone"
        in gm.open(f"#/monster/skill?who={who}&level=3&secret=1&spend=1").roll().alert
    )
    assert evening.flush().network.written == before
