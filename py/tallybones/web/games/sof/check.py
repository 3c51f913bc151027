"""The basic roll, alone or as one step of an extended roll."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from htpy import Node

from tallybones.play.log import Tone
from tallybones.play.sof import NET_ONE
from tallybones.play.sof.sheet import Project, Sheet
from tallybones.rules.refusal import Range, Refusal, quoted
from tallybones.rules.sof import rolls
from tallybones.rules.sof.odds import check_odds
from tallybones.rules.sof.rolls import Check, CheckResult, Outcome
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Chart, Played, Scale, Verdict
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.sof.pool import HIGH_TAX, SMALL_TAX, TNS, PoolRoll, marked
from tallybones.web.games.sof.sheet import progress_of
from tallybones.web.games.sof.throwing import Thrower
from tallybones.web.ui.controls import button, fold, hint

DIFFICULTY = Number("difficulty", "Difficulty", rolls.DIFFICULTY)
DIFFICULTIES = Scale(DIFFICULTY, range(1, 6))
PROJECT = Words("project", "Project")
FACTORS = tuple(
    Number(name, name.title(), Range(0, 50)) for name in ("character", "opposition", "environment")
)
USUAL_DIFFICULTY = 2
TAXES = {Outcome.FAILURE: SMALL_TAX, Outcome.FUMBLE: HIGH_TAX}


class CheckRoll(PoolRoll):
    route = "sof/check"
    topic = "basic"
    difficulty = DIFFICULTIES
    amendable = (DIFFICULTIES, TNS)
    set_by_gm = (DIFFICULTY,)
    verdicts: ClassVar[Mapping[str, Verdict]] = {
        Outcome.SUCCESS: Verdict("Success", Tone.GOOD),
        Outcome.FAILURE: Verdict("Failure", Tone.BAD),
        Outcome.FUMBLE: Verdict("Fumble", Tone.DIRE),
    }

    def __init__(self, ask: RollFields[Sheet]) -> None:
        self.project = project = ask.pick(PROJECT, ask.sheet.projects if ask.sheet else ())
        super().__init__(ask, *((project.attribute, project.bonus_die) if project else ("", 0)))
        self.factors = [ask.get(factor, 0) for factor in FACTORS]
        self.by_factors = DIFFICULTY not in ask and any(factor in ask for factor in FACTORS)
        usual = project.difficulty if project else USUAL_DIFFICULTY
        summed = rolls.combined_difficulty(*self.factors)
        self.required = ask.get(DIFFICULTY, summed if self.by_factors else usual)

    @property
    def title(self) -> str:
        project, weapon = self.project and self.project.name, self.weapon and self.weapon.name
        return words.joined(project, self.attribute_name, weapon) or "Basic roll"

    @cached_property
    def check(self) -> Check:
        difficulty = self.ask.final(DIFFICULTY, self.required)
        return Check(self.pool, difficulty, self.ask.switched(NET_ONE))

    def summary(self) -> str:
        return words.joined(self.pool_summary, f"difficulty {self.check.difficulty}")

    def form(self) -> Node:
        project = self.project
        progress = hint(words.sentence(progress_of(project))) if project else None
        if project and project.finished:
            sheet = link("#/", who=self.ask.text("who") or None)
            return [progress, button("Back to the sheet", sheet, "check")]
        note = "Beat this many successes" if self.ask.switched(NET_ONE) else "Successes needed"
        return [
            progress or self.kinds(versus=False),
            self.pool_form(),
            inputs.ladder(self.ask, DIFFICULTIES, self.required, note),
        ]

    def more(self) -> Node:
        steppers = [
            inputs.stepper(self.ask, factor, value, clears=DIFFICULTY.name)
            for factor, value in zip(FACTORS, self.factors, strict=True)
        ]
        note = "The worst factor of each kind, added up"
        return [self.pool_more(), fold("factors", "Work out the difficulty", steppers, note=note)]

    def odds(self) -> Mapping[Outcome, Fraction]:
        return check_odds(self.check)

    def charts(self) -> Iterable[Chart]:
        return self.what_helps(), self.across(DIFFICULTIES, self.required)

    def perform(self, hand: Hand) -> Played:
        if self.project and self.project.finished:
            raise Refusal(PROJECT.label, f"{quoted(self.project.name)} is finished.")
        thrower = Thrower(hand, self.pool)
        throw = thrower.throw()
        if self.check.verdict(throw) is not Outcome.SUCCESS:
            throw = thrower.with_ones(throw)
        result = self.check.judge(throw)
        result = replace(result, outcome=self.ask.verdict(result.outcome))
        project = self.project and self._advanced(self.project, result)
        successes = words.counted(throw.successes, "success", "successes")
        report = self.report(
            result.outcome,
            f"{successes}, net {words.number(result.net)}",
            rows=marked(self.pool, throw),
            working=self._working(result),
            effects=[project and f"{project.name}: {progress_of(project)}"],
            steps=() if project else self.pinning(result.outcome, result.net),
        )
        terms = link("#/sof/check", self.pool_terms(), difficulty=self.check.difficulty)
        sheet = self.sheet.with_project(project) if project else None
        return Played(report, terms, self.with_sheet(sheet))

    def _advanced(self, project: Project, result: CheckResult) -> Project:
        attribute = self.attribute.name if self.attribute else ""
        noted = replace(project, attribute=attribute, difficulty=self.check.difficulty)
        return noted.after(result.outcome, result.net)

    def _working(self, result: CheckResult) -> Iterator[object]:
        yield from self.pool_working()
        parts = ", ".join(f"{f.name} {n}" for f, n in zip(FACTORS, self.factors, strict=True))
        summed = self.by_factors and self.check.difficulty == self.required
        yield f"Difficulty {self.check.difficulty}{f': {parts}' * summed}"
        yield result.outcome is Outcome.FUMBLE and result.throw.may_fumble and "Two or more 1s"
        yield TAXES.get(result.outcome)
        yield self.project and result.outcome is Outcome.FUMBLE and "The work must start again."
