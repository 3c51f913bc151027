"""Crafting and brewing, and taking what was brewed."""

from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.forms.base import USE, CheckForm, describe_check, waiving
from tallybones.games.rbf.items import drug_name
from tallybones.games.rbf.moves.checks import Waiver
from tallybones.games.rbf.moves.crafting import BREW, OTHER, Craft, TakeDrug
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.roll_input import NeedsInput, OneOf
from tallybones.rules.notation import Sum
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.crafting import RECIPES, DrugKind, Job
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import Scale
from tallybones.web.forms.totals import TotalForm, describe_total

JOB = Choice("job", "Job", Job)
LEVEL = Number("level", "Item level", crafting.ITEM_LEVEL)
ITEM = Words("item", "Item")
STATISTIC = Words("statistic", "+1 to")
DRUG = Choice("drug", "Drug", DrugKind)

LEVELS = Scale(LEVEL, crafting.ITEM_LEVEL.each())
USUAL_LEVEL = 2
USUAL_STATISTICS = ("damage", "accuracy")

DOSE = Words("dose", "Drug")
DOSE_KIND = Choice("drug", "Kind", DrugKind)
DOSE_LEVEL = Number("level", "Drug level", crafting.DRUG_LEVEL)


def time_of(level: int) -> str:
    minutes = RECIPES[level].minutes
    return words.duration(minutes) if minutes else "GM sets the time"


class CraftForm(CheckForm[Craft]):
    route = Craft.tag
    topic = "crafting"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields, lambda own: own.skills, "Crafting")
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

    def controls(self) -> Node:
        fields, level = self.fields, self.item_level
        inferred = " (inferred)" if RECIPES[level].minutes is None else ""
        return [
            # An item that was named for one job must not become what another job makes.
            inputs.choice(JOB, self.job, inputs.plain(Job), also={ITEM.name: ""}),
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
    def describe(cls, move: Craft, resolution: Resolution[CheckResult]) -> Report:
        usually = "usually " if move.terms.waiver and RECIPES[move.level].minutes else ""
        tried = resolution.outcome != Outcome.IMPOSSIBLE
        took = tried and f"Level {move.level}: {usually}{time_of(move.level)}"
        near = {Outcome.FAILURE: "On a near miss, the GM may offer success with a cost or a flaw."}
        return describe_check(move, resolution.result, working=[took], consequences=near)

    @classmethod
    def question(cls, move: Craft, wanted: NeedsInput) -> Question:
        if not isinstance(wanted.need, OneOf):
            return super().question(move, wanted)
        options = [Option(f"A {kind} drug", BREW, kind) for kind in DrugKind]
        return Question("Brew what?", options=(*options, Option("Something else", BREW, OTHER)))


class DrugForm(TotalForm[Sheet, TakeDrug]):
    route = TakeDrug.tag
    topic = "crafting"
    verb = "Take"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        drugs = fields.sheet.drugs if fields.sheet else ()
        self.carried_drugs = [each for each in drugs if each.doses]
        dose = fields.pick(DOSE, drugs)
        if self.carried_drugs and not any(each in fields for each in (DOSE, DOSE_KIND, DOSE_LEVEL)):
            dose = self.carried_drugs[0]
            fields.implied[DOSE.name] = dose.name
        self.dose = dose
        self.kind = dose.kind if dose else fields.get(DOSE_KIND, DrugKind.HEALING)
        self.level = dose.level if dose else fields.get(DOSE_LEVEL, DOSE_LEVEL.range.low)

    @property
    def title(self) -> str:
        return self.dose.name if self.dose else drug_name(self.kind, self.level)

    def parse(self) -> TakeDrug:
        return TakeDrug(self.fields.who, self.kind, self.level, self.dose.name if self.dose else "")

    def controls(self) -> Node:
        doses = [(e.name, e.name, words.counted(e.doses, "dose")) for e in self.carried_drugs]
        levels = [
            (str(n), RECIPES[n].drug_dice or "", f"level {n}") for n in DOSE_LEVEL.range.each()
        ]
        chosen = self.dose.name if self.dose else ""
        choices = [*doses, ("", "Another", "")] if doses else []
        return [
            inputs.choice(DOSE, chosen, choices, also={DOSE_KIND.name: self.kind}),
            not self.dose
            and [
                inputs.choice(DOSE_KIND, self.kind, inputs.plain(DrugKind)),
                inputs.choice(DOSE_LEVEL, str(self.level), levels),
            ],
        ]

    @classmethod
    def describe(cls, move: TakeDrug, resolution: Resolution[Sum]) -> Report:
        unit = "HP" if move.kind is DrugKind.HEALING else "EP"
        return describe_total(resolution.result, unit, ["Full already"] if move.who else [])
