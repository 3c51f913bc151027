"""Casting a spell."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

import htpy as h
from htpy import Node

from tallybones.games.rbf.forms import damage
from tallybones.games.rbf.forms.arms import DEALS, arms
from tallybones.games.rbf.forms.base import (
    MODIFIERS,
    TNS,
    CheckForm,
    describe_check,
    waiving,
)
from tallybones.games.rbf.forms.damage import DAMAGE_DICE, SPELL, TARGET
from tallybones.games.rbf.forms.magic import worst_hurt
from tallybones.games.rbf.items import Spell
from tallybones.games.rbf.moves import combat
from tallybones.games.rbf.moves import magic as moves
from tallybones.games.rbf.moves.checks import Waiver
from tallybones.games.rbf.moves.magic import Cast, CastSpell
from tallybones.games.rbf.sheet import Sheet
from tallybones.games.rbf.wording import spell_does
from tallybones.play.character import Character
from tallybones.play.log import Report
from tallybones.play.moves import Clash, Resolution
from tallybones.play.roll_input import NeedsInput, OneOf
from tallybones.play.sheet import Reach
from tallybones.play.tables import timed
from tallybones.rules.notation.telling import working
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import Outcome
from tallybones.rules.rbf.crafting import HOUR
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms import inputs, sheets
from tallybones.web.forms.charts import Bar, Chart
from tallybones.web.forms.roll_fields import PAID, RollFields
from tallybones.web.forms.roll_form import Scale
from tallybones.web.forms.totals import rows_of
from tallybones.web.ui.controls import button, hint, row

LEVEL = Number("level", "Spell level", magic.SPELL_LEVEL)
SURCHARGE = Number("surcharge", "EP surcharge", moves.SURCHARGE)
ARMOURED = Flag("armoured", "Casting in armour")
HOLD = Flag("hold", "Needs concentration")
RITUAL = Flag("ritual", "As a ritual")
MINUTES = Number("minutes", "Ritual minutes", Range(1, 99_999_999))
BONUS = Number("ritual_bonus", "Ritual bonus", Range(0, 20))

LEVELS = Scale(LEVEL, magic.SPELL_LEVEL.each())


class CastForm(CheckForm[CastSpell]):
    route = CastSpell.tag
    topic = "magic"
    verb = "Cast"
    amendable = (MODIFIERS, TNS)
    chance_fields = (DAMAGE_DICE,)

    def __init__(self, fields: RollFields[Sheet]) -> None:
        sheet = fields.sheet or Sheet()
        self.spell = spell = fields.pick(SPELL, sheet.spells, instead=LEVEL)
        best = max(sheet.arcane_skills, key=lambda each: each.level, default=None)
        usual = (spell and spell.skill) or (best.name if best else "")
        super().__init__(fields, lambda own: own.arcane_skills, usual)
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
        self.is_from_a_fight = fields.get(DEALS, default=fields.is_fighting_alone)
        self.lands = bool(self.is_from_a_fight and spell and spell.needs_a_target)
        self.target = self._target(spell) if spell and self.lands else None

    def _target(self, spell: Spell) -> Character[Sheet] | None:
        """Whom it is cast on. It opens on the last foe attacked, the worst hurt, or the caster."""
        fields = self.fields
        if spell.damage:
            fields.throws.append(DAMAGE_DICE)
        if spell.is_for_a_foe:
            return fields.target(TARGET)
        fields.targeting = TARGET
        if spell.target is Reach.SELF and TARGET not in fields:
            return fields.character
        if fields.aims and TARGET not in fields:
            is_for_the_hurt = spell.healing and spell.target is not Reach.SELF
            worst = worst_hurt(fields.within(Reach.ALLIES))
            fields.implied[TARGET.name] = worst if is_for_the_hurt else fields.who
        return fields.other(TARGET)

    @property
    def name(self) -> str:
        usual = f"Level {self.spell_level} spell"
        return self.spell.name if self.spell else self.fields.get(SPELL, usual)

    @property
    def title(self) -> str:
        is_on_another = self.target and self.target.id != self.fields.who
        return f"{self.name} on {self.target.name}" if self.target and is_on_another else self.name

    def parse(self) -> CastSpell:
        spell, fields = self.spell or Spell(self.name), self.fields
        target = self.target.id if self.target else ""
        is_opposed = self.target and fields.character and self.target.seat != fields.character.seat
        remembered = Clash(fields.who, target if is_opposed else "", spell=spell.name)
        return CastSpell(
            self.fields.who,
            self.terms(magic.spell_tn(self.spell_level)),
            self.name,
            self.spell_level,
            moves.Caster.of(self.sheet) if self.fields.sheet else None,
            self.surcharge,
            self.holds,
            self.minutes if self.is_ritual else 0,
            spell.damage,
            spell.healing,
            spell.effect and timed(spell.effect, target, fields.table),
            spell.target,
            target,
            self.target.sheet.armour if self.target else 0,
            paid=bool(fields.text(PAID)),
            remembered=remembered if self.is_from_a_fight else None,
        ).with_choices({})

    def summary(self) -> str:
        does = self.target and self.spell and spell_does(self.spell)[0]
        return words.joined(super().summary(), _in_words(self.move.price), does)

    def controls(self) -> Node:
        fields = self.fields
        return [
            arms(fields, spell=self.name),
            fields.character is not None and not self.skills and _no_magic(fields.character),
            self.spell is not None
            and [self.lands and self._targets(self.spell), _about(self.spell)],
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

    def _targets(self, spell: Spell) -> Node:
        within = self.fields.within(spell.target)
        foes = [each for each in self.fields.opponents() if each in within]
        among = [*foes, *within] if spell.is_for_a_foe else within
        return spell.target is not Reach.SELF and inputs.targets(
            self.fields, TARGET, {}, among=among
        )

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
    def describe(cls, move: CastSpell, resolution: Resolution[Cast]) -> Report:
        cast, rolled = resolution.result, resolution.result.rolled
        lines = [
            f"Level {move.level}: TN {magic.spell_tn(move.level)}, {move.cost} EP",
            move.ritual_minutes and f"A ritual of {words.duration(move.ritual_minutes)}",
        ]
        if rolled is None:
            return describe_check(move, cast.check, working=lines if resolution.effects else ())
        if move.damage:
            lines.append(damage.damage_working(replace(move.hit, double=cast.double), rolled))
        else:
            lines.append(
                f"Healing {working(rolled) or rolled.total}{', doubled' if cast.double else ''}"
            )
        return describe_check(
            move,
            cast.check,
            rows=rows_of(rolled, "Damage" if move.damage else "Healing"),
            working=lines,
            consequences={Outcome.CRITICAL_SUCCESS: ""} if cast.double else None,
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
            case OneOf(combat.CRITICAL, ways):
                labels = f"Double {'damage' if move.damage else 'healing'}", "Double something else"
                both = zip(labels, ways, strict=True)
                options = tuple(Option(label, combat.CRITICAL, way) for label, way in both)
                return Question("A critical casting!", options=options)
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
