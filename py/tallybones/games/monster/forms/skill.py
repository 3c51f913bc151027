"""The skill roll, and the roll for a free OP that a 1 earns."""

from collections.abc import Iterable, Mapping

from htpy import Node

from tallybones.games.monster.forms.effort import (
    MODIFIERS,
    SPENDS,
    TOTAL_MODIFIER,
    Effort,
    d10,
    level_working,
)
from tallybones.games.monster.kit import STRICTLY_UNDER
from tallybones.games.monster.moves import FreeOp, Terms, UnderMove, UseSkill
from tallybones.games.monster.sheet import Sheet
from tallybones.play.log import Report, Tone
from tallybones.play.moves import Resolution
from tallybones.rules.monster import skill
from tallybones.rules.monster.skill import Outcome, SkillResult
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.comparisons import across
from tallybones.web.forms.roll_fields import CHOOSING, RollFields
from tallybones.web.forms.roll_form import RollForm, Scale, Verdict, report

LEVEL = Number("level", "Level", skill.LEVEL)
RATING = Number("level", "Story rating", skill.STORY_RATING)
USE = Words("use", "Skill")
RATINGS = Scale(RATING, skill.STORY_RATING.each())
USUAL_LEVEL = 3


VERDICTS: Mapping[str, Verdict] = {
    Outcome.SUCCESS: Verdict("Success", Tone.GOOD),
    Outcome.FAILURE: Verdict("Failure", Tone.BAD),
}


def _needed(move: UnderMove) -> str:
    level = words.number(move.rule.level)
    return f"under {level}" if move.terms.strictly_under else f"{level} or under"


class SkillForm(RollForm[Sheet, UseSkill]):
    route = UseSkill.tag
    topic = "skills"
    amendable = (Scale(TOTAL_MODIFIER, MODIFIERS.values),)
    verdicts = VERDICTS

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.skills = fields.sheet.skills if fields.sheet else ()
        self.skill = fields.pick_to_roll(USE, self.skills, LEVEL)
        if USE not in fields and LEVEL not in fields and self.skills:
            self.skill = self.skills[0]
        self.base = fields.get(LEVEL, self.skill.level if self.skill else USUAL_LEVEL)
        self.effort = Effort(fields, fields.sheet)

    @property
    def title(self) -> str:
        return self.skill.name if self.skill else self.fields.get(USE, "Skill roll")

    def parse(self) -> UseSkill:
        name = self.skill.name if self.skill else ""
        return UseSkill(self.fields.who, self.effort.terms(self.base, name))

    def summary(self) -> str:
        return words.joined(
            _needed(self.move), self.effort.spend and f"pays {self.effort.spend} OP"
        )

    def controls(self) -> Node:
        fields = self.fields
        skills = inputs.on_sheets(fields, lambda own: {e.name: str(e.level) for e in own.skills})
        chosen = "" if LEVEL in fields else inputs.chosen_of(skills, self.title)
        return [
            (USE not in fields or not self.skill or CHOOSING in fields)
            and inputs.choice(USE, chosen, skills, also={LEVEL.name: "", CHOOSING.name: "1"}),
            not chosen and inputs.stepper(fields, LEVEL, self.base),
            self.effort.spending(),
            self.effort.modifying(),
        ]

    def charts(self) -> Iterable[Chart]:
        return across(self, SPENDS, self.effort.spend), across(
            self, MODIFIERS, self.effort.modifier
        )

    @classmethod
    def describe(cls, move: UseSkill, resolution: Resolution[SkillResult]) -> Report:
        result = resolution.result
        return report(
            result.outcome,
            VERDICTS,
            f"Degree {result.degree}" if result.degree else f"Needed {_needed(move)}",
            rows=[d10(result)],
            working=[level_working(move.terms, "skill")],
        )


class FreeOpForm(RollForm[Sheet, FreeOp]):
    route = FreeOp.tag
    topic = "skills"
    amendable = (RATINGS,)
    verdicts = VERDICTS

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.rating = fields.get(RATING, RATING.range.low)

    @property
    def title(self) -> str:
        return "Free OP"

    def parse(self) -> FreeOp:
        strictly = self.fields.switched(STRICTLY_UNDER)
        return FreeOp(self.fields.who, Terms(self.rating, strictly_under=strictly))

    def summary(self) -> str:
        return _needed(self.move)

    def controls(self) -> Node:
        return inputs.ladder(self.fields, RATINGS, self.rating, "Tell it; the table rates it")

    def charts(self) -> Iterable[Chart]:
        return [across(self, RATINGS, self.rating)]

    @classmethod
    def describe(cls, move: FreeOp, resolution: Resolution[SkillResult]) -> Report:
        result = resolution.result
        return report(
            result.outcome,
            VERDICTS,
            "A free vanilla OP" if result.degree else "No free OP",
            rows=[d10(result)],
            working=[f"Level {move.terms.base}: the story's rating"],
        )
