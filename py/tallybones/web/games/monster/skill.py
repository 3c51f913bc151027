"""The skill roll, and the roll for a free OP that a 1 earns."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from htpy import Node

from tallybones.play.log import NextStep, Tone
from tallybones.play.monster import STRICTLY_UNDER
from tallybones.play.monster.sheet import Sheet
from tallybones.rules.monster import skill
from tallybones.rules.monster.odds import skill_odds
from tallybones.rules.monster.skill import SIDES, Outcome, SkillResult, SkillRoll
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Chart, Played, Roll, Scale, Verdict
from tallybones.web.forms.roll_fields import CHOOSING, RollFields
from tallybones.web.games.monster.effort import (
    MODIFIERS,
    ONE_OFFS,
    SPENDS,
    TOTAL_MODIFIER,
    Effort,
    d10,
)

LEVEL = Number("level", "Level", skill.LEVEL)
RATING = Number("level", "Story rating", skill.STORY_RATING)
USE = Words("use", "Skill")
RATINGS = Scale(RATING, skill.STORY_RATING.each())
USUAL_LEVEL = 3


class UnderRoll(Roll[Sheet]):
    """One d10 against a level."""

    topic = "skills"
    verdicts: ClassVar[Mapping[str, Verdict]] = {
        Outcome.SUCCESS: Verdict("Success", Tone.GOOD),
        Outcome.FAILURE: Verdict("Failure", Tone.BAD),
    }

    @property
    @abstractmethod
    def terms(self) -> SkillRoll: ...

    def summary(self) -> str:
        level = words.number(self.terms.level)
        return f"under {level}" if self.terms.strictly_under else f"{level} or under"

    def command(self) -> str:
        return f"1d{SIDES}"

    def odds(self) -> Mapping[Outcome, Fraction]:
        return skill_odds(self.terms)

    def thrown(self, hand: Hand) -> SkillResult:
        result = self.terms.roll(hand.dice())
        return replace(result, outcome=self.ask.verdict(result.outcome))


class SkillCheck(UnderRoll):
    route = "monster/skill"
    one_offs = ONE_OFFS
    difficulty = MODIFIERS
    amendable = (Scale(TOTAL_MODIFIER, MODIFIERS.values),)

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.skills = ask.sheet.skills if ask.sheet else ()
        self.skill = ask.pick_to_roll(USE, self.skills, LEVEL)
        if USE not in ask and LEVEL not in ask and self.skills:
            self.skill = self.skills[0]
        self.base = ask.get(LEVEL, self.skill.level if self.skill else USUAL_LEVEL)
        self.effort = Effort(ask, ask.sheet)

    @property
    def title(self) -> str:
        return self.skill.name if self.skill else self.ask.get(USE, "Skill roll")

    @property
    def terms(self) -> SkillRoll:
        return SkillRoll(self.base, self.effort.total, self.ask.switched(STRICTLY_UNDER))

    def summary(self) -> str:
        self.effort.paid()
        return words.joined(super().summary(), self.effort.spend and f"pays {self.effort.spend} OP")

    def form(self) -> Node:
        ask = self.ask
        chosen = self.skill.name if self.skill and LEVEL not in ask else ""
        skills = [(each.name, each.name, f"{each.level}°") for each in self.skills]
        return [
            (USE not in ask or not self.skill or CHOOSING in ask)
            and inputs.choice(USE, chosen, skills, also={LEVEL.name: "", CHOOSING.name: "1"}),
            not chosen and inputs.stepper(ask, LEVEL, self.base),
            self.effort.spending(),
            self.effort.modifying(),
        ]

    def charts(self) -> Iterable[Chart]:
        return self.across(SPENDS, self.effort.spend), self.across(MODIFIERS, self.effort.modifier)

    def perform(self, hand: Hand) -> Played:
        paid = self.effort.paid()
        result = self.thrown(hand)
        free_op = NextStep("Roll for a free OP", "#/monster/free-op", "free-op")
        report = self.report(
            result.outcome,
            f"Degree {result.degree}" if result.degree else f"Needed {super().summary()}",
            rows=[d10(result)],
            working=[self.effort.working(self.skill.name if self.skill else "skill", self.base)],
            effects=[self.effort.payment()],
            steps=[free_op] if result.rolls_again else [],
        )
        terms = link("#/monster/skill", level=self.base, modifier=self.effort.total)
        return Played(report, terms, self.with_sheet(paid))


class FreeOpRoll(UnderRoll):
    route = "monster/free-op"
    amendable = (RATINGS,)

    def __init__(self, ask: RollFields[Sheet]) -> None:
        super().__init__(ask)
        self.rating = ask.get(RATING, RATING.range.low)

    @property
    def title(self) -> str:
        return "Free OP"

    @property
    def terms(self) -> SkillRoll:
        return SkillRoll(self.ask.final(RATING, self.rating), 0, self.ask.switched(STRICTLY_UNDER))

    def form(self) -> Node:
        return inputs.ladder(self.ask, RATINGS, self.rating, "Tell it; the table rates it")

    def charts(self) -> Iterable[Chart]:
        return [self.across(RATINGS, self.rating)]

    def perform(self, hand: Hand) -> Played:
        result, sheet = self.thrown(hand), self.ask.sheet
        richer = replace(sheet, vanilla=sheet.vanilla + 1) if sheet and result.degree else None
        report = self.report(
            result.outcome,
            "A free vanilla OP" if result.degree else "No free OP",
            rows=[d10(result)],
            working=[f"Level {self.terms.level}: the story's rating"],
            effects=[richer and f"1 OP gained, {richer.vanilla} vanilla now"],
        )
        terms = link("#/monster/free-op", level=self.terms.level)
        return Played(report, terms, self.with_sheet(richer))
