"""Crafting and brewing: by a roll, or by taking extra time."""

from dataclasses import replace

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.crafting import RECIPES, DrugKind, Job
from tallybones.rules.refusal import Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Played, Scale
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.rbf.base import USE, SkillRoll
from tallybones.web.games.rbf.waiver import Waiver, waiving

JOB = Choice("job", "Job", Job)
LEVEL = Number("level", "Item level", crafting.ITEM_LEVEL)
ITEM = Words("item", "Item")
STATISTIC = Words("statistic", "+1 to")
DRUG = Choice("drug", "Drug", DrugKind)

LEVELS = Scale(LEVEL, crafting.ITEM_LEVEL.each())
USUAL_LEVEL = 2
USUAL_STATISTICS = ("damage", "accuracy")


def time_of(level: int) -> str:
    minutes = RECIPES[level].minutes
    return words.duration(minutes) if minutes else "GM sets the time"


class CraftRoll(SkillRoll):
    route = "rbf/craft"
    topic = "crafting"

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask, (ask.sheet or Sheet()).skills, "Crafting")
        self.job = ask.get(JOB, Job.BUILD)
        self.item_level = ask.get(LEVEL, USUAL_LEVEL)
        self.item = ask.get(ITEM, "")
        self.statistic = ask.get(STATISTIC, USUAL_STATISTICS[0])
        self.drug = ask.get(DRUG, None) if self.job is Job.BREW else None
        if self.drug and not RECIPES[self.item_level].drug_dice:
            low, high = crafting.DRUG_LEVEL.low, crafting.DRUG_LEVEL.high
            ask.refuse(LEVEL, f"healing and mana drugs have dice only at levels {low} to {high}.")

    @property
    def title(self) -> str:
        what = f"a {self.drug} drug" if self.drug else self.item or f"at level {self.item_level}"
        return f"{self.job.title()} {what}"

    @property
    def tn(self) -> int:
        return RECIPES[self.item_level].tn

    def summary(self) -> str:
        return words.joined(super().summary(), time_of(self.item_level))

    def form(self) -> Node:
        ask, level = self.ask, self.item_level
        inferred = " (inferred)" * (RECIPES[level].minutes is None)
        return [
            inputs.choice(JOB, self.job, inputs.plain(Job)),
            self.skill_form(always=USE in ask),
            inputs.ladder(ask, LEVELS, level, f"TN {self.tn}{inferred}, {time_of(level)}"),
            self.job is Job.BREW
            and inputs.choice(
                replace(DRUG, label="Add a dose to the sheet"),
                self.drug or "",
                inputs.plain(DrugKind),
                optional=True,
            ),
            self.job is Job.MODIFY and self._modifying(),
            self.hindrance_form(),
            crafting.may_take_time(self.level, level)
            and waiving("Take extra time: no roll", Waiver.EXTRA_TIME, "hourglass"),
        ]

    def _modifying(self) -> Node:
        weapons = [(each.name, each.name, "") for each in self.sheet.weapons]
        return [
            inputs.choice(replace(ITEM, label="Weapon"), self.item, weapons),
            inputs.text(
                self.ask, ITEM, "Or any other gear" if weapons else "What you are changing"
            ),
            inputs.choice(STATISTIC, self.statistic, inputs.plain(USUAL_STATISTICS)),
        ]

    def more(self) -> Node:
        ask = self.ask
        return [
            inputs.text(ask, replace(STATISTIC, label="+1 to something else"), "life steal")
            if self.job is Job.MODIFY
            else inputs.text(ask, ITEM, "What you are working on"),
            self.skill is not None and USE not in ask and self.skill_picker(),
            self.advantage_stepper(),
            super().more(),
        ]

    def consequence(self, outcome: Outcome) -> str:
        if outcome is Outcome.FAILURE:
            return "On a near miss, the GM may offer success with a cost or a flaw."
        return super().consequence(outcome)

    def _made(self) -> tuple[Sheet, str]:
        """The sheet if the work succeeds, and what it has gained."""
        if self.drug:
            dice = RECIPES[self.item_level].drug_dice
            return self.sheet.with_dose(self.drug, self.item_level), f"A {dice} {self.drug} dose"
        if self.job is not Job.MODIFY:
            return self.sheet, ""
        if not self.item:
            raise Refusal(ITEM.label, "name the item to modify.")
        return self.sheet.modified(self.item, self.statistic), f"{self.item}: +1 {self.statistic}"

    def perform(self, hand: Hand) -> Played:
        sheet, gained = self._made()
        result = self.thrown(hand)
        if self.waiver and not crafting.may_take_time(self.level, self.item_level):
            raise Refusal("Extra time", f"replaces the roll only up to level {self.level}.")
        passed, level = result.outcome.passed, self.item_level
        usually = "usually " * bool(self.waiver and RECIPES[level].minutes)
        took = (
            result.outcome is not Outcome.IMPOSSIBLE and f"Level {level}: {usually}{time_of(level)}"
        )
        report = self.told(result, working=[took], effects=[passed and gained])
        return self.played(report, sheet if passed else None)
