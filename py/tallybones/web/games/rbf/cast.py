"""Casting a spell: its price, its ritual, and the concentration that it takes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from htpy import Node

from tallybones.play.character import Character
from tallybones.play.log import NextStep
from tallybones.play.rbf.sheet import Sheet
from tallybones.play.values import find
from tallybones.rules.rbf import magic
from tallybones.rules.rbf.check import Kind, Outcome
from tallybones.rules.rbf.crafting import HOUR
from tallybones.rules.rbf.defence import Loss
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.core.questions import Option, Question
from tallybones.web.forms import inputs, sheets
from tallybones.web.forms.hand import Hand
from tallybones.web.forms.roll import Bar, Chart, Played, Scale
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.games.rbf.base import MODIFIERS, TNS, SkillRoll
from tallybones.web.games.rbf.changes import changes
from tallybones.web.games.rbf.waiver import Waiver, waiving
from tallybones.web.ui.controls import button, hint, row

SPELL = Words("spell", "Spell")
LEVEL = Number("level", "Spell level", magic.SPELL_LEVEL)
SURCHARGE = Number("surcharge", "EP surcharge", Range(-6, 20))
ARMOURED = Flag("armoured", "Casting in armour")
HOLD = Flag("hold", "Needs concentration")
RITUAL = Flag("ritual", "As a ritual")
MINUTES = Number("minutes", "Ritual minutes", Range(1, 99_999_999))
BONUS = Number("ritual_bonus", "Ritual bonus", Range(0, 20))
PAY_HP = Flag("_pay_hp", "Pay in HP")
LET_GO = Words("_let_go", "Let go")

LEVELS = Scale(LEVEL, magic.SPELL_LEVEL.each())


class CastRoll(SkillRoll):
    route = "rbf/cast"
    topic = "magic"
    verb = "Cast"
    kind = Kind.ARCANE
    one_offs = (*SkillRoll.one_offs, SURCHARGE.name, BONUS.name, ARMOURED.name)
    amendable = (MODIFIERS, TNS)

    def __init__(self, ask: RollFields[Sheet]) -> None:
        sheet = ask.sheet or Sheet()
        self.spell = spell = ask.pick(SPELL, sheet.spells, instead=LEVEL)
        best = max(sheet.arcane_skills, key=lambda each: each.level, default=None)
        usual = (spell and spell.skill) or (best.name if best else "")
        super().__init__(ask, sheet.arcane_skills, usual)
        self.spell_level = ask.get(LEVEL, spell.level if spell else 1)
        self.surcharge = ask.get(SURCHARGE, 0)
        self.holds = ask.get(HOLD, bool(spell and spell.concentration))
        self.least_minutes = spell.ritual_minutes if spell else 0
        self.is_ritual = ask.get(RITUAL, default=False) or self.least_minutes > 0
        self.minutes = ask.get(MINUTES, self.least_minutes or HOUR)
        self.ritual_bonus = ask.get(BONUS, 0)
        self.bonuses["ritual"] = self.ritual_bonus * self.is_ritual
        self.hinder(ARMOURED, offered=sheet.armour_hinders_casting)
        if self.minutes < self.least_minutes:
            ask.refuse(MINUTES, f"this spell takes at least {words.duration(self.least_minutes)}.")

    @property
    def title(self) -> str:
        usual = f"Level {self.spell_level} spell"
        return self.spell.name if self.spell else self.ask.get(SPELL, usual)

    @property
    def tn(self) -> int:
        return magic.spell_tn(self.spell_level)

    @property
    def cost(self) -> int:
        return magic.spell_cost(self.spell_level, self.surcharge)

    def _price(self) -> Loss:
        magic.check_may_cast(self.level, self.spell_level)
        if self.ask.sheet is None:
            return Loss(ep=self.cost)
        return magic.payment(self.cost, self.sheet.ep.now, self.sheet.hp.now)

    def summary(self) -> str:
        return words.joined(super().summary(), _in_words(self._price()))

    def form(self) -> Node:
        ask = self.ask
        return [
            ask.character is not None and not self.skills and _no_magic(ask.character),
            (not self.spell or LEVEL in ask) and inputs.ladder(ask, LEVELS, self.spell_level),
            self.skill_form(always=len(self.skills) > 1 and not (self.spell and self.spell.skill)),
            self.advantage_form(),
            not self.least_minutes and inputs.toggle(RITUAL, on=self.is_ritual),
            self.is_ritual
            and [
                inputs.stepper(ask, MINUTES, self.minutes, words.duration(self.minutes)),
                inputs.stepper(ask, BONUS, self.ritual_bonus, "The GM's, for offerings"),
                waiving("Disrupted: it fails", Waiver.DISRUPTED, "x"),
            ],
            self.spell_level >= magic.PERILOUS_LEVEL
            and hint("This high, even success may cost you."),
        ]

    def more(self) -> Node:
        return [
            inputs.stepper(self.ask, SURCHARGE, self.surcharge, "Minus is a discount"),
            inputs.toggle(HOLD, on=self.holds),
            super().more(),
        ]

    def charts(self) -> Iterable[Chart]:
        bars = []
        for level in range(1, max(self.level, self.spell_level) + 1):
            chance = self.but(level=level).odds().get(Outcome.CRITICAL_FAILURE, Fraction())
            bars.append(Bar.of(f"Level {level}", chance, current=level == self.spell_level))
        return Chart("Chance of catastrophe", bars), *super().charts()

    def perform(self, hand: Hand) -> Played:
        price = self._price()
        if not self.check.within_reach:  # never attempted, so never paid for
            return self.played(self.told(self.rolled(hand)))
        if price.hp and not hand.given(PAY_HP):
            yes = Option(f"Pay {_in_words(price)}", PAY_HP.name, "1")
            raise hand.question(Question("Not enough EP. Pay with HP?", options=(yes,)))
        sheet = self._with_room(hand).paid(price)
        result = self.thrown(hand)
        if self.holds and result.outcome.passed and sheet.hp.now:
            sheet = sheet.holding_also(self.title)
        report = self.told(
            result,
            working=[
                f"Level {self.spell_level}: TN {self.tn}, {self.cost} EP",
                self.is_ritual and f"A ritual of {words.duration(self.minutes)}",
            ],
            effects=changes(self.sheet, sheet) if self.ask.sheet else (),
            steps=self._reckoning(result.outcome),
        )
        return self.played(report, sheet)

    def _with_room(self, hand: Hand) -> Sheet:
        """A ritual takes concentration while it lasts, as a held spell does afterwards."""
        sheet = self.sheet
        if not (self.holds or self.is_ritual) or len(sheet.holding) < sheet.concentration:
            return sheet
        if focus := find(sheet.holding, hand.given(LET_GO) or ""):
            return sheet.letting_go(focus)
        options = tuple(Option(f"End {e.name}", LET_GO.name, e.name) for e in sheet.holding)
        raise hand.question(Question("Your concentration is full", options=options))

    def _reckoning(self, outcome: Outcome) -> Iterator[NextStep]:
        """After an extreme casting, the GM may change what it cost."""
        if self.ask.sheet and outcome is Outcome.CRITICAL_SUCCESS:
            yield NextStep("GM's discount", "rbf.regain", "price")
        elif self.ask.sheet and outcome is Outcome.CRITICAL_FAILURE:
            yield NextStep("GM's surcharge", "rbf.drain", "price")


def _no_magic(character: Character[Sheet]) -> Node:
    skills = sheets.editor_link(character, "skills")
    return row("No skill is marked Arcane", button("Edit skills", skills, "pencil"))


def _in_words(price: Loss) -> str:
    parts = (price.ep and f"{price.ep} EP", price.hp and f"{price.hp} HP")
    return " and ".join(str(part) for part in parts if part) or "free"
