"""Crafting and brewing, and taking what was brewed."""

from dataclasses import dataclass
from typing import Annotated, Any

from tallybones.games.rbf.effects import GainDose, Modify, Restore, UseDose
from tallybones.games.rbf.items import DrugLevel
from tallybones.games.rbf.moves.checks import CheckMove
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.moves import Effect, Resolution, Total
from tallybones.play.roll_input import RollInput
from tallybones.play.shapes import Saved
from tallybones.play.sheet import Gain
from tallybones.play.values import Label
from tallybones.rules.notation import Expression, Sum, parse
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import CheckResult
from tallybones.rules.rbf.crafting import RECIPES, DrugKind, Job
from tallybones.rules.refusal import Refusal

BREW, OTHER = "brew", "other"


@dataclass(frozen=True)
class Craft(CheckMove):
    tag = "rbf/craft"
    job: Job
    level: Annotated[int, crafting.ITEM_LEVEL, Saved(1, 6)]
    item: Label = ""
    statistic: Label = ""
    drug: DrugKind | None = None

    def check(self, sheet: Sheet) -> None:
        if self.job is Job.MODIFY and self.item:
            Modify(self.who, self.item, self.statistic).apply(sheet)
        elif self._makes_gear:
            Gain(self.who, self.item).apply(sheet)

    @property
    def _makes_gear(self) -> bool:
        return bool(self.item) and self.job in {Job.BUILD, Job.BREW} and not self.drug

    def resolve(self, source: RollInput) -> Resolution[CheckResult]:
        if self.terms.waiver and not crafting.may_take_time(self.terms.skill, self.level):
            raise Refusal("Extra time", f"replaces the roll only up to level {self.terms.skill}.")
        made = self._product(source)
        result = self.thrown(source)
        return self.resolved(result.outcome, result, made if result.outcome.passed else ())

    def _product(self, source: RollInput) -> list[Effect[Any]]:
        if self._makes_gear:
            return [Gain(self.who, self.item)]
        if self.job is Job.MODIFY:
            if not self.item:
                raise Refusal("Item", "name the item to modify.")
            return [Modify(self.who, self.item, self.statistic)]
        drug: str | None = self.drug
        could_be_one = self.who and RECIPES[self.level].drug_dice and not self.item
        if self.job is Job.BREW and not drug and could_be_one:
            drug = source.choose(BREW, *DrugKind, OTHER)
        return [GainDose(self.who, DrugKind(drug), self.level)] if drug and drug != OTHER else []


@dataclass(frozen=True)
class TakeDrug(Total[Sheet]):
    tag = "rbf/drug"
    kind: DrugKind
    level: DrugLevel
    dose: Label = ""  # the drug on the sheet that it comes from

    @property
    def dice(self) -> Expression:
        return parse(RECIPES[self.level].drug_dice or "")

    def check(self, sheet: Sheet) -> None:
        if self.dose:
            UseDose(self.who, self.dose, self.kind, self.level).apply(sheet)

    def resolve(self, source: RollInput) -> Resolution[Sum]:
        rolled = self.dice.roll(source.dice())
        heals = self.kind is DrugKind.HEALING
        gain = Restore(self.who, hp=rolled.total) if heals else Restore(self.who, ep=rolled.total)
        used = (UseDose(self.who, self.dose, self.kind, self.level),) if self.dose else ()
        return Resolution(str(rolled.total), rolled, (*used, gain))
