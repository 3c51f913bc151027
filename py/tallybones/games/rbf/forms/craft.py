"""Crafting and brewing: by a roll, or by taking extra time."""

from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.forms.base import USE, CheckForm, told_check, waiving
from tallybones.games.rbf.moves.checks import Waiver
from tallybones.games.rbf.moves.crafting import BREW, OTHER, Craft
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.source import OneOf, Wanted
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.crafting import RECIPES, DrugKind, Job
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Scale
from tallybones.web.forms.roll_fields import RollFields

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


class CraftForm(CheckForm[Craft]):
    route = Craft.tag
    topic = "crafting"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields, (fields.sheet or Sheet()).skills, "Crafting")
        self.job = fields.get(JOB, Job.BUILD)
        self.item_level = fields.get(LEVEL, USUAL_LEVEL)
        self.item = fields.get(ITEM, "")
        self.statistic = fields.get(STATISTIC, USUAL_STATISTICS[0])
        self.drug = fields.get(DRUG, None) if self.job is Job.BREW else None
        if self.drug and not RECIPES[self.item_level].drug_dice:
            low, high = crafting.DRUG_LEVEL.low, crafting.DRUG_LEVEL.high
            fields.refuse(
                LEVEL, f"healing and mana drugs have dice only at levels {low} to {high}."
            )

    @property
    def title(self) -> str:
        what = f"a {self.drug} drug" if self.drug else self.item or f"at level {self.item_level}"
        return f"{self.job.title()} {what}"

    def parse(self) -> Craft:
        level, statistic = self.item_level, self.statistic if self.job is Job.MODIFY else ""
        terms = self.terms(RECIPES[level].tn)
        return Craft(self.fields.who, terms, self.job, level, self.item, statistic, self.drug)

    def summary(self) -> str:
        return words.joined(super().summary(), time_of(self.item_level))

    def form(self) -> Node:
        fields, level = self.fields, self.item_level
        inferred = " (inferred)" if RECIPES[level].minutes is None else ""
        return [
            inputs.choice(JOB, self.job, inputs.plain(Job)),
            self.skill_form(always=USE in fields),
            inputs.ladder(
                fields, LEVELS, level, f"TN {RECIPES[level].tn}{inferred}, {time_of(level)}"
            ),
            self.job is Job.BREW
            and inputs.choice(
                replace(DRUG, label="Add a dose to the sheet"),
                self.drug or "",
                inputs.plain(DrugKind),
                optional=True,
            ),
            self.job is Job.MODIFY and self._modifying(),
            self._makes_gear and inputs.text(fields, ITEM, "Name it, and it goes into the gear"),
            self.hindrance_form(),
            crafting.may_take_time(self.level, level)
            and waiving("Take extra time: no roll", Waiver.EXTRA_TIME, "hourglass"),
        ]

    @property
    def _makes_gear(self) -> bool:
        return bool(self.fields.sheet) and self.job in {Job.BUILD, Job.BREW} and not self.drug

    def _modifying(self) -> Node:
        weapons = [(each.name, each.name, "") for each in self.sheet.weapons]
        return [
            inputs.choice(replace(ITEM, label="Weapon"), self.item, weapons),
            inputs.text(
                self.fields, ITEM, "Or any other gear" if weapons else "What you are changing"
            ),
            inputs.choice(STATISTIC, self.statistic, inputs.plain(USUAL_STATISTICS)),
        ]

    def more(self) -> Node:
        fields = self.fields
        return [
            inputs.text(fields, replace(STATISTIC, label="+1 to something else"), "life steal")
            if self.job is Job.MODIFY
            else not self._makes_gear and inputs.text(fields, ITEM, "What you are working on"),
            self.skill is not None and USE not in fields and self.skill_picker(),
            self.advantage_stepper(),
            super().more(),
        ]

    @classmethod
    def tell(cls, move: Craft, resolution: Resolution[CheckResult]) -> Report:
        usually = "usually " if move.terms.waiver and RECIPES[move.level].minutes else ""
        tried = resolution.outcome != Outcome.IMPOSSIBLE
        took = tried and f"Level {move.level}: {usually}{time_of(move.level)}"
        near = {Outcome.FAILURE: "On a near miss, the GM may offer success with a cost or a flaw."}
        return told_check(move, resolution.result, working=[took], consequences=near)

    @classmethod
    def question(cls, move: Craft, wanted: Wanted) -> Question:
        if not isinstance(wanted.need, OneOf):
            return super().question(move, wanted)
        options = [Option(f"A {kind} drug", BREW, kind) for kind in DrugKind]
        return Question("Brew what?", options=(*options, Option("Something else", BREW, OTHER)))
