"""Crafting and brewing: by a roll, or by taking extra time."""

from htpy import Node

from tallybones.play.rbf.sheet import Sheet
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.crafting import RECIPES, DrugKind, Job
from tallybones.rules.refusal import Refusal
from tallybones.web import words
from tallybones.web.controls import button
from tallybones.web.fields import Choice, Flag, Number, Words
from tallybones.web.links import link
from tallybones.web.rbf.base import SkillRoll
from tallybones.web.rolls import inputs
from tallybones.web.rolls.ask import Ask
from tallybones.web.rolls.form import Played, Scale
from tallybones.web.rolls.hand import Hand

JOB = Choice("job", "Job", Job)
LEVEL = Number("level", "Item level", crafting.ITEM_LEVEL)
ITEM = Words("item", "Item")
STATISTIC = Words("statistic", "+1 to")
DRUG = Choice("drug", "Drug", DrugKind)
TAKE_TIME = Flag("_take_time", "Extra time")

LEVELS = Scale(LEVEL, crafting.ITEM_LEVEL.each())
USUAL_STATISTICS = ("damage", "accuracy")


def time_of(level: int) -> str:
    minutes = RECIPES[level].minutes
    return words.duration(minutes) if minutes else "the GM's time"


class CraftRoll(SkillRoll):
    route = "rbf/craft"
    topic = "crafting"

    def __init__(self, ask: Ask[Sheet]) -> None:
        super().__init__(ask, (ask.sheet or Sheet()).skills, "Crafting")
        self.job = ask.get(JOB, Job.BUILD)
        self.item_level = ask.get(LEVEL, 2)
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
        ask = self.ask
        inferred = "; this TN is inferred" * (RECIPES[self.item_level].minutes is None)
        weapons = [(each.name, each.name, "") for each in self.sheet.weapons]
        return [
            inputs.choice(JOB, self.job, inputs.plain(Job)),
            self.skill_form(always=self.job is Job.BREW),
            inputs.ladder(
                ask, LEVELS, self.item_level, f"TN {self.tn}, {time_of(self.item_level)}{inferred}"
            ),
            self.job is Job.BREW
            and inputs.choice(DRUG, self.drug or "", inputs.plain(DrugKind), optional=True),
            self.job is Job.MODIFY
            and [
                inputs.choice(Words(ITEM.name, "Weapon"), self.item, weapons),
                inputs.choice(STATISTIC, self.statistic, inputs.plain(USUAL_STATISTICS)),
            ],
            not self.drug and inputs.text(ask, ITEM, "What you are working on"),
            self.advantage_form(),
            crafting.may_take_time(self.level, self.item_level)
            and button(
                "Take extra time: no roll", link("roll.now", {TAKE_TIME.name: 1}), "hourglass"
            ),
        ]

    def more(self) -> Node:
        other = Words(STATISTIC.name, "+1 to something else")
        return [
            self.job is Job.MODIFY and inputs.text(self.ask, other, "life steal"),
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
        time = time_of(self.item_level)
        if hand.given(TAKE_TIME):
            if not crafting.may_take_time(self.level, self.item_level):
                raise Refusal(TAKE_TIME.label, f"replaces the roll only up to level {self.level}.")
            passed = self.ask.verdict(Outcome.SUCCESS).passed
            report = self.unrolled(f"Unhurried: more than {time}", effects=[passed and gained])
        else:
            result = self.thrown(hand)
            passed = result.outcome.passed
            took = result.thrown and f"Level {self.item_level}: takes {time}"
            report = self.told(result, working=[took], effects=[passed and gained])
        return self.played(report, sheet if passed else None)
