"""Saves as release 1.0 wrote them. Every later release must read these files, unchanged."""

import json
from dataclasses import is_dataclass
from typing import get_args, get_origin

import pytest

from tallybones.games import GAMES
from tallybones.games.monster import sheet as monster
from tallybones.games.monster.offers import TryForOp
from tallybones.games.rbf import items
from tallybones.games.rbf import sheet as rbf
from tallybones.games.sof import sheet as sof
from tallybones.play.character import Character
from tallybones.play.house import Favourite, House
from tallybones.play.log import Row, Ruling
from tallybones.play.referee import judged
from tallybones.play.roll_input import GivenDice
from tallybones.play.shapes import shapes
from tallybones.play.state import Step
from tallybones.play.values import Gauge
from tallybones.rules.dice import RealDice
from tallybones.saves.device import Device
from tallybones.saves.parcel import Parcel
from tests.saves.frozen import SAMPLES, empty_fields, sample, stored, todays_name, upgraded
from tests.saves.tabs import cast, undo

BARD = sof.Sheet(
    attributes=(sof.Attribute("Charm", value=6),),
    skills=(sof.Skill("Lute", rank="master"),),
    weapons=(sof.Weapon("Rapier", tn=7),),
    wounds=(sof.Wound("Cut", level=2),),
    perfect_health=True,
    fatigue="slight",
    conditions=(sof.Condition("Sick", tn=-1),),
    projects=(
        sof.Project(
            "Ballad",
            minutes_a_roll=90,
            length=5,
            attribute="Charm",
            difficulty=3,
            minutes=180,
            rolls=2,
            net=4,
            bonus_die=True,
            capped=True,
            ended=True,
        ),
    ),
    standing=(sof.Standing("Disguise", result="Success, net 2"),),
)
PILOT = monster.Sheet(
    skills=(monster.Skill("Piloting", level=4),),
    weapons=(monster.Weapon("Lance", base=5),),
    vanilla=3,
    flavoured=(monster.Flavour("Science", ops=Gauge(2, 3)),),
    static=Gauge(3, 5),
    split=2,
    hp=Gauge(3, 4),
    wounded_penalty=1,
    critical_penalty=2,
)
MAGE = rbf.Sheet(
    skills=(items.Skill("Pyromancy", level=3, kind="arcane"),),
    dodge=2,
    meditation=1,
    resilience=3,
    hp=Gauge(17, 20),
    ep=Gauge(4, 6),
    armour=2,
    armour_hinders_casting=True,
    exhaustion=1,
    weapons=(items.Weapon("Wand", skill="Pyromancy", damage="2d4+1"),),
    spells=(items.Spell("Ward", 2, skill="Pyromancy", concentration=True, ritual_minutes=10),),
    concentration=2,
    holding=(items.Focus("Piloting"),),
    distractions=(16,),
    networks=(items.Network("Security", 16, access=1, alarm=2, raised=3, locked=True, minutes=20),),
    viruses=2,
    modifications=(items.Modification("Wand", statistic="accuracy"),),
    drugs=(items.Drug("Blue vial", kind="mana", level=3, doses=2),),
    foe_tn=18,
)
HOUSE = House(("sof.net-one",), (Favourite("Fireball", "8d6"),))


@pytest.fixture
def store():
    return stored(1)


@pytest.mark.parametrize("source", ["storage", "format-1-backup.txt", "format-1-code.txt"])
def test_characters_and_house(store, source):
    parcel = None if source == "storage" else sample(source)
    bard, pilot, mage, drone, guest = parcel.characters if parcel else cast(store)
    assert (parcel or store.state).house == HOUSE
    assert (bard.sheet, pilot.sheet, mage.sheet, guest.sheet) == (BARD, PILOT, MAGE, sof.Sheet())
    assert (bard.id, bard.name) == ("1a3185c53e8af7bbc6", "Zoë the Bard 🎻")
    assert (bard.notes, bard.lineage) == ('Owes "Père" 3 €\nTwo lines', "")
    assert (drone.seat, drone.group, drone.sheet.front) == ("foe", "Drone", 1)
    assert (guest.copied, bard.copied) == (1_800_000_502_000, 0)


def test_rolls(store):
    free_op, skill, undone, attack, secret, song = store.log.newest_first()
    assert sample("format-1-backup.txt").rolls == (song, attack, undone, skill, free_op)
    assert song.report.rows[0] == Row(10, (10, 8, 7, 6, 5, 1), "xspppo")
    assert (song.intent, song.stakes, song.house) == ("Sing", "Supper", ("sof.net-one",))
    assert song.rulings == (
        Ruling("difficulty", 1, was="Failure · 2 successes, net 0"),
        Ruling(outcome="failure", was="Success"),
    )
    assert (song.real, song.log_only, secret.secret, undone.undone) == (True,) * 4
    assert (secret.fields["tn"], secret.given.throws) == ("14", (GivenDice("dice", (2, 7, 5, 1)),))
    assert (attack.report.draw, attack.parties) == (("hp",), ("1a3185cc148663c49b",))
    assert skill.offers == (TryForOp(skill.who),)
    assert (skill.taken, free_op.move.terms.base) == ({"free-op": True}, 1)


def test_every_roll_is_judged_again_to_the_verdict_that_it_had(store):
    standing = [each for each in store.log.newest_first() if not each.undone]
    again = [judged(each, RealDice(()))[0].outcome for each in standing]
    assert again == ["failure", "success", "penetration", "success", "failure"]


def test_the_device(store):
    assert store.device == Device(
        "dark", "bbcode", True, True, True, backed_up=1_800_000_531_000, advised=1_800_000_529_000
    )


def test_its_undo_steps_still_work():
    store = upgraded(1)
    assert len(list(store.steps.newest_first())) == 11
    store.commit(undo(store.state, 9))
    assert [each.name for each in cast(store)][3:] == ["Drone", "Drone 2"]
    assert (cast(store)[1].sheet.hp, store.state.house) == (Gauge(4, 4), House())
    assert [(each.undone, each.taken) for each in store.state.log.newest_first()] == [
        (True, {})
    ] * 6
    assert (store.aside, store.newer) == ([], False)


# saves/format_1.py rewrites these, so today's records need no default for them.
MIGRATED = {
    "play.character.Character": "updated",
    "play.log.Entry": "dice terms amended overruled",
    "play.log.NextStep": "once minor",
    "play.log.Report": "steps",
    "play.rbf.sheet.Sheet": "distracted threat_tn",
    "play.state.Step": "before created rolled imported house sequel",
}


def records_in(kind):
    """Every dataclass that a value of this type can hold."""
    record = get_origin(kind) or kind
    if isinstance(record, type) and is_dataclass(record):
        yield record
        parts = [shape.type for shape in shapes(record).values()]
    else:
        parts = get_args(kind)
    for part in parts:
        yield from records_in(part)


def test_a_field_that_format_1_leaves_out_still_means_empty():
    """Giving one of these another default would silently change every save that omits it."""
    roots = [Parcel, Step, Device, Character, *(game.kit.sheet for game in GAMES)]
    empty = {
        f"{record.__module__.removeprefix('tallybones.')}.{record.__name__}": empty_fields(record)
        for root in roots
        for record in records_in(root)
    }
    frozen = json.loads((SAMPLES / "format-1-omitted.json").read_bytes())
    lost = {
        name: set(omitted.split())
        - set(empty.get(todays_name(name), ()))
        - set(MIGRATED.get(name, "").split())
        for name, omitted in frozen.items()
    }
    assert {name: parts for name, parts in lost.items() if parts} == {}
