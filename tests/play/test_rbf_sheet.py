from dataclasses import replace

import pytest

from tallybones.games.rbf.items import Drug, Focus, Network, Skill, Weapon
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.values import Gauge
from tallybones.rules.rbf.check import Kind
from tallybones.rules.rbf.crafting import DrugKind
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.rbf.magic import rest_ep
from tallybones.rules.refusal import Refusal

MAGE = Sheet(meditation=2, ep=Gauge(1, 9), holding=(Focus("Ward"),))


def test_the_three_defences_are_skills_too():
    sheet = Sheet((Skill("Pyromancy", 3, Kind.ARCANE), Skill("Crafting")), dodge=2)
    assert [(each.name, each.level) for each in sheet.all_skills][2:] == [
        ("Dodge", 2),
        ("Meditation", 0),
        ("Resilience", 0),
    ]
    assert [each.name for each in sheet.arcane_skills] == ["Pyromancy"]


def test_damage_distracts_and_a_price_does_not():
    assert MAGE.damaged(Loss(hp=1)).distractions
    assert MAGE.damaged(Loss(ep=1)).distractions
    assert not MAGE.damaged(Loss()).distractions
    assert not MAGE.paid(Loss(hp=4, ep=1)).distractions


def test_a_failed_check_or_no_hp_drops_all_concentration():
    hurt = replace(MAGE, concentration=2).holding_also("Ward").damaged(Loss(hp=3))
    assert hurt.holding == (Focus("Ward"), Focus("Ward 2"))
    kept = hurt.after_distraction(0, kept=True)
    assert (kept.holding, kept.distractions) == (hurt.holding, ())
    assert hurt.after_distraction(0, kept=False).holding == ()
    fallen = hurt.damaged(Loss(hp=99))
    assert (fallen.hp, fallen.holding) == (Gauge(0, 15), ())


def test_an_old_distraction_does_not_haunt_a_new_spell():
    sheet = MAGE.damaged(Loss(hp=1)).letting_go(Focus("Ward")).holding_also("Flight")
    assert (sheet.holding, sheet.distractions) == ((Focus("Flight"),), ())


def rested(sheet, hours):
    return sheet.restored(ep=rest_ep(hours, sheet.meditation))


def test_rest_gives_ep_up_to_the_maximum_and_no_hp():
    hurt = MAGE.paid(Loss(hp=5))
    assert [rested(hurt, hours).ep.now for hours in (3, 8, 12)] == [1, 7, 9]
    assert (rested(hurt, 24).hp.now, hurt.restored(hp=50).hp.now) == (10, 15)


def test_a_modification_adds_one_to_one_statistic():
    sheet = Sheet().modified("Sabre", "Accuracy")
    asked = [("sabre", "accuracy"), ("Sabre", "damage"), ("Bow", "accuracy")]
    assert [sheet.bonus(*each) for each in asked] == [1, 0, 0]


def test_doses_of_one_drug_pile_up():
    sheet = Sheet().with_dose(DrugKind.MANA, 2).with_dose(DrugKind.MANA, 3)
    sheet = sheet.with_dose(DrugKind.MANA, 2).without_dose(sheet.drugs[1])
    assert sheet.drugs == (
        Drug("Level 2 mana drug", "mana", 2, 2),
        Drug("Level 3 mana drug", "mana", 3, 0),
    )


def test_hacking_spends_time_and_viruses():
    sheet = Sheet(networks=(Network("Security"),), viruses=1)
    network = sheet.networks[0].after(20, opened=False).after(20, opened=True)
    sheet = sheet.with_network(network).without_a_virus()
    assert (sheet.networks, sheet.viruses) == ((Network("Security", access=1, minutes=40),), 0)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: MAGE.holding_also("Flight"), "Concentration: the limit is 1"),
        (lambda: Sheet(hp=Gauge(0, 15)).holding_also("Ward"), "cannot be held at 0 HP"),
        (lambda: Sheet().without_a_virus(), "Virus: there is none left"),
        (lambda: Sheet().without_dose(Drug("Tonic", doses=0)), "no dose of “Tonic” is left"),
        (lambda: Sheet().modified("Bow", "range").modified("bow", "damage"), r"\(\+1 range\)"),
        (lambda: Sheet((Skill("dodge"),)), "“Dodge” is already on the sheet"),
        (lambda: Weapon("Bow", damage="lots"), "Damage: “lots” is not"),
    ],
)
def test_what_the_rules_forbid_is_refused(act, message):
    with pytest.raises(Refusal, match=message):
        act()
