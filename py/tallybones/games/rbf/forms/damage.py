"""Damage dice: the controls that choose them, and the roll that follows a hit."""

from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.items import Weapon
from tallybones.games.rbf.moves.combat import Damage
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.character import Character
from tallybones.play.log import Report
from tallybones.play.moves import Clash, Resolution
from tallybones.play.sheet import Reach
from tallybones.rules.notation import Expression, Sum, Term, parse
from tallybones.rules.notation.telling import working
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import FaceList, Flag, Notation, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.inputs import REACH
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import report
from tallybones.web.forms.totals import TotalForm, rows_of
from tallybones.web.ui.controls import chip, chips, set_fields

DAMAGE = Notation("damage", "Damage")
WEAPON = Words("weapon", "Weapon")
TARGET = inputs.TARGET
DAMAGE_DICE = FaceList("damage_dice", "Damage dice")
DOUBLE = Flag("double", "Double damage")
SPELL = Words("spell", "Spell")

FRIENDLY = {Reach.SELF, Reach.ALLIES}
USUAL_DAMAGE = Expression((Term(1, 8, 1),))
USUAL_DAMAGES = ("1d4", "1d6", "1d8", "2d6", "2d8")


class DamageForm(TotalForm[Sheet, Damage]):
    route = Damage.tag
    topic = "checks"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        sheet = fields.sheet or Sheet()
        self.weapon = weapon = fields.pick(WEAPON, sheet.weapons, instead=DAMAGE)
        self.dice = fields.get(DAMAGE, parse(weapon.damage) if weapon else USUAL_DAMAGE)
        self.double = fields.once(DOUBLE, default=False)
        self.spell = fields.get(SPELL, "")
        self.reach = fields.get(REACH, Reach.ANYONE)
        self.target = fields.target(TARGET)
        if self.reach in FRIENDLY:  # such a spell must not open on the last foe attacked
            fields.implied[TARGET.name] = fields.who if self.reach is Reach.SELF else ""

    @property
    def title(self) -> str:
        cause = self.weapon.name if self.weapon else self.spell
        return f"{cause} damage" if cause else "Damage"

    def parse(self) -> Damage:
        hit = hit_with(self.fields, self.weapon, self.dice, self.target)
        fitted = (
            self.fields.sheet.bonus(self.weapon.name, "damage")
            if self.fields.sheet and self.weapon
            else 0
        )
        return replace(hit, double=self.double, fitted=fitted, remembered=self._aimed())

    def _aimed(self) -> Clash | None:
        """The target for a caster to remember. A friend who is caught in a blast is not one."""
        caster, table, target = self.fields.character, self.fields.table, self.target
        if self.spell and caster and table and target and target.seat is not caster.seat:
            return Clash(caster.id, target.id, spell=self.spell)
        return None

    def summary(self) -> str:
        target = inputs.aimed_at(self.fields)
        return words.joined(self.move.dice, self.double and "doubled", target)

    def controls(self) -> Node:
        among = None
        if self.spell:  # unlike a weapon, a blast may catch friends too
            near = (each for each in self.fields.within(self.reach) if not each.sheet.is_down)
            among = [*self._foes(), *near]
        return [
            damage_form(self.fields, self.dice),
            inputs.targets(self.fields, TARGET, {}, among=among),
            inputs.toggle(DOUBLE, on=self.double),
        ]

    def _foes(self) -> list[Character[Sheet]]:
        return [] if self.reach in FRIENDLY else self.fields.opponents()

    def more(self) -> Node:
        return other_damage(self.fields)

    @classmethod
    def describe(cls, move: Damage, resolution: Resolution[Sum]) -> Report:
        rolled = resolution.result
        what = "damage, doubled" if move.double else "damage"
        return report(
            resolution.outcome,
            {},
            f"{move.dice.label} {what}".strip(),
            rows=rows_of(rolled),
            working=[
                working(rolled),
                move.fitted and f"Modification +{move.fitted}",
                move.armour and f"Less armour {move.armour}",
            ],
            otherwise=unharmed(move),
        )


def hit_with(
    fields: RollFields[Sheet],
    weapon: Weapon | None,
    dice: Expression | None,
    target: Character[Sheet] | None,
) -> Damage:
    """What a hit deals: `dice` if they are given, or else the weapon's own."""
    sheet, own = fields.sheet or Sheet(), None if dice else weapon
    return Damage(
        fields.who,
        own.damage if own else words.written(dice) if dice else "",
        own.name if own else "",
        sheet.bonus(own.name, "damage") if own else 0,
        target=target.id if target else "",
        armour=target.sheet.armour if target else 0,
        tn=sheet.tn_to_fight,
    )


def unharmed(hit: Damage) -> list[str]:
    """What a hit says if it leaves its target's sheet as it was."""
    return ["Nothing lost"] if hit.target else []


def damage_working(hit: Damage, rolled: Sum) -> str:
    parts = (
        f"Damage {working(rolled) or rolled.total}",
        hit.double and "doubled",
        hit.armour and f"less armour {hit.armour}",
    )
    return ", ".join(str(part) for part in parts if part)


def damage_form(fields: RollFields[Sheet], damage: Expression) -> Node:
    """Chips for the usual damage dice, and a last one that asks the pad for a plain number."""
    chosen = "" if DAMAGE.name in fields.refusals else str(damage)
    usual = [chip(each, set_fields(damage=each), on=each == chosen) for each in USUAL_DAMAGES]
    other = "" if chosen in USUAL_DAMAGES else chosen
    number = inputs.entering(Number(DAMAGE.name, DAMAGE.label, Range(0, 999)))
    last = chip(other or "…", number, on=bool(other), name=f"Damage {other}. Enter a number")
    return [chips(DAMAGE.label, [*usual, last], "equal"), chosen and inputs.reading(damage)]


def other_damage(fields: RollFields[Sheet]) -> Node:
    return inputs.text(fields, replace(DAMAGE, label="Other damage dice"), "2d6+3", code=True)
