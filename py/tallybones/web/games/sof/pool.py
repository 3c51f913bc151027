"""The roller's own pool, which basic and versus rolls build and throw alike."""

from collections.abc import Iterator
from functools import cached_property

from htpy import Node

from tallybones.play.log import Mark, NextStep, Row
from tallybones.play.sof import ADD_TRACKS
from tallybones.play.sof.sheet import Sheet
from tallybones.play.values import NAME, find
from tallybones.rules.refusal import Range, quoted
from tallybones.rules.sof import condition, rolls
from tallybones.rules.sof.rolls import SIDES, Pool, Throw
from tallybones.web.core import words
from tallybones.web.core.fields import Flag, Number, Words
from tallybones.web.core.links import link
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Chart, Roll, Scale
from tallybones.web.forms.roll_fields import CHOOSING, INTENT, SECRET, STAKES, RollFields
from tallybones.web.games.sof.sheet import reasons
from tallybones.web.ui.controls import segments

POOL = Number("pool", "Pool", rolls.POOL)
TN = Number("tn", "TN", rolls.TN)
EXPLODE = Flag("explode", "Tens explode")
USE = Words("use", "Attribute")
WEAPON = Words("weapon", "Weapon")
TAP = Words("tap", "Tap")
MODIFIER = Number("modifier", "Extra dice", Range(-49, 49))
TN_MODIFIER = Number("tn_modifier", "TN modifier", Range(-8, 8))

TNS = Scale(TN, condition.BASE_TN.each())
USUAL_POOL = 5

SMALL_TAX = "Small tax: usually a complication."
HIGH_TAX = "High tax, such as a wound or lost gear. Suggest one; the GM decides."


class PoolRoll(Roll[Sheet]):
    library = ""
    one_offs = (TAP.name, MODIFIER.name, TN_MODIFIER.name)

    def __init__(
        self, ask: RollFields[Sheet], usual_attribute: str = "", bonus_die: int = 0
    ) -> None:
        super().__init__(ask)
        self.sheet = sheet = ask.sheet or Sheet()
        # A GM may ask for a skill by name, but a skill has no dice until it is tapped.
        self.asked_skill = None if POOL in ask else find(sheet.skills, ask.get(USE, ""))
        if skill := self.asked_skill:
            ask.refuse(USE, f"{quoted(skill.name)} is a skill. Choose the attribute that it helps.")
        self.attribute = None if skill else ask.pick_to_roll(USE, sheet.attributes, POOL)
        if USE not in ask and POOL not in ask and sheet.attributes:
            self.attribute = find(sheet.attributes, usual_attribute) or sheet.attributes[0]
        self.size = ask.get(POOL, self.attribute.value if self.attribute else USUAL_POOL)
        self.weapon = ask.pick(WEAPON, sheet.weapons, instead=TN)
        base = sheet.base_tn(add_tracks=ask.switched(ADD_TRACKS))
        self.base_tn = ask.get(TN, self.weapon.tn if self.weapon else base)
        self.tappable = [e for e in sheet.tappable if e != self.attribute]
        self.tapped = ask.pick(TAP, sheet.tappable)
        if self.tapped and self.tapped == self.attribute:
            ask.refuse(TAP, "the attribute being rolled cannot also be tapped.")
        self.modifier = ask.get(MODIFIER, 0)
        self.tn_modifier = ask.get(TN_MODIFIER, 0)
        self.explode = ask.get(EXPLODE, default=False)
        self.bonus_die = bonus_die

    @property
    def attribute_name(self) -> str:
        return self.attribute.name if self.attribute else self.ask.get(USE, "")

    @property
    def _tap_dice(self) -> int:
        return self.sheet.tap_dice(self.tapped.name) if self.tapped else 0

    @cached_property
    def pool(self) -> Pool:
        size = self.size + self.modifier + self._tap_dice + self.bonus_die
        tn = self.ask.final(TN, condition.final_tn(self.base_tn, self.tn_modifier))
        return Pool(size, tn, self.explode)

    @property
    def pool_summary(self) -> str:
        pool = self.pool
        return words.joined(words.dice(pool.size), f"TN {pool.tn}", pool.explode and "exploding")

    def pool_terms(self) -> dict[str, object]:
        return {"pool": self.pool.size, "tn": self.pool.tn, "explode": self.explode or None}

    def command(self) -> str:
        return f"{self.pool.size}d{SIDES}"

    def bot_command(self) -> str:
        return self.command() + f"e{SIDES}" * self.explode

    def pool_working(self) -> Iterator[str]:
        pool = self.pool
        parts = [
            self.tapped and f"tapping {self.tapped.name} +{self._tap_dice}",
            self.bonus_die and "bonus die +1",
            self.modifier and f"modifier {words.signed(self.modifier)}",
        ]
        if any(parts) or self.attribute:
            source = f"{self.attribute.name if self.attribute else 'pool'} {self.size}"
            yield f"{words.dice(pool.size)}: {', '.join(str(p) for p in (source, *parts) if p)}"
        yield f"TN {pool.tn}: {self._tn_reason()}".removesuffix(": ")

    def _tn_reason(self) -> str:
        if self.pool.tn != condition.final_tn(self.base_tn, self.tn_modifier):
            return "amended"
        if TN in self.ask or self.ask.sheet is None:
            why = [f"set at {self.base_tn}"] if self.tn_modifier else []
        else:
            why = [self.weapon.name] if self.weapon else reasons(self.sheet, self.ask.switches)
        if self.tn_modifier:
            why.append(f"modifier {words.signed(self.tn_modifier)}")
        if self.base_tn + self.tn_modifier != self.pool.tn:
            why.append(f"held within {rolls.TN.low}{words.DASH}{rolls.TN.high}")
        return ", ".join(why)

    @property
    def _from_sheet(self) -> bool:
        return self.attribute is not None and POOL not in self.ask

    @property
    def _is_choosing(self) -> bool:
        return USE not in self.ask or USE.name in self.ask.refusals or CHOOSING in self.ask

    def pool_form(self) -> Node:
        """With a sheet, the dice come from it; with none, they are the form's first question."""
        ask = self.ask
        tapping = f"Besides {self._tap_dice} for tapping {self.tapped.name}" if self.tapped else ""
        return [
            self._is_choosing and self._attributes(),
            inputs.stepper(ask, MODIFIER, self.modifier, tapping)
            if self._from_sheet
            else inputs.stepper(ask, POOL, self.size, tapping),
            (ask.sheet is None or TN in ask) and inputs.ladder(ask, TNS, self.base_tn),
        ]

    def pool_more(self) -> Node:
        ask, sheet = self.ask, self.sheet
        taps = [(e.name, e.name, f"+{sheet.tap_dice(e.name)}") for e in self.tappable]
        weapons = [(each.name, each.name, f"TN {each.tn}") for each in sheet.weapons]
        weapon = self.weapon.name if self.weapon else ""
        return [
            not self._is_choosing and self._attributes(),
            inputs.choice(TAP, self.tapped.name if self.tapped else "", taps, optional=True),
            inputs.choice(WEAPON, weapon, weapons, optional=True, also={TN.name: ""}),
            not self._from_sheet and inputs.stepper(ask, MODIFIER, self.modifier),
            inputs.stepper(ask, TN_MODIFIER, self.tn_modifier),
            inputs.toggle(EXPLODE, on=self.explode, note="Each 10 adds a die"),
        ]

    def _attributes(self) -> Node:
        options = [(each.name, each.name, str(each.value)) for each in self.sheet.attributes]
        chosen = self.attribute.name if self.attribute and self._from_sheet else ""
        also = {POOL.name: "", CHOOSING.name: "1" * self._is_choosing}
        if self.asked_skill:
            also[TAP.name] = self.asked_skill.name
        return inputs.choice(USE, chosen, options, also=also)

    def kinds(self, *, versus: bool) -> Node:
        """Basic or versus, keeping the pool."""
        fields = (USE, POOL, TN, WEAPON, EXPLODE, TAP, MODIFIER, TN_MODIFIER)
        keep = (*(field.name for field in (*fields, INTENT, STAKES, SECRET)), "who")
        kept = {name: self.ask.texts[name] for name in keep if name in self.ask.texts}
        return segments(
            ("Basic", link("#/sof/check", kept), not versus),
            ("Versus", link("#/sof/versus", kept), versus),
        )

    def what_helps(self) -> Chart:
        ways = {"Now": self, "One more die": self.but(modifier=self.modifier + 1)}
        best = max(self.tappable, key=lambda each: self.sheet.tap_dice(each.name), default=None)
        if best and best != self.tapped and self.sheet.tap_dice(best.name):
            ways[f"Tapping {best.name}"] = self.but(tap=best.name)
        ways["TN one lower"] = self.but(tn_modifier=self.tn_modifier - 1)
        if not self.explode:
            ways["Tens explode"] = self.but(explode=1)
        return self.compared("What would help", ways)

    def pinning(self, outcome: str, net: int) -> Iterator[NextStep]:
        """A sheet can be shared, so a secret roll is never pinned to it."""
        if self.ask.sheet and not self.ask.is_secret:
            name = (self.ask.get(INTENT, "") or self.title)[: NAME.longest]
            told = f"{self.verdicts[outcome].name}, net {words.number(net)}"
            yield NextStep("Pin", link("sof.pin", name=name, result=told), "pin", minor=True)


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
