"""Damage dice: the controls that choose them, and the roll that follows a hit."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.notation import Expression, Term, parse
from tallybones.rules.odds import judged
from tallybones.rules.rbf.defence import Loss, after_armour, damage_dealt
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Notation, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of, working_of
from tallybones.web.games.rbf.changes import changes
from tallybones.web.ui.controls import chip, chips, set_fields

DAMAGE = Notation("damage", "Damage")
WEAPON = Words("weapon", "Weapon")
TARGET = Words("target", "Target")
DOUBLE = Flag("double", "Double damage")

USUAL_DAMAGE = Expression((Term(1, 8, 1),))
USUAL_DAMAGES = ("1d4", "1d6", "1d8", "2d6", "2d8")


class DamageRoll(TotalRoll[Sheet]):
    route = "rbf/damage"
    topic = "checks"
    one_offs = (DOUBLE.name,)

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        sheet = ask.sheet or Sheet()
        self.weapon = weapon = ask.pick(WEAPON, sheet.weapons, instead=DAMAGE)
        self.dice = ask.get(DAMAGE, parse(weapon.damage) if weapon else USUAL_DAMAGE)
        self.fitted = sheet.bonus(weapon.name, "damage") if weapon else 0
        self.double = ask.get(DOUBLE, default=False)
        self.target = ask.other(TARGET, "rbf")

    @property
    def title(self) -> str:
        return f"{self.weapon.name} damage" if self.weapon else "Damage"

    @property
    def expression(self) -> Expression:
        return replace(self.dice, bonus=self.dice.bonus + self.fitted)

    def summary(self) -> str:
        return words.joined(
            self.expression, self.double and "doubled", self.target and self.target.name
        )

    def odds(self) -> Mapping[int, Fraction]:
        return judged(super().odds(), self._dealt)

    def _dealt(self, rolled: int) -> int:
        return damage_dealt(rolled, doubled=self.double)

    def form(self) -> Node:
        return [
            damage_form(self.ask, self.dice),
            target_form(self.ask, self.target),
            inputs.toggle(DOUBLE, on=self.double),
        ]

    def more(self) -> Node:
        return other_damage(self.ask)

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        dealt, effects, sheets = self._dealt(rolled.total), [], []
        if target := self.target:
            hurt = target.sheet.damaged(Loss(after_armour(dealt, target.sheet.armour)))
            told = changes(target.sheet, hurt) or ["nothing lost"]
            effects = [f"{target.name}: {each}" for each in told]
            sheets = [replace(target, sheet=hurt)]
        report = self.report(
            str(dealt),
            "damage, doubled" if self.double else "damage",
            rows=rows_of(rolled),
            working=[
                working_of(rolled),
                self.fitted and f"Modification +{self.fitted}",
                target and target.sheet.armour and f"Less armour {target.sheet.armour}",
            ],
            effects=effects,
        )
        return Played(report, link("#/rbf/damage", damage=self.expression), tuple(sheets))


def target_form(ask: RollFields[Sheet], target: Character[Sheet] | None) -> Node:
    foes = {each.id: each.name for each in (*ask.others("rbf"), target) if each}
    options = [(*each, "") for each in foes.items()]
    return inputs.choice(TARGET, target.id if target else "", options, optional=True)


def damage_form(ask: RollFields[Sheet], damage: Expression) -> Node:
    """The usual dice, and a last chip for a plain number from the pad."""
    chosen = "" if DAMAGE.name in ask.refusals else str(damage)
    usual = [chip(each, set_fields(damage=each), on=each == chosen) for each in USUAL_DAMAGES]
    other = "" if chosen in USUAL_DAMAGES else chosen
    number = inputs.entering(Number(DAMAGE.name, DAMAGE.label, Range(0, 999)))
    last = chip(other or "…", number, on=bool(other), name=f"Damage {other}. Enter a number")
    return chips(DAMAGE.label, [*usual, last], "equal")


def other_damage(ask: RollFields[Sheet]) -> Node:
    return inputs.text(ask, replace(DAMAGE, label="Other damage dice"), "2d6+3", code=True)
