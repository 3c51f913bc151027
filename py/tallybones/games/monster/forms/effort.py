"""What moves a level, on a skill roll and an attack alike: OPs, wounds and the GM's modifier."""

from htpy import Node

from tallybones.games.monster.kit import STRICTLY_UNDER
from tallybones.games.monster.moves import Terms
from tallybones.games.monster.sheet import Sheet
from tallybones.games.monster.wording import ops_left
from tallybones.play.log import Mark, Row
from tallybones.play.moves import bonuses
from tallybones.play.values import COUNT
from tallybones.rules.monster.attack import EXTRA_OP
from tallybones.rules.monster.skill import SIDES, SkillResult
from tallybones.rules.refusal import Range
from tallybones.web.core import words
from tallybones.web.core.fields import Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.roll_form import Scale

SPEND = Number("spend", "Spend", COUNT)
FLAVOUR = Words("flavour", "Pay first with")
MODIFIER = Number("modifier", "Modifier", Range(-99, 99))
# Amending sets the sum of everything that moved the level; OPs spent stay spent.
TOTAL_MODIFIER = Number("modifier", "All modifiers", Range(-999, 999))

SPENDS = Scale(SPEND, range(5))
MODIFIERS = Scale(MODIFIER, range(-2, 3))


class Effort:
    def __init__(self, fields: RollFields[Sheet], sheet: Sheet | None) -> None:
        self._fields, self._sheet = fields, sheet
        self.spend = fields.once(SPEND, 0)
        self.flavour = fields.pick(FLAVOUR, sheet.flavoured if sheet else ())
        self.modifier = fields.once(MODIFIER, 0)
        fields.spent.add(FLAVOUR.name)

    def terms(self, base: int, name: str, *, extra: bool = False) -> Terms:
        sheet = self._sheet
        wounds = {str(sheet.wound_state): -sheet.penalty} if sheet else {}
        lasting = self._fields.modifiers("level") if sheet else {}
        return Terms(
            base,
            name,
            self.spend,
            self.flavour.name if self.flavour else "",
            extra,
            bonuses(wounds, lasting, {"modifier": self.modifier}),
            strictly_under=self._fields.switched(STRICTLY_UNDER),
        )

    def spending(self) -> Node:
        sheet = self._sheet
        flavours = [(e.name, e.name, f"{e.ops.now} OP") for e in sheet.flavoured] if sheet else []
        note = f"OPs, +1 each. {ops_left(sheet)}" if sheet else "OPs, +1 each"
        chosen = self.flavour.name if self.flavour else ""
        return [
            inputs.ladder(self._fields, SPENDS, self.spend, note),
            bool(self.spend) and inputs.choice(FLAVOUR, chosen, flavours, optional=True),
        ]

    def modifying(self) -> Node:
        return inputs.stepper(self._fields, MODIFIER, self.modifier)


def d10(result: SkillResult, label: str = "") -> Row:
    return Row(SIDES, (result.face,), Mark.SUCCESS if result.degree else Mark.PLAIN, label)


def level_working(terms: Terms, unnamed: str) -> str:
    first = bonuses({"OP": terms.spend, "defender's extra OP": EXTRA_OP if terms.extra else 0})
    moved = words.added((*first, *terms.bonuses, *bonuses({"amended": terms.amended})))
    parts = ", ".join((f"{terms.name or unnamed} {terms.base}", *moved))
    return f"Level {words.number(terms.base + terms.modifier)}: {parts}"
