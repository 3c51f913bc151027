"""RBF: its sheet, its sample and its switch."""

from tallybones.games.rbf import offers
from tallybones.games.rbf.items import Skill, Spell, Weapon
from tallybones.games.rbf.moves.checks import CheckMove, Mishap
from tallybones.games.rbf.moves.combat import Damage, Defend, SkillCheck
from tallybones.games.rbf.moves.crafting import Craft, TakeDrug
from tallybones.games.rbf.moves.hacking import Hack
from tallybones.games.rbf.moves.magic import CastSpell, Concentrate, Heal
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.kit import Kit, Occasion, Switch
from tallybones.play.values import Gauge
from tallybones.rules.rbf.check import Kind, Outcome

MINIMUM_BY_TOTAL = Switch(
    "rbf.minimum-by-total",
    "The lowest roll can pass",
    "The text makes the lowest roll a critical failure, yet its spell table prints a 100%.",
    "The lowest roll is judged by its total when that meets the TN.",
)

SAMPLE = Sheet(
    skills=(
        Skill("Athletics", 1),
        Skill("Computers", 3),
        Skill("Crafting", 2),
        Skill("Blades", 2, Kind.COMBAT),
        Skill("Pyromancy", 3, Kind.ARCANE),
    ),
    dodge=2,
    meditation=1,
    ep=Gauge(6, 6),
    armour=1,
    weapons=(Weapon("Sabre", "Blades", "1d8"),),
    spells=(
        Spell("Ember dart", 1, "Pyromancy"),
        Spell("Heat shield", 2, "Pyromancy", concentration=True),
    ),
)


def _occasion(name: str, called: str, outcome: Outcome, *kinds: Kind) -> Occasion:
    return Occasion(
        f"rbf.{name}",
        called,
        lambda move, got: (
            got.outcome == outcome and isinstance(move, CheckMove) and move.kind in kinds
        ),
        offers.RollMishap.choice,
    )


OCCASIONS = (
    _occasion("miscast", "Miscast", Outcome.FAILURE, Kind.ARCANE),
    _occasion("catastrophe", "Catastrophic casting", Outcome.CRITICAL_FAILURE, Kind.ARCANE),
    _occasion("combat", "Critical failure: combat", Outcome.CRITICAL_FAILURE, Kind.COMBAT),
    _occasion("skill", "Critical failure: skill", Outcome.CRITICAL_FAILURE, Kind.PROFESSIONAL),
    _occasion("defence", "Critical failure: defence", Outcome.CRITICAL_FAILURE, Kind.DEFENCE),
    _occasion("hit", "Critical hit", Outcome.CRITICAL_SUCCESS, Kind.COMBAT),
)

KIT = Kit(
    Sheet,
    "Vesper Quill",
    SAMPLE,
    (MINIMUM_BY_TOTAL,),
    moves=(SkillCheck, Damage, Defend, CastSpell, Concentrate, Hack, Craft, TakeDrug, Mishap, Heal),
    offers=(
        offers.TellTn,
        offers.RollDamage,
        offers.SpellDamage,
        offers.SpellHealing,
        offers.SpellEffect,
        offers.RollMishap,
        offers.KeepConcentration,
        offers.DoubleHurt,
        offers.RuinArmour,
        offers.Discount,
        offers.Surcharge,
        offers.StrikeBack,
    ),
    occasions=OCCASIONS,
)
