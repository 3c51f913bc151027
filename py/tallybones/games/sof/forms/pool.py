"""The roller's own pool, which basic and versus rolls build and throw alike."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from htpy import Node

from tallybones.games.sof.kit import health_under
from tallybones.games.sof.moves import PoolMove, Terms, VersusRoll
from tallybones.games.sof.sheet import Sheet
from tallybones.games.sof.throws import FOE
from tallybones.games.sof.wording import TN_NOTE, reasons
from tallybones.play.log import Mark, Row
from tallybones.play.moves import bonuses, total
from tallybones.play.roll_input import HowMany, MoreFaces, NeedsInput, OneOf
from tallybones.play.values import NAME, find
from tallybones.rules.refusal import Range, quoted
from tallybones.rules.sof import condition, rolls
from tallybones.rules.sof.rolls import SIDES, Pool, Throw
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.core.questions import Option, Question, number_question
from tallybones.web.core.urls import CALL, url
from tallybones.web.forms import inputs
from tallybones.web.forms.charts import Chart
from tallybones.web.forms.comparisons import compared
from tallybones.web.forms.dice_questions import leaving_to_app, usual_question
from tallybones.web.forms.roll_fields import (
    CHOOSING,
    INTENT,
    SECRET,
    STAKES,
    Lacking,
    RollFields,
    ways_to_set,
)
from tallybones.web.forms.roll_form import RollForm, Scale
from tallybones.web.ui.controls import segments

POOL = Number("pool", "Pool", rolls.POOL)
TN = Number("tn", "TN", rolls.TN)
EXPLODE = Flag("explode", "Tens explode")
USE = Words("use", "Attribute")
WEAPON = Words("weapon", "Weapon")
TAP = Words("tap", "Helped by")
MODIFIER = Number("modifier", "Extra dice", Range(-49, 49))
TN_MODIFIER = Number("tn_modifier", "TN modifier", Range(-8, 8))

TNS = Scale(TN, condition.BASE_TN.each(), note=TN_NOTE)
USUAL_POOL = 5

SMALL_TAX = "Small tax: usually a complication."
HIGH_TAX = "High tax, such as a wound or lost gear. Suggest one; the GM decides."


M = TypeVar("M", bound=PoolMove)


class PoolForm(RollForm[Sheet, M]):
    def __init__(
        self, fields: RollFields[Sheet], usual_attribute: str = "", bonus_die: int = 0
    ) -> None:
        super().__init__(fields)
        self.sheet = sheet = fields.sheet or Sheet()
        # A GM may ask for a skill by name, but a skill has no dice until it is tapped.
        self.asked_skill = None if POOL in fields else find(sheet.skills, fields.get(USE, ""))
        if skill := self.asked_skill:
            helped = {e.name: {USE.name: e.name, TAP.name: skill.name} for e in sheet.attributes}
            fields.lacking = Lacking(USE, helped)
            fields.refuse(
                USE, f"{quoted(skill.name)} is a skill. Choose the attribute that it helps."
            )
        self.attribute = None if skill else fields.pick_to_roll(USE, sheet.attributes, POOL)
        self.weapon = fields.pick(WEAPON, sheet.weapons, instead=TN)
        if USE not in fields and POOL not in fields and sheet.attributes:
            usual_attribute = usual_attribute or (self.weapon.attribute if self.weapon else "")
            self.attribute = find(sheet.attributes, usual_attribute) or sheet.attributes[0]
        self.size = fields.get(POOL, self.attribute.value if self.attribute else USUAL_POOL)
        self.health = health_under(sheet, fields.switches)
        self.base_tn = fields.get(TN, self.weapon.tn if self.weapon else self.health.tn)
        self.tappable = [e for e in sheet.tappable if e != self.attribute]
        self.tapped = fields.pick(TAP, sheet.tappable)
        fields.spent.add(TAP.name)
        if (lacking := fields.lacking) and lacking.field == TAP:
            others = ways_to_set(TAP, self.tappable)
            fields.lacking = Lacking(TAP, {"Roll without it": {TAP.name: ""}, **others})
        if self.tapped and self.tapped == self.attribute:
            fields.refuse(TAP, "the attribute being rolled cannot also help itself.")
        self.modifier = fields.once(MODIFIER, 0)
        self.tn_modifier = fields.once(TN_MODIFIER, 0)
        self.explode = fields.get(EXPLODE, default=False)
        self.bonus_die = bonus_die

    @property
    def attribute_name(self) -> str:
        return self.attribute.name if self.attribute else self.fields.get(USE, "")

    @property
    def _tap_dice(self) -> int:
        return self.sheet.tap_dice(self.tapped.name) if self.tapped else 0

    @property
    def terms(self) -> Terms:
        by_health = self.fields.sheet and not self.weapon and TN not in self.fields
        more = {f"tapping {self.tapped.name}": self._tap_dice} if self.tapped else {}
        return Terms(
            self.size,
            self.base_tn,
            self.attribute.name if self.attribute else "",
            self.weapon.name if self.weapon else "",
            self.health if by_health else None,
            bonuses(
                more,
                self.fields.modifiers("dice"),
                {"bonus die": self.bonus_die, "modifier": self.modifier},
            ),
            bonuses(self.fields.modifiers("tn"), {"modifier": self.tn_modifier}),
            self.explode,
        )

    @property
    def pin_as(self) -> str:
        """The name to keep the result under. A secret roll has none, as sheets are shared."""
        name = self.fields.get(INTENT, "") or self.title
        return "" if self.fields.is_secret else name[: NAME.longest]

    @property
    def pool_summary(self) -> str:
        terms, count = self.move.terms, sum(each.count for each in self.move.dice.terms)
        exploding = terms.explode and "exploding"
        return words.joined(words.dice(count), f"TN {terms.final_tn}", exploding)

    @property
    def _from_sheet(self) -> bool:
        return self.attribute is not None and POOL not in self.fields

    @property
    def _is_choosing(self) -> bool:
        return USE not in self.fields or USE.name in self.fields.refusals or CHOOSING in self.fields

    def pool_form(self) -> Node:
        """The pool's controls. With a sheet the dice come from it, and with none the form asks."""
        fields = self.fields
        tapping = f"Besides {self._tap_dice} from {self.tapped.name}" if self.tapped else ""
        return [
            self._is_choosing and self._attributes(),
            inputs.stepper(fields, MODIFIER, self.modifier, tapping)
            if self._from_sheet
            else inputs.stepper(fields, POOL, self.size, tapping),
            (fields.sheet is None or TN in fields) and inputs.ladder(fields, TNS, self.base_tn),
        ]

    def pool_more(self) -> Node:
        fields = self.fields
        taps = inputs.on_sheets(fields, self._taps_on)
        weapons = inputs.on_sheets(fields, lambda own: {e.name: f"TN {e.tn}" for e in own.weapons})
        tap = inputs.chosen_of(taps, self.tapped.name if self.tapped else "")
        weapon = inputs.chosen_of(weapons, self.weapon.name if self.weapon else "")
        return [
            not self._is_choosing and self._attributes(),
            inputs.choice(TAP, tap, taps, optional=True),
            inputs.choice(WEAPON, weapon, weapons, optional=True, also={TN.name: ""}),
            not self._from_sheet and inputs.stepper(fields, MODIFIER, self.modifier),
            inputs.stepper(fields, TN_MODIFIER, self.tn_modifier),
            inputs.toggle(EXPLODE, on=self.explode, note="Each 10 adds a die"),
        ]

    def _taps_on(self, sheet: Sheet) -> dict[str, str]:
        rolled = self.attribute and find(sheet.attributes, self.attribute.name)
        return {e.name: f"+{sheet.tap_dice(e.name)}" for e in sheet.tappable if e != rolled}

    def _attributes(self) -> Node:
        options = inputs.on_sheets(
            self.fields, lambda own: {each.name: str(each.value) for each in own.attributes}
        )
        chosen = inputs.chosen_of(options, self.attribute_name) if self._from_sheet else ""
        also = {POOL.name: "", CHOOSING.name: "1" if self._is_choosing else ""}
        if self.asked_skill:
            also[TAP.name] = self.asked_skill.name
        return inputs.choice(USE, chosen, options, also=also)

    def kinds(self, *, versus: bool) -> Node:
        """Tabs between the basic and the versus roll, which carry the pool across."""
        if self.fields.text(CALL):  # the GM has said which it is
            return None
        fields = (USE, POOL, TN, WEAPON, EXPLODE, TAP, MODIFIER, TN_MODIFIER)
        keep = (*(field.name for field in (*fields, INTENT, STAKES, SECRET)), "who", "table")
        kept = {name: self.fields.texts[name] for name in keep if name in self.fields.texts}
        return segments(
            ("Basic", url("#/sof/check", kept), not versus),
            ("Versus", url("#/sof/versus", kept), versus),
        )

    def what_helps(self) -> Chart:
        ways = {"Now": self, "One more die": self.but(modifier=self.modifier + 1)}
        best = max(self.tappable, key=lambda each: self.sheet.tap_dice(each.name), default=None)
        if best and best != self.tapped and self.sheet.tap_dice(best.name):
            ways[f"Helped by {best.name}"] = self.but(tap=best.name)
        ways["TN one lower"] = self.but(tn_modifier=self.tn_modifier - 1)
        if not self.explode:
            ways["Tens explode"] = self.but(explode=1)
        return compared("What would help", ways)

    @classmethod
    def question(cls, move: M, wanted: NeedsInput) -> Question:
        need = wanted.need
        side = FOE if need.name.startswith(FOE) else ""
        # Where both have sheets, the pad names whose dice it asks for.
        is_named = isinstance(move, VersusRoll) and bool(move.name and move.foe_name)
        whose, counting = "" if is_named else side.replace("_", " "), f"{side}counting"
        by_app = (leaving_to_app(f"{side}dice"),) if side else ()
        match need, need.name.removeprefix(side):
            case MoreFaces(so_far=()), "dice":
                options: tuple[Option, ...] = Option("Just count successes", counting, "1"), *by_app
                return replace(
                    usual_question(wanted, prefix=side if is_named else ""), options=options
                )
            case HowMany(name, limits), "hits":
                terms = move.foe_terms if side and isinstance(move, VersusRoll) else move.terms
                prompt = f"{whose}successes at {terms.pool.tn} or more?".capitalize()
                options = Option("Enter each face", counting, "0"), *by_app
                return number_question(prompt, name, limits, *options)
            case HowMany(name, limits), _:
                return number_question("How many of them are 10s?", name, limits)
            case OneOf(name, (no, yes)), _:
                options = Option("No", name, no), Option("Yes", name, yes)
                return Question(f"Two or more 1s on the {whose}dice?", options=options)
        return replace(usual_question(wanted, prefix=side if is_named else ""), options=())


def pool_working(terms: Terms) -> Iterator[str]:
    if terms.more_dice or terms.attribute:
        parts = f"{terms.attribute or 'pool'} {terms.size}", *words.added(terms.more_dice)
        yield f"{words.dice(terms.dice_left)}: {', '.join(parts)}"
    yield f"TN {terms.final_tn}: {', '.join(_tn_reasons(terms))}".removesuffix(": ")


def _tn_reasons(terms: Terms) -> Iterator[str]:
    if terms.amended_tn:
        yield "amended"
        return
    if terms.health:
        yield from reasons(terms.health)
    elif terms.weapon or terms.tn_shifts:
        yield f"{terms.weapon}, in place of the base TN" if terms.weapon else f"set at {terms.tn}"
    yield from words.added(terms.tn_shifts)
    if terms.tn + total(terms.tn_shifts) != terms.final_tn:
        yield f"held within {rolls.TN.low}{words.DASH}{rolls.TN.high}"


def marked(pool: Pool, throw: Throw, label: str = "") -> list[Row]:
    def mark(face: int, *, first: bool) -> Mark:
        if face == SIDES and pool.explode:
            return Mark.EXPLODED
        if pool.is_success(face):
            return Mark.SUCCESS
        return Mark.ONE if face == 1 and first else Mark.PLAIN

    return [
        Row(SIDES, throw.first, "".join(mark(face, first=True) for face in throw.first), label),
        Row(
            SIDES, throw.extra, "".join(mark(face, first=False) for face in throw.extra), "Exploded"
        ),
    ]
