"""The healing that a spell gives."""

from dataclasses import replace

from htpy import Node

from tallybones.games.rbf.forms import damage
from tallybones.games.rbf.forms.damage import SPELL, TARGET, USUAL_DAMAGE
from tallybones.games.rbf.moves.magic import Heal
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.play.sheet import Reach
from tallybones.rules.notation import Sum
from tallybones.rules.notation.telling import working
from tallybones.web.core import words
from tallybones.web.core.fields import Notation
from tallybones.web.forms import inputs
from tallybones.web.forms.roll import report
from tallybones.web.forms.roll_fields import AIM, RollFields
from tallybones.web.forms.totals import TotalRoll, rows_of

HEALING = Notation("healing", "Healing")
DOUBLE = replace(damage.DOUBLE, label="Double healing")


class HealForm(TotalRoll[Sheet, Heal]):
    route = Heal.tag
    topic = "magic"
    verb = "Heal"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        self.dice = fields.get(HEALING, USUAL_DAMAGE)
        self.double = fields.once(DOUBLE, default=False)
        self.spell = fields.get(SPELL, "")
        reach = fields.get(inputs.REACH, Reach.ANYONE)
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

    def form(self) -> Node:
        return [
            inputs.targets(self.fields, TARGET, {}, among=self.able),
            inputs.toggle(DOUBLE, on=self.double),
        ]

    def more(self) -> Node:
        return [inputs.text(self.fields, HEALING, "1d8", code=True), inputs.reading(self.dice)]

    @classmethod
    def tell(cls, move: Heal, resolution: Resolution[Sum]) -> Report:
        return report(
            resolution.outcome,
            {},
            "healing, doubled" if move.double else "healing",
            rows=rows_of(resolution.result),
            working=[working(resolution.result)],
            otherwise=["Nothing healed"] if move.target else [],
        )
