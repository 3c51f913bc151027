"""The healing that a spell gives, and keeping concentration on one."""

from collections.abc import Sequence
from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.forms import damage
from tallybones.games.rbf.forms.base import (
    LASTING_TNS,
    MODIFIERS,
    TN,
    TNS,
    USUAL_TN,
    VERDICTS,
    CheckForm,
    describe_check,
)
from tallybones.games.rbf.forms.damage import SPELL, TARGET, USUAL_DAMAGE
from tallybones.games.rbf.moves.magic import Concentrate, Heal
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.sheet import Reach
from tallybones.rules.notation import Sum
from tallybones.rules.notation.telling import working
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.defence import Defence
from tallybones.web.core import words
from tallybones.web.core.fields import Notation, Number
from tallybones.web.forms import inputs
from tallybones.web.forms.inputs import REACH
from tallybones.web.forms.roll_fields import AIM, RollFields
from tallybones.web.forms.roll_form import report
from tallybones.web.forms.totals import TotalForm, rows_of

HEALING = Notation("healing", "Healing")
DOUBLE = replace(damage.DOUBLE, label="Double healing")

OWED = Number("owed", "Check owed", TN.range)


def worst_hurt(among: Sequence[Character[Sheet]]) -> str:
    worst = min(among, key=lambda each: each.sheet.hp.now - each.sheet.hp.full, default=None)
    return worst.id if worst else ""


class HealForm(TotalForm[Sheet, Heal]):
    route = Heal.tag
    topic = "magic"
    verb = "Heal"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.dice = fields.get(HEALING, USUAL_DAMAGE)
        self.double = fields.once(DOUBLE, default=False)
        self.spell = fields.get(SPELL, "")
        reach = fields.get(REACH, Reach.ANYONE)
        self.able = fields.within(reach)
        fields.targeting = TARGET
        self.target = fields.other(TARGET)
        likely = fields.within(Reach.ALLIES if reach is Reach.ANYONE else reach)
        if AIM in fields and likely:
            fields.implied[TARGET.name] = worst_hurt(likely)

    @property
    def title(self) -> str:
        return f"{self.spell} healing" if self.spell else "Healing"

    def parse(self) -> Heal:
        target = self.target.id if self.target else ""
        return Heal(self.fields.who, str(self.dice), target, self.double)

    def summary(self) -> str:
        return words.joined(self.dice, self.double and "doubled", inputs.aimed_at(self.fields))

    def controls(self) -> Node:
        return [
            inputs.targets(self.fields, TARGET, {}, among=self.able),
            inputs.toggle(DOUBLE, on=self.double),
        ]

    def more(self) -> Node:
        return [inputs.text(self.fields, HEALING, "1d8", code=True), inputs.reading(self.dice)]

    @classmethod
    def describe(cls, move: Heal, resolution: Resolution[Sum]) -> Report:
        return report(
            resolution.outcome,
            {},
            "healing, doubled" if move.double else "healing",
            rows=rows_of(resolution.result),
            working=[working(resolution.result)],
            otherwise=["Nothing healed"] if move.target else [],
        )


class ConcentrationForm(CheckForm[Concentrate]):
    route = Concentrate.tag
    topic = "concentration"
    amendable = (LASTING_TNS, MODIFIERS)
    verdicts = {each: VERDICTS[each] for each in (Outcome.SUCCESS, Outcome.FAILURE)}  # noqa: RUF012

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields, lambda own: own.all_skills, Defence.MEDITATION)
        # With none named, it settles the check at its own TN, or one whose TN nobody has said.
        owed, tn = self.sheet.distractions, fields.get(TN, None)
        fitting = (each for each in sorted(owed, reverse=True) if tn is None or each in {tn, 0})
        self.owed = fields.get(OWED, next(fitting, None))
        self.tn = self.owed or USUAL_TN if tn is None else tn
        if self.owed is not None:
            fields.implied[OWED.name] = str(self.owed)

    @property
    def title(self) -> str:
        return "Concentration"

    def parse(self) -> Concentrate:
        owed = self.owed if self.fields.sheet else None
        return Concentrate(self.fields.who, self.terms(self.tn), bool(self.sheet.holding), owed)

    def controls(self) -> Node:
        tns = inputs.ladder(self.fields, TNS, self.tn, "The threat's target number")
        return [self.skill_form(), tns, self.advantage_form()]

    @classmethod
    def describe(cls, move: Concentrate, resolution: Resolution[CheckResult]) -> Report:
        meanings = {
            Outcome.SUCCESS: "Concentration holds.",
            Outcome.FAILURE: "All concentration is lost.",
        }
        return describe_check(move, resolution.result, consequences=meanings)
