"""The forecast on screen, against fights played out through the app's own forms and moves."""

import random
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

import pytest

from tallybones.play import fights, referee, turns
from tallybones.play.character import Seat
from tallybones.play.roll_input import Answers
from tallybones.play.state import Overlaid
from tallybones.rules import rbf
from tallybones.rules.dice import RandomDice
from tallybones.web.core import later
from tallybones.web.forms.game import ui_of
from tallybones.web.rolls.lookup import form_for
from tests.web.fights import goblins, hurt, next_turn, order, started, with_foes
from tests.web.phone import Phone
from tests.web.steps import added, edited

FIGHTS = 300
VESPER = rbf.Hero(2, "1d8", 15, 1, "dodge", 2)
GOBLIN = rbf.Foe(10, "1d6", 6)


def shown(phone):
    """The chance to win, each hero's chance to go down, and the rounds."""
    return [
        float(each[f"data-{marker}"])
        for marker in ("win", "falls", "rounds")
        for each in phone.page.select(f"[data-{marker}]")
    ]


def near(odds):
    return pytest.approx([odds.win, *odds.down, odds.rounds], abs=1e-9)


def played_out(state, dice, moves):
    """One fight by the plan, from where it stands: what `shown` gives, as it fell out."""
    table, cast = next(state.tables.newest_first()), {}
    state, first = replace(state, characters=Overlaid(state.characters, cast)), table.fight.round
    while True:
        everyone, attacker = fights.fighters(state, table), fights.whose_turn(state, table)
        target = next(e for e in everyone if e.seat is not attacker.seat and not e.sheet.is_down)
        if (attacker, target) not in moves:
            aim = replace(table.aim(attacker.id), defence=table.aim(target.id).defence)
            blow = ui_of(table.game).table.attack(attacker, target, aim)
            roller = state.characters.get(blow.who)
            moves[attacker, target] = form_for(state, blow, roller).move
        given = Answers(choices={"critical": "double"} if table.game == "rbf" else {})
        played = referee.played(state.characters.get, moves[attacker, target], given, dice)
        for effect in referee.on_sheets(played.resolution):
            struck = state.characters.get(effect.who)
            cast[effect.who] = replace(struck, sheet=effect.apply(struck.sheet))
        everyone = fights.fighters(state, table)
        standing = {each.seat for each in everyone if not each.sheet.is_down}
        if len(standing) == 1:
            downs = [each.sheet.is_down for each in everyone if each.seat is Seat.PARTY]
            return [Seat.PARTY in standing, *downs, table.fight.round - first + 1]
        table = turns.passed_on(state, table)


def rbf_fight():
    phone = edited(Phone().sample("rbf"), {"hp": 6, "exhaustion": 1})
    added(edited(phone.sample("rbf"), {"hp": 7}), "modifications", "Sabre")
    with_foes(with_foes(phone, "rbf", "Goblin", tn=10, hp=4), "rbf", "Pirate", tn=13, armour=1)
    pirate, hero = phone.named("Pirate").id, phone.character.id
    started(phone).act(f"fight.move?who={pirate}&by=-2")
    for who, term, by in ((pirate, "tn", -1), (hero, "roll", 2)):
        phone.open(f"#/effect?who={who}&name=Spell&term={term}&by={by}&until=fight")
        assert not phone.act("effect.add").alert
    return next_turn(phone.open("#/table"))


def monster_fight():
    phone = edited(Phone().sample("monster"), {"hp": 2, "static": 1, "wounded_penalty": 1})
    with_foes(phone, "monster", "Grub", count=2, base=3, static=1, hp=1)
    return next_turn(started(phone))


@pytest.mark.parametrize("fight", [rbf_fight, monster_fight])
def test_the_forecast_is_what_fights_played_through_the_real_moves_come_to(fight):
    phone = fight().tap("Forecast")
    dice, moves = RandomDice(random.Random(14)), {}
    runs = [played_out(phone.state, dice, moves) for _ in range(FIGHTS)]
    assert 0.1 < shown(phone)[0] < 0.9
    for exact, seen in zip(shown(phone), zip(*runs, strict=True), strict=True):
        assert exact == pytest.approx(fmean(seen), abs=3.5 * stdev(seen) / sqrt(FIGHTS))


def test_sheets_order_turn_and_house_rules_become_the_library_s_terms():
    phone = rbf_fight().act("tables.house?id=rbf.minimum-by-total&on=1")
    tired = replace(VESPER, hp=6, advantage=-1, defence_advantage=-1)
    blessed = replace(VESPER, hp=7, damage="1d8+1", modifier=2, defence_modifier=2)
    foes = [rbf.Foe(12, "1d6", 8, 1), rbf.Foe(10, "1d6", 4)]
    odds = rbf.fight_odds([tired, blessed], foes, minimum_by_total=True, order=[0, 2, 1, 3], turn=1)
    assert shown(phone.tap("Forecast")) == near(odds)
    assert "Effects last to the end." in phone.text()


def test_one_more_and_one_fewer_say_what_a_tap_then_does():
    phone = hurt(started(goblins(5)), "Goblin", 4).tap("Forecast")
    foes = [replace(GOBLIN, hp=2), *[GOBLIN] * 5]
    fewer, more = (rbf.fight_odds([VESPER] * 2, foes[:count]) for count in (4, 6))
    assert phone.text(".what-if") == f"{fewer.win:.0%} {more.win:.0%}"
    assert shown(phone.tap("One more Goblin")) == near(more)
    assert shown(phone.tap("One fewer Goblin").tap("One fewer Goblin")) == near(fewer)
    assert order(phone.tap("Back to the fight"))[-1] == "Goblin 4"


def test_each_hero_s_weapon_and_defence_can_be_chosen():
    phone = added(Phone().sample("rbf"), "weapons", "Maul", damage="2d8")
    with_foes(phone, "rbf", "Goblin", tn=10, hp=6, count=3).tap("Forecast")
    assert shown(phone) == near(rbf.fight_odds([VESPER], [GOBLIN] * 3))
    mauling = rbf.Hero(0, "2d8", 15, 1, "resilience", 0)
    phone.tap("Maul").tap("Resilience")
    assert shown(phone) == near(rbf.fight_odds([mauling], [GOBLIN] * 3))
    assert shown(phone.tap("Save as a scene")) == near(rbf.fight_odds([mauling], [GOBLIN] * 3))


@pytest.mark.parametrize(
    ("foe", "told"),
    [
        ({"armour": 99}, "nobody on this side can do any harm"),
        ({"hp": 999, "count": 20}, "too large to solve"),
        ({"damage": "200d100kh100"}, "Goblin, damage:"),
    ],
)
def test_a_fight_with_no_forecast_gets_a_sentence(foe, told):
    phone = goblins(**foe).tap("Forecast")
    assert (told in phone.text(), shown(phone)) == (True, [])


def test_an_empty_side_or_hand_gets_a_sentence():
    assert "No foe is standing" in Phone().sample("rbf").open("#/forecast").text()
    phone = with_foes(Phone(), "rbf", "Rat").open("#/forecast")
    assert "Nobody in the party is standing" in phone.text()
    phone.sample("rbf").act("sheet.remove?items=weapons&name=Sabre")
    assert "Vesper Quill, weapon: the sheet has none" in phone.open("#/forecast").text()


def test_soldiers_of_fortune_gets_each_pairing_s_exchange():
    phone = edited(Phone().sample("sof"), {"value": 1}, items="attributes", name="Charm")
    edited(phone, {"tn": 6, "attribute": "Charm"}, items="weapons", name="Rapier")
    with_foes(phone, "sof", "Thug", count=2, pool=1, tn=9).tap("Forecast")
    # One die each: 5 faces in 10 against 2 in 10.
    told = "40% Win 50% Tie 10% Loss"
    assert phone.text("[data-pairing] .legend") == told
    assert phone.tap("Save as a scene").text("[data-pairing] .legend") == told


def test_slow_work_shows_progress_and_gives_way_to_a_newer_question(monkeypatch):
    monkeypatch.setattr(later, "SLICE_SECONDS", 0)
    queue, steps = later.Later(), []

    def ask(question):
        def work():
            for share in 0.25, 0.5, 0.75:
                steps.append(question)
                yield share
            return question.upper()

        queue.cancel()
        return queue.slowly("slot", question, "", work)

    ask("old")
    queue.run()
    queue.run()
    assert ask("old") == later.Latest(progress=0.5)
    while not ask("new").fresh:
        queue.run()
    assert (ask("new").value, steps) == ("NEW", ["old"] * 2 + ["new"] * 3)
    assert ask("newer") == later.Latest("NEW")


def test_a_tap_is_answered_before_the_forecast_is():
    phone = goblins(3)
    phone.app.open("#/forecast")
    assert (bool(phone.page.select("#forecast progress")), shown(phone)) == (True, [])
    phone.app.tap(f"forecast.fewer?who={phone.named('Goblin 3').id}")
    assert (phone.text(".tuner .value"), shown(phone)) == ("2", [])
    assert shown(phone.settle()) == near(rbf.fight_odds([VESPER] * 2, [GOBLIN] * 2))
