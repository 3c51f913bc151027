"""The plain check, which is also the attack roll, and the mishap that may follow one."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.forms.arms import DEALS, arms
from tallybones.games.rbf.forms.base import (
    LASTING_TNS,
    MODIFIERS,
    SKILL,
    TN,
    TNS,
    USE,
    USUAL_TN,
    CheckForm,
    describe_check,
    sum_of,
    waiving,
)
from tallybones.games.rbf.forms.damage import (
    DAMAGE,
    DAMAGE_DICE,
    TARGET,
    WEAPON,
    damage_working,
    hit_with,
    unharmed,
)
from tallybones.games.rbf.moves.checks import Mishap, Waiver
from tallybones.games.rbf.moves.combat import CRITICAL, Checked, Defend, SkillCheck
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report, Tone
from tallybones.play.moves import PENDING, Bonus, Resolution
from tallybones.play.roll_input import NeedsInput, OneOf
from tallybones.rules.notation import Sum
from tallybones.rules.rbf.check import MISHAP_DIE, Kind, Outcome
from tallybones.rules.rbf.defence import Defence
from tallybones.rules.refusal import Range, Refusal
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Flag, Number, Words
from tallybones.web.core.questions import Option, Question
from tallybones.web.core.urls import url_of
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.roll_fields import INTENT, SECRET, STAKES, RollFields
from tallybones.web.forms.roll_form import Verdict, report, row_of
from tallybones.web.forms.totals import TotalForm, describe_total, rows_of
from tallybones.web.ui.controls import button, hint, set_fields, switch

KIND = Choice("kind", "Kind", Kind)
AREA = Words("area", "Alerted area")
SECRET_TN = Flag("secret_tn", "The TN is secret")

SIZES = sorted(set(MISHAP_DIE.values()))
SIDES = Number("sides", "Mishap die", Range(SIZES[0], SIZES[-1]))


class SkillForm(CheckForm[SkillCheck]):
    route = SkillCheck.tag
    amendable = (replace(LASTING_TNS, clears=AREA.name), MODIFIERS)
    chance_fields = (DAMAGE_DICE,)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        sheet = fields.sheet or Sheet()
        self.weapon = weapon = fields.pick(WEAPON, sheet.weapons)
        usual = weapon.skill if weapon else next((each.name for each in sheet.skills), "")
        super().__init__(fields, lambda own: own.skills if weapon else own.all_skills, usual)
        by_skill = self.skill.kind if self.skill else Kind.PROFESSIONAL
        self.kind = fields.get(KIND, Kind.COMBAT if weapon else by_skill)
        self.target = fields.target(TARGET)
        self.damage = fields.get(DAMAGE, None)
        self.area = fields.pick(AREA, sheet.networks)
        foe_tn = self.target.sheet.tn_to_fight if self.target else 0
        self.set_tn = fields.get(TN, foe_tn or USUAL_TN)
        self.keeps_secret = fields.get(SECRET_TN, default=False)
        self.deals = fields.get(DEALS, default=False) and self.target is not None
        if self.deals:
            fields.throws.append(DAMAGE_DICE)
        if weapon:
            self.bonuses["modification"] = sheet.bonus(weapon.name, "accuracy")
        if weapon and not (self.target or TARGET.name in fields.implied):
            fields.lasting.add(TN.name)  # a foe's own TN beats any typed before

    @property
    def title(self) -> str:
        name = (self.weapon.name if self.weapon else self.skill_name) or "Skill check"
        return f"{name} on {self.target.name}" if self.target else name

    def parse(self) -> SkillCheck:
        area = Bonus(self.area.name, self.area.raised) if self.area else None
        # A secret TN stands at the least there is, so that the dice are thrown.
        tn = TN.range.low if self.keeps_secret else self.set_tn + (area.value if area else 0)
        may_hit = self.kind is Kind.COMBAT or self.weapon or self.target
        return SkillCheck(
            self.fields.who,
            self.terms(tn, self.target),
            self.kind,
            self.keeps_secret,
            area,
            hit_with(self.fields, self.weapon, self.damage, self.target) if may_hit else None,
            self.deals,
        )

    def summary(self) -> str:
        return (
            f"{self.dice_summary} v a secret TN"
            if self.keeps_secret
            else words.joined(
                super().summary(),
                self.weapon and not self.level and "unskilled",
                self.deals
                and self.move.hit
                and self.move.hit.damage
                and f"{self.move.hit.dice} damage",
            )
        )

    def charts(self) -> Iterable[Chart]:
        return [self.by_tn()] if self.keeps_secret else super().charts()

    def controls(self) -> Node:
        fields = self.fields
        area = self.area.name if self.area else ""
        alerted = [(e.name, e.name, f"TN +{e.raised}") for e in self.sheet.networks if e.raised]
        return [
            arms(fields, weapon=self.weapon.name if self.weapon else ""),
            self.skill_form(always=not (USE in fields or SKILL in fields or self.weapon)),
            self.kind is Kind.COMBAT and inputs.targets(fields, TARGET, {TN.name: ""}),
            self._secrecy() if self.keeps_secret else inputs.ladder(fields, TNS, self.set_tn),
            not self.keeps_secret and inputs.choice(AREA, area, alerted, optional=True),
            self.advantage_form(),
            self.skill_name.lower() in tuple(Defence) and self._with_damage(),
        ]

    def _with_damage(self) -> Node:
        """A button to the defence form, for a GM who has asked for a defence as a skill."""
        kept = {
            name: self.fields.text(name) or None
            for name in ("who", INTENT.name, STAKES.name, SECRET.name)
        }
        defend = Defend.request(**kept, defence=self.skill_name.lower(), tn=self.set_tn)
        return button("Defend against damage", url_of(defend), "shield", "next")

    def _secrecy(self) -> Node:
        target = set_fields(secret_tn=not self.keeps_secret)
        return switch(
            SECRET_TN.label, target, on=self.keeps_secret, note="Roll first, then hear it"
        )

    def more(self) -> Node:
        return [
            super().more(),
            inputs.choice(KIND, self.kind, inputs.plain(Kind)),
            not self.keeps_secret and self._secrecy(),
            self._may_be_routine and waiving("Routine: no roll needed", Waiver.ROUTINE, "check"),
        ]

    @property
    def _may_be_routine(self) -> bool:
        with suppress(Refusal):  # the form is drawn even around terms that make no check
            return self.move.may_be_routine
        return False

    @classmethod
    def describe(cls, move: SkillCheck, resolution: Resolution[Checked]) -> Report:
        checked = resolution.result
        result, area = checked.check, move.area
        if resolution.outcome == PENDING and result.thrown:
            total = {PENDING: Verdict(words.number(result.total), Tone.EVEN)}
            working = [sum_of(move, result.thrown)]
            return report(
                PENDING, total, "The GM has the TN", rows=[row_of(result.thrown)], working=working
            )
        lines: list[object] = [area and f"TN +{area.value}: the {area.name} area is alerted"]
        if not (checked.damage and checked.rolled):
            return describe_check(move, result, working=lines)
        hit, rolled = checked.damage, checked.rolled
        return describe_check(
            move,
            result,
            unharmed(hit) or [f"{hit.dealt(rolled.total)} damage"],
            rows=rows_of(rolled, "Damage"),
            working=[*lines, damage_working(hit, rolled)],
            consequences={
                Outcome.SUCCESS: "",
                Outcome.CRITICAL_SUCCESS: "" if hit.double else "And one more plausible effect.",
            },
        )

    @classmethod
    def question(cls, move: SkillCheck, wanted: NeedsInput) -> Question:
        if not isinstance(wanted.need, OneOf):
            return super().question(move, wanted)
        labels = "Double damage", "Damage and an effect"
        options = zip(labels, wanted.need.options, strict=True)
        return Question(
            "A critical hit!", options=tuple(Option(label, CRITICAL, e) for label, e in options)
        )


class MishapForm(TotalForm[Sheet, Mishap]):
    route = Mishap.tag
    topic = "outcomes"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.sides = fields.get(SIDES, SIZES[0])
        if self.sides not in SIZES:
            fields.refuse(SIDES, f"must be {' or '.join(map(str, SIZES))}, not {self.sides}.")

    @property
    def title(self) -> str:
        return "Mishap"

    def parse(self) -> Mishap:
        return Mishap(self.fields.who, self.sides)

    def controls(self) -> Node:
        return hint("The GM looks this number up in the skill's own table, or improvises.")

    @classmethod
    def describe(cls, _move: Mishap, resolution: Resolution[Sum]) -> Report:
        return describe_total(resolution.result, "For the GM's mishap table")
