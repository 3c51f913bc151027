"""The basic roll, alone or as one step of an extended roll."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from htpy import Node

from tallybones.games.sof.forms.pool import HIGH_TAX, SMALL_TAX, TNS, PoolForm, marked, pool_working
from tallybones.games.sof.kit import NET_ONE
from tallybones.games.sof.moves import BasicRoll
from tallybones.games.sof.sheet import Project, Sheet
from tallybones.games.sof.wording import progress_of
from tallybones.play.log import Report, Tone
from tallybones.play.moves import Resolution
from tallybones.play.values import COUNT
from tallybones.rules.refusal import Range, quoted
from tallybones.rules.sof import rolls
from tallybones.rules.sof.rolls import CheckResult, Outcome
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.comparisons import across
from tallybones.web.forms.roll_fields import Blank, RollFields
from tallybones.web.forms.roll_form import Scale, Verdict, report
from tallybones.web.forms.tracked import Tracked
from tallybones.web.ui.controls import fold, hint

DIFFICULTY = Number("difficulty", "Difficulty", rolls.DIFFICULTY)
DIFFICULTIES = Scale(DIFFICULTY, range(1, 6))
PROJECT = Words("project", "Project")
NEW_PROJECT = Words("new_project", "Project name")
EXTENDED = Flag("extended", "Extended roll")
MINUTES = Number("minutes", "Minutes a roll", Range(0, 99_999))
LENGTH = Number("length", "Rolls in all", COUNT)
FACTORS = tuple(
    Number(name, name.title(), Range(0, 50)) for name in ("character", "opposition", "environment")
)
USUAL_DIFFICULTY = 2
VERDICTS: Mapping[str, Verdict] = {
    Outcome.SUCCESS: Verdict("Success", Tone.GOOD),
    Outcome.FAILURE: Verdict("Failure", Tone.BAD),
    Outcome.FUMBLE: Verdict("Fumble", Tone.DIRE),
}
TAXES = {Outcome.FAILURE: SMALL_TAX, Outcome.FUMBLE: HIGH_TAX}


class CheckForm(PoolForm[BasicRoll]):
    route = BasicRoll.tag
    topic = "basic"
    amendable = (replace(DIFFICULTIES, lasts=True), TNS)
    verdicts = VERDICTS

    def __init__(self, fields: RollFields[Sheet]) -> None:
        projects = fields.sheet.projects if fields.sheet else ()
        self.tracked = Tracked(fields, PROJECT, NEW_PROJECT, projects)
        found, name = self.tracked.found, self.tracked.name
        self.minutes = fields.get(MINUTES, Project.minutes_a_roll)
        self.length = fields.get(LENGTH, Project.length)
        self.new = Project(name, self.minutes, self.length) if name else None
        self.project = project = found or self.new
        is_asked = fields.get(EXTENDED, default=False) or PROJECT in fields or NEW_PROJECT in fields
        self.is_extended = is_asked and fields.sheet is not None
        if name and found and found.finished:  # a lapse would take the box away in mid-word
            fields.refuse(NEW_PROJECT, f"{quoted(found.name)} is finished.")
        super().__init__(fields, *((project.attribute, project.bonus_die) if project else ("", 0)))
        self.factors = [fields.get(factor, 0) for factor in FACTORS]
        self.by_factors = DIFFICULTY not in fields and any(factor in fields for factor in FACTORS)
        usual = project.difficulty if project else USUAL_DIFFICULTY
        summed = rolls.combined_difficulty(*self.factors)
        self.required = fields.get(DIFFICULTY, summed if self.by_factors else usual)

    @property
    def title(self) -> str:
        project = self.project.name if self.project else self.is_extended and EXTENDED.label
        weapon = self.weapon and self.weapon.name
        return words.joined(project, self.attribute_name, weapon) or "Basic roll"

    def parse(self) -> BasicRoll:
        if self.is_extended and not self.project:
            raise Blank(NEW_PROJECT.label, "say what you are working on.")
        return BasicRoll(
            self.fields.who,
            self.terms,
            self.required,
            tuple(self.factors) if self.by_factors else (),
            self.fields.switched(NET_ONE),
            self.project.name if self.project else "",
            self.pin_as,
            self.fields.is_secret,
            self.new,
        )

    def summary(self) -> str:
        return words.joined(self.pool_summary, f"difficulty {self.required}")

    def controls(self) -> Node:
        note = "Beat this many successes" if self.fields.switched(NET_ONE) else "Successes needed"
        return [
            self._project_form() if self.is_extended else self.kinds(versus=False),
            self.pool_form(),
            inputs.ladder(self.fields, DIFFICULTIES, self.required, note),
        ]

    def _project_form(self) -> Node:
        fields, found = self.fields, self.tracked.found
        begun = [(each.name, each.name, "") for each in self.sheet.projects if not each.finished]
        return [
            self.tracked.controls(begun, "What you are working on"),
            hint(words.sentence(progress_of(found)))
            if found
            else fold(
                "project",
                "How long it takes",
                inputs.stepper(fields, MINUTES, self.minutes),
                inputs.stepper(fields, LENGTH, self.length, "0: until the GM ends it"),
                note=words.joined(
                    f"{words.duration(self.minutes)} a roll",
                    words.counted(self.length, "roll") if self.length else "until the GM ends it",
                ),
            ),
        ]

    def more(self) -> Node:
        steppers = [
            inputs.stepper(self.fields, factor, value, clears=DIFFICULTY.name)
            for factor, value in zip(FACTORS, self.factors, strict=True)
        ]
        note = "The worst factor of each kind, added up"
        return [self.pool_more(), fold("factors", "Work out the difficulty", steppers, note=note)]

    def charts(self) -> Iterable[Chart]:
        return self.what_helps(), across(self, DIFFICULTIES, self.required)

    @classmethod
    def describe(cls, move: BasicRoll, resolution: Resolution[CheckResult]) -> Report:
        result = resolution.result
        successes = words.counted(result.throw.successes, "success", "successes")
        return report(
            result.outcome,
            VERDICTS,
            f"{successes}, net {words.number(result.net)}",
            rows=marked(move.terms.pool, result.throw),
            working=_working(move, result),
        )


def _working(move: BasicRoll, result: CheckResult) -> Iterator[object]:
    yield from pool_working(move.terms)
    parts = ", ".join(f"{f.name} {n}" for f, n in zip(FACTORS, move.factors, strict=False))
    summed = (
        len(move.factors) == len(FACTORS)
        and rolls.combined_difficulty(*move.factors) == move.difficulty
    )
    yield f"Difficulty {move.difficulty}: {parts}" if summed else f"Difficulty {move.difficulty}"
    yield result.outcome is Outcome.FUMBLE and result.throw.may_fumble and "Two or more 1s"
    yield TAXES.get(result.outcome)
    yield move.project and result.outcome is Outcome.FUMBLE and "The work must start again."
