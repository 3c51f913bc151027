"""Taking a healing or mana drug."""

from htpy import Node

from tallybones.games.rbf.moves.crafting import TakeDrug
from tallybones.games.rbf.sheet import Sheet
from tallybones.play.log import Report
from tallybones.play.moves import Resolution
from tallybones.rules.notation import Sum
from tallybones.rules.rbf import crafting
from tallybones.rules.rbf.crafting import RECIPES, DrugKind
from tallybones.web.core import words
from tallybones.web.core.fields import Choice, Number, Words
from tallybones.web.forms import inputs
from tallybones.web.forms.roll_fields import RollFields
from tallybones.web.forms.totals import TotalRoll, told_total

DOSE = Words("dose", "Drug")
DRUG = Choice("drug", "Kind", DrugKind)
LEVEL = Number("level", "Drug level", crafting.DRUG_LEVEL)


class DrugForm(TotalRoll[Sheet, TakeDrug]):
    route = TakeDrug.tag
    topic = "crafting"
    verb = "Take"

    def __init__(self, fields: RollFields[Sheet]) -> None:
        super().__init__(fields)
        drugs = fields.sheet.drugs if fields.sheet else ()
        self.carried_drugs = [each for each in drugs if each.doses]
        dose = fields.pick(DOSE, drugs)
        if self.carried_drugs and not any(each in fields for each in (DOSE, DRUG, LEVEL)):
            dose = self.carried_drugs[0]
            fields.implied[DOSE.name] = dose.name
        self.dose = dose
        self.kind = dose.kind if dose else fields.get(DRUG, DrugKind.HEALING)
        self.level = dose.level if dose else fields.get(LEVEL, LEVEL.range.low)

    @property
    def title(self) -> str:
        return self.dose.name if self.dose else f"{self.kind.title()} drug"

    def parse(self) -> TakeDrug:
        return TakeDrug(self.fields.who, self.kind, self.level, self.dose.name if self.dose else "")

    def form(self) -> Node:
        doses = [(e.name, e.name, words.counted(e.doses, "dose")) for e in self.carried_drugs]
        levels = [(str(n), RECIPES[n].drug_dice or "", f"level {n}") for n in LEVEL.range.each()]
        chosen = self.dose.name if self.dose else ""
        choices = [*doses, ("", "Another", "")] if doses else []
        return [
            inputs.choice(DOSE, chosen, choices, also={DRUG.name: self.kind}),
            not self.dose
            and [
                inputs.choice(DRUG, self.kind, inputs.plain(DrugKind)),
                inputs.choice(LEVEL, str(self.level), levels),
            ],
        ]

    @classmethod
    def tell(cls, move: TakeDrug, resolution: Resolution[Sum]) -> Report:
        unit = "HP" if move.kind is DrugKind.HEALING else "EP"
        return told_total(resolution.result, unit, ["Full already"] if move.who else [])
