"""A whole evening of each game, played with nothing from `web`."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tallybones.games.monster import moves as monster
from tallybones.games.monster.effects import NewScenario
from tallybones.games.monster.offers import TryForOp
from tallybones.games.rbf import effects, offers
from tallybones.games.rbf.moves.checks import Mishap, Terms
from tallybones.games.rbf.moves.combat import Damage, Defend, SkillCheck
from tallybones.games.rbf.moves.crafting import Craft, TakeDrug
from tallybones.games.rbf.moves.hacking import Hack
from tallybones.games.rbf.moves.magic import Caster, CastSpell, Concentrate
from tallybones.games.sof import moves as sof
from tallybones.games.sof.effects import TakeWound, Tire
from tallybones.games.sof.offers import WoundLoser
from tallybones.play.moves import Bonus, Lapsed
from tallybones.play.places import Add
from tallybones.play.roll_input import NeedsInput, OneOf
from tallybones.play.tray import TrayRoll
from tallybones.rules.monster import Lines
from tallybones.rules.rbf.check import Kind
from tallybones.rules.rbf.crafting import DrugKind, Job
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.rbf.hacking import Task
from tests.play.evening import Evening


def test_soldiers_of_fortune():
    table = Evening()
    bard, thug = table.seat("sof"), table.seat("sof")
    song = sof.BasicRoll(bard, sof.Terms(6, 8, explode=True), 2)
    assert table.roll(song, 10, 8, 7, 6, 5, 1, 1).report.outcome == "success"

    table.happen(Add(bard, "projects", "Ballad"))
    verse = sof.BasicRoll(bard, sof.Terms(6, 6), 2, project="Ballad")
    table.roll(verse, 9, 9, 9, 9, 9, 2)
    lent = replace(verse, terms=sof.Terms(6, 6, more_dice=(Bonus("bonus die", 1),)))
    second = table.roll(lent, 1, 1, 2, 2, 2, 2, 9)
    assert table.sheet(bard).projects[0].net == 0
    assert table.rule(second, term="difficulty", to=1) == "success"
    assert (table.sheet(bard).projects[0].rolls, table.sheet(bard).projects[0].net) == (2, 3)

    duel = table.roll(
        sof.VersusRoll(bard, sof.Terms(2, 6, weapon="Rapier"), sof.Terms(1, 6), foe=thug), 9, 2, 7
    )
    assert (duel.report.outcome, table.rule(duel, outcome="win")) == ("tie", "win")
    assert table.offers(duel) == [WoundLoser(thug)]
    table.happen(TakeWound(thug, 4), Tire(bard, 1), after=(duel.id, "wound"))
    assert (table.offers(duel), table.sheet(thug).health(add_tracks=False).tn) == ([], 9)
    assert table.roll(sof.FateRoll(bard, 2), 3, 4).report.outcome == "7"


def test_space_monster():
    table = Evening()
    pilot = table.seat("monster")
    landing = table.roll(monster.UseSkill(pilot, monster.Terms(2, spend=1)), 1)
    assert (table.sheet(pilot).vanilla, table.offers(landing)) == (2, [TryForOp(pilot)])
    table.roll(monster.FreeOp(pilot, monster.Terms(3)), 3, after=(landing.id, "free-op"))
    assert (table.sheet(pilot).vanilla, table.offers(landing)) == (3, [])

    # The text's own attack: 1, then 3, drawing an OP and two HP.
    shot = monster.Attack("", monster.Terms(3, extra=True), table.sheet(pilot).lines, pilot)
    table.roll(shot, 1, 3, 1, 4, 3)
    assert table.sheet(pilot).lines == Lines(1, 1, 1)
    table.happen(NewScenario(pilot))
    assert table.sheet(pilot).lines == Lines(2, 2, 1)
    table.undo(2)
    assert table.sheet(pilot).lines == Lines(2, 2, 3)


def test_rbf():
    table = Evening()
    mage, ogre = table.seat("rbf"), table.seat("rbf")
    table.roll(
        CastSpell(mage, Terms(3, 12), "Shield", 2, Caster.of(table.sheet(mage)), holds=True), 5, 5
    )
    blow = table.roll(Defend(mage, Terms(2, 14), Defence.DODGE, "2d6", armour=1, ep=4), 5, 5, 3, 4)
    assert (table.sheet(mage).hp.now, table.sheet(mage).ep.now) == (15 - (7 - 1), 6 - 2)
    assert table.offers(blow) == [offers.KeepConcentration(mage, 14)]
    keeping = Concentrate(mage, Terms(1, 14), holding=True, owed=14)
    table.roll(keeping, 4, 4)
    assert (table.sheet(mage).holding, table.offers(blow)) == ((), [])
    with pytest.raises(Lapsed):
        table.roll(keeping, 8, 8)

    cut = SkillCheck(
        mage, Terms(2, 10), Kind.COMBAT, hit=Damage(mage, "1d8", target=ogre), deals=True
    )
    with pytest.raises(NeedsInput) as wanted:
        table.roll(cut, 8, 8)
    assert wanted.value.need == OneOf("critical", ("double", "effect"))
    table.roll(cut, 8, 8, 5, critical="double")
    assert table.sheet(ogre).hp.now == 15 - (2 * 5 - 1)
    assert table.offers(table.roll(cut, 1, 1)) == [offers.RollMishap(mage, 4)]
    assert table.roll(Mishap(mage, 4), 2).report.outcome == "2"

    table.happen(Add(mage, "networks", "Doors"), effects.Restore(mage, ep=2))
    table.roll(Hack(mage, Terms(3, 0), Task.CRACK, 14, "Doors").at_worked_tn(), 6, 5)
    table.roll(Craft(mage, Terms(2, 12), Job.BREW, 2), 5, 5, brew="healing")
    table.roll(TakeDrug(mage, DrugKind.HEALING, 2, "Level 2 healing drug"), 4)
    sheet = table.sheet(mage)
    assert (sheet.hp.now, sheet.ep.now, sheet.networks[0].access, sheet.drugs[0].doses) == (
        13,
        6,
        1,
        0,
    )
    assert table.roll(TrayRoll("", "2d6+1"), 2, 3).report.outcome == "6"


def test_none_of_this_imports_a_screen():
    check = f"import sys, {__name__}; assert 'tallybones.web' not in sys.modules"
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", check], env=paths, check=False).returncode == 0
