"""A fight from its first turn to its summary. Vesper: Blades +2, Dodge +2, 15 HP, armour 1."""

import subprocess
import sys

import pytest

from tallybones.site.checkout import ROOT
from tests.web.fights import (
    down,
    goblins,
    hurt,
    moved,
    next_turn,
    now,
    opened,
    order,
    row,
    started,
    strikes,
    with_foes,
)
from tests.web.phone import Phone
from tests.web.steps import added, answer

ONE, TWO = "Vesper Quill", "Vesper Quill 2"


def hp(phone, *names):
    return [phone.named(name).sheet.hp.now for name in names]


def test_the_party_goes_first_and_next_passes_over_the_fallen():
    phone = started(goblins())
    assert (order(phone), now(phone)) == ([ONE, TWO, "Goblin", "Goblin 2"], (1, ONE))
    assert down(hurt(phone, "Goblin", 6)) == ["Goblin"]
    assert [now(next_turn(phone)) for _ in range(3)] == [(1, TWO), (1, "Goblin 2"), (2, ONE)]
    assert now(phone.reload()) == (2, ONE)
    assert now(phone.tap("Undo")) == (1, "Goblin 2")
    assert now(phone.tap("Redo")) == (2, ONE)


def test_fighters_are_added_moved_and_removed_in_mid_fight():
    phone = with_foes(next_turn(started(goblins(1))), "rbf", "Ogre")
    moved(phone, "Ogre", -2)
    assert (order(phone), now(phone)) == ([ONE, "Ogre", TWO, "Goblin"], (1, TWO))
    opened(phone, TWO).tap("Leave the fight")
    assert (order(phone), now(phone)) == ([ONE, "Ogre", "Goblin"], (1, "Ogre"))
    assert order(phone.tap(f"{TWO} joins"))[-1] == TWO


def test_deleting_whoever_s_turn_it_is_passes_it_on_until_that_is_undone():
    phone = next_turn(started(goblins()), 2)
    phone.act(f"characters.delete?who={phone.named('Goblin').id}")
    assert now(phone) == (1, "Goblin 2")
    assert now(phone.tap("Undo")) == (1, "Goblin")


def test_a_hero_s_blow_ends_on_the_list_and_is_two_taps_the_next_time():
    phone = strikes(started(goblins(hp=9, armour=1)), at="Goblin 2").roll(5, 5, 4)
    assert (phone.outcome, row(phone, "Goblin 2")) == ("success", "HP 6/9 · TN 10")
    before = phone.taps
    strikes(phone).roll(5, 5, 8)
    assert (phone.taps - before, down(phone)) == (2, ["Goblin 2"])
    assert "Goblin 2 is down" in phone.text(".effect")
    assert "Sabre on Goblin " in strikes(phone).text("h1")  # the only one left standing


def test_a_critical_hit_asks_what_to_do_with_it():
    phone = strikes(started(goblins(1, hp=20))).roll(8, 8)
    phone.dice.queue(5)
    assert hp(answer(phone, "Double damage"), "Goblin") == [10]


def test_a_foe_s_blow_is_the_hero_s_defence_and_one_tap_at_its_last_target():
    phone = strikes(next_turn(started(goblins(1)), 2), 3, 3, 5, at=TWO)
    assert (phone.outcome, hp(phone, TWO)) == ("failure", [15 - (5 - 1)])
    assert hp(strikes(phone, 5, 5, 6), TWO) == [11 - (6 // 2 - 1)]
    assert f"{TWO} · Dodge against Goblin" in phone.text(".result")


def test_a_hero_keeps_the_defence_that_they_last_chose():
    phone = opened(next_turn(started(goblins(1)), 2), "Goblin").tap("Attack")
    answer(phone, ONE).tap("Meditation").roll(5, 5, 6)
    assert "Meditation against Goblin" in strikes(phone, 5, 5, 6).text(".result")


def test_a_blow_offers_its_concentration_check_and_comes_back_to_the_fight():
    phone = goblins(1).open("#/").tap("Heat shield").roll(6, 6).open("#/table")
    strikes(next_turn(started(phone), 2), 3, 3, 5, at=TWO).tap("Keep concentration")
    assert "TN 10" in phone.text("[data-roll]")
    assert now(phone.roll(2, 3).tap("Done")) == (1, "Goblin")
    assert not phone.named(TWO).sheet.holding


def test_real_dice_and_an_overrule_work_on_a_foe_s_blow():
    phone = next_turn(started(goblins(1)), 2).tap("Real dice for the foes")
    assert hp(answer(strikes(phone, at=ONE), 3, 3, 6), ONE) == [10]
    assert hp(phone.tap("Amend").tap("Critical success"), ONE) == [15]


def test_several_foes_strike_at_once_and_spare_the_fallen():
    phone = hurt(next_turn(started(goblins(3)), 2), ONE, 8)
    phone.dice.queue(3, 3, 5, 3, 3, 6)
    answer(phone.tap("These 3 foes strike at once"), ONE)
    assert [each.text for each in phone.page.select(".result .effect")] == [
        "HP −4, now 3/15",
        "HP −3, now 0/15",
        f"{ONE} is down",
    ]
    assert phone.page.select(".result.dire.fell")
    assert hp(phone.tap("Undo"), ONE) == [7]


def test_one_blow_at_several_is_one_throw_against_each_one_s_own_tn():
    phone = started(with_foes(goblins(), "rbf", "Ogre", tn=14, hp=20))
    strikes(phone, at="Goblin").tap("Several").tap("Goblin 2").tap("Ogre").roll(5, 5, 4)
    assert hp(phone, "Goblin", "Goblin 2", "Ogre") == [2, 2, 20]


def test_one_shot_at_several_spends_its_ops_once():
    phone = started(with_foes(Phone().sample("monster"), "monster", "Grub", count=2, static=6))
    strikes(phone, at="Grub").tap("Several").tap("Grub 2").tap("Spend 2").roll(3)
    assert [phone.named(each).sheet.static.now for each in ("Grub", "Grub 2")] == [3, 3]
    assert phone.sheet.vanilla == 1


def test_the_fallen_are_no_targets_and_act_only_when_asked_twice():
    phone = hurt(hurt(started(goblins(3)), "Goblin 2", 6), TWO, 15)
    assert strikes(phone).text("#pad .buttons") == "Goblin Goblin 3"
    assert "is down" in phone.tap("Goblin 2 attacks").text("#pad")
    assert "Down." in phone.open("#/").text("#main")
    assert phone.tap("Ember dart").roll().text("#pad h2") == f"{TWO} is down."
    assert answer(phone, "Cast anyway").sheet.ep.now == 5


def test_in_soldiers_of_fortune_the_gm_says_who_is_down():
    phone = started(with_foes(Phone().sample("sof"), "sof", "Thug", count=2, pool=1))
    strikes(phone, at="Thug").roll(9, 9, 2, 2, 2, 2, 2)
    assert row(answer(phone.tap("Wound Thug"), 3), "Thug") == "Level 3 wound"
    assert down(opened(phone, "Thug").tap("Down").tap("Back")) == ["Thug"]


def test_an_effect_takes_four_taps_and_lasts_exactly_its_rounds():
    phone = next_turn(started(goblins(1)))
    before = phone.taps
    opened(phone, ONE).tap("Add an effect").tap("Roll -2").tap("Add the effect")
    assert (phone.taps - before, row(phone, ONE)) == (4, "HP 15/15 · EP 6/6 Roll −2")
    opened(phone, "Goblin").tap("Add an effect").fill("Name", "Prone").tap("TN -2")
    phone.tap("Some rounds").tap("Rounds 2").tap("Add the effect")
    assert row(next_turn(phone, 5), "Goblin") == "HP 6/6 · TN 8 Prone · 1 round left"
    assert "Prone ends for Goblin" in next_turn(phone).text(".toast")
    assert (now(phone), row(phone.tap("Undo"), "Goblin")) == (
        (3, TWO),
        "HP 6/6 · TN 8 Prone · 1 round left",
    )


@pytest.mark.parametrize(
    ("game", "effect", "roll", "faces", "working", "outcome", "chance"),
    [
        ("sof", "term=dice&by=-5", "Charm", (9,), "Charm 6, Hex −5", "failure", 1),
        ("sof", "term=tn&by=4", "Brawn", (9,) * 4, "Hex +4", "success", 0.0523),
        ("monster", "by=2", "Piloting", (6,), "Piloting 4, Hex +2", "success", 0.6),
        ("rbf", "term=roll&by=2", "Athletics", (5, 6), "+ 2 (Hex)", "success", 20 / 64),
        (
            "rbf",
            "term=advantage&by=-1",
            "Athletics",
            (8, 8, 8),
            "−1: Hex",
            "critical-success",
            1 / 512,
        ),
    ],
)
def test_a_lone_player_s_effect_is_in_the_odds_and_the_working(
    game, effect, roll, faces, working, outcome, chance
):
    phone = Phone().sample(game).open(f"#/effect?name=Hex&{effect}&until=rounds")
    phone.tap("Add the effect").open("#/").tap(roll, ".tiles")
    assert phone.odds[outcome] == pytest.approx(chance)
    assert working in phone.roll(*faces).text(".working")
    assert "Hex ends" in phone.open("#/").tap("A round passes").text(".toast")
    assert not phone.sheet.effects


def test_the_end_sums_it_up_and_the_journal_tells_it_round_by_round():
    phone = started(goblins(1)).act("rbf.drain?amount=2")
    opened(phone, ONE).tap("Add an effect").tap("Roll 1").tap("Add the effect")
    strikes(next_turn(phone, 2), 3, 3, 5, at=ONE)
    strikes(next_turn(phone)).roll(5, 5, 6)
    assert phone.page.select(".result.won")
    assert phone.tap("End the fight", "#dock").text(".steps") == (
        f"It took 2 rounds. Beaten: Goblin It cost {ONE} 4 HP It cost {TWO} 2 EP"
    )
    assert [each.name for each in phone.state.characters_of("rbf")] == [ONE, TWO]
    assert (hp(phone, ONE), phone.named(ONE).sheet.effects) == ([11], ())
    headings = [each.text for each in phone.tap("Journal").page.select(".battle h2")]
    assert headings == ["Round 1", "Round 2"]
    assert now(phone.tap("Undo").open("#/table")) == (2, ONE)


def test_the_101st_fighter_is_refused():
    phone = goblins(18)
    for _ in range(4):
        with_foes(phone, "rbf", "Rat", count=20)
    with_foes(started(phone), "rbf", "Rat")
    assert phone.alert == "Fighters: the limit is 100, and this makes 101."


def test_the_list_stays_beside_a_roll_and_back_finds_the_same_place():
    phone = started(goblins(1))
    phone.scroll, phone.wide = 300, True
    assert len(strikes(phone).page.select("#aside [data-fighter]")) == 3
    assert (phone.scroll, phone.tap("Back").scroll) == (0, 300)


def test_a_foe_s_tn_beats_one_typed_before_and_the_weapon_finds_the_foe_again():
    phone = goblins(1, tn=16).open("#/").tap("Sabre").tap("TN 12").roll().open("#/").tap("Sabre")
    assert "TN 12" in phone.text("[data-roll]")
    assert "TN 16" in phone.tap("Goblin").text("[data-roll]")
    phone.roll(2, 3).open("#/").tap("Sabre")
    assert "on Goblin" in phone.text("h1")
    assert "TN 16" in phone.text("[data-roll]")


def test_a_weapon_keeps_its_attribute_on_either_side():
    phone = with_foes(Phone().sample("sof"), "sof", "Thug").open("#/").tap("Rapier")
    phone.tap("Agility").tap("Thug").roll().open("#/").tap("Rapier")
    assert phone.text("h1").startswith("Rapier versus Thug Base TN")
    assert phone.text("[data-roll]").startswith("Roll 5 dice")
    assert "Their Agility" in answer(phone.open("#/table").tap("Thug attacks"), "Wren").text()


def test_losses_add_up_on_a_defender_with_no_sheet():
    phone = Phone("#/monster/attack?base=5&front=3&rear=0&hp=1").roll(2)
    assert "0 defensive OP and 0 HP left: dead" in phone.roll(2).text(".effect")
    assert "dead already" in phone.roll().alert


def sent_by_a_wounded_pilot():
    player = Phone().sample("monster").act("sheet.set?field=wounded_penalty&label=x&to=1")
    player.act("sheet.set?field=hp&label=HP&to=2")
    sheet = player.open("#/share").tap("Copy a code").clipboard
    player.open("#/").tap("Slug pistol").roll(2).tap("Send to the defender").tap("Copy the link")
    return sheet, player.clipboard[player.clipboard.index("#") :]


def test_the_gm_picks_who_a_sent_hit_lands_on_and_its_verdict_stands():
    sheet, attack = sent_by_a_wounded_pilot()
    gm = Phone("#/table").open(f"#/import?code={sheet}").tap("Import", "#dock")
    assert (
        with_foes(gm, "monster", "Grub", static=6).open(attack).roll().alert.startswith("Defender")
    )
    assert gm.tap("Grub").roll().outcome == "hit"
    assert [gm.named(each).sheet.static.now for each in ("Grub", "Pilot Okoye")] == [4, 4]


def test_a_sent_attack_lands_once_with_one_verdict():
    _, attack = sent_by_a_wounded_pilot()
    defender = Phone().sample("monster").open(attack)
    assert "extra OP" not in defender.text("#main")
    assert defender.roll().sheet.static.now == 2
    assert defender.tap("Undo").roll(9).outcome == "hit"
    assert "landed already" in defender.open(attack).text("#main")
    assert not defender.page.select("[data-roll]")


def test_typed_damage_says_that_armour_is_not_counted():
    assert "Armour 1 is not taken off" in Phone().sample("rbf").tap("Take damage").text("#pad")


@pytest.mark.parametrize(
    ("game", "work", "roll", "faces", "progress"),
    [
        ("sof", "projects", "sof/check?project=Plot", (9,) * 6, "net 4"),
        ("rbf", "networks", "rbf/hack?network=Plot", (8, 8), "logged in"),
    ],
)
def test_a_secret_roll_s_progress_is_in_nothing_shared(game, work, roll, faces, progress):
    phone = added(Phone().sample(game), work, "Plot").open(f"#/{roll}&secret=1").roll(*faces)
    assert progress in phone.open("#/").text()
    code = phone.open("#/share").tap("Copy a code").clipboard
    gm = Phone(f"#/import?code={code}").tap("Import", "#dock")
    posted = phone.open("#/chapters").tap("Copy for the chat").clipboard
    shared = posted, phone.open("#/print").text(), gm.open("#/").text()
    assert all("Plot" in text and progress not in text for text in shared)
    home = gm.act("edit.notes", to="Hello").open("#/share").tap("Copy a code").clipboard
    phone.open(f"#/import?code={home}").tap("Import", "#dock")
    assert (phone.character.notes, progress in phone.open("#/").text()) == ("Hello", True)


def test_the_fight_s_code_is_not_loaded_until_it_is_used():
    check = (
        "import sys; from tallybones.web.shell import warm_up; warm_up();"
        "sys.exit(any(name.endswith(('.fight', '.fights', '.fighters', '.forecast'))"
        " for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", check], env={"PYTHONPATH": str(ROOT / "py")}, check=True)
