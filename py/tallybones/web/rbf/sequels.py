"""RBF's rolls that give a number: damage dealt, a drug's strength, a mishap."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.notation import Expression, Term, parse
from tallybones.rules.odds import judged
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import MISHAP_DIE
from tallybones.rules.rbf.crafting import RECIPES, DrugKind
from tallybones.rules.rbf.defence import Loss, after_armour
from tallybones.rules.refusal import Range
from tallybones.web import words
from tallybones.web.controls import hint
from tallybones.web.fields import Choice, Flag, Number, Words
from tallybones.web.links import link
from tallybones.web.rbf.changes import changes
from tallybones.web.rbf.check import TARGET, WEAPON
from tallybones.web.rbf.defend import DAMAGE, USUAL_DAMAGE, damage_form, other_damage
from tallybones.web.rolls import inputs
from tallybones.web.rolls.ask import Ask
from tallybones.web.rolls.form import Played
from tallybones.web.rolls.hand import Hand
from tallybones.web.rolls.totals import TotalRoll, rows_of, working_of

DOUBLE = Flag("double", "Double damage")
DOSE = Words("dose", "Drug")
DRUG = Choice("drug", "Kind", DrugKind)
LEVEL = Number("level", "Drug level", crafting.DRUG_LEVEL)
SIDES = Number("sides", "Mishap die", Range(min(MISHAP_DIE.values()), max(MISHAP_DIE.values())))


class DamageRoll(TotalRoll[Sheet]):
    route = "rbf/damage"
    topic = "checks"
    one_offs = (DOUBLE.name,)

    def __init__(self, ask: Ask[Sheet]) -> None:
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
        return max(0, rolled) * (2 if self.double else 1)

    def form(self) -> Node:
        foes = {e.id: e.name for e in (*self.ask.others("rbf"), self.target) if e}
        chosen = self.target.id if self.target else ""
        return [
            damage_form(self.ask, self.dice),
            inputs.choice(TARGET, chosen, [(*each, "") for each in foes.items()], optional=True),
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
                target and f"Armour {target.sheet.armour}",
            ],
            effects=effects,
        )
        return Played(report, link("#/rbf/damage", damage=self.expression), tuple(sheets))


class DrugRoll(TotalRoll[Sheet]):
    route = "rbf/drug"
    topic = "crafting"
    verb = "Take"

    def __init__(self, ask: Ask[Sheet]) -> None:
        super().__init__(ask)
        self.dose = dose = ask.pick(DOSE, ask.sheet.drugs if ask.sheet else ())
        self.kind = dose.kind if dose else ask.get(DRUG, DrugKind.HEALING)
        self.level = dose.level if dose else ask.get(LEVEL, LEVEL.range.low)

    @property
    def title(self) -> str:
        return self.dose.name if self.dose else f"{self.kind.title()} drug"

    @property
    def expression(self) -> Expression:
        return parse(RECIPES[self.level].drug_dice or "")

    def form(self) -> Node:
        if self.dose:
            return hint(f"{words.counted(self.dose.doses, 'dose')} left.")
        levels = [(str(n), RECIPES[n].drug_dice or "", f"level {n}") for n in LEVEL.range.each()]
        return [
            inputs.choice(DRUG, self.kind, inputs.plain(DrugKind)),
            inputs.choice(LEVEL, str(self.level), levels),
        ]

    def perform(self, hand: Hand) -> Played:
        before = self.ask.sheet or Sheet()
        sheet = before.without_dose(self.dose) if self.dose else before
        rolled = self.expression.roll(hand.dice())
        heals = self.kind is DrugKind.HEALING
        sheet = sheet.restored(hp=rolled.total) if heals else sheet.restored(ep=rolled.total)
        report = self.report(
            str(rolled.total),
            "HP" if heals else "EP",
            rows=rows_of(rolled),
            working=[working_of(rolled)],
            effects=changes(before, sheet),
        )
        terms = link("#/rbf/drug", drug=self.kind, level=self.level)
        return Played(report, terms, self.with_sheet(sheet))


class MishapRoll(TotalRoll[Sheet]):
    route = "rbf/mishap"
    topic = "outcomes"

    def __init__(self, ask: Ask[Sheet]) -> None:
        super().__init__(ask)
        self.sides = ask.get(SIDES, SIDES.range.low)

    @property
    def title(self) -> str:
        return "Mishap"

    @property
    def expression(self) -> Expression:
        return Expression((Term(1, self.sides, 1),))

    def form(self) -> Node:
        return hint("The GM looks this number up in the skill's own table, or improvises.")

    def perform(self, hand: Hand) -> Played:
        rolled = self.expression.roll(hand.dice())
        report = self.report(str(rolled.total), "For the GM's mishap table", rows=rows_of(rolled))
        return Played(report, link("#/rbf/mishap", sides=self.sides))
