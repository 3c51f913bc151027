"""Casting a spell, the healing that one gives, and keeping concentration."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import htpy as h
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
    waiving,
)
from tallybones.games.rbf.forms.damage import SPELL, TARGET, USUAL_DAMAGE
from tallybones.games.rbf.items import Spell
from tallybones.games.rbf.moves import magic as moves
from tallybones.games.rbf.moves.checks import Waiver
from tallybones.games.rbf.moves.magic import CastSpell, Concentrate, Heal
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import spell_does
from tallybones.play.character import Character
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.roll_input import NeedsInput, OneOf
from tallybones.play.sheet import Reach
from tallybones.rules.notation import Sum
from tallybones.rules.notation.telling import working
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import CheckResult, Outcome
from tallybones.rules.rbf.crafting import HOUR
from tallybones.rules.rbf.defence import Defence, Loss
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Notation, Number
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms import inputs, sheets
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.inputs import REACH
from tallybones.web.forms.roll_fields import AIM, RollFields
from tallybones.web.forms.roll_form import Scale, report
from tallybones.web.forms.totals import TotalForm, rows_of
from tallybones.web.ui.controls import button, hint, row

LEVEL = Number("level", "Spell level", magic.SPELL_LEVEL)
SURCHARGE = Number("surcharge", "EP surcharge", moves.SURCHARGE)
ARMOURED = Flag("armoured", "Casting in armour")
HOLD = Flag("hold", "Needs concentration")
RITUAL = Flag("ritual", "As a ritual")
MINUTES = Number("minutes", "Ritual minutes", Range(1, 99_999_999))
BONUS = Number("ritual_bonus", "Ritual bonus", Range(0, 20))

LEVELS = Scale(LEVEL, magic.SPELL_LEVEL.each())

HEALING = Notation("healing", "Healing")
DOUBLE = replace(damage.DOUBLE, label="Double healing")

OWED = Number("owed", "Check owed", TN.range)


class CastForm(CheckForm[CastSpell]):
    route = CastSpell.tag
    topic = "magic"
    verb = "Cast"
    amendable = (MODIFIERS, TNS)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        sheet = fields.sheet or Sheet()
        self.spell = spell = fields.pick(SPELL, sheet.spells, instead=LEVEL)
        best = max(sheet.arcane_skills, key=lambda each: each.level, default=None)
        usual = (spell and spell.skill) or (best.name if best else "")
        super().__init__(fields, sheet.arcane_skills, usual)
        self.spell_level = fields.get(LEVEL, spell.level if spell else 1)
        self.surcharge = fields.once(SURCHARGE, 0)
        self.holds = fields.get(HOLD, bool(spell and spell.concentration))
        self.least_minutes = spell.ritual_minutes if spell else 0
        self.is_ritual = fields.get(RITUAL, default=False) or self.least_minutes > 0
        self.minutes = fields.get(MINUTES, self.least_minutes or HOUR)
        self.ritual_bonus = fields.once(BONUS, 0)
        self.bonuses["ritual"] = self.ritual_bonus if self.is_ritual else 0
        self.hinder(ARMOURED, offered=sheet.armour_hinders_casting)
        if self.minutes < self.least_minutes:
            fields.refuse(
                MINUTES, f"this spell takes at least {words.duration(self.least_minutes)}."
            )

    @property
    def title(self) -> str:
        usual = f"Level {self.spell_level} spell"
        return self.spell.name if self.spell else self.fields.get(SPELL, usual)

    def parse(self) -> CastSpell:
        spell = self.spell or Spell(self.title)
        return CastSpell(
            self.fields.who,
            self.terms(magic.spell_tn(self.spell_level)),
            self.title,
            self.spell_level,
            moves.Caster.of(self.sheet) if self.fields.sheet else None,
            self.surcharge,
            self.holds,
            self.minutes if self.is_ritual else 0,
            spell.damage,
            spell.healing,
            spell.effect,
            spell.target,
        ).with_choices({})

    def summary(self) -> str:
        return words.joined(super().summary(), _in_words(self.move.price))

    def controls(self) -> Node:
        fields = self.fields
        return [
            fields.character is not None and not self.skills and _no_magic(fields.character),
            self.spell is not None and _about(self.spell),
            (not self.spell or LEVEL in fields) and inputs.ladder(fields, LEVELS, self.spell_level),
            self.skill_form(always=len(self.skills) > 1 and not (self.spell and self.spell.skill)),
            self.advantage_form(),
            not self.least_minutes and inputs.toggle(RITUAL, on=self.is_ritual),
            self.is_ritual
            and [
                inputs.stepper(fields, MINUTES, self.minutes, words.duration(self.minutes)),
                inputs.stepper(fields, BONUS, self.ritual_bonus, "The GM's, for offerings"),
                waiving("Disrupted: it fails", Waiver.DISRUPTED, "x"),
            ],
            self.spell_level >= magic.PERILOUS_LEVEL
            and hint("This high, even success may cost you."),
        ]

    def more(self) -> Node:
        return [
            inputs.stepper(self.fields, SURCHARGE, self.surcharge, "Minus is a discount"),
            inputs.toggle(HOLD, on=self.holds),
            super().more(),
        ]

    def charts(self) -> Iterable[Chart]:
        bars = []
        for level in range(1, max(self.level, self.spell_level) + 1):
            chance = self.but(level=level).odds().get(Outcome.CRITICAL_FAILURE, Fraction())
            bars.append(Bar.of(f"Level {level}", chance, current=level == self.spell_level))
        return Chart("Chance of catastrophe", bars), *super().charts()

    @classmethod
    def describe(cls, move: CastSpell, resolution: Resolution[CheckResult]) -> Report:
        working = [
            f"Level {move.level}: TN {magic.spell_tn(move.level)}, {move.cost} EP",
            move.ritual_minutes and f"A ritual of {words.duration(move.ritual_minutes)}",
        ]
        return describe_check(
            move, resolution.result, working=working if resolution.effects else ()
        )

    @classmethod
    def question(cls, move: CastSpell, wanted: NeedsInput) -> Question:
        match wanted.need:
            case OneOf(moves.PAY_HP, (yes,)):
                pay = Option(f"Pay {_in_words(move.price)}", moves.PAY_HP, yes)
                return Question("Not enough EP. Pay with HP?", options=(pay,))
            case OneOf(moves.LET_GO, held):
                options = tuple(Option(f"End {name}", moves.LET_GO, name) for name in held)
                return Question("Your concentration is full", options=options)
        return super().question(move, wanted)


def _about(spell: Spell) -> Node:
    does = words.sentence(words.joined(*spell_does(spell)))
    return (does or spell.text) and h.div(".spell")[
        does and h.b[does], spell.text and h.p(".notes")[spell.text]
    ]


def _no_magic(character: Character[Sheet]) -> Node:
    skills = sheets.editor_link(character, "skills")
    return row("No skill is marked Arcane", button("Edit skills", skills, "pencil"))


def _in_words(price: Loss) -> str:
    parts = (price.ep and f"{price.ep} EP", price.hp and f"{price.hp} HP")
    return " and ".join(str(part) for part in parts if part) or "free"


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
            worst = min(likely, key=lambda each: each.sheet.hp.now - each.sheet.hp.full)
            fields.implied[TARGET.name] = worst.id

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
        super().__init__(fields, (fields.sheet or Sheet()).all_skills, Defence.MEDITATION)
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
        tns = inputs.ladder(self.fields, TNS, self.tn, "The threat's")
        return [self.skill_form(), tns, self.advantage_form()]

    @classmethod
    def describe(cls, move: Concentrate, resolution: Resolution[CheckResult]) -> Report:
        meanings = {
            Outcome.SUCCESS: "Concentration holds.",
            Outcome.FAILURE: "All concentration is lost.",
        }
        return describe_check(move, resolution.result, consequences=meanings)
