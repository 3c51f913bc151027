"""What moves a level, on a skill roll and an attack alike: OPs, wounds and the GM's modifier."""

from htpy import Node

from tallybones.play.log import Mark, Row
from tallybones.play.monster.sheet import Sheet
from tallybones.play.values import COUNT
from tallybones.rules.monster.skill import SIDES, SkillResult
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import Scale
from tallybones.web.forms.roll_fields import RollFields

SPEND = Number("spend", "Spend", COUNT)
FLAVOUR = Words("flavour", "Pay first with")
MODIFIER = Number("modifier", "Modifier", Range(-99, 99))
# Amending sets the sum of everything that moved the level; OPs spent stay spent.
TOTAL_MODIFIER = Number("modifier", "All modifiers", Range(-999, 999))

SPENDS = Scale(SPEND, range(5))
MODIFIERS = Scale(MODIFIER, range(-2, 3))
ONE_OFFS = (SPEND.name, FLAVOUR.name, MODIFIER.name)


class Effort:
    def __init__(self, ask: RollFields[Sheet], sheet: Sheet | None, extra_op: int = 0) -> None:
        self._ask, self._sheet, self._extra_op = ask, sheet, extra_op
        self.spend = ask.get(SPEND, 0)
        self.flavour = ask.pick(FLAVOUR, sheet.flavoured if sheet else ())
        self.modifier = ask.get(MODIFIER, 0)
        self._penalty = sheet.penalty if sheet else 0
        self._declared = self.spend + self.modifier + extra_op - self._penalty
        self.total = ask.final(TOTAL_MODIFIER, self._declared)

    def paid(self) -> Sheet | None:
        """The sheet once the OPs are paid. It refuses if there are too few."""
        flavour = self.flavour.name if self.flavour else ""
        return self._sheet and self._sheet.paid(self.spend, flavour)

    def payment(self) -> str:
        paid = self.paid()
        return f"{self.spend} OP spent, {paid.ops} left" if paid and self.spend else ""

    def working(self, source: str, base: int) -> str:
        parts = [
            self.spend and f"OP +{self.spend}",
            self._extra_op and f"defender's extra OP {words.signed(self._extra_op)}",
            self._sheet
            and self._penalty
            and f"{self._sheet.wound_state} {words.signed(-self._penalty)}",
            self.modifier and f"modifier {words.signed(self.modifier)}",
            self.total != self._declared and f"amended {words.signed(self.total - self._declared)}",
        ]
        told = ", ".join(str(part) for part in (f"{source} {base}", *parts) if part)
        return f"Level {words.number(base + self.total)}: {told}"

    def spending(self) -> Node:
        sheet = self._sheet
        flavours = [(e.name, e.name, f"{e.ops.now} OP") for e in sheet.flavoured] if sheet else []
        note = f"OPs, +1 each. {sheet.vanilla} vanilla left" if sheet else "OPs, +1 each"
        chosen = self.flavour.name if self.flavour else ""
        return [
            inputs.ladder(self._ask, SPENDS, self.spend, note),
            bool(self.spend) and inputs.choice(FLAVOUR, chosen, flavours, optional=True),
        ]

    def modifying(self) -> Node:
        return inputs.stepper(self._ask, MODIFIER, self.modifier)


def d10(result: SkillResult, label: str = "") -> Row:
    return Row(SIDES, (result.face,), Mark.SUCCESS if result.degree else Mark.PLAIN, label)
